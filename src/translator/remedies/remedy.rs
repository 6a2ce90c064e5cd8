//! What a remedy is.

use crate::WarningCode::{Invented, LengthLimit, Omitted, Untranslated};
use crate::model::profile::{Confidence, Profile};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::outcome::{Outcome, Rendered};

pub trait Remedy: Sync {
    /// What to try after an outcome, if that has this remedy's fault. `shared` has the adjustments of those before it.
    fn propose<'a>(&self, attempt: &Attempt<'a>, outcome: &Outcome, shared: &Adjustments)
    -> Option<Next<'a>>;

    /// Whether a second outcome is the better one, where this remedy's fault decides that.
    fn accepts(&self, _both: &Comparison) -> Option<bool> {
        None
    }

    /// Changes a translation that has taken the place of the `first`.
    fn amend(&self, _first: &Rendered, _second: &mut Rendered) {}

    /// Whether a guarantee rests on it. Its outcome then always stands, and so does its failure.
    fn is_required(&self) -> bool {
        false
    }
}

pub enum Next<'a> {
    /// One more search, which other remedies may adjust too. A text gets only one of those.
    Adjusted(Adjustments),
    /// This attempt, or these two at the parts of the text. No later remedy is asked.
    Instead(Vec<Attempt<'a>>),
}

pub struct Comparison<'c> {
    pub first: &'c Outcome,
    pub second: &'c Outcome,
    /// Those of the second.
    pub adjustments: &'c Adjustments,
    /// Whether only the first has followed a memory's examples.
    pub drops_examples: bool,
    pub profile: &'c Profile,
}

impl Comparison<'_> {
    pub fn has_less_harm(&self) -> bool {
        self.second.harm() < self.first.harm()
    }

    /// By how many nats the second is less likely in all.
    pub fn cost(&self) -> f32 {
        let [first, second] =
            [self.first, self.second].map(|own| own.best().score * own.best().tokens as f32);
        first - second
    }

    /// Whether the second has less harm at a tolerable loss of confidence, or as much harm and more confidence.
    /// Without a fitted confidence only the harm counts.
    pub fn is_better(&self, tolerance: fn(&Confidence) -> f32) -> bool {
        let Some(profile) = &self.profile.confidence else { return self.has_less_harm() };
        let tolerance = if self.has_less_harm() { tolerance(profile) } else { 0.0 };
        self.second.harm() <= self.first.harm()
            && self.second.best().confidence + tolerance > self.first.best().confidence
    }
}

/// Whether the model has not coped with the text as a whole.
pub fn is_overtaxed(outcome: &Outcome) -> bool {
    [Omitted, Invented, LengthLimit, Untranslated].into_iter().any(|code| outcome.best().has(code))
}
