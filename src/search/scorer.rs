//! What adds to the model's scores, whatever the method: the search's logits processors.
//!
//! A scorer reads the text that a hypothesis spells, and not its tokens, so it sees a term as it will be
//! written and no tokenisation slips past it.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// The most scorers in one task. Each move carries the states of all, so they are few.
const MAX_SCORERS: usize = 3;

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

/// The scorers of one task.
#[derive(Clone, Debug, Default)]
pub struct Scorers(Vec<Arc<dyn Scorer>>);

impl PartialEq for Scorers {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(|(own, other)| own.is_same(&**other))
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
        Self(scorers.into())
    }

    pub fn start(&self) -> Scored {
        let mut scored = Scored::default();
        scored.states.iter_mut().zip(&self.0).for_each(|(state, scorer)| *state = scorer.start());
        scored
    }

    /// Where they stand after more text, unless one rules it out.
    pub fn read(&self, mut scored: Scored, text: &[u8]) -> Option<Scored> {
        for (state, scorer) in scored.states.iter_mut().zip(&self.0) {
            let (score, next) = scorer.score(*state, text);
            (scored.total, *state) = (scored.total + score, next);
        }
        (scored.total > f32::NEG_INFINITY).then_some(scored)
    }
}
