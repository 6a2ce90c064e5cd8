//! Puts a term in the place of the model's own noun, where the sentence agrees with both alike.
//!
//! That noun is the best stand-in: it has the term's meaning, and it needs no second search.

use super::fit::fit_to_sound;
use super::forms::Form;
use super::inflection::Inflection;
use super::own_noun::{OwnNoun, Role};
use super::own_phrase::own_noun;
use super::own_words::has_other_number;
use super::term::SentenceTerm;
use crate::check::{Place, WordAlignment};
use crate::language::determiners::contradicts;
use crate::language::grammar::PartOfSpeech;
use crate::text::offsets::OffsetMap;
use crate::text::span::{Span, Target};
use crate::text::words::joins;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::plan::Plan;

/// The form that is to replace what a translation has for its `term`.
pub struct Swap {
    pub term: usize,
    form: Form,
    /// Whether the source is in capitals, and whether it has one.
    takes_capitals: bool,
    takes_capital: bool,
}

impl Swap {
    pub fn new(attempt: &Attempt, term: usize, form: Form) -> Self {
        let source = &attempt.source()[attempt.terms[term].span];
        let is_entry = attempt.plan.occurrence(&attempt.terms[term]).is_some_and(|own| own.origin.is_some());
        let takes_capitals = is_entry && !source.contains(char::is_lowercase);
        Self { term, form, takes_capitals, takes_capital: source.starts_with(char::is_uppercase) }
    }
}

/// Marks the model's own noun as each drafted term that can replace it.
pub fn find(attempt: &Attempt, alignment: &WordAlignment, rendered: &mut Rendered) -> Vec<Swap> {
    let mut swaps = Vec::new();
    // Entries of an n-best list that differ only in that noun would become one.
    for (nth, term) in attempt.terms.iter().enumerate().filter(|_| attempt.plan.request.n_best == 1) {
        if let (Some(inflection), None) = (term.drafted(), &rendered.written[nth])
            && let Some(OwnNoun { span, role: Role::Whole, .. }) = own_noun(attempt, alignment, nth, rendered)
            && let Some(form) = form_for(attempt.plan, term, inflection, &rendered.text, span)
        {
            rendered.written[nth] = Some(Place { target: form.target, span });
            swaps.push(Swap::new(attempt, nth, form));
        }
    }
    // A ban may hold for a phrase that a term completes.
    let mut swapped = rendered.clone();
    apply(attempt, &swaps, &mut swapped);
    if !attempt.plan.bans.allows(&swapped.text) {
        swaps.drain(..).for_each(|swap| rendered.written[swap.term] = None);
    }
    swaps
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
    // A noun before another stays in the singular: `file list` for `lista de arquivos`.
    let next = text[span.end..].strip_prefix(' ').and_then(|rest| rest.split(|c| !joins(c)).next());
    let modifies = next.is_some_and(|word| plan.target_language.is_content_word(word));
    let is_plural =
        inflection.takes_plural(paradigm) && !(modifies && has_other_number(plan, inflection, &text[span]));
    let is_head = inflection.usage.has_determiner && !inflection.usage.may_modify;
    let mut forms = Vec::new();
    let before = &text[..span.start];
    for (own, readings) in analyser.noun_readings_after(before, &text[span], is_plural, is_head) {
        let is_fitted =
            analyser.morphology.fit_to_sound(before, &occurrence.targets[*target], None).is_some();
        if !is_fitted && !analyser.morphology.agree_alike(&own, paradigm, is_plural, before) {
            return None;
        }
        let cells = paradigm.cells.iter().filter(|cell| readings.contains(&cell.features));
        let cells = cells.filter(|cell| inflection.has_free_number || cell.is_plural() == is_plural);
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
pub fn apply(attempt: &Attempt, swaps: &[Swap], rendered: &mut Rendered) {
    for Swap { term, form, takes_capitals, takes_capital } in swaps {
        let Some(Place { span, .. }) = rendered.written[*term] else { continue };
        rendered.written[*term] = Some(Place { target: form.target, span });
        let own = &rendered.text[span];
        // Inside a sentence, a German noun's capital is not meant for the adjective of `optischer Melder`.
        let passes_capital = !rendered.text[..span.start].contains(joins)
            || *takes_capital && !form.text.contains(char::is_uppercase);
        let written = match &form.capitalised {
            _ if *takes_capitals && !own.contains(char::is_lowercase) => form.text.to_uppercase(),
            Some(capitalised) if passes_capital && own.starts_with(char::is_uppercase) => capitalised.clone(),
            _ => form.text.clone(),
        };
        let (text, map) = OffsetMap::replacing(&rendered.text, &[(span.range(), written)]);
        rendered.rewrite(text, &map);
        fit_to_sound(attempt, *term, rendered);
    }
}
