// The stack search. Stack n holds hypotheses that translate n source words, and is filled from the earlier ones.
//
// The dearer a model is, the fewer expansions it sees: all are ranked by their phrases' estimates, the best of
// them by the language model, and the best of those by the ETM.
#pragma once

#include <unordered_set>

#include "sentence.hpp"

struct Limits {
    /// The expansions that the language model scores for a stack.
    size_t expansions = 1000;
    /// The best of those, which the ETM scores and which enter the stack.
    size_t beam = 100;
    /// The longest jump between phrases, in source words.
    size_t distortion = 6;
};

/// All that the score of a continuation depends on. Hypotheses with equal states are recombined.
struct State {
    Coverage coverage;
    /// Where the last phrase ended in the source.
    size_t end = 0;
    LanguageModel::State lm{};
    termweave::EtmState etm;

    bool operator==(const State &other) const {
        return coverage.gap == other.coverage.gap && coverage.bits == other.coverage.bits && end == other.end &&
               lm == other.lm && etm == other.etm;
    }

    size_t hash() const {
        const uint64_t place = coverage.bits << 20 | coverage.gap << 10 | end;
        return lm::ngram::hash_value(lm, place) ^ std::hash<termweave::EtmState>()(etm);
    }
};

inline double distance(size_t a, size_t b) { return static_cast<double>(a > b ? a - b : b - a); }

struct Hypothesis {
    State state;
    double score = 0;
    /// The last phrase, and what it follows. The first hypothesis has neither.
    const Hypothesis *parent = nullptr;
    const Span *span = nullptr;
    const Option *option = nullptr;
    /// What the models with a state gave the last phrase.
    double lm = 0;
    termweave::EtmScores etm{};
    /// The next of the worse hypotheses with this state. Only n-best lists need them.
    Hypothesis *recombined = nullptr;

    /// Adds the features of the last phrase.
    void add_to(Features &features) const {
        for (size_t at = 0; at < FEATURE_COUNT; at++) features[at] += option->features[at];
        features[DISTORTION] -= distance(parent->state.end, span->start);
        features[LM] += lm;
        add(features, etm);
    }
};

class Search {
public:
    Search(const Models &models, const Limits &limits) : models_(models), limits_(limits) {}

    /// The best complete hypothesis. It and all that it points to live until the next run.
    const Hypothesis &run(const Sentence &sentence) {
        sentence_ = &sentence;
        hypotheses_.clear();
        waiting_.resize(std::max(waiting_.size(), sentence.size() + 1));
        Hypothesis &first = hypotheses_.emplace_back();
        first.state.lm = models_.lm.start();

        stack_ = {&first};
        for (size_t words = 0; words < sentence.size(); words++) {
            for (const Hypothesis *hypothesis : stack_) propose_expansions(*hypothesis, words);
            stack_.clear();
            for (const Candidate &candidate : best_candidates(waiting_[words + 1])) recombine(expand(candidate));
        }
        return **stack_.begin();
    }

private:
    /// A phrase that may follow a hypothesis. `promise` estimates the score of the whole translation.
    struct Expansion {
        double promise;
        const Hypothesis *parent;
        const Span *span;
        const Option *option;

        bool operator<(const Expansion &other) const { return promise < other.promise; }
    };

    /// An expansion whose promise has the language model's score in the place of its estimate.
    struct Candidate : Expansion {
        double lm;
        LanguageModel::State lm_state;
    };

    struct ByState {
        size_t operator()(const Hypothesis *hypothesis) const { return hypothesis->state.hash(); }
        bool operator()(const Hypothesis *a, const Hypothesis *b) const { return a->state == b->state; }
    };

    /// Proposes the best option of each span that may follow `parent`, which translates so many `words`.
    void propose_expansions(const Hypothesis &parent, size_t words) {
        const Coverage &coverage = parent.state.coverage;
        const size_t reach = std::min(sentence_->size() - 1, coverage.gap + limits_.distortion);
        for (size_t start = coverage.gap; start <= reach; start++) {
            const double jump = distance(parent.state.end, start);
            if (jump > static_cast<double>(limits_.distortion)) continue;
            const double score = parent.score - models_.weights[DISTORTION] * jump;
            for (const Span &span : sentence_->spans(start)) {
                // As in Moses, a phrase that leaves a gap must end where the way back to it is within the limit.
                const bool is_too_far = start > coverage.gap && span.end > coverage.gap + limits_.distortion;
                if (is_too_far || coverage.overlaps(span)) break;
                const Coverage next = coverage.with(span);
                const double way_back = next.bits == 0 ? 0 : distance(span.end, next.gap);
                const double future = sentence_->future(next) - models_.weights[DISTORTION] * way_back;
                const Option &best = span.options->front();
                const double promise = score + best.estimate + future;
                waiting_[words + span.end - start].push_back({promise, &parent, &span, &best});
            }
        }
    }

    /// Gives the most promising expansions to the language model, and returns the beam. Empties `waiting`.
    const std::vector<Candidate> &best_candidates(std::vector<Expansion> &waiting) {
        candidates_.clear();
        std::make_heap(waiting.begin(), waiting.end());
        while (candidates_.size() < limits_.expansions && !waiting.empty()) {
            std::pop_heap(waiting.begin(), waiting.end());
            Expansion &best = waiting.back();
            Candidate &candidate = candidates_.emplace_back(Candidate{best, 0, best.parent->state.lm});
            candidate.lm = models_.lm.extend(candidate.lm_state, best.option->lm_words);
            candidate.promise += models_.weights[LM] * (candidate.lm - best.option->lm_estimate);
            // The span's next option takes its place.
            if (best.option == &best.span->options->back()) {
                waiting.pop_back();
            } else {
                best.promise -= best.option->estimate;
                best.promise += (++best.option)->estimate;
                std::push_heap(waiting.begin(), waiting.end());
            }
        }
        waiting.clear();

        const size_t beam = std::min(candidates_.size(), limits_.beam);
        std::nth_element(candidates_.begin(), candidates_.begin() + beam, candidates_.end(),
                         [](const Candidate &a, const Candidate &b) { return b < a; });
        candidates_.resize(beam);
        return candidates_;
    }

    Hypothesis &expand(const Candidate &candidate) {
        const auto &[promise, parent, span, option] = static_cast<const Expansion &>(candidate);
        const State state{parent->state.coverage.with(*span), span->end, candidate.lm_state, {}};
        Hypothesis &next = hypotheses_.emplace_back(Hypothesis{state, 0, parent, span, option, candidate.lm});
        if (sentence_->etm) {
            const termweave::EtmStep step = sentence_->etm->extend(parent->state.etm, *option->etm, span->start);
            next.etm = step.scores;
            next.state.etm = step.state;
        }
        if (next.state.coverage.gap == sentence_->size()) finish(next);

        const Features &weights = models_.weights;
        next.score = parent->score + option->score - weights[DISTORTION] * distance(parent->state.end, span->start) +
                     weights[LM] * next.lm + dot(weights, next.etm);
        return next;
    }

    /// Adds the end of the sentence. Nothing follows it, so all complete hypotheses get one state.
    void finish(Hypothesis &complete) const {
        complete.lm += models_.lm.finish(complete.state.lm);
        if (sentence_->etm) {
            const termweave::EtmScores end = sentence_->etm->finish(complete.state.etm);
            complete.etm.eitm += end.eitm;
            complete.etm.edtm += end.edtm;
        }
        complete.state = {};
    }

    /// Of two hypotheses with one state, the better stays in the stack and the worse is chained to it.
    void recombine(Hypothesis &hypothesis) {
        const auto [place, is_new] = stack_.insert(&hypothesis);
        if (is_new) return;
        Hypothesis &kept = **place;
        Hypothesis *const earlier = kept.recombined;
        if (hypothesis.score > kept.score) std::swap(kept, hypothesis);
        hypothesis.recombined = earlier;
        kept.recombined = &hypothesis;
    }

    const Models &models_;
    const Limits limits_;
    const Sentence *sentence_ = nullptr;
    std::deque<Hypothesis> hypotheses_;
    /// The expansions for each stack that is still to be filled.
    std::vector<std::vector<Expansion>> waiting_;
    std::vector<Candidate> candidates_;
    std::unordered_set<Hypothesis *, ByState, ByState> stack_;
};
