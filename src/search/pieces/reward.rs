//! From a piece's evidence to its reward: a perceptron with one hidden layer. It is fitted to the likelihood of real
//! translations under the mixture.
//!
//! A team wants its own word even where the model's is as likely, so such a word earns more than that. Its form and
//! its place are still left to the model.

use super::evidence::Evidence;
use crate::model::profile::{Following, PIECE_FEATURES};
use crate::search::model::Row;
use crate::subwords::{Token, TokenGrammar};

pub fn of(token: Token, evidence: &Evidence, row: Row, grammar: &TokenGrammar, profile: &Following) -> f32 {
    let mut output = fitted(evidence, profile);
    if evidence.usage > profile.least_usage {
        let share = (1.0 - on_the_way_to(token, row, grammar) / profile.most_known).max(0.0);
        output += profile.usage_weight * (evidence.usage - profile.least_usage) * share;
    }
    if evidence.is_doubted {
        output -= profile.fall_weight * evidence.fall + profile.change_weight * evidence.change;
    }
    output.clamp(-30.0, 12.0).exp()
}

/// The probability that the model writes a form of this token's word by itself, or an article or a preposition first.
fn on_the_way_to(token: Token, row: Row, grammar: &TokenGrammar) -> f32 {
    let leads_there = |&(other, _): &(Token, f32)| {
        other == token
            || grammar.differ_by_ending(other, token)
            || grammar.is_determiner(other)
            || grammar.is_preposition(other)
    };
    row.top().filter(leads_there).map(|(_, score)| score.exp()).sum()
}

fn fitted(evidence: &Evidence, profile: &Following) -> f32 {
    let (inputs, later) = profile.perceptron.split_at(PIECE_FEATURES);
    let (mut hidden, outputs, bias) = (later[0], &later[1], later[2][0]);
    for (value, row) in evidence.features.iter().zip(inputs) {
        hidden.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
    }
    hidden.iter().zip(outputs).map(|(sum, weight)| sum.max(0.0) * weight).sum::<f32>() + bias
}
