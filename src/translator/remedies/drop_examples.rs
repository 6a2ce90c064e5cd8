//! Searches again without the memory, where a translation that has followed its examples has a fault.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::{
    Invented, MatchNotAdapted, NameMismatch, NegationMismatch, NumberMismatch, Omitted,
};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;

pub struct DropExamples;

impl Remedy for DropExamples {
    fn propose<'a>(&self, attempt: &Attempt<'a>, outcome: &Outcome, _: &Adjustments) -> Option<Next<'a>> {
        let codes = [Omitted, Invented, MatchNotAdapted, NumberMismatch, NegationMismatch, NameMismatch];
        // The examples are worth one search with adjustments first.
        let is_due = attempt.examples().is_some() && !attempt.adjustments.are_none()
            || outcome.best().has(Invented)
            || outcome.best().has(MatchNotAdapted);
        (attempt.examples().is_some() && is_due && codes.into_iter().any(|code| outcome.best().has(code)))
            .then(|| Next::Instead(vec![attempt.without_examples()]))
    }

    /// Examples give confidence even to what they have made wrong.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        both.drops_examples.then(|| both.has_less_harm())
    }
}
