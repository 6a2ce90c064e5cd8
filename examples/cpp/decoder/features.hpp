// The features of the log-linear model, and their weights.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <termweave.hpp>

#include "text.hpp"

/// The first four are the columns of Moses' phrase table. All probabilities are natural logarithms.
enum Feature : size_t {
    INVERSE_PHRASE, INVERSE_LEXICAL, DIRECT_PHRASE, DIRECT_LEXICAL,
    PHRASE_COUNT, WORD_COUNT, DISTORTION, LM,
    EITM, EDTM, EITM_REVERSE, EDTM_REVERSE,
    FEATURE_COUNT
};

constexpr std::array<std::string_view, FEATURE_COUNT> FEATURE_NAMES = {
    "inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical",
    "phrase_count", "word_count", "distortion", "lm",
    "eitm", "edtm", "eitm_reverse", "edtm_reverse",
};

using Features = std::array<double, FEATURE_COUNT>;

inline double dot(const Features &weights, const Features &values) {
    return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0);
}

inline double dot(const Features &weights, const termweave::EtmScores &scores) {
    return weights[EITM] * scores.eitm + weights[EDTM] * scores.edtm + weights[EITM_REVERSE] * scores.eitm_reverse +
           weights[EDTM_REVERSE] * scores.edtm_reverse;
}

inline void add(Features &values, const termweave::EtmScores &scores) {
    values[EITM] += scores.eitm;
    values[EDTM] += scores.edtm;
    values[EITM_REVERSE] += scores.eitm_reverse;
    values[EDTM_REVERSE] += scores.edtm_reverse;
}

/// Reads `{"format": 1, "weights": {"lm": 0.5, ...}}`, as `termweave etm tune` writes it.
inline Features read_weights(const std::string &path) try {
    std::string json;
    std::getline(open_file(path), json, '\0');
    const Words words = split(json, "{}\":, \t\r\n");
    require(words.size() % 2 == 1 && words.size() >= 3 && words[0] == "format" && words[2] == "weights",
            "not a weights file as `termweave etm tune` writes it");
    require(words[1] == "1", "the weights have a format version other than 1");
    Features weights{};
    for (size_t at = 3; at < words.size(); at += 2) {
        const auto name = std::find(FEATURE_NAMES.begin(), FEATURE_NAMES.end(), words[at]);
        if (name == FEATURE_NAMES.end()) {
            throw std::runtime_error("the decoder has no feature `" + std::string(words[at]) + "`");
        }
        weights[name - FEATURE_NAMES.begin()] = parse_number(words[at + 1]);
    }
    return weights;
} catch (const std::exception &error) {
    throw std::runtime_error(path + ": " + error.what());
}
