// The two models that keep a state: KenLM's n-grams and termweave's extended translation models.
#pragma once

#include <lm/model.hh>
#include <optional>
#include <termweave.hpp>

#include "features.hpp"

class LanguageModel {
public:
    using State = lm::ngram::State;
    using Ids = std::vector<lm::WordIndex>;

    /// Opens an ARPA file, or the probing model that KenLM's `build_binary` makes of it.
    explicit LanguageModel(const std::string &path) : model_(path.c_str(), quiet()) {}

    lm::WordIndex id(std::string_view word) const { return model_.GetVocabulary().Index({word.data(), word.size()}); }

    State start() const { return model_.BeginSentenceState(); }

    /// Scores `words` after `state`, and advances it.
    double extend(State &state, const Ids &words) const {
        double log10 = 0;
        for (const lm::WordIndex word : words) log10 += model_.Score(State(state), word, state);
        return log10 * LN_10;
    }

    double finish(State state) const { return extend(state, end_); }

    /// Scores `words` without any context.
    double estimate(const Ids &words) const {
        State state = model_.NullContextState();
        return extend(state, words);
    }

private:
    static constexpr double LN_10 = 2.302585092994046;

    static lm::ngram::Config quiet() {
        lm::ngram::Config config;
        config.messages = nullptr;
        return config;
    }

    lm::ngram::ProbingModel model_;
    Ids end_ = {model_.GetVocabulary().EndSentence()};
};

struct Models {
    Features weights;
    LanguageModel lm;
    std::optional<termweave::Etm> etm;
};
