//! The second search of a sentence whose draft lacks a term.
//!
//! A model chooses an article before it has seen the noun, and cannot inflect a word that it does not know. So it
//! reads and writes a common word of the term's class, gender and number, and the term takes that word's form.

use super::draft::has_other_form;
use super::forms::Form;
use super::inflection::Inflection;
use super::plan::{Plan, Sentence};
use super::rendered::Rendered;
use super::sentence_term::{Handling, SentenceTerm, Substitution};
use crate::language::grammar::PartOfSpeech;
use crate::language::letters::capitalised;
use crate::language::morphology::{COMPOUND, Cell, Paradigm, StandIn};
use crate::search::MAX_CANDIDATES;
use crate::text::words::joins;

/// The sentence to search next, unless each of the `drafts` has every drafted term.
pub fn attempt<'a>(plan: &Plan, sentence: &Sentence<'a>, drafts: &[Rendered]) -> Option<Sentence<'a>> {
    let is_lacking = |nth: usize| {
        sentence.terms[nth].is_drafted() && drafts.iter().any(|draft| draft.written[nth].is_none())
    };
    (0..sentence.terms.len()).find(|&nth| is_lacking(nth))?;
    let best = &drafts[0];
    let mut terms = sentence.terms.clone();
    for nth in 0..terms.len() {
        let Some(inflection) = sentence.terms[nth].drafted() else { continue };
        // A term that the model has written stays free once more, and then no search is left to chance.
        if !is_lacking(nth) && !sentence.is_redrafted {
            continue;
        }
        let is_known =
            best.written[nth].is_some() || inflection.is_fixed && has_other_form(inflection, &best.text);
        let substituted = (!is_known && !inflection.is_name)
            .then(|| substitute(plan, sentence, &terms, nth, inflection, best));
        terms[nth] = substituted
            .flatten()
            .unwrap_or_else(|| SentenceTerm { handling: Handling::Imposed, ..terms[nth].clone() });
    }
    // A draft with a fault is no guide, and an n-best list needs variety.
    let opening = if drafts.len() == 1 && best.faults.is_empty() { best.opening.clone() } else { Vec::new() };
    Some(Sentence { terms, opening, is_redrafted: true, ..sentence.clone() })
}

/// The `nth` term with the best stand-in for its first target that has one.
fn substitute(
    plan: &Plan,
    sentence: &Sentence,
    terms: &[SentenceTerm],
    nth: usize,
    inflection: &Inflection,
    Rendered { text: draft, adjectives, .. }: &Rendered,
) -> Option<SentenceTerm> {
    let (term, morphology) = (&terms[nth], plan.target_language.morphology()?);
    let occurrence = &plan.occurrences[term.occurrence?];
    let is_taken = |stand_in: &StandIn| {
        let is_used = |term: &SentenceTerm| matches!(&term.handling, Handling::StoodIn(own) if std::ptr::eq(own.stand_in, stand_in));
        terms.iter().any(is_used)
            || stand_in.is_in(draft)
            || stand_in.english.split(' ').any(|word| plan.source(sentence).to_lowercase().contains(word))
    };
    inflection.paradigms.chunk_by(|a, b| a.0 == b.0).find_map(|classes| {
        let is_shown = |(_, paradigm): &&(usize, Paradigm)| {
            paradigm.part_of_speech == PartOfSpeech::Adjective && adjectives.contains(&nth)
        };
        let (target, paradigm) = classes.iter().find(is_shown).unwrap_or(&classes[0]);
        // An adjective that has but one form here needs no help.
        let allowed = paradigm.cells.iter().filter(|cell| inflection.allows(paradigm, cell)).count();
        if paradigm.part_of_speech == PartOfSpeech::Adjective && allowed == 1 {
            return None;
        }
        let is_plural = inflection.takes_plural(paradigm);
        let is_mass_noun = !is_plural && !inflection.usage.has_determiner && !inflection.usage.may_modify;
        let alike = morphology
            .stand_ins()
            .iter()
            .filter(|stand_in| stand_in.paradigm.is_like(paradigm) && !(is_plural && stand_in.is_mass_noun));
        let stand_in = alike.min_by_key(|stand_in| {
            let confusions = if inflection.is_fixed { 0 } else { confusions(inflection, paradigm, stand_in) };
            (confusions, is_taken(stand_in), stand_in.is_mass_noun != is_mass_noun)
        })?;

        let (mut forms, mut written) = (Vec::new(), Vec::new());
        for (own, other) in cells(inflection, paradigm, stand_in) {
            // Alone, the beginning of a compound is the plural that it looks like. `fit` links it.
            let text = match own.name {
                _ if inflection.is_fixed => &occurrence.targets[*target],
                COMPOUND => paradigm.text("plural").unwrap_or(&own.text.value),
                _ => &own.text.value,
            };
            for spelling in [Some(other.text.value.clone()), morphology.variant_spelling(&other.text.value)]
                .into_iter()
                .flatten()
            {
                if !written.contains(&spelling) && plan.bans.allows(text) && forms.len() < MAX_CANDIDATES {
                    forms.push(Form::new(occurrence, *target, text.to_owned(), !inflection.is_fixed));
                    written.push(spelling);
                }
            }
        }
        let read = reading(plan, sentence, term, stand_in, is_plural).filter(|_| !forms.is_empty())?;
        let substitution = Substitution { read, written, stand_in, was_in_draft: stand_in.is_in(draft) };
        Some(SentenceTerm { forms, handling: Handling::StoodIn(substitution), ..term.clone() })
    })
}

/// The cells that the sentence may use, each beside the stand-in's.
fn cells<'a>(
    inflection: &'a Inflection,
    paradigm: &'a Paradigm,
    stand_in: &'a StandIn,
) -> impl Iterator<Item = (&'a Cell, &'a Cell)> {
    paradigm.beside(&stand_in.paradigm).filter(|(own, _)| inflection.allows(paradigm, own))
}

/// How many of the term's forms the stand-in would not tell from an earlier one, as `Maschinen` would not tell
/// `Städten` from `Städte`.
fn confusions(inflection: &Inflection, paradigm: &Paradigm, stand_in: &StandIn) -> usize {
    let cells = Vec::from_iter(cells(inflection, paradigm, stand_in).filter(|(own, _)| own.name != COMPOUND));
    let is_confused = |(own, other): &&(&Cell, &Cell)| {
        cells
            .iter()
            .find(|(_, first)| first.text.value == other.text.value)
            .is_some_and(|(first, _)| first.text.value != own.text.value)
    };
    cells.iter().filter(is_confused).count()
}

/// The stand-in's source, in the number or the tense of the term's.
fn reading(
    plan: &Plan,
    sentence: &Sentence,
    term: &SentenceTerm,
    stand_in: &StandIn,
    is_plural: bool,
) -> Option<String> {
    let (syntax, source) = (plan.source_language.syntax()?, plan.source(sentence));
    let span = sentence.local(term);
    let read = match stand_in.paradigm.part_of_speech {
        PartOfSpeech::Verb => syntax.in_tense_of(
            &stand_in.english,
            &plan.occurrences[term.occurrence?].source,
            &source[span.clone()],
        ),
        _ if is_plural => syntax.plural(&stand_in.english),
        _ => stand_in.english.clone(),
    };
    let is_capitalised =
        !source[..span.start].contains(joins) && source[span].starts_with(char::is_uppercase);
    Some(if is_capitalised { capitalised(&read) } else { read })
}
