//! Whether the numbers of a translation have the currencies and the units of its source.

use crate::WarningCode::NumberMismatch;
use crate::check::pair::Pair;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::language::facts::Measure;
use crate::language::{self, Language};
use crate::text::measures::{Quantity, mentioned, narrowed, quantities};
use crate::text::span::Span;

pub struct Measures;

impl Rule for Measures {
    fn check(&self, pair @ Pair { request, source, target, .. }: &Pair) -> Vec<Finding> {
        let languages = [&request.from, &request.to].map(|tag| language::of(tag));
        let found = differences(pair.without_counts().each_ref().map(String::as_str), languages).into_iter();
        let marked = found.map(|finding| Finding {
            source: finding.source.map(|span| source.offsets().to_marked(span.range()).into()),
            target: finding.target.map(|span| target.offsets().to_marked(span.range()).into()),
            ..finding
        });
        marked.collect()
    }

    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let found = || {
            differences(
                [sentence.source, sentence.target],
                [sentence.source_language, sentence.target_language],
            )
        };
        if sentence.prefix.is_empty() { found() } else { Vec::new() }
    }
}

/// Without the names that both languages have for them, nothing can be said.
fn differences([source, target]: [&str; 2], [from, to]: [&dyn Language; 2]) -> Vec<Finding> {
    if from.fact_words().and(to.fact_words()).is_none() || !source.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let (lacking, foreign) =
        (unmatched((source, from), (target, to)), unmatched((target, to), (source, from)));
    let spans = |own: Option<&Quantity>| own.map(|own| own.bytes());
    let finding = |nth: usize| {
        let (owed, other) =
            (spans(lacking.get(nth)).map(Span::from), spans(foreign.get(nth)).map(Span::from));
        let finding = Finding::of_differences(
            NumberMismatch,
            "amount",
            (source, owed.as_slice()),
            (target, other.as_slice()),
        );
        Some(finding?.harming(owed.map_or(0, Span::len) + other.map_or(0, Span::len)))
    };
    (0..lacking.len().max(foreign.len())).filter_map(finding).collect()
}

/// The quantities of a text whose measure the `other` does not mention.
fn unmatched((text, language): (&str, &dyn Language), other: (&str, &dyn Language)) -> Vec<Quantity> {
    let mut found = quantities(text, language);
    // The `m` of `£5m` is a million, and `$1` may be a placeholder, which its own rule sees to.
    found.retain(|own| !(own.is_symbol && own.unit.len() == 1 && own.measure != Measure::Dollar));
    if !found.is_empty() {
        let mentioned = mentioned(other.0, other.1);
        let has_pounds = found.iter().any(|own| own.measure == Measure::Pound);
        let pound = if has_pounds { narrowed(Measure::Pound, text, language) } else { Measure::Pound };
        let meant = |own: &Quantity| if own.measure == Measure::Pound { pound } else { own.measure };
        found.retain(|own| !mentioned.iter().any(|other| other.may_be(meant(own))));
    }
    found
}
