// Firefox's models through the C++ wrapper.
//
//     firefox FOLDER_OF_ENPT_AND_PTEN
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

int main(int argc, char **argv) {
    CHECK(argc == 2);
    RUN(translates_there_and_back_with_a_term, argv[1]);
}
