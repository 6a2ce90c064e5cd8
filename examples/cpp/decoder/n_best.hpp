// The best distinct translations of a search graph, found lazily (Huang and Chiang 2005, algorithm 3).
#pragma once

#include <ostream>
#include <queue>

#include "search.hpp"

class NBest {
public:
    /// The last phrases of translation `rank` that ends in the state of `hypothesis`, in target order.
    /// Empty if there are not so many.
    std::vector<const Hypothesis *> path(const Hypothesis *hypothesis, size_t rank) {
        std::vector<const Hypothesis *> phrases;
        while (hypothesis->parent) {
            const std::optional<Derivation> derivation = nth(hypothesis, rank);
            if (!derivation) break;
            phrases.push_back(derivation->last);
            hypothesis = derivation->last->parent;
            rank = derivation->parent_rank;
        }
        return {phrases.rbegin(), phrases.rend()};
    }

private:
    /// A way to reach a state: a last phrase, after the derivation of its parent that has this rank.
    struct Derivation {
        double score;
        const Hypothesis *last;
        size_t parent_rank;
        /// A hash of the target words so far, once the derivation is taken.
        uint64_t text;

        bool operator<(const Derivation &other) const { return score < other.score; }
    };

    struct Node {
        std::vector<Derivation> found;
        std::unordered_set<uint64_t> texts;
        std::priority_queue<Derivation> waiting;
        /// The derivation that was taken last, whose successor is not yet waiting.
        std::optional<Derivation> taken;
    };

    std::optional<Derivation> nth(const Hypothesis *hypothesis, size_t rank) {
        if (!hypothesis->parent) return rank == 0 ? std::optional(Derivation{}) : std::nullopt;
        Node &node = nodes_[hypothesis];
        if (node.found.empty()) {
            for (const Hypothesis *last = hypothesis; last; last = last->recombined) {
                node.waiting.push({last->score, last, 0, 0});
            }
        }
        while (node.found.size() <= rank) {
            if (node.taken) offer(node, node.taken->last, node.taken->parent_rank + 1);
            node.taken.reset();
            if (node.waiting.empty()) return std::nullopt;
            Derivation best = node.waiting.top();
            node.waiting.pop();
            best.text = hash(nth(best.last->parent, best.parent_rank)->text, best.last->option->target);
            if (node.texts.insert(best.text).second) node.found.push_back(best);
            node.taken = best;
        }
        return node.found[rank];
    }

    void offer(Node &node, const Hypothesis *last, size_t parent_rank) {
        if (const std::optional<Derivation> before = nth(last->parent, parent_rank)) {
            node.waiting.push({before->score + last->score - last->parent->score, last, parent_rank, 0});
        }
    }

    /// FNV-1a of the words with a space after each, so that the segmentation does not count.
    static uint64_t hash(uint64_t before, std::string_view target) {
        constexpr uint64_t PRIME = 0x100000001b3;
        for (const char byte : target) before = (before ^ static_cast<uint8_t>(byte)) * PRIME;
        return target.empty() ? before : (before ^ ' ') * PRIME;
    }

    std::unordered_map<const Hypothesis *, Node> nodes_;
};

struct Translation {
    std::string text, links;
    Features features{};

    explicit Translation(const std::vector<const Hypothesis *> &path) {
        size_t words = 0;
        for (const Hypothesis *phrase : path) {
            if (!phrase->option->target.empty()) append(text, phrase->option->target);
            for (const auto &[source, target] : phrase->option->links) {
                append(links, std::to_string(phrase->span->start + source));
                links.append("-").append(std::to_string(words + target));
            }
            words += phrase->option->lm_words.size();
            phrase->add_to(features);
        }
    }

    /// Writes a line of Moses' n-best list, with word links.
    void write(std::ostream &output, size_t sentence, const Models &models) const {
        output << sentence << " ||| " << text << " |||";
        for (size_t at = 0; at < (models.etm ? FEATURE_COUNT : EITM); at++) {
            output << ' ' << FEATURE_NAMES[at] << "= " << decimal(features[at]);
        }
        output << " ||| " << decimal(dot(models.weights, features)) << " ||| " << links << '\n';
    }

private:
    static std::string decimal(double number) {
        char digits[32];
        return {digits, std::to_chars(digits, digits + sizeof digits, static_cast<float>(number)).ptr};
    }
};
