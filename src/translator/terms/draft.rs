//! Finds the terms that the model has written by itself, in a translation that was free of them.

use super::credit::{spelled, widen_to_compounds};
use super::inflection::Inflection;
use super::term::SentenceTerm;
use crate::check::{Found, Place, WordAlignment, find_forms};
use crate::text::span::{Source, Span};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::plan::Plan;

/// Whether the `nth` term was left to the model, which has not written it.
pub fn lacks(attempt: &Attempt, draft: &Rendered, nth: usize) -> bool {
    attempt.terms[nth].is_drafted() && draft.written[nth].is_none()
}

/// Marks each drafted term that stands where the attention expects it.
pub fn credit(attempt: &Attempt, alignment: &WordAlignment, draft: &mut Rendered) {
    let mut places = Vec::new();
    for (nth, term) in attempt.terms.iter().enumerate().filter(|(_, term)| term.is_drafted()) {
        let found = forms_in(attempt.plan, term, &draft.text).into_iter();
        places.extend(found.filter_map(|found| {
            Some((share_as_term(attempt, alignment, term, &draft.text, &found)?, nth, found.place))
        }));
    }
    places.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.2.span.len().cmp(&a.2.span.len())));
    for (_, nth, place) in places {
        if !draft.is_in_term(place.span) {
            draft.written[nth].get_or_insert(place);
        }
    }
    widen_to_compounds(attempt.plan, &draft.text, &attempt.terms, &mut draft.written);
}

fn forms_in(plan: &Plan, term: &SentenceTerm, text: &str) -> Vec<Found> {
    let Some((inflection, analyser)) = term.drafted().filter(|own| !own.is_fixed).zip(plan.analyser()) else {
        return spelled(plan, text, &term.forms).map(|place| Found { place, is_part: false }).collect();
    };
    let found = inflection.paradigms.iter().flat_map(|&(target, ref paradigm)| {
        let found = find_forms(plan.target_language, analyser, paradigm, text).into_iter();
        found.map(move |(span, is_part)| Found { place: Place { target, span: span.into() }, is_part })
    });
    found.collect()
}

/// How much a form of a term attends to the term's source, if it can count as the term.
fn share_as_term(
    attempt: &Attempt,
    alignment: &WordAlignment,
    term: &SentenceTerm,
    text: &str,
    found: &Found,
) -> Option<f32> {
    let (plan, least) = (attempt.plan, attempt.profile().review.credited_share);
    let is_elsewhere = |word: Span<Source>| {
        !word.overlaps(term.span) && plan.source_language.is_content_word(&attempt.source()[word])
    };
    let fits = match found.is_part {
        // `Siebdruck` is no `Sieb`, unless the source speaks of pressure too.
        true => alignment.share(found.place.span, is_elsewhere) >= least,
        // A model may know a word, but not the gender that is meant.
        false => !term.contradicts_article(plan.target_language, text, found.place),
    };
    Some(alignment.share(found.place.span, |word| word.overlaps(term.span)))
        .filter(|&share| fits && share >= least)
}

/// The drafted terms that may be nouns or adjectives, and for which the model has written an adjective.
pub fn adjectives(attempt: &Attempt, alignment: &WordAlignment, text: &str) -> Vec<usize> {
    (0..attempt.terms.len())
        .filter(|&nth| is_adjective(attempt, alignment, &attempt.terms[nth], text))
        .collect()
}

pub fn is_adjective(attempt: &Attempt, alignment: &WordAlignment, term: &SentenceTerm, text: &str) -> bool {
    let may_be =
        |own: &Inflection| own.paradigms.len() > 1 && (own.usage.may_modify || !own.usage.has_determiner);
    let (Some((word, _)), Some(analyser)) = (alignment.translation_of(term.span), attempt.plan.analyser())
    else {
        return false;
    };
    term.drafted().is_some_and(may_be)
        && analyser.is_adjective(&text[word], &text[..word.start], attempt.plan.target_language)
}
