//! Searches again with less trust in the fuzzy match that a translation has followed too far.

use super::remedy::{Comparison, Next, Remedy};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::memories::examples::Trust;
use crate::translator::outcome::Outcome;

pub struct DoubtMatch;

impl Remedy for DoubtMatch {
    fn propose<'a>(&self, attempt: &Attempt<'a>, outcome: &Outcome, _: &Adjustments) -> Option<Next<'a>> {
        let example =
            outcome.clues.followed.filter(|&own| Trust::after(&attempt.doubts, own) != Trust::None)?;
        let mut next = attempt.again();
        next.doubts.push(example);
        Some(Next::Instead(vec![next]))
    }

    /// A match gives confidence even to what it has made wrong.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        (both.first.clues.followed.is_some() && both.has_less_harm()).then_some(true)
    }
}
