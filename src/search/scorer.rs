//! What adds to the model's scores, whatever the method: the search's logits processors.
//!
//! A scorer reads the text that a hypothesis spells, and not its tokens, so it sees a term as it will be
//! written and no tokenisation slips past it. What a translation memory adds depends on the alignment too: its
//! [`Pieces`], and a [`WordScorer`].

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::model::Written;
use super::pieces::Pieces;
use crate::Result;
use crate::error::ensure;
use crate::subwords::Vocabulary;

/// The most scorers in one task. Each move carries the states of all, so they are few.
const MAX_SCORERS: usize = 5;

/// All that a scorer remembers of one hypothesis.
pub type ScorerState = u64;

/// A pure function from a state and more text to a score and the next state.
pub trait Scorer: Any + Debug + Send + Sync {
    fn start(&self) -> ScorerState;

    /// What `text` adds to the score, in nats, and the state after it. Minus infinity rules the text out.
    fn score(&self, state: ScorerState, text: &[u8]) -> (f32, ScorerState);

    /// Whether `other` is sure to give the same scores, so that one search serves both.
    fn is_same(&self, _other: &dyn Any) -> bool {
        false
    }
}

/// Scores each word when it is complete.
pub trait WordScorer: Debug + Send + Sync {
    /// What the last word of a hypothesis adds to its score, in nats.
    fn score(&self, vocabulary: &Vocabulary, hypothesis: &[Written]) -> f32;
}

/// The scorers of one task.
#[derive(Clone, Debug, Default)]
pub struct Scorers {
    of_text: Vec<Arc<dyn Scorer>>,
    pub pieces: Option<Arc<Pieces>>,
    pub of_words: Option<Arc<dyn WordScorer>>,
}

impl PartialEq for Scorers {
    fn eq(&self, other: &Self) -> bool {
        self.of_text.len() == other.of_text.len()
            && self.of_text.iter().zip(&other.of_text).all(|(own, other)| own.is_same(&**other))
            && self.pieces == other.pieces
            && self.of_words.is_none()
            && other.of_words.is_none()
    }
}

/// Where all scorers stand after some text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scored {
    /// The sum of their scores for it.
    pub total: f32,
    states: [ScorerState; MAX_SCORERS],
}

impl Scorers {
    pub fn new<const N: usize>(scorers: [Arc<dyn Scorer>; N]) -> Self {
        const { assert!(N <= MAX_SCORERS) };
        Self { of_text: scorers.into(), ..Self::default() }
    }

    pub fn add(&mut self, scorer: Arc<dyn Scorer>) -> Result<()> {
        ensure!(self.of_text.len() < MAX_SCORERS, Internal, "a search has more than {MAX_SCORERS} scorers");
        self.of_text.push(scorer);
        Ok(())
    }

    pub fn start(&self) -> Scored {
        let mut scored = Scored::default();
        scored.states.iter_mut().zip(&self.of_text).for_each(|(state, scorer)| *state = scorer.start());
        scored
    }

    /// Where they stand after more text, unless one rules it out.
    pub fn read(&self, mut scored: Scored, text: &[u8]) -> Option<Scored> {
        for (state, scorer) in scored.states.iter_mut().zip(&self.of_text) {
            let (score, next) = scorer.score(*state, text);
            (scored.total, *state) = (scored.total + score, next);
        }
        (scored.total > f32::NEG_INFINITY).then_some(scored)
    }
}
