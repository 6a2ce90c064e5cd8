//! Searches more widely for a translation that keeps to the request's limit of length.

use super::remedy::{Comparison, Next, Remedy};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::Outcome;

pub struct Shorten;

impl Remedy for Shorten {
    fn propose<'a>(
        &self,
        attempt: &Attempt<'a>,
        outcome: &Outcome,
        shared: &Adjustments,
    ) -> Option<Next<'a>> {
        // Each sentence has its share of the limit.
        let most = attempt.plan.request.max_length? * attempt.span.len()
            / attempt.plan.lifted.plain().trim().len().max(1);
        (length(outcome) > most).then(|| {
            Next::Adjusted(Adjustments { most_characters: Some(most), is_unpruned: true, ..shared.clone() })
        })
    }

    /// A translation that fits by leaving something out is worse than one that is too long. One that has mended
    /// a fault is for the other remedies to judge.
    fn accepts(
        &self,
        both @ Comparison { first, second, adjustments, profile, .. }: &Comparison,
    ) -> Option<bool> {
        let most = adjustments.most_characters.filter(|_| !both.has_less_harm())?;
        Some(
            length(second) <= most
                && second.harm() == first.harm()
                && both.cost() < profile.search.most_cost_of_fitting,
        )
    }
}

fn length(outcome: &Outcome) -> usize {
    outcome.best().text.chars().count()
}
