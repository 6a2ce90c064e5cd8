//! Imposes a number, an amount or a name that the model has changed or lost, as kept text.

use super::remedy::{Comparison, Next, Remedy};
use crate::WarningCode::{NameMismatch, NumberMismatch};
use crate::check::in_24_hours;
use crate::text::measures::quantities;
use crate::text::numbers::{self, begins_with_multiplier};
use crate::text::span::{Source, Span, shifted};
use crate::text::words::is_boundary;
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::finish::localised;
use crate::translator::outcome::Outcome;

pub struct KeepFacts;

impl Remedy for KeepFacts {
    fn propose<'a>(
        &self,
        attempt: &Attempt<'a>,
        outcome: &Outcome,
        shared: &Adjustments,
    ) -> Option<Next<'a>> {
        let findings =
            outcome.best().findings.iter().filter(|own| matches!(own.code, NumberMismatch | NameMismatch));
        let mut lost = Vec::from_iter(
            findings.filter_map(|finding| finding.source).filter(|&span| may_keep(attempt, span)),
        );
        // An amount has its number in it.
        lost.sort_by_key(|span| (span.start, usize::MAX - span.end));
        lost.dedup_by(|next, kept| next.overlaps(*kept));
        let kept = Vec::from_iter(lost.into_iter().map(|span| (span, as_written(attempt, span))));
        (!kept.is_empty()).then(|| Next::Adjusted(Adjustments { kept, ..shared.clone() }))
    }

    /// A wrong fact reads well, so the confidence says nothing of it.
    fn accepts(&self, both: &Comparison) -> Option<bool> {
        (!both.adjustments.kept.is_empty() && both.has_less_harm()).then_some(true)
    }
}

/// The number of `1990s` or `21st` is part of a word, which the model must write in its own way.
fn may_keep(attempt: &Attempt, span: Span<Source>) -> bool {
    let (plan, source) = (attempt.plan, attempt.source());
    // The name of a unit needs its translation.
    let is_named = quantities(source, plan.source_language)
        .iter()
        .any(|own| own.bytes() == span.range() && !own.is_symbol);
    plan.request.method.needs().places_terms
        && !is_named
        && is_boundary(source, span.start)
        && is_boundary(source, span.end)
        && !begins_with_multiplier(&source[span.end..])
        && plan.bans.allows(&as_written(attempt, span))
        && attempt.terms.iter().all(|term| !term.span.overlaps(span))
}

fn as_written(attempt: &Attempt, span: Span<Source>) -> String {
    let source = attempt.source();
    let has_24_hours = attempt.plan.target_language.fact_words().is_some_and(|words| words.has_24_hours);
    if let Some(time) = in_24_hours(&source[span]).filter(|_| has_24_hours) {
        return time;
    }
    let Some(number) = numbers::in_any_digits(&source[span]).next() else { return source[span].to_owned() };
    let number = shifted(&number, span.start);
    [&source[span.start..number.start], &localised(attempt, number.clone()), &source[number.end..span.end]]
        .concat()
}
