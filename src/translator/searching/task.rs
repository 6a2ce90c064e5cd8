//! From an attempt to the search's task.

use std::ops::Range;
use std::sync::Arc;

use super::capitals::Capitals;
use super::prefix::divide_prefix;
use super::reading::{Reading, is_glued_word, read};
use crate::align::forced::frame;
use crate::glossary::Occurrence;
use crate::search::{Bans, Candidate, Constraint, Lattice, MostCharacters, Prefix, Scorers, Task};
use crate::subwords::{Encoded, Spelling};
use crate::text::placeholders::is_placeholder;
use crate::text::span::{Source, Span, shifted};
use crate::text::words::{joins, joins_latin};
use crate::translator::attempt::{Adjustments, Attempt};
use crate::translator::memories::etm_scorer;
use crate::translator::memories::guidance::Guidance;
use crate::translator::plan::lead_in::SEPARATOR;
use crate::translator::terms::credit::credit;
use crate::translator::terms::inflection::inflects;
use crate::translator::terms::term::SentenceTerm;
use crate::{Inflect, Result};

/// What it takes to read a task's output.
pub struct Prepared {
    pub prefix: Prefix,
    pub encoded: Encoded,
    /// The source positions of those tokens.
    pub text: Range<usize>,
    pub capitals: Capitals,
    pub masks: Vec<String>,
    /// Which of the attempt's terms each constraint is.
    pub terms: Vec<usize>,
    pub guidance: Guidance,
    pub lattice: Option<Arc<Lattice>>,
}

impl Prepared {
    /// The source positions of some bytes.
    pub fn positions(&self, span: Span<Source>) -> Range<usize> {
        shifted(&self.encoded.covering(&span.range()), self.text.start)
    }
}

/// Whether an attempt has words to translate, and is not all numbers, marks and placeholders.
fn has_words(attempt: &Attempt) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    !attempt.terms.iter().all(SentenceTerm::is_kept)
        || letters(attempt.source()) > attempt.terms.iter().map(|term| letters(&term.forms[0].text)).sum()
}

/// The search's task, unless the attempt has nothing for the model to do.
pub fn prepare(attempt: &Attempt, guidance: Guidance) -> Result<Option<(Task, Prepared)>> {
    let (direction, sentence) = (attempt.plan.direction, attempt.sentence);
    let is_settled = attempt.revision.as_ref().is_some_and(|revision| !revision.has_choice());
    if is_settled
        || sentence.is_given
        || sentence.stored.is_some()
        || !has_words(attempt) && attempt.prefix().is_empty()
    {
        return Ok(None);
    }
    let Reading { encoded, masks, capitals } = read(attempt)?;
    let (before, lead_in) = attempt.lead_in().map_or((&[][..], &[][..]), |own| (&own.source, &own.target));
    let (source, mut text) = frame(direction.pair, &[before, &encoded.tokens].concat(), direction.end);
    text.start += before.len();
    let (terms, prefix) = after_prefix(attempt)?;
    let own_masks = masks.iter().flatten().cloned().collect();
    let (given, lattice) =
        attempt.revision.as_ref().map(|own| own.lattice(attempt, &masks)).transpose()?.unzip();
    let prepared = Prepared {
        prefix,
        encoded,
        text: text.clone(),
        capitals,
        masks: own_masks,
        terms,
        guidance,
        lattice: lattice.map(Arc::new),
    };

    let constraints = constraints(attempt, &prepared, &masks)?;
    let longest =
        |own: &Constraint| own.candidates.iter().map(|candidate| candidate.plain.spaced.len()).max();
    let imposed = prepared.prefix.tokens.len()
        + prepared.prefix.rest.len()
        + constraints.iter().filter_map(longest).sum::<usize>();
    let begins_with_word =
        !attempt.plan.request.is_raw && attempt.source().starts_with(char::is_alphanumeric);
    let task = Task {
        punctuation: source
            .iter()
            .map(|&token| direction.reader.vocabulary().is_punctuation(token))
            .collect(),
        length_limit: (3 * text.len() + 10).min(direction.positions - 1) + imposed,
        source,
        text,
        lead_in: [lead_in, &given.unwrap_or_default()].concat(),
        constraints,
        scorers: scorers(attempt, &prepared)?,
        reserved: reserved(attempt),
        reserved_at_start: attempt
            .profile()
            .workarounds
            .banned_openers
            .chars()
            .filter(|_| begins_with_word)
            .collect(),
        must_cover: attempt
            .adjustments
            .must_cover
            .iter()
            .flat_map(|&span| prepared.positions(span))
            .collect(),
        prefix: prepared.prefix.clone(),
        lattice: prepared.lattice.clone(),
    };
    Ok(Some((task, prepared)))
}

/// The terms that the search must impose, since the prefix does not have them, and that prefix.
fn after_prefix(attempt @ Attempt { plan, terms, .. }: &Attempt) -> Result<(Vec<usize>, Prefix)> {
    let mut in_prefix = vec![None; terms.len()];
    credit(plan, attempt.prefix(), terms, |_| true, &mut in_prefix);
    let places_terms = plan.request.method.needs().places_terms && attempt.revision.is_none();
    let is_wanted = |&nth: &usize| {
        places_terms && in_prefix[nth].is_none() && !terms[nth].forms.is_empty() && !terms[nth].is_drafted()
    };
    let wanted = Vec::from_iter((0..terms.len()).filter(is_wanted));
    let credited = in_prefix.iter().flatten().map(|place| place.span.end).max().unwrap_or(0);
    let forms = wanted.iter().flat_map(|&nth| &terms[nth].forms);
    divide_prefix(plan.direction, attempt.prefix(), credited, forms).map(|prefix| (wanted, prefix))
}

fn scorers(attempt: &Attempt, prepared: &Prepared) -> Result<Scorers> {
    // An example has had its say in the draft, and knows nothing of the term's gender.
    if attempt.revision.is_some() {
        return Ok(Scorers::default());
    }
    let Adjustments { repeats, avoided, .. } = &attempt.adjustments;
    let mut scorers = Scorers::new([attempt.plan.bans.clone()]);
    if let Some(repeats) = repeats {
        scorers.add(Arc::new(repeats.clone()))?;
    }
    if !avoided.is_empty() {
        scorers
            .add(Arc::new(Bans::avoiding_beginnings(avoided, attempt.profile().search.evasion_penalty)?))?;
    }
    if let Some(most) = attempt.adjustments.most_characters {
        scorers.add(Arc::new(MostCharacters { most, penalty: attempt.profile().search.length_penalty }))?;
    }
    scorers.pieces.clone_from(&prepared.guidance.pieces);
    scorers.of_words = etm_scorer::of(attempt, |span| prepared.positions(span))?;
    Ok(scorers)
}

/// The characters that the model may not write by itself. In a message with placeholders or an accelerator, a
/// stray `%` or `&` would be read as another.
fn reserved(attempt: &Attempt) -> Vec<char> {
    let kept = || attempt.terms.iter().filter(|term| term.is_kept()).map(|term| &term.forms[0].text);
    let is_in_prose =
        |&c: &char| attempt.source().matches(c).count() > kept().map(|text| text.matches(c).count()).sum();
    let unknown = attempt.adjustments.bans_unknown_token.then_some(char::REPLACEMENT_CHARACTER);
    let separator = attempt.lead_in().filter(|_| attempt.plan.is_interface).map(|_| SEPARATOR);
    attempt
        .plan
        .signs
        .iter()
        .copied()
        .chain(separator)
        .filter(|sign| !is_in_prose(sign))
        .chain(unknown)
        .collect()
}

fn constraints(attempt: &Attempt, prepared: &Prepared, masks: &[Option<String>]) -> Result<Vec<Constraint>> {
    let (mut constraints, mut last_in_order) = (Vec::new(), None);
    for &nth in &prepared.terms {
        let term = &attempt.terms[nth];
        let mut constraint = match (attempt.plan.occurrence(term), &masks[nth]) {
            (Some(occurrence), _) => of_term(attempt, prepared, term, occurrence)?,
            (None, mask) => of_kept_text(attempt, term, mask.as_deref().unwrap_or_default())?,
        };
        constraint.source = prepared.positions(term.span);
        if term.is_kept() && attempt.plan.lifted.keeps_order(&shifted(&term.span.range(), attempt.span.start))
        {
            constraint.follows = last_in_order.replace(constraints.len());
        }
        constraints.push(constraint);
    }
    Ok(constraints)
}

fn of_kept_text(attempt: &Attempt, term: &SentenceTerm, mask: &str) -> Result<Constraint> {
    let (text, is_attached) = (&*term.forms[0].text, attempt.is_attached(term));
    let plain = Spelling { text: text.to_owned(), ..attempt.plan.direction.writer.spelling(mask)? };
    // The `₂` of `Dioxid₂` is part of a word, and the `s` of `{0}s` is an ending.
    let after = attempt.source()[term.span.end..].trim_start_matches(['\'', '’']);
    let takes_ending = after.starts_with(joins_latin) && !is_glued_word(after.chars());
    let in_compound = (is_attached && text.starts_with(joins) || takes_ending).then(|| plain.clone());
    Ok(Constraint {
        candidates: vec![Candidate { in_compound, ..Candidate::new(plain) }],
        required: true,
        attached: is_attached && !is_placeholder(text),
        ..Constraint::default()
    })
}

fn of_term(
    attempt: &Attempt,
    prepared: &Prepared,
    term: &SentenceTerm,
    occurrence: &Occurrence,
) -> Result<Constraint> {
    let (plan, source, inflects) =
        (attempt.plan, attempt.source(), inflects(occurrence, attempt.plan.request));
    let neighbours = neighbours(source, term.span)
        .map(|word| plan.source_language.is_content_word(&source[word]).then_some(word));
    let is_noun = plan.target_language.looks_like_noun(&term.forms[0].text);
    // Without a word beside its source, a term has nothing to form a compound with.
    let may_merge = plan.target_language.closes_compounds()
        && neighbours.iter().any(Option::is_some)
        && inflects
        && (plan.request.inflect == Inflect::Always || is_noun);
    let candidates = term.forms.iter().enumerate().map(|(nth, form)| {
        form.candidate(plan.direction.writer, term.substitution().map(|own| &*own.written[nth]), may_merge)
    });
    let candidates = candidates.collect::<Result<Vec<_>>>()?;
    // A noun that must stay a word of its own needs help with compounds and endings. A preferred term is
    // not bent to fit: the model may write its own.
    let is_fixed_noun = occurrence.required && is_noun && candidates[0].in_compound.is_none();
    let [word_before, word_after] =
        neighbours.map(|word| word.filter(|_| is_fixed_noun).map_or(0..0, |word| prepared.positions(word)));
    // A name has no article to show its case instead, and the ending of a plural governs the verb.
    let may_omit_ending = is_fixed_noun
        && term.substitution().is_none()
        && !inflects
        && plan.source_language.is_singular_common_noun(&source[term.span]);
    let required = occurrence.required;
    Ok(Constraint { word_before, word_after, may_omit_ending, candidates, required, ..Constraint::default() })
}

/// The words on either side that only a space or a hyphen parts from `span`. Either may be empty.
fn neighbours(text: &str, span: Span<Source>) -> [Span<Source>; 2] {
    let before = text[..span.start].strip_suffix([' ', '-']).unwrap_or_default();
    let after = text[span.end..].strip_prefix([' ', '-']).unwrap_or_default();
    let start_of = |rest: &str| text.len() - rest.len();
    [
        before.trim_end_matches(joins).len()..before.len(),
        start_of(after)..start_of(after.trim_start_matches(joins)),
    ]
    .map(Span::from)
}
