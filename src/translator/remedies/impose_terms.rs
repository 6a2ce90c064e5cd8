//! Revises a draft that lacks a term, or else searches again with the term or its stand-in imposed.

use std::sync::Arc;

use super::remedy::{Next, Remedy};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;
use crate::translator::terms::draft::lacks;
use crate::translator::terms::revision::Revision;
use crate::translator::terms::stand_ins::impose;

pub struct ImposeTerms;

impl Remedy for ImposeTerms {
    fn propose<'a>(&self, attempt: &Attempt<'a>, outcome: &Outcome, _: &Adjustments) -> Option<Next<'a>> {
        let is_lacking = |&nth: &usize| outcome.ranked.iter().any(|draft| lacks(attempt, draft, nth));
        (0..attempt.terms.len()).find(is_lacking)?;
        let mut next = Attempt { follows_draft: true, ..attempt.again() };
        // An n-best list needs variety.
        let revision = (outcome.ranked.len() == 1).then(|| Revision::of_agreement(&next, outcome)).flatten();
        if revision.as_ref().is_none_or(Revision::has_choice) {
            // A term that the model has written stays free once more, and then no search is left to chance.
            let is_last_search = attempt.follows_draft && revision.is_none();
            for nth in (0..attempt.terms.len()).filter(|nth| is_lacking(nth) || is_last_search) {
                next.terms[nth] = impose(&next, nth, outcome);
            }
        }
        next.revision = revision.map(Arc::new);
        Some(Next::Instead(vec![next]))
    }

    fn is_required(&self) -> bool {
        true
    }
}
