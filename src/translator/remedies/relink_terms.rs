//! Chooses the preposition after a term again, now that the model can read the term: `eine Meinung zu`, and not `auf`.
//!
//! A preposition before a term stays, since a model's scores for a word that it did not expect say too little about that.

use std::sync::Arc;

use super::remedy::{Next, Remedy};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;
use crate::translator::terms::revision::Revision;
use crate::translator::terms::term::Handling;

pub struct RelinkTerms;

impl Remedy for RelinkTerms {
    fn propose<'a>(
        &self,
        attempt: &Attempt<'a>,
        outcome: &Outcome,
        shared: &Adjustments,
    ) -> Option<Next<'a>> {
        let is_unread =
            |nth: usize| attempt.terms[nth].substitution().is_some() || outcome.clues.swapped.contains(&nth);
        (outcome.ranked.len() == 1 && shared.are_none() && (0..attempt.terms.len()).any(is_unread))
            .then_some(())?;
        let mut next = attempt.again();
        next.revision = Some(Arc::new(Revision::of_links(attempt, outcome.best(), is_unread)?));
        next.terms.iter_mut().for_each(|term| term.handling = Handling::Imposed);
        Some(Next::Instead(vec![next]))
    }

    /// It changes nothing that the rules would judge.
    fn is_required(&self) -> bool {
        true
    }
}
