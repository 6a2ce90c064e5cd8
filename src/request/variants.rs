//! A message with branches is one request for each of its variants, and one translation made of theirs.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::settings::Request;
use super::translation::{TermStatus, Translation, Warning};
use crate::text::branches::Variant;
use crate::text::offsets::OffsetMap;
use crate::text::syntax::Syntax;

/// The request for one variant of a request's message.
pub fn variant_request(
    request: &Request,
    syntax: &Syntax,
    Variant { text, offsets, counts }: &Variant,
) -> Request {
    let mut own = request.clone().text(text).n_best(1);
    own.control.progress = None;
    own.counts.clone_from(counts);
    (own.syntax, own.message_format, own.rewording) = (Some(syntax.clone()), syntax.format(), None);
    let terms = own.terms.drain(..).map(|term| term.map_pin(|pin| offsets.to_plain(pin)));
    own.terms = terms.filter(|term| term.pin().is_none_or(|pin| !pin.is_empty())).collect();
    own
}

/// A variant's translation with the spans that it has in the two whole messages.
pub fn moved(
    mut part: Translation,
    source: &OffsetMap,
    target: impl Fn(Range<usize>) -> Range<usize>,
) -> Translation {
    for term in &mut part.terms {
        term.source_span = term.source_span.take().map(|span| source.to_marked(span));
        term.target_span = term.target_span.take().map(&target);
    }
    let warnings = part.warning_details.iter_mut().map(|own| (&mut own.source_span, &mut own.target_span));
    for (from, to) in
        warnings.chain(part.alignment.iter_mut().map(|link| (&mut link.source, &mut link.target)))
    {
        (*from, *to) = (source.to_marked(from.clone()), target(to.clone()));
    }
    part.matches.iter_mut().for_each(|found| found.source_span = source.to_marked(found.source_span.clone()));
    part
}

/// One result for a message, from those of its variants. It is as sure as the least sure of them.
pub fn merged(text: String, parts: Vec<Translation>) -> Translation {
    let (mut terms, mut warnings, count) = (Vec::new(), Vec::new(), parts.len().max(1));
    let mut whole = Translation { confidence: 1.0, ..Translation::default() };
    for mut part in parts {
        whole.score += part.score / count as f32;
        whole.confidence = whole.confidence.min(part.confidence);
        whole.alignment.append(&mut part.alignment);
        whole.matches.append(&mut part.matches);
        terms.append(&mut part.terms);
        warnings.append(&mut part.warning_details);
    }
    let (absent, mut terms): (Vec<_>, Vec<_>) =
        terms.into_iter().partition(|term| term.status == TermStatus::NotInSource);
    terms.sort_by_key(|term| term.source_span.as_ref().map(|span| span.start));
    for term in absent {
        terms.extend(terms.iter().all(|known| known.source != term.source).then_some(term));
    }
    // The words that branches share would be named once for each.
    let mut seen = FxHashSet::default();
    warnings.retain(|warning: &Warning| seen.insert((warning.message.clone(), warning.source_span.clone())));
    whole.with_text(text, terms, warnings)
}
