//! What the remedies try after an outcome, and the choice between that and what they get.

use super::attempt::{Adjustments, Attempt};
use super::outcome::{Outcome, joined};
use super::remedies::{Comparison, Next, REMEDIES};
use crate::Result;

pub struct Retry<'a> {
    /// The names of those that have asked for it.
    pub remedies: Vec<&'static str>,
    pub is_required: bool,
    /// One at the same text, or two at its parts.
    pub attempts: Vec<Attempt<'a>>,
}

impl<'a> Retry<'a> {
    /// There is none if nothing promises help.
    pub fn after(attempt: &Attempt<'a>, outcome: &Outcome) -> Option<Self> {
        if attempt.sentence.stored.is_some() {
            return None;
        }
        let (mut remedies, mut shared) = (Vec::new(), Adjustments::default());
        for &(name, remedy) in REMEDIES {
            match remedy.propose(attempt, outcome, &shared) {
                Some(Next::Instead(attempts)) => {
                    return Some(Self { remedies: vec![name], is_required: remedy.is_required(), attempts });
                }
                Some(Next::Adjusted(adjustments)) => {
                    remedies.push(name);
                    shared = adjustments;
                }
                None => {}
            }
        }
        (!remedies.is_empty() && attempt.adjustments.are_none()).then(|| Self {
            remedies,
            is_required: false,
            attempts: vec![attempt.adjusted(shared)],
        })
    }

    /// The better of the `first` outcome of an attempt and that of the retry. One that fails leaves the first.
    pub fn choose(&self, attempt: &Attempt, first: Outcome, found: Vec<Result<Outcome>>) -> Result<Outcome> {
        let found = found.into_iter().collect::<Result<_>>();
        let mut second = match found.map(|found| self.as_whole(attempt, found)) {
            second if self.is_required => return second,
            Ok(second) => second,
            Err(_) => return Ok(first),
        };
        let (next, profile) = (&self.attempts[0], attempt.profile());
        let drops_examples = next.drops_examples && !attempt.drops_examples;
        let both = Comparison {
            first: &first,
            second: &second,
            adjustments: &next.adjustments,
            drops_examples,
            profile,
        };
        let verdict = REMEDIES.iter().find_map(|(_, remedy)| remedy.accepts(&both));
        if !verdict.unwrap_or_else(|| both.is_better(|profile| profile.tolerance)) {
            return Ok(first);
        }
        for rendered in &mut second.ranked {
            REMEDIES.iter().for_each(|(_, remedy)| remedy.amend(first.best(), rendered));
        }
        Ok(second)
    }

    /// The outcomes of its attempts as one of the `whole`, with the terms of that.
    fn as_whole(&self, whole: &Attempt, mut found: Vec<Outcome>) -> Outcome {
        if let ([left, right], [lefts, rights]) = (&self.attempts[..], &found[..]) {
            let sides = [(left, lefts), (right, rights)]
                .map(|(part, own)| (part.span.within(whole.span), &own.ranked[..]));
            let ranked = joined(sides, |first| whole.plan.gap([left.span, right.span], first));
            return Outcome { ranked, ..Outcome::default() };
        }
        let terms = self.attempts[0].terms.iter();
        let is_own = Vec::from_iter(terms.map(|term| whole.terms.iter().any(|own| own.span == term.span)));
        for rendered in &mut found[0].ranked {
            let mut is_own = is_own.iter();
            rendered.written.retain(|_| is_own.next() == Some(&true));
        }
        found.swap_remove(0)
    }
}
