// Extended translation models as a decoder's feature function. None of it loads ONNX Runtime.
#pragma once

#include <functional>

#include "core.hpp"

namespace termweave {

/// A link between a `source` and a `target` white-space word, each counted from 0.
using WordLink = tw_word_link;

/// `eitm`, `edtm`, `eitm_reverse` and `edtm_reverse`, as natural logarithms.
using EtmScores = tw_etm_scores;

/// What a hypothesis remembers. Hypotheses of one sentence with equal states may be recombined.
class EtmState {
public:
    /// The state before the first phrase.
    EtmState() = default;

    friend bool operator==(const EtmState &a, const EtmState &b) noexcept { return a.key() == b.key(); }
    friend bool operator!=(const EtmState &a, const EtmState &b) noexcept { return a.key() != b.key(); }
    friend bool operator<(const EtmState &a, const EtmState &b) noexcept { return a.key() < b.key(); }

private:
    friend class EtmSentence;
    friend struct std::hash<EtmState>;
    explicit EtmState(tw_etm_state bits) : bits_(bits) {}
    std::string_view key() const noexcept { return {reinterpret_cast<const char *>(&bits_), sizeof bits_}; }

    tw_etm_state bits_{};
};

/// The scores that a phrase adds to a hypothesis, and the state after it.
struct EtmStep {
    EtmScores scores;
    EtmState state;
};

/// A file that `termweave etm train` wrote. Threads may share it, and its phrases and sentences.
class Etm : public detail::Handle<tw_etm, tw_etm_free> {
public:
    explicit Etm(std::string_view path) : Handle(tw_etm_open, path) {}

    /// Scores a whole sentence pair.
    EtmScores score(std::string_view source, std::string_view target, const std::vector<WordLink> &links) const {
        return detail::fetch<EtmScores>(tw_etm_score, get(), source, target, links.data(), links.size());
    }
};

/// A phrase pair, for use in any sentence. Its links number the words of the phrase.
class EtmPhrase : public detail::Handle<tw_etm_phrase, tw_etm_phrase_free> {
public:
    EtmPhrase(const Etm &etm, std::string_view source, std::string_view target, const std::vector<WordLink> &links)
        : Handle(tw_etm_phrase_new, etm.get(), source, target, links.data(), links.size()) {}

    /// Its scores without any context, for future costs.
    EtmScores estimate() const { return detail::fetch<EtmScores>(tw_etm_phrase_estimate, get()); }
};

/// A source sentence being decoded. It keeps its `Etm` alive.
class EtmSentence : public detail::Handle<tw_etm_sentence, tw_etm_sentence_free> {
public:
    EtmSentence(const Etm &etm, std::string_view source) : Handle(tw_etm_sentence_new, etm.get(), source) {}

    /// Scores `phrase` as the next one after `state`, its source side standing at word `start`.
    EtmStep extend(EtmState state, const EtmPhrase &phrase, size_t start) const {
        const auto step = detail::fetch<tw_etm_step>(tw_etm_sentence_extend, get(), state.bits_, phrase.get(), start);
        return {step.scores, EtmState(step.state)};
    }

    /// Scores the end of the sentence. Add it once, when a hypothesis covers the whole source.
    EtmScores finish(EtmState state) const {
        return detail::fetch<EtmScores>(tw_etm_sentence_finish, get(), state.bits_);
    }
};

}  // namespace termweave

template <>
struct std::hash<termweave::EtmState> {
    size_t operator()(const termweave::EtmState &state) const noexcept {
        return std::hash<std::string_view>()(state.key());
    }
};
