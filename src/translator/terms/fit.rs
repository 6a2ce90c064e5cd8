//! The last changes that a sentence needs for its terms, which the model could not see.

use std::ops::Range;

use super::term::Handling;
use crate::text::offsets::OffsetMap;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;

/// Fits the sentence to each term that differs from its stand-in, or may not take an ending.
pub fn fit(attempt: &Attempt, rendered: &mut Rendered) {
    let Some(morphology) = attempt.plan.target_language.morphology() else { return };
    for (nth, term) in attempt.terms.iter().enumerate() {
        if term.is_imposed_term() {
            fit_to_sound(attempt, nth, rendered);
        }
        let Some(place) = rendered.written[nth] else { continue };
        let Some((inflection, paradigm)) = term.inflection.as_ref().zip(term.paradigm(place.target)) else {
            continue;
        };
        let is_own = |at: usize| rendered.term_spans().all(|term| !term.range().contains(&at));
        let (before, form) = (&rendered.text[..place.span.start], &rendered.text[place.span]);
        let edits = match term.handling {
            Handling::StoodIn(_) if !inflection.is_fixed => {
                morphology.fit(paradigm, &rendered.text, place.span.range(), &is_own)
            }
            _ if inflection.is_fixed
                && term.contradicts_article(attempt.plan.target_language, &rendered.text, place) =>
            {
                let mut edits = morphology.avoid_case(paradigm, form, before);
                edits.retain(|(word, _)| is_own(word.start));
                edits
            }
            _ => continue,
        };
        apply(attempt, &edits, rendered);
    }
}

/// Gives the `nth` term the article that its first sound needs.
pub fn fit_to_sound(attempt: &Attempt, nth: usize, rendered: &mut Rendered) {
    let (Some(morphology), Some(place)) = (attempt.plan.target_language.morphology(), rendered.written[nth])
    else {
        return;
    };
    let gender = attempt.terms[nth].paradigm(place.target).and_then(|paradigm| paradigm.gender());
    let edit =
        morphology.fit_to_sound(&rendered.text[..place.span.start], &rendered.text[place.span], gender);
    let is_own = |(word, _): &(Range<usize>, _)| {
        word.start >= attempt.prefix().len() && !rendered.is_in_term(word.clone().into())
    };
    apply(attempt, &Vec::from_iter(edit.filter(is_own)), rendered);
}

fn apply(attempt: &Attempt, edits: &[(Range<usize>, String)], rendered: &mut Rendered) {
    let (text, map) = OffsetMap::replacing(&rendered.text, edits);
    if attempt.plan.bans.allows(&text) {
        rendered.rewrite(text, &map);
    }
}
