//! Searches again without the memory, where a translation that has followed its examples has a fault or is in doubt.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::{
    self, DoubtfulWord, Invented, MatchNotAdapted, NameMismatch, NegationMismatch, NumberMismatch, Omitted,
    Untranslated,
};
use crate::model::profile::Profile;
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::{Outcome, Rendered};

pub struct DropExamples;

impl Remedy for DropExamples {
    fn propose<'a>(&self, attempt: &Attempt<'a>, outcome: &Outcome, _: &Adjustments) -> Option<Next<'a>> {
        attempt.examples()?;
        let faults = || outcome.best().findings.iter().filter(|finding| finding.harm > 0);
        let has_any = |codes: &[WarningCode]| faults().any(|fault| codes.contains(&fault.code));
        // For a lost or changed fact or a wrong word, the examples are worth one search with adjustments first.
        let is_due = has_any(&[Invented, MatchNotAdapted, Untranslated])
            || is_in_doubt(outcome, attempt.profile())
            || !attempt.adjustments.are_none()
                && has_any(&[Omitted, NumberMismatch, NegationMismatch, NameMismatch, DoubtfulWord]);
        is_due.then(|| Next::Instead(vec![attempt.without_examples()]))
    }

    /// Examples give confidence even to what they have made wrong, so it decides only where it is low all the same.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        let is_surer = is_in_doubt(both.first, both.profile) && both.is_better(|_| 0.0);
        both.drops_examples.then(|| both.has_less_harm() || is_surer)
    }
}

fn is_in_doubt(outcome: &Outcome, profile: &Profile) -> bool {
    let Rendered { confidence, findings, .. } = outcome.best();
    // A finding lowers the confidence too, and has its own remedy.
    findings.is_empty() && profile.confidence.as_ref().is_some_and(|fitted| *confidence < fitted.low)
}
