//! The stand-ins for the terms that a draft lacks.
//!
//! A model chooses an article before it has seen the noun, and cannot inflect a word that it does not know. So it
//! reads and writes a common word of the term's class, gender and number, and the term takes that word's form.

use super::forms::Form;
use super::inflection::Inflection;
use super::term::{Handling, SentenceTerm, Substitution};
use crate::check::SHORTEST_PART;
use crate::language::features::values::{Compound, Plural};
use crate::language::grammar::PartOfSpeech;
use crate::language::letters::capitalised;
use crate::language::morphology::{Cell, Paradigm, StandIn};
use crate::language::syntax::Replaced;
use crate::search::MAX_CANDIDATES;
use crate::text::words::joins;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Outcome;

/// The `nth` term as the `next` attempt imposes it: by a stand-in, unless the draft shows that the model knows it.
pub fn impose(next: &Attempt, nth: usize, draft: &Outcome) -> SentenceTerm {
    let (term, best) = (&next.terms[nth], draft.best());
    let Some(inflection) = term.drafted() else {
        let handling = if term.is_drafted() { Handling::Imposed } else { term.handling.clone() };
        return SentenceTerm { handling, ..term.clone() };
    };
    let is_known =
        best.written[nth].is_some() || inflection.is_fixed && has_other_form(inflection, &best.text);
    // A fixed term is often a piece of a finished sentence, which a stand-in must not build anew.
    let is_plain_noun = inflection.usage.has_determiner && !inflection.usage.may_modify
        || draft.clues.own_nouns.iter().any(|own| own.term == nth);
    let needs_none = is_known || inflection.is_name || inflection.is_fixed && !is_plain_noun;
    let is_adjective = |(_, own): &&(usize, Paradigm)| {
        own.part_of_speech == PartOfSpeech::Adjective && draft.clues.adjectives.contains(&nth)
    };
    // The first target that has a stand-in, in the class that the draft shows or else in its likeliest.
    let targets = inflection.paradigms.chunk_by(|a, b| a.0 == b.0).filter(|_| !needs_none);
    let mut classes = targets.map(|classes| classes.iter().find(is_adjective).unwrap_or(&classes[0]));
    let substituted = classes.find_map(|class| substitute(next, term, inflection, class, &best.text));
    substituted.unwrap_or_else(|| SentenceTerm { handling: Handling::Imposed, ..term.clone() })
}

/// Whether the text has a fixed term's word, although not in the given form.
fn has_other_form(inflection: &Inflection, text: &str) -> bool {
    let text = text.to_lowercase();
    let mut forms = inflection.paradigms.iter().flat_map(|(_, own)| &own.cells).map(|cell| &cell.text.value);
    forms.any(|form| form.chars().count() > SHORTEST_PART && text.contains(&form.to_lowercase()))
}

fn substitute(
    attempt: &Attempt,
    term: &SentenceTerm,
    inflection: &Inflection,
    (target, paradigm): &(usize, Paradigm),
    draft: &str,
) -> Option<SentenceTerm> {
    let (morphology, occurrence) =
        (attempt.plan.target_language.morphology()?, attempt.plan.occurrence(term)?);
    let stand_in = best_stand_in(attempt, term, inflection, paradigm, draft)?;
    let (mut forms, mut written) = (Vec::new(), Vec::new());
    for (own, other) in cells(inflection, paradigm, stand_in) {
        // Alone, the beginning of a compound is the plural that it looks like. `fit` links it.
        let text = match own.features.position {
            _ if inflection.is_fixed => &occurrence.targets[*target],
            Some(Compound) => paradigm.text(Plural).unwrap_or(&own.text.value),
            _ => &own.text.value,
        };
        for spelling in
            [other.text.value.clone()].into_iter().chain(morphology.variant_spelling(&other.text.value))
        {
            if !written.contains(&spelling) && attempt.plan.bans.allows(text) && forms.len() < MAX_CANDIDATES
            {
                forms.push(Form::new(occurrence, *target, text.to_owned(), !inflection.is_fixed));
                written.push(spelling);
            }
        }
    }
    forms.first()?;
    let read = reading(attempt, term, stand_in, inflection.takes_plural(paradigm));
    let substitution = Substitution { read, written, stand_in, was_in_draft: stand_in.is_in(draft) };
    Some(SentenceTerm { forms, handling: Handling::StoodIn(substitution), ..term.clone() })
}

fn best_stand_in(
    attempt: &Attempt,
    term: &SentenceTerm,
    inflection: &Inflection,
    paradigm: &Paradigm,
    draft: &str,
) -> Option<&'static StandIn> {
    // An adjective that has but one form here needs no help.
    let allowed = paradigm.cells.iter().filter(|cell| inflection.allows(paradigm, cell)).count();
    if paradigm.part_of_speech == PartOfSpeech::Adjective && allowed == 1 {
        return None;
    }
    let source = attempt.source().to_lowercase();
    let is_taken = |stand_in: &StandIn| {
        attempt
            .terms
            .iter()
            .filter_map(SentenceTerm::substitution)
            .any(|own| std::ptr::eq(own.stand_in, stand_in))
            || stand_in.is_in(draft)
            || stand_in.english.split(' ').any(|word| source.contains(word))
            || reading(attempt, term, stand_in, false).is_some_and(|read| source.contains(&read))
    };
    let is_plural = inflection.takes_plural(paradigm);
    let is_mass_noun = !is_plural && !inflection.usage.has_determiner && !inflection.usage.may_modify;
    let all = attempt.plan.target_language.morphology()?.stand_ins().iter();
    all.filter(|own| own.paradigm.is_like(paradigm) && !(is_plural && own.is_mass_noun)).min_by_key(|own| {
        let confusions = if inflection.is_fixed { 0 } else { confusions(inflection, paradigm, own) };
        (
            confusions,
            reading(attempt, term, own, is_plural).is_none(),
            is_taken(own),
            own.is_mass_noun != is_mass_noun,
        )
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
    let cells =
        Vec::from_iter(cells(inflection, paradigm, stand_in).filter(|(own, _)| !own.begins_compound()));
    let is_confused = |(own, other): &&(&Cell, &Cell)| {
        cells
            .iter()
            .find(|(_, first)| first.text.value == other.text.value)
            .is_some_and(|(first, _)| first.text.value != own.text.value)
    };
    cells.iter().filter(is_confused).count()
}

/// The stand-in's source, in the number or the tense of the term's.
fn reading(attempt: &Attempt, term: &SentenceTerm, stand_in: &StandIn, is_plural: bool) -> Option<String> {
    let (syntax, source) = (attempt.plan.source_language.syntax()?, attempt.source());
    let (span, class) = (term.span, stand_in.paradigm.part_of_speech);
    let stated = &attempt.plan.occurrence(term)?.source;
    let replaced =
        Replaced { source: stated, found: &source[span], before: &source[..span.start], class, is_plural };
    let read = syntax.in_place_of(&stand_in.english, &replaced)?;
    let is_capitalised =
        !source[..span.start].contains(joins) && source[span].starts_with(char::is_uppercase);
    Some(if is_capitalised { capitalised(&read) } else { read })
}
