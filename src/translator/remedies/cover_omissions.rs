//! Holds the end of a sentence back until what was omitted has been translated.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::{NegationMismatch, Omitted};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;

pub struct CoverOmissions;

impl Remedy for CoverOmissions {
    fn propose<'a>(&self, _: &Attempt<'a>, outcome: &Outcome, shared: &Adjustments) -> Option<Next<'a>> {
        let findings =
            outcome.best().findings.iter().filter(|own| matches!(own.code, Omitted | NegationMismatch));
        let omitted = Vec::from_iter(findings.filter_map(|own| own.source));
        omitted.first()?;
        Some(Next::Adjusted(Adjustments { must_cover: omitted, is_unpruned: true, ..shared.clone() }))
    }

    /// Held back from its end, the model may just ramble on.
    fn accepts(&self, Comparison { first, second, adjustments, .. }: &Comparison) -> Option<bool> {
        let longest = first.best().text.len() + first.harm() * 3 / 2 + 10;
        (!adjustments.must_cover.is_empty() && second.best().text.len() > longest).then_some(false)
    }
}
