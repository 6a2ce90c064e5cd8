//! What it takes to put one term in the place of a draft's own noun.

use std::ops::Range;

use super::Wording;
use crate::language::analysis::Analyser;
use crate::language::concord::{Change, Concord, Replacement, Tie};
use crate::language::determiners::{allows, shown_number};
use crate::language::features::Features;
use crate::language::grammar::Gender;
use crate::language::letters::capitalised;
use crate::language::morphology::{Cell, Paradigm};
use crate::translator::attempt::Attempt;
use crate::translator::terms::forms::Form;
use crate::translator::terms::inflection::Inflection;
use crate::translator::terms::own_noun::{OwnNoun, Role};

/// What the draft's noun shows of itself.
struct Reading {
    gender: Option<Gender>,
    cells: Vec<Features>,
    /// Whether it is a plural, if it or its determiner shows that.
    is_plural: Option<bool>,
}

/// The ways to write a term, and the changes to the rest of the `text`, which has `kept` text at these bytes.
pub fn replace(
    attempt: &Attempt,
    text: &str,
    kept: &[Range<usize>],
    own: OwnNoun,
) -> Option<(Vec<Wording>, Vec<Change>)> {
    let (plan, term, analyser) = (attempt.plan, &attempt.terms[own.term], attempt.plan.analyser()?);
    let (inflection, occurrence) = (term.drafted()?, plan.occurrence(term)?);
    let (target, paradigm) = inflection.paradigms.first()?;
    let (word, mut around) = (&text[own.span], <[String; 2]>::default());
    let mut head = analyser.morphology.head(word).to_owned();
    if matches!(own.role, Role::FirstPart | Role::LastPart) {
        let given = &occurrence.targets[*target];
        (!inflection.is_fixed && given.chars().skip(1).all(char::is_lowercase)).then_some(())?;
        let (first, last) = word.split_at(analyser.morphology.last_part(word, analyser.dictionary())?);
        head = capitalised(last);
        around = if own.role == Role::FirstPart { ["", last] } else { [first, ""] }.map(str::to_owned);
    }
    let Concord { cells, changes } = match own.role {
        Role::FirstPart => Concord {
            cells: vec![paradigm.cells.iter().position(Cell::begins_compound)?],
            changes: Vec::new(),
        },
        Role::Attribute => {
            let (at, link) = (own.span.start, analyser.morphology.attribute_link()?);
            Concord {
                cells: vec![0],
                changes: vec![Change { span: at..at, forms: vec![format!("{link} ")], tie: Tie::Certain }],
            }
        }
        _ => {
            let is_plural = inflection.takes_plural(paradigm);
            let old = read(analyser, &head, &text[..own.span.start], is_plural);
            let after = &attempt.source()[term.span.end..];
            let noun = Replacement {
                text,
                span: own.span.range(),
                kept,
                gender: old.gender,
                cells: &old.cells,
                is_plural: old.is_plural.unwrap_or(is_plural),
                may_have_pronoun: analyser.syntax.is_none_or(|syntax| syntax.may_refer_back(after)),
                new: paradigm,
                dictionary: analyser.dictionary(),
            };
            concord(analyser, inflection, &noun, old.is_plural.is_some())?
        }
    };
    let mut wordings = Vec::<Wording>::new();
    for cell in cells {
        let noun =
            if inflection.is_fixed { &occurrence.targets[*target] } else { &paradigm.cells[cell].text.value };
        let form = Form::new(occurrence, *target, Wording::joined(&around, noun), !inflection.is_fixed);
        if plan.bans.allows(&form.text) && wordings.iter().all(|other| other.form.text != form.text) {
            wordings.push(Wording { form, cell, around: around.clone() });
        }
    }
    (!wordings.is_empty()).then_some((wordings, changes))
}

/// There is none if the term cannot have the old noun's number, since verbs would have to change.
fn concord(
    analyser: Analyser,
    inflection: &Inflection,
    noun: &Replacement,
    knows_number: bool,
) -> Option<Concord> {
    (inflection.has_free_number || noun.is_plural == inflection.takes_plural(noun.new)).then_some(())?;
    let mut concord = analyser.morphology.concord(noun).filter(|own| !own.cells.is_empty())?;
    if inflection.has_free_number && !knows_number {
        concord.cells.extend(noun.new.cells.iter().position(|cell| cell.is_plural() != noun.is_plural));
    }
    Some(concord)
}

/// The number that is `expected` comes first, where a form has both.
fn read(analyser: Analyser, noun: &str, before: &str, expected: bool) -> Reading {
    let fits = |(paradigm, cells): &(Paradigm, Vec<Features>)| {
        cells.iter().any(|&cell| allows(analyser.morphology, paradigm, cell, before))
    };
    let numbers =
        [expected, !expected].into_iter().map(|number| (number, analyser.noun_readings(noun, number, true)));
    let mut listed = None;
    for (is_plural, readings) in numbers.filter(|(_, readings)| !readings.is_empty()) {
        let first = readings[0].0.gender();
        let gender = first.filter(|_| readings.iter().all(|(own, _)| own.gender() == first));
        let cells = readings.iter().flat_map(|(_, cells)| cells).copied().collect();
        let reading = Reading { gender, cells, is_plural: Some(is_plural) };
        if readings.iter().any(fits) {
            return reading;
        }
        listed.get_or_insert(reading);
    }
    listed.unwrap_or_else(|| Reading {
        gender: None,
        cells: Vec::new(),
        is_plural: shown_number(analyser.morphology, before),
    })
}
