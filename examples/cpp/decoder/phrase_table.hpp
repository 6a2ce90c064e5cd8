// Moses' phrase table, held in memory with all that can be scored before the search.
#pragma once

#include <unordered_map>

#include "models.hpp"

constexpr size_t LONGEST_SOURCE = 20;
/// Stands for the logarithm of a probability of 0, as in Moses.
constexpr double LEAST_SCORE = -100;

/// One translation of a source phrase.
struct Option {
    /// The weighted `features`.
    double score;
    /// `score`, plus what the language model and the ETM give the phrase without context.
    double estimate;
    double lm_estimate;
    LanguageModel::Ids lm_words;
    std::optional<termweave::EtmPhrase> etm;
    std::string target;
    std::vector<termweave::WordLink> links;
    /// Those that are the same wherever the phrase stands.
    Features features;
};

/// The translations of one source phrase, the best estimate first.
using Options = std::vector<Option>;

/// `features` holds the table's columns.
inline Option make_option(const Models &models, std::string_view source, const Words &target,
                          std::vector<termweave::WordLink> links, Features features) {
    features[PHRASE_COUNT] = 1;
    features[WORD_COUNT] = static_cast<double>(target.size());
    const double score = dot(models.weights, features);
    Option option{score, 0, 0, {}, {}, join(target.begin(), target.end()), std::move(links), features};
    for (const std::string_view word : target) option.lm_words.push_back(models.lm.id(word));
    option.lm_estimate = models.lm.estimate(option.lm_words);
    option.estimate = score + models.weights[LM] * option.lm_estimate;
    if (models.etm) {
        // Once for each phrase pair, not for each sentence or hypothesis.
        option.etm.emplace(*models.etm, source, option.target, option.links);
        option.estimate += dot(models.weights, option.etm->estimate());
    }
    return option;
}

/// A word that the table lacks stands for itself. A longer phrase that has it is nearly always better.
inline Option copy_of(const Models &models, std::string_view word) {
    constexpr double UNSEEN = -10;
    return make_option(models, word, {word}, {{0, 0}}, {UNSEEN, UNSEEN, UNSEEN, UNSEEN});
}

class PhraseTable {
public:
    /// Reads lines of `source ||| target ||| four probabilities ||| links`, and keeps the best `limit` of a source.
    PhraseTable(const std::string &path, const Models &models, size_t limit) {
        std::ifstream file = open_file(path);
        for_each_line(file, path, [&](const std::string &line, size_t) { add(split(line), models); });
        for (auto &[source, options] : options_) {
            const auto is_better = [](const Option &a, const Option &b) { return a.estimate > b.estimate; };
            std::stable_sort(options.begin(), options.end(), is_better);
            options.resize(std::min(options.size(), limit));
        }
    }

    const Options *find(const std::string &source) const {
        const auto found = options_.find(source);
        return found == options_.end() ? nullptr : &found->second;
    }

private:
    void add(const Words &line, const Models &models) {
        std::vector<Words> fields(1);
        for (const std::string_view word : line) {
            if (word == "|||") {
                fields.emplace_back();
            } else {
                fields.back().push_back(word);
            }
        }
        require(fields.size() >= 4 && !fields[0].empty() && fields[2].size() == 4,
                "expected `source ||| target ||| four probabilities ||| links`");
        require(fields[0].size() <= LONGEST_SOURCE, "the source phrase has more than 20 words");

        Features features{};
        for (size_t column = 0; column < 4; column++) {
            const double probability = parse_number(fields[2][column]);
            require(probability >= 0, "a probability is negative");
            features[column] = std::max(std::log(probability), LEAST_SCORE);
        }
        std::vector<termweave::WordLink> links;
        for (const std::string_view link : fields[3]) {
            const Words ends = split(link, "-");
            require(ends.size() == 2, "expected links like `0-0 2-1`");
            links.push_back({parse_count(ends[0]), parse_count(ends[1])});
            require(links.back().source < fields[0].size() && links.back().target < fields[1].size(),
                    "a link is out of range");
        }
        const std::string source = join(fields[0].begin(), fields[0].end());
        options_[source].push_back(make_option(models, source, fields[1], std::move(links), features));
    }

    std::unordered_map<std::string, Options> options_;
};
