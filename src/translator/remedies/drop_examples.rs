//! Searches again without the memory, where a translation that has followed its examples has a fault.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::{
    self, Invented, MatchNotAdapted, NameMismatch, NegationMismatch, NumberMismatch, Omitted,
};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;

pub struct DropExamples;

impl Remedy for DropExamples {
    fn propose<'a>(&self, attempt: &Attempt<'a>, outcome: &Outcome, _: &Adjustments) -> Option<Next<'a>> {
        attempt.examples()?;
        let has_any = |codes: &[WarningCode]| codes.iter().any(|&code| outcome.best().has(code));
        // For a lost or changed fact, the examples are worth one search with adjustments first.
        let is_due = has_any(&[Invented, MatchNotAdapted])
            || !attempt.adjustments.are_none()
                && has_any(&[Omitted, NumberMismatch, NegationMismatch, NameMismatch]);
        is_due.then(|| Next::Instead(vec![attempt.without_examples()]))
    }

    /// Examples give confidence even to what they have made wrong.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        both.drops_examples.then(|| both.has_less_harm())
    }
}
