//! Decides whether each term that a draft lacks can take the place of the draft's own words.

use super::draft::{is_adjective, lacks};
use super::inflection::Inflection;
use super::own_noun::{OwnNoun, Role};
use super::own_phrase::own_noun;
use super::term::SentenceTerm;
use crate::check::{Place, WordAlignment};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::plan::Plan;

/// The noun for each term that a draft lacks, or else none.
pub fn of_lacking_terms(attempt: &Attempt, alignment: &WordAlignment, draft: &Rendered) -> Vec<OwnNoun> {
    let lacking = (0..attempt.terms.len()).filter(|&nth| lacks(attempt, draft, nth));
    let found = lacking.map(|nth| {
        let (term, text) = (&attempt.terms[nth], &draft.text);
        let own = own_noun(attempt, alignment, nth, draft);
        own.filter(|&own| {
            is_like_term(attempt.plan, term, text, own) && !is_adjective(attempt, alignment, term, text)
        })
    });
    let found = found.collect::<Option<Vec<_>>>().unwrap_or_default();
    let is_shared =
        |own: &OwnNoun| found.iter().any(|other| other.term != own.term && other.span.overlaps(own.span));
    if found.iter().any(is_shared) { Vec::new() } else { found }
}

/// Moves the nouns' spans along while a draft is edited.
pub fn carry(nouns: &mut [OwnNoun], draft: &mut Rendered, edit: impl FnOnce(&mut Rendered)) {
    nouns.iter().for_each(|own| draft.written[own.term] = Some(Place { target: 0, span: own.span }));
    edit(draft);
    nouns
        .iter_mut()
        .for_each(|own| own.span = draft.written[own.term].take().map_or(own.span, |place| place.span));
}

/// Whether the words are built into the sentence as the term would be.
fn is_like_term(plan: &Plan, term: &SentenceTerm, text: &str, OwnNoun { span, role, .. }: OwnNoun) -> bool {
    let (language, Some(inflection), Some(analyser)) =
        (plan.target_language, term.drafted(), plan.analyser())
    else {
        return false;
    };
    let previous = text[..span.start].split_inclusive([' ', '\'', '’']).next_back().unwrap_or_default();
    let previous = previous.trim_end_matches([' ', '\'', '’']).to_lowercase();
    let (head, has_determiner) = (analyser.morphology.head(&text[span]), language.is_determiner(&previous));
    let has_noun = |phrase: &str| phrase.split(' ').any(|word| language.looks_like_noun(word));
    // A verb may translate a noun, and no lexicon lists its forms. Where nouns are declined, some are unknown too.
    let is_noun = has_determiner
        || analyser.lexicon.is_none()
        || !analyser.morphology.noun_endings().is_empty()
        || analyser.knows(head);
    // A noun that modifies another may be the first part of a compound that the model has not closed.
    let next = text[span.end..].strip_prefix(' ').unwrap_or_default();
    let is_free = !(inflection.usage.is_modifier && language.looks_like_noun(next));
    term.forms.first().is_some_and(|form| has_noun(&form.text) == has_noun(&text[span]))
        && (is_free && is_noun || !matches!(role, Role::Whole | Role::Divided { .. }))
}

/// Whether a `noun` is surely not in the number that the term needs.
pub fn has_other_number(plan: &Plan, inflection: &Inflection, noun: &str) -> bool {
    let is_plural = inflection.takes_plural(&inflection.paradigms[0].1);
    plan.analyser().is_some_and(|analyser| {
        let has_reading =
            |is_plural| !analyser.noun_readings(analyser.morphology.head(noun), is_plural, true).is_empty();
        !has_reading(is_plural) && has_reading(!is_plural)
    })
}
