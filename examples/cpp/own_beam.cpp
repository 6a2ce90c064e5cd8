// An engine with its own model and beam search takes only the Editor. No ONNX Runtime is loaded.
//
// The model is a toy that translates word by word. A real one gives the same two things in each step:
// log-probabilities for the next token, and that token's attention over the source.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <termweave.hpp>

using termweave::Token;

enum : Token { END, DAS, DER, VENTIL, HAHN, SICHERHEITS, VENTIL_GLUED, KLEMMT, HAENGT };
const std::vector<termweave::Piece> PIECES = {
    {"", false},           {"Das", true},     {"Der", true},    {"Ventil", true}, {"Hahn", true},
    {"Sicherheits", true}, {"ventil", false}, {"klemmt", true}, {"hängt", true},
};

// "The valve sticks </s>": the likelier and the less likely translation of each word.
const std::vector<std::pair<Token, Token>> SOURCE = {{DAS, DER}, {VENTIL, HAHN}, {KLEMMT, HAENGT}, {END, END}};
constexpr size_t BEAM = 3;

struct Hypothesis {
    std::string text;
    size_t words = 0;
    float score = 0;
};

struct Prediction {
    std::vector<float> scores, attention;
};

Prediction predict(const Hypothesis &hypothesis) {
    const size_t position = std::min(hypothesis.words, SOURCE.size() - 1);
    Prediction next{std::vector<float>(PIECES.size(), std::log(0.001f)), std::vector<float>(SOURCE.size(), 0.02f)};
    next.scores[SOURCE[position].second] = std::log(0.2f);
    next.scores[SOURCE[position].first] = std::log(0.79f);
    next.attention[position] = 0.94f;
    return next;
}

Hypothesis extend(const Hypothesis &parent, Token token, float score) {
    const termweave::Piece &piece = PIECES[token];
    const char *space = piece.starts_word && parent.words > 0 ? " " : "";
    return {parent.text + space + piece.bytes, parent.words + piece.starts_word, score};
}

std::string search(termweave::Editor editor) {
    struct Offer {
        termweave::Choice choice;
        float score;
    };
    std::vector<Hypothesis> beam(1);
    Hypothesis best{"", 0, -INFINITY};
    while (!beam.empty()) {
        std::vector<Offer> offers;
        for (size_t parent = 0; parent < beam.size(); parent++) {
            Prediction next = predict(beam[parent]);
            editor.revise(parent, next.attention, {}, next.scores);  // 1. The Editor rewrites the scores.
            for (Token token = 0; token < PIECES.size(); token++) {
                const float score = beam[parent].score + next.scores[token];
                if (std::isfinite(score)) offers.push_back({{parent, token}, score});
            }
        }
        std::stable_sort(offers.begin(), offers.end(), [](auto &a, auto &b) { return a.score > b.score; });
        offers.resize(std::min(offers.size(), BEAM));

        std::vector<Hypothesis> survivors;
        std::vector<termweave::Choice> chosen;
        for (const auto &[choice, score] : offers) {
            const Hypothesis child = extend(beam[choice.parent], choice.token, score);
            if (choice.token != END) {
                survivors.push_back(child);
                chosen.push_back(choice);
            } else if (score > best.score) {
                best = child;
            }
        }
        editor.advance(chosen);  // 2. It follows the new beam.
        beam = std::move(survivors);
    }
    return best.text;
}

int main() try {
    const termweave::Vocabulary vocabulary(PIECES, END);
    const auto new_editor = [&] {
        termweave::Editor editor(vocabulary, SOURCE.size(), {0, SOURCE.size() - 1});
        editor.length_limit(10);
        return editor;
    };
    std::cout << "free: " << search(new_editor()) << '\n';

    termweave::Editor editor = new_editor();
    editor.add_constraint({1, 2}, {{SICHERHEITS, VENTIL_GLUED}}).forbid("klemmt");
    std::cout << "edited: " << search(std::move(editor)) << '\n';
} catch (const termweave::Error &error) {
    std::cerr << "termweave: " << error.what() << '\n';
    return 1;
}
