// Firefox's models through the C++ wrapper.
//
//     firefox FOLDER_OF_ENPT_AND_PTEN MODEL_INTO_GERMAN
#include <termweave.hpp>

#include "check.h"

using namespace termweave;

void translates_there_and_back_with_a_term(const std::string &folder) {
    const Model there(folder + "/enpt"), back(folder + "/pten");
    const auto portuguese = there.translate(Request("en", "pt", "Clean the window now.").add_term("window", "escotilha"));
    CHECK(portuguese.text.find("escotilha agora") != std::string::npos);
    const auto english = back.translate(Request("pt", "en", portuguese.text).add_term("escotilha", "porthole"));
    CHECK(english.text.find("the porthole ") != std::string::npos);
}

void two_models_go_through_english_with_an_address_and_a_limit(const std::string &folder, const std::string &german) {
    const Model both = Model::through_english(folder + "/pten", german);
    Request request("pt", "de", "Você pode abrir a janela.");
    const auto found = both.translate(request.formality(Formality::informal).max_length(5));
    CHECK(found.text.find("kannst") != std::string::npos);
    CHECK(found.warning_details.size() == 1 && found.warning_details[0].code == "too_long");
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    RUN(translates_there_and_back_with_a_term, argv[1]);
    RUN(two_models_go_through_english_with_an_address_and_a_limit, argv[1], argv[2]);
}
