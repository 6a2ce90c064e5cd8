//! Puts a term in the place of the model's own noun, where the sentence agrees with both alike.
//!
//! That noun is the best stand-in: it has the term's meaning, and it needs no second search.

use std::ops::Range;

use super::forms::Form;
use super::inflection::Inflection;
use super::plan::{Plan, Sentence};
use super::rendered::{Rendered, overlap};
use super::sentence_term::SentenceTerm;
use super::word_alignment::WordAlignment;
use crate::language::determiners::contradicts;
use crate::language::grammar::PartOfSpeech;
use crate::language::morphology::COMPOUND;
use crate::text::offsets::OffsetMap;
use crate::text::words::joins;

/// The model's word for a term gives its source this much attention.
const LEAST_SHARE: f32 = 0.5;
/// From this share on, a word translates a part of a source too.
const PARTIAL_SHARE: f32 = 0.25;
/// A shorter word beside the noun is its article or preposition.
const SHORTEST_RIVAL: usize = 5;

/// The form that is to replace what a translation has for its `term`.
pub struct Swap {
    term: usize,
    form: Form,
    takes_capitals: bool,
}

/// Marks the model's own noun as each drafted term that can replace it.
pub fn find(
    plan: &Plan,
    sentence: &Sentence,
    alignment: &WordAlignment,
    rendered: &mut Rendered,
) -> Vec<Swap> {
    let mut swaps = Vec::new();
    // Entries of an n-best list that differ only in that noun would become one.
    for (nth, term) in sentence.terms.iter().enumerate().filter(|_| plan.request.n_best == 1) {
        if let (Some(inflection), None) = (term.drafted(), &rendered.written[nth])
            && let Some(span) = own_word(plan, sentence, term, alignment, rendered)
            && let Some(form) = form_for(plan, term, inflection, &rendered.text, &span)
        {
            let takes_capitals = term.occurrence.is_some_and(|nth| plan.occurrences[nth].origin.is_some());
            rendered.written[nth] = Some((form.target, span));
            swaps.push(Swap { term: nth, form, takes_capitals });
        }
    }
    // A ban may hold for a phrase that a term completes.
    let mut swapped = rendered.clone();
    apply(&swaps, &mut swapped);
    if !plan.bans.allows(&swapped.text) {
        swaps.drain(..).for_each(|swap| rendered.written[swap.term] = None);
    }
    swaps
}

/// The one word that translates the term's source, all of it and nothing else.
fn own_word(
    plan: &Plan,
    sentence: &Sentence,
    term: &SentenceTerm,
    alignment: &WordAlignment,
    rendered: &Rendered,
) -> Option<Range<usize>> {
    let (own, text) = (sentence.local(term), &rendered.text);
    let share = |span: &Range<usize>| alignment.share(span, |source| overlap(source, &own));
    let (best, _) = alignment.translation_of(&own).filter(|(_, share)| *share >= LEAST_SHARE)?;
    let has_rival = alignment.target.iter().map(|word| &word.span).any(|word| {
        word != best && text[word.clone()].chars().count() >= SHORTEST_RIVAL && share(word) >= PARTIAL_SHARE
    });
    let others = alignment.source.iter().filter(|word| !overlap(&word.span, &own));
    let mut others =
        others.filter(|word| plan.source_language.is_content_word(&plan.source(sentence)[word.span.clone()]));
    let says_more =
        others.any(|other| alignment.share(best, |source| *source == other.span) >= PARTIAL_SHARE);
    let is_joined = text[..best.start].ends_with('-') || text[best.end..].starts_with('-');
    let is_taken = rendered.written.iter().flatten().any(|(_, span)| overlap(span, best));
    (!has_rival && !says_more && !is_joined && !is_taken).then(|| best.clone())
}

/// The term's form for the noun at `span`, if every reading of that noun gives the same one.
fn form_for(
    plan: &Plan,
    term: &SentenceTerm,
    inflection: &Inflection,
    text: &str,
    span: &Range<usize>,
) -> Option<Form> {
    let (analyser, occurrence) = (plan.analyser()?, &plan.occurrences[term.occurrence?]);
    let (target, paradigm) = inflection
        .paradigms
        .first()
        .filter(|(_, paradigm)| paradigm.part_of_speech == PartOfSpeech::Noun && !inflection.is_name)?;
    let is_plural = inflection.takes_plural(paradigm);
    let is_head = inflection.usage.has_determiner && !inflection.usage.may_modify;
    let mut forms = Vec::new();
    for (own, names) in analyser.noun_readings(&text[span.clone()], is_plural, is_head) {
        if !analyser.morphology.agree_alike(&own, paradigm, is_plural, &text[..span.start]) {
            return None;
        }
        let cells = paradigm.cells.iter().filter(|cell| cell.name != COMPOUND && names.contains(&cell.name));
        forms.extend(
            cells.map(
                |cell| if inflection.is_fixed { &occurrence.targets[*target] } else { &cell.text.value },
            ),
        );
    }
    let form = forms.first().filter(|first| forms.iter().all(|form| form == *first))?;
    // The model's article may be wrong for its own noun.
    (!contradicts(analyser.morphology, paradigm, form, is_plural, &text[..span.start]))
        .then(|| Form::new(occurrence, *target, (*form).clone(), !inflection.is_fixed))
}

/// Writes the terms, with the capitals that the model's words have been given.
pub fn apply(swaps: &[Swap], rendered: &mut Rendered) {
    for Swap { term, form, takes_capitals } in swaps {
        let Some((_, span)) = rendered.written[*term].clone() else { continue };
        let own = &rendered.text[span.clone()];
        // Inside a sentence, a German noun's capital is not meant for the adjective of `optischer Melder`.
        let passes_capital =
            !rendered.text[..span.start].contains(joins) || !form.text.contains(char::is_uppercase);
        let written = match &form.capitalised {
            _ if *takes_capitals && !own.contains(char::is_lowercase) => form.text.to_uppercase(),
            Some(capitalised) if passes_capital && own.starts_with(char::is_uppercase) => capitalised.clone(),
            _ => form.text.clone(),
        };
        let (text, map) = OffsetMap::replacing(&rendered.text, &[(span, written)]);
        rendered.rewrite(text, &map);
    }
}
