//! Finds a remark in brackets that the source does not have. A fuzzy match may bring its translator's own.

use crate::WarningCode::Invented;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::text::clauses::asides;
use crate::text::span::{Span, Target};

pub struct Asides;

impl Rule for Asides {
    fn review(&self, Searched { source, target, prefix, terms, .. }: &Searched) -> Vec<Finding> {
        let own = asides(target)
            .map(Span::from)
            .filter(|_| !source.contains(['(', '（', '[', '–', '—']) && !source.contains(" - "));
        let own =
            own.filter(|span| span.start >= prefix.len() && terms.iter().all(|term| !term.overlaps(*span)));
        let finding = |span: Span<Target>| {
            let message = format!("the source has no remark such as `{:.80}`", &target[span]);
            // After a copy of the source it is no better than that copy.
            let copied = if target[..span.start].trim_end() == *source { source.len() } else { 0 };
            Finding::new(Invented, message).in_target(span).harming(span.len() + copied)
        };
        own.map(finding).collect()
    }
}
