// The Editor, for an engine with its own model and beam search. termweave.h states its guarantees.
#pragma once

#include "core.hpp"

namespace termweave {

using Token = uint32_t;

/// A token's bytes, without any word mark, and whether a space stands before it.
struct Piece {
    std::string bytes;
    bool starts_word = false;
};

/// A host's target vocabulary. Threads may share it, and an editor that has it keeps it alive.
class Vocabulary : public detail::Handle<tw_vocabulary, tw_vocabulary_free> {
public:
    /// `end` is the id of EOS.
    Vocabulary(const std::vector<Piece> &pieces, Token end) : Handle(make(pieces, end)) {}

private:
    static tw_vocabulary *make(const std::vector<Piece> &pieces, Token end) {
        std::vector<tw_text> texts;
        const auto starts = std::make_unique<bool[]>(pieces.size());
        for (const Piece &piece : pieces) {
            starts[texts.size()] = piece.starts_word;
            texts.push_back({piece.bytes.data(), piece.bytes.size()});
        }
        return detail::fetch<tw_vocabulary *>(tw_vocabulary_new, texts.data(), starts.get(), texts.size(), end);
    }
};

/// A new hypothesis: an old one followed by a token.
struct Choice {
    size_t parent;
    Token token;
};

/// The `constraint` and `candidate` that were written, and their `tokens` in the hypothesis.
using Placement = tw_placement;

/// The Editor of one sentence. It starts with one empty hypothesis, number 0. In each step, `revise` every
/// hypothesis, choose among the finite scores, and `advance`.
class Editor : public detail::Handle<tw_editor, tw_editor_free> {
public:
    /// Alignment rows have `source_length` weights, of which `text` are the sentence's own.
    Editor(const Vocabulary &vocabulary, size_t source_length, Span text, Method method = Method::guided)
        : Handle(tw_editor_new, vocabulary.get(), method, source_length, text), source_length_(source_length) {}

    /// Before the first step: adds a term. Each candidate is its tokens as they follow a space.
    Editor &add_constraint(Span source, const std::vector<std::vector<Token>> &candidates) {
        const auto lists = detail::collect(candidates.size(), [&](size_t index) {
            return tw_tokens{candidates[index].data(), candidates[index].size()};
        });
        return set(this, tw_editor_add_constraint, source, lists.data(), lists.size());
    }

    /// Before the first step: bans a word or phrase.
    Editor &forbid(std::string_view word) { return set(this, tw_editor_forbid, word); }

    /// From this many target tokens on, only missing terms and EOS are offered.
    Editor &length_limit(size_t tokens) { return set(this, tw_editor_set_length_limit, tokens); }

    /// Rewrites next-token log-probabilities in place. `ahead` aligns the token to come, and `behind`, which
    /// may be null, the one just read. Both have the editor's `source_length`.
    void revise(size_t hypothesis, const float *ahead, const float *behind, float *scores, size_t vocabulary_size) {
        detail::call(tw_editor_revise, get(), hypothesis, ahead, behind, source_length_, scores, vocabulary_size);
    }

    /// The same on vectors, whose sizes are checked. `behind` may be empty.
    void revise(size_t hypothesis, const std::vector<float> &ahead, const std::vector<float> &behind,
                std::vector<float> &scores) {
        detail::require(ahead.size() == source_length_ && (behind.empty() || behind.size() == source_length_),
                        "an alignment needs one weight for each source token");
        revise(hypothesis, ahead.data(), behind.empty() ? nullptr : behind.data(), scores.data(), scores.size());
    }

    /// Whether the last `revise` left EOS open to a hypothesis.
    bool may_end(size_t hypothesis) const { return detail::fetch<bool>(tw_editor_may_end, get(), hypothesis); }

    /// Replaces the beam. Leave out the hypotheses that end.
    void advance(const std::vector<Choice> &beam) {
        const auto parents = detail::collect(beam.size(), [&](size_t index) { return beam[index].parent; });
        const auto tokens = detail::collect(beam.size(), [&](size_t index) { return beam[index].token; });
        detail::call(tw_editor_advance, get(), parents.data(), tokens.data(), beam.size());
    }

    /// The constraints that a hypothesis has written whole, in order.
    std::vector<Placement> placements(size_t hypothesis) const {
        return detail::collect(detail::fetch<size_t>(tw_editor_placement_count, get(), hypothesis), [&](size_t index) {
            return detail::fetch<Placement>(tw_editor_placement, get(), hypothesis, index);
        });
    }

private:
    size_t source_length_;
};

}  // namespace termweave
