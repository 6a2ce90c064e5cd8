//! Whether a translation has the terms of its source, and none of the words that are forbidden.

use std::collections::BTreeMap;

use super::untranslated::is_copy;
use crate::WarningCode::{TermDeprecated, TermForbidden, TermMissing};
use crate::check::Finding;
use crate::check::pair::Pair;
use crate::check::rule::Rule;
use crate::check::terms::Forbidden;
use crate::text::span::Span;

pub struct Terms;

impl Rule for Terms {
    fn check(&self, pair: &Pair) -> Vec<Finding> {
        let Some(wording) = pair.terms.filter(|_| !is_copy(pair)) else { return Vec::new() };
        // One finding says both that a term is missing and that a deprecated one stands for it.
        let mut missing = BTreeMap::new();
        for (span, term) in &wording.missing {
            let targets =
                Vec::from_iter(term.targets.iter().map(|target| format!("`{target}`"))).join(" or ");
            missing.insert((span.start, span.end), format!("`{}` should be {targets}", term.source));
        }
        let mut unwanted = Vec::new();
        for Forbidden { word, span, source } in &wording.forbidden {
            let Some((words, source)) = source else {
                unwanted.push(Finding::new(TermForbidden, format!("`{word}` is forbidden")).in_target(*span));
                continue;
            };
            let message = match missing.remove(&(source.start, source.end)) {
                Some(missing) => format!("{missing}, not the deprecated `{word}`"),
                None => format!("`{word}` must not be used for `{words}`"),
            };
            unwanted.push(Finding::new(TermDeprecated, message).in_source(*source).in_target(*span));
        }
        let of_missing =
            |((start, end), message)| Finding::new(TermMissing, message).in_source(Span::new(start, end));
        missing.into_iter().map(of_missing).chain(unwanted).collect()
    }
}
