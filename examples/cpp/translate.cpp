// Translates a sentence with a term, and prints the term report.
#include <iostream>
#include <termweave.hpp>

int main(int argc, char **argv) try {
    if (argc != 2) {
        std::cerr << "usage: translate MODEL_FOLDER\n";
        return 2;
    }
    const termweave::Model model(argv[1]);
    termweave::Request request("en", "de", "The pump stops when the relief valve opens.");
    request.add_term("relief valve", "Überdruckventil");

    const termweave::Translation translation = model.translate(request);
    std::cout << translation.text << '\n';
    for (const termweave::TermReport &term : translation.terms) {
        if (term.target_span) std::cout << term.written << " stands at byte " << term.target_span->start << '\n';
    }
} catch (const termweave::Error &error) {
    std::cerr << "termweave: " << error.what() << '\n';
    return 1;
}
