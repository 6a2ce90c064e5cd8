// A phrase-based stack decoder whose only features are the extended translation models.
//
//     termweave etm train corpus/text.en corpus/text.de --links corpus/links.txt --out corpus.etm
//     phrase_lattice corpus.etm
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <termweave.hpp>

constexpr const char *SOURCE = "we have closed the valve";
constexpr size_t WORDS = 5, BEAM = 20;

/// A translation of the source words from `start` up to `end`.
struct Edge {
    size_t start, end;
    std::string source, target;
    std::vector<termweave::WordLink> links;

    unsigned coverage() const { return (1u << end) - (1u << start); }
};

const std::vector<Edge> LATTICE = {
    {0, 1, "we", "wir", {{0, 0}}},
    {0, 2, "we have", "wir haben", {{0, 0}, {1, 1}}},
    {1, 2, "have", "hat", {{0, 0}}},
    {2, 3, "closed", "zu", {{0, 0}}},
    {2, 3, "closed", "geschlossen", {{0, 0}}},
    {3, 4, "the", "die", {{0, 0}}},
    {3, 4, "the", "das", {{0, 0}}},
    {4, 5, "valve", "Ventil", {{0, 0}}},
    {3, 5, "the valve", "die Klappe", {{0, 0}, {1, 1}}},
};

struct Hypothesis {
    std::string text;
    double score = 0;
    unsigned covered = 0;
    termweave::EtmState state;
};

/// Equal weights. `termweave etm tune` finds better ones.
double weigh(const termweave::EtmScores &scores) {
    return scores.eitm + scores.edtm + scores.eitm_reverse + scores.edtm_reverse;
}

/// Hypotheses that cover the same words in the same state have the same future, so only the best is kept.
using Stack = std::map<std::pair<unsigned, termweave::EtmState>, Hypothesis>;

void recombine(Stack &stack, const Hypothesis &hypothesis) {
    Hypothesis &kept = stack.try_emplace({hypothesis.covered, hypothesis.state}, hypothesis).first->second;
    if (hypothesis.score > kept.score) kept = hypothesis;
}

/// The best of a stack, counting an estimate for each word that is still to be translated.
std::vector<Hypothesis> prune(const Stack &stack, const std::vector<double> &word_estimates) {
    const auto promise = [&](const Hypothesis &hypothesis) {
        double total = hypothesis.score;
        for (size_t word = 0; word < WORDS; word++) total += hypothesis.covered >> word & 1 ? 0 : word_estimates[word];
        return total;
    };
    std::vector<Hypothesis> best;
    for (const auto &entry : stack) best.push_back(entry.second);
    std::sort(best.begin(), best.end(), [&](auto &a, auto &b) { return promise(a) > promise(b); });
    best.resize(std::min(best.size(), BEAM));
    return best;
}

Hypothesis search(const termweave::Etm &etm) {
    std::vector<termweave::EtmPhrase> phrases;
    std::vector<double> word_estimates(WORDS, -INFINITY);
    for (const Edge &edge : LATTICE) {
        const auto &phrase = phrases.emplace_back(etm, edge.source, edge.target, edge.links);
        const double share = weigh(phrase.estimate()) / static_cast<double>(edge.end - edge.start);
        for (size_t word = edge.start; word < edge.end; word++) {
            word_estimates[word] = std::max(word_estimates[word], share);
        }
    }

    const termweave::EtmSentence sentence(etm, SOURCE);
    std::vector<Stack> by_words_covered(WORDS + 1);
    recombine(by_words_covered[0], {});
    for (size_t done = 0; done < WORDS; done++) {
        for (const Hypothesis &parent : prune(by_words_covered[done], word_estimates)) {
            for (size_t nth = 0; nth < LATTICE.size(); nth++) {
                const Edge &edge = LATTICE[nth];
                if (parent.covered & edge.coverage()) continue;
                const auto [scores, state] = sentence.extend(parent.state, phrases[nth], edge.start);
                const size_t words = done + edge.end - edge.start;
                const double ending = words == WORDS ? weigh(sentence.finish(state)) : 0;
                recombine(by_words_covered[words],
                          {parent.text + (done ? " " : "") + edge.target, parent.score + weigh(scores) + ending,
                           parent.covered | edge.coverage(), state});
            }
        }
    }
    return prune(by_words_covered[WORDS], word_estimates).at(0);
}

int main(int argc, char **argv) try {
    if (argc != 2) {
        std::cerr << "usage: phrase_lattice ETM_FILE\n";
        return 2;
    }
    const Hypothesis best = search(termweave::Etm(argv[1]));
    std::cout << best.text << "\nscore " << best.score << '\n';
} catch (const termweave::Error &error) {
    std::cerr << "termweave: " << error.what() << '\n';
    return 1;
}
