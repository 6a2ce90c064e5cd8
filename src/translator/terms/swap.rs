//! Puts a term in the place of the model's own noun, where the sentence agrees with both alike.
//!
//! That noun is the best stand-in: it has the term's meaning, and it needs no second search.

use super::forms::Form;
use super::inflection::Inflection;
use super::term::SentenceTerm;
use crate::check::{Place, WordAlignment};
use crate::language::determiners::contradicts;
use crate::language::grammar::PartOfSpeech;
use crate::text::offsets::OffsetMap;
use crate::text::span::{Source, Span, Target};
use crate::text::words::joins;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::plan::Plan;

/// A shorter word beside the noun is its article or preposition.
const SHORTEST_RIVAL: usize = 5;

/// The form that is to replace what a translation has for its `term`.
pub struct Swap {
    term: usize,
    form: Form,
    takes_capitals: bool,
}

/// Marks the model's own noun as each drafted term that can replace it.
pub fn find(attempt: &Attempt, alignment: &WordAlignment, rendered: &mut Rendered) -> Vec<Swap> {
    let mut swaps = Vec::new();
    // Entries of an n-best list that differ only in that noun would become one.
    for (nth, term) in attempt.terms.iter().enumerate().filter(|_| attempt.plan.request.n_best == 1) {
        if let (Some(inflection), None) = (term.drafted(), &rendered.written[nth])
            && let Some(span) = own_word(attempt, term, alignment, rendered)
            && let Some(form) = form_for(attempt.plan, term, inflection, &rendered.text, span)
        {
            let takes_capitals = attempt.plan.occurrence(term).is_some_and(|own| own.origin.is_some());
            rendered.written[nth] = Some(Place { target: form.target, span });
            swaps.push(Swap { term: nth, form, takes_capitals });
        }
    }
    // A ban may hold for a phrase that a term completes.
    let mut swapped = rendered.clone();
    apply(&swaps, &mut swapped);
    if !attempt.plan.bans.allows(&swapped.text) {
        swaps.drain(..).for_each(|swap| rendered.written[swap.term] = None);
    }
    swaps
}

/// The one word that translates the term's source, all of it and nothing else.
fn own_word(
    attempt: &Attempt,
    term: &SentenceTerm,
    alignment: &WordAlignment,
    draft: &Rendered,
) -> Option<Span<Target>> {
    let (text, profile) = (&draft.text, &attempt.profile().review);
    let translates = |word, source: Span<Source>| {
        alignment.share(word, |own| own.overlaps(source)) >= profile.partial_share
    };
    let (best, _) =
        alignment.translation_of(term.span).filter(|(_, share)| *share >= profile.own_word_share)?;
    let mut rivals = alignment.target.iter().map(|word| word.span).filter(|&word| word != best);
    let has_rival =
        rivals.any(|word| text[word].chars().count() >= SHORTEST_RIVAL && translates(word, term.span));
    let mut others = alignment.source.iter().map(|word| word.span).filter(|word| !word.overlaps(term.span));
    let says_more = others.any(|word| {
        attempt.plan.source_language.is_content_word(&attempt.source()[word]) && translates(best, word)
    });
    let is_joined = text[..best.start].ends_with('-') || text[best.end..].starts_with('-');
    (!has_rival && !says_more && !is_joined && !draft.is_in_term(best)).then_some(best)
}

/// The term's form for the noun at `span`, if every reading of that noun gives the same one.
fn form_for(
    plan: &Plan,
    term: &SentenceTerm,
    inflection: &Inflection,
    text: &str,
    span: Span<Target>,
) -> Option<Form> {
    let (analyser, occurrence) = (plan.analyser()?, plan.occurrence(term)?);
    let (target, paradigm) = inflection
        .paradigms
        .first()
        .filter(|(_, paradigm)| paradigm.part_of_speech == PartOfSpeech::Noun && !inflection.is_name)?;
    let is_plural = inflection.takes_plural(paradigm);
    let is_head = inflection.usage.has_determiner && !inflection.usage.may_modify;
    let mut forms = Vec::new();
    for (own, readings) in analyser.noun_readings_after(&text[..span.start], &text[span], is_plural, is_head)
    {
        if !analyser.morphology.agree_alike(&own, paradigm, is_plural, &text[..span.start]) {
            return None;
        }
        let cells = paradigm.cells.iter().filter(|cell| readings.contains(&cell.features));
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
        let Some(Place { span, .. }) = rendered.written[*term] else { continue };
        let own = &rendered.text[span];
        // Inside a sentence, a German noun's capital is not meant for the adjective of `optischer Melder`.
        let passes_capital =
            !rendered.text[..span.start].contains(joins) || !form.text.contains(char::is_uppercase);
        let written = match &form.capitalised {
            _ if *takes_capitals && !own.contains(char::is_lowercase) => form.text.to_uppercase(),
            Some(capitalised) if passes_capital && own.starts_with(char::is_uppercase) => capitalised.clone(),
            _ => form.text.clone(),
        };
        let (text, map) = OffsetMap::replacing(&rendered.text, &[(span.range(), written)]);
        rendered.rewrite(text, &map);
    }
}
