// A phrase-based stack decoder, with termweave's extended translation models as features of its search.
//
// To add them to another decoder, look for `etm`: phrase_table.hpp prepares each phrase pair, sentence.hpp
// each sentence, and search.hpp scores expansions and recombines by state.
#include <ctime>
#include <iostream>
#include <map>

#include "n_best.hpp"

constexpr const char *USAGE = R"(usage: decoder --table FILE --lm FILE --weights FILE [OPTION VALUE]... < SOURCE

Translates tokenised sentences, one a line.

  --table       Moses' phrase table, with word links
  --lm          an ARPA file, or KenLM's binary probing model
  --weights     as `termweave etm tune` writes them
  --etm         the model that `termweave etm train` wrote
  --n-best      print so many distinct translations with their features and links, in Moses' format
  --options     translations of a source phrase (20)
  --expansions  expansions that the language model scores for a stack (1000)
  --beam        the best of those, which the ETM scores and which enter the stack (100)
  --distortion  the longest jump, in source words (6, at most 40)
)";

struct Arguments {
    std::string table, lm, weights, etm;
    size_t n_best = 0, options = 20;
    Limits limits;

    Arguments(int argc, char **argv) {
        const std::map<std::string, std::string *> paths = {
            {"--table", &table}, {"--lm", &lm}, {"--weights", &weights}, {"--etm", &etm}};
        const std::map<std::string, size_t *> counts = {{"--n-best", &n_best},
                                                        {"--options", &options},
                                                        {"--expansions", &limits.expansions},
                                                        {"--beam", &limits.beam},
                                                        {"--distortion", &limits.distortion}};
        for (int at = 1; at < argc; at += 2) {
            require(at + 1 < argc && paths.count(argv[at]) + counts.count(argv[at]) == 1, USAGE);
            if (paths.count(argv[at])) *paths.at(argv[at]) = argv[at + 1];
            if (counts.count(argv[at])) *counts.at(argv[at]) = parse_count(argv[at + 1]);
        }
        require(!table.empty() && !lm.empty() && !weights.empty(), USAGE);
        require(options > 0 && limits.expansions > 0 && limits.beam > 0,
                "--options, --expansions and --beam must be at least 1");
        require(limits.distortion <= WIDEST_DISTORTION, "--distortion must be at most 40");
    }
};

/// The `count` best translations. An empty sentence has one, which is empty.
std::vector<Translation> best_translations(const Hypothesis &complete, size_t count) {
    NBest n_best;
    std::vector<Translation> translations;
    for (size_t rank = 0; rank < count; rank++) {
        const auto path = n_best.path(&complete, rank);
        if (path.empty() && rank > 0) break;
        translations.emplace_back(path);
    }
    return translations;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

int main(int argc, char **argv) try {
    std::ios::sync_with_stdio(false);
    const Arguments arguments(argc, argv);
    Models models{read_weights(arguments.weights), LanguageModel(arguments.lm), {}};
    if (!arguments.etm.empty()) models.etm.emplace(arguments.etm);
    const auto is_zero = [](double weight) { return weight == 0; };
    require(models.etm || std::all_of(models.weights.begin() + EITM, models.weights.end(), is_zero),
            "the weights are for an ETM; name it with --etm");
    const PhraseTable table(arguments.table, models, arguments.options);
    const double loaded = cpu_seconds();

    Search search(models, arguments.limits);
    for_each_line(std::cin, "input", [&](const std::string &line, size_t number) {
        require(arguments.n_best == 0 || line.find("|||") == line.npos, "an n-best list cannot hold `|||`");
        const Sentence sentence(split(line), table, models);
        const Hypothesis &complete = search.run(sentence);
        if (arguments.n_best == 0) std::cout << best_translations(complete, 1)[0].text << '\n';
        for (const Translation &translation : best_translations(complete, arguments.n_best)) {
            translation.write(std::cout, number, models);
        }
    });
    require(std::cout.flush().good(), "cannot write the translations");
    std::cerr << "CPU seconds: " << loaded << " loading, " << cpu_seconds() - loaded << " translating\n";
} catch (const std::exception &error) {
    std::cerr << "decoder: " << error.what() << '\n';
    return 1;
}
