// A source sentence: its phrases, which of its words are translated, and what the rest will cost.
#pragma once

#include <cstdint>
#include <deque>

#include "phrase_table.hpp"

constexpr size_t LONGEST_SENTENCE = 1000;
/// With the longest phrase, it must fit into a coverage's bits.
constexpr size_t WIDEST_DISTORTION = 40;

/// The source words from `start` up to `end`, and their translations.
struct Span {
    size_t start, end;
    const Options *options;
};

/// The words that are translated. The distortion limit keeps all but the first ones close to `gap`.
struct Coverage {
    /// The first word that is not translated.
    size_t gap = 0;
    /// Bit `n` is set if word `gap + n` is translated.
    uint64_t bits = 0;

    /// `span` must not start before `gap`.
    uint64_t bits_of(const Span &span) const {
        return ((uint64_t{1} << (span.end - span.start)) - 1) << (span.start - gap);
    }

    bool overlaps(const Span &span) const { return (bits & bits_of(span)) != 0; }

    Coverage with(const Span &span) const {
        Coverage next{gap, bits | bits_of(span)};
        for (; next.bits & 1; next.bits >>= 1) next.gap++;
        return next;
    }
};

class Sentence {
public:
    Sentence(const Words &words, const PhraseTable &table, const Models &models) : spans_(words.size()) {
        require(words.size() <= LONGEST_SENTENCE, "the sentence has more than 1,000 words");
        for (size_t start = 0; start < size(); start++) {
            std::string source;
            for (size_t end = start + 1; end <= std::min(size(), start + LONGEST_SOURCE); end++) {
                append(source, words[end - 1]);
                const Options *options = table.find(source);
                if (!options && end == start + 1) {
                    copies_.emplace_back().push_back(copy_of(models, source));
                    options = &copies_.back();
                }
                if (options) spans_[start].push_back({start, end, options});
            }
        }
        estimate_stretches();
        if (models.etm) etm.emplace(*models.etm, join(words.begin(), words.end()));
    }

    size_t size() const { return spans_.size(); }

    /// The spans that begin at `start`, the shortest first.
    const std::vector<Span> &spans(size_t start) const { return spans_[start]; }

    /// The future cost: an estimate of the score of all words that are not yet translated.
    double future(const Coverage &coverage) const {
        double total = 0;
        size_t start = coverage.gap, end = coverage.gap;
        for (uint64_t bits = coverage.bits; bits != 0; bits >>= 1, end++) {
            if (bits & 1) {
                total += stretches_[start][end];
                start = end + 1;
            }
        }
        return total + stretches_[start][size()];
    }

    std::optional<termweave::EtmSentence> etm;

private:
    void estimate_stretches() {
        stretches_.assign(size() + 1, std::vector<double>(size() + 1, -INFINITY));
        for (size_t end = 0; end <= size(); end++) {
            stretches_[end][end] = 0;
            for (size_t start = end; start-- > 0;) {
                for (const Span &first : spans_[start]) {
                    const double estimate = first.options->front().estimate + stretches_[first.end][end];
                    stretches_[start][end] = std::max(stretches_[start][end], estimate);
                }
            }
        }
    }

    std::vector<std::vector<Span>> spans_;
    std::deque<Options> copies_;
    /// The best sum of estimates for the words from one position up to another.
    std::vector<std::vector<double>> stretches_;
};
