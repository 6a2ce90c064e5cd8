//! What the model chooses, since an example has it for another sentence: the articles near a term, and a first capital.

use std::ops::Range;

use crate::model::profile::Following;
use crate::search::model::Row;
use crate::subwords::{Token, TokenGrammar};

/// So many words before a term's source may be its preposition, its article and an adjective.
const APPROACH: usize = 3;

/// `terms` are numbers among the `words`, which are source positions.
pub fn leave_to_model(
    rewards: &mut Vec<(Token, f32)>,
    profile: &Following,
    grammar: &TokenGrammar,
    row: Row,
    words: &[Range<usize>],
    terms: &[usize],
) {
    let weight_within = |distance: usize| {
        let near = (0..words.len())
            .filter(|word| terms.iter().any(|term| (term.saturating_sub(distance)..=*term).contains(word)));
        near.flat_map(|word| &row.foreseen()[words[word].clone()]).sum::<f32>()
    };
    if weight_within(APPROACH) < profile.agreeing_weight {
        return;
    }
    let elsewhere = (1.0 - weight_within(0)).max(0.0);
    for (token, reward) in std::mem::take(rewards) {
        if !grammar.is_determiner(token) && !grammar.is_preposition(token) {
            rewards.push((token, reward * elsewhere * elsewhere));
            continue;
        }
        rewards.extend(shared_out(token, reward, grammar, row));
    }
}

/// The reward for an article or a preposition, shared by the model's odds among those that could take its place.
pub fn shared_out(token: Token, reward: f32, grammar: &TokenGrammar, row: Row) -> Vec<(Token, f32)> {
    // `du` is `de la` before another noun.
    let is_determiner = grammar.is_determiner(token);
    let may_replace = |other| grammar.is_determiner(other) || is_determiner && grammar.is_preposition(other);
    let others = row.top().filter(|&(other, _)| other != token && may_replace(other));
    let choices =
        Vec::from_iter(others.chain([(token, row.score(token))]).map(|(token, score)| (token, score.exp())));
    let total = choices.iter().map(|(_, probability)| probability).sum::<f32>().max(f32::MIN_POSITIVE);
    choices.into_iter().map(|(token, probability)| (token, reward * probability / total)).collect()
}

/// The token, or the same without its capital if the model likes that better.
pub fn in_models_case(token: Token, grammar: &TokenGrammar, row: Row) -> Token {
    let better = row.top().take_while(|&(other, _)| other != token);
    better.map(|(other, _)| other).find(|&other| grammar.is_capitalised_form(token, other)).unwrap_or(token)
}
