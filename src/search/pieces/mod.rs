//! Translation pieces (Zhang et al., NAACL 2018): rewards for the target n-grams of similar sentences.
//!
//! The paper pays a fixed reward for an n-gram whose source words are unchanged, wherever it comes. Here each token
//! of an [`Example`] earns a reward `r` from its [`evidence`]: above all the n-gram that it completes, and whether
//! the EAM sees the model at the source words that it came from. The rewards are mixed with the model's own
//! probabilities, so that a score stays a log-probability:
//!
//! ```text
//! p'(token) = (p(token) + Σ r of its pieces) / (1 + Σ r of all pieces)
//! ```

mod agreement;
mod evidence;
mod example;
mod reward;
mod ties;

use std::ops::Range;

pub use self::evidence::Evidence;
use self::evidence::Step;
pub use self::example::{Change, Example, Likeness, RIVALS, SourceWord, TargetToken};
pub use self::ties::Ties;
use super::model::{Row, Written};
use crate::model::profile::Following;
use crate::subwords::{Token, TokenGrammar};

/// The examples for one sentence.
#[derive(Debug, PartialEq)]
pub struct Pieces {
    /// The source positions of each of its words.
    words: Vec<Range<usize>>,
    examples: Vec<Example>,
    /// The share of its words and word pairs that the memory's nearest units have.
    familiarity: f32,
    /// The words for which the search writes a term, or anything but the examples' forbidden word.
    terms: Vec<usize>,
    tokens: Vec<Token>,
}

/// What the pieces add to the next tokens of one hypothesis.
pub struct Rewards {
    tokens: Vec<(Token, f32)>,
    log_total: f32,
}

impl Rewards {
    /// A token's score, from the model's.
    pub fn mix(&self, token: Token, score: f32) -> f32 {
        let reward =
            self.tokens.iter().filter(|(own, _)| *own == token).map(|(_, reward)| reward).sum::<f32>();
        (if reward > 0.0 { (score.exp() + reward).ln() } else { score }) - self.log_total
    }
}

impl Pieces {
    pub fn new(
        words: Vec<Range<usize>>,
        mut examples: Vec<Example>,
        familiarity: f32,
        terms: Vec<usize>,
    ) -> Self {
        // What follows a term may agree with it too, which the model sees and the examples do not.
        examples.iter_mut().for_each(|example| example.is_doubted |= !terms.is_empty());
        let offered =
            examples.iter().flat_map(|example| &example.pieces).filter(|piece| piece.own.is_offered);
        let mut tokens = Vec::from_iter(offered.map(|piece| piece.own.token));
        tokens.sort_unstable();
        tokens.dedup();
        Self { words, examples, familiarity, terms, tokens }
    }

    /// The tokens whose scores each row must have.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// Visits each piece that may follow a hypothesis. `row` is that of the hypothesis.
    pub fn for_each_candidate(
        &self,
        profile: &Following,
        hypothesis: &[Written],
        row: Row,
        mut visit: impl FnMut(Token, &Evidence),
    ) {
        let step = Step::new(&self.words, &self.examples, self.familiarity, hypothesis, row);
        (0..self.examples.len())
            .for_each(|nth| step.for_each_candidate(profile, nth, &self.terms, &mut visit));
    }

    pub fn rewards(
        &self,
        profile: &Following,
        grammar: &TokenGrammar,
        hypothesis: &[Written],
        row: Row,
    ) -> Rewards {
        let mut tokens: Vec<(Token, f32)> = Vec::new();
        self.for_each_candidate(profile, hypothesis, row, |token, evidence| {
            let reward = reward::of(token, evidence, row, grammar, profile);
            let leads_to_other_word = evidence.head_change > profile.agreeing_change;
            // With nothing in that word's place, it would lead nowhere.
            if leads_to_other_word
                && !evidence.has_new_word
                && (grammar.is_determiner(token) || grammar.is_preposition(token))
            {
                return;
            }
            if leads_to_other_word && grammar.is_determiner(token) {
                return tokens.extend(agreement::shared_out(token, reward, grammar, row));
            }
            let token =
                if evidence.is_first { agreement::in_models_case(token, grammar, row) } else { token };
            match tokens.iter_mut().find(|(own, _)| *own == token) {
                Some((_, sum)) => *sum += reward,
                None => tokens.push((token, reward)),
            }
        });
        agreement::leave_to_model(&mut tokens, profile, grammar, row, &self.words, &self.terms);
        Rewards { log_total: tokens.iter().map(|(_, reward)| reward).sum::<f32>().ln_1p(), tokens }
    }
}
