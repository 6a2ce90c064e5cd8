//! From a sentence of a plan to the search's task.

use std::ops::Range;
use std::sync::Arc;

use super::capitals::Capitals;
use super::direction::{Direction, MAX_BYTES_PER_TOKEN};
use super::forms::{self, Form};
use super::inflection::inflects;
use super::lead_in;
use super::memories::etm_scorer;
use super::memories::guidance::Guidance;
use super::plan::{Plan, Sentence};
use super::reading::{Reading, is_glued_word, read};
use super::rendered::shifted;
use super::request::Inflect;
use super::sentence_term::{Handling, SentenceTerm};
use crate::Result;
use crate::align::forced::frame;
use crate::align::links::bare_words;
use crate::error::ensure;
use crate::search::{Bans, Candidate, Constraint, Prefix, Scorers, Task};
use crate::subwords::{Encoded, Spelling};
use crate::text::placeholders::is_placeholder;
use crate::text::words::joins;

/// The model likes to begin a fragment with one of these, as its training text did.
const NO_OPENERS: [char; 7] = ['-', '–', ',', '.', ':', '•', '*'];

/// What it takes to read a task's output.
pub struct Prepared {
    pub prefix: Prefix,
    pub encoded: Encoded,
    /// The source positions of those tokens.
    pub text: Range<usize>,
    pub capitals: Capitals,
    pub stand_ins: Vec<String>,
    /// Which of the sentence's terms each constraint is.
    pub terms: Vec<usize>,
    pub guidance: Guidance,
}

impl Prepared {
    /// The source positions of some bytes of the sentence.
    pub fn positions(&self, span: &Range<usize>) -> Range<usize> {
        shifted(&self.encoded.covering(span), self.text.start)
    }
}

/// Whether a sentence has words to translate, and is not all numbers, marks and placeholders.
fn has_words(plan: &Plan, sentence: &Sentence) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let (kept, terms): (Vec<_>, Vec<_>) = sentence.terms.iter().partition(|term| term.occurrence.is_none());
    !terms.is_empty()
        || letters(plan.source(sentence)) > kept.iter().map(|term| letters(&term.forms[0].text)).sum()
}

/// The search's task, unless the sentence has nothing for the model to do.
pub fn prepare(plan: &Plan, sentence: &Sentence, mut guidance: Guidance) -> Result<Option<(Task, Prepared)>> {
    let direction @ Direction { reader, .. } = plan.direction;
    if sentence.is_given
        || sentence.stored.is_some()
        || !has_words(plan, sentence) && sentence.prefix.is_empty()
    {
        return Ok(None);
    }
    let Reading { encoded, stand_ins, capitals } = read(plan, sentence)?;
    let lead_in = plan.lead_in_of(sentence);
    let before = lead_in.map_or(&[][..], |lead_in| &lead_in.source);
    let (tokens, mut text) = frame(direction.pair, &[before, &encoded.tokens].concat(), direction.end);
    text.start += before.len();

    let given = sentence.prefix.trim_start();
    let mut in_prefix = vec![None; sentence.terms.len()];
    forms::credit(given, &Vec::from_iter(sentence.terms.iter().map(|term| &term.forms[..])), &mut in_prefix);
    let places_terms = plan.request.method.needs().places_terms;
    let is_wanted = |&nth: &usize| {
        in_prefix[nth].is_none()
            && !sentence.terms[nth].forms.is_empty()
            && !sentence.terms[nth].is_drafted()
            && places_terms
    };
    let wanted = Vec::from_iter((0..sentence.terms.len()).filter(is_wanted));
    let positions = |span: &Range<usize>| shifted(&encoded.covering(span), text.start);
    let constraints = wanted
        .iter()
        .map(|&nth| constraint(plan, sentence, &sentence.terms[nth], stand_ins[nth].as_deref(), positions));
    let mut constraints = constraints.collect::<Result<Vec<_>>>()?;
    let keeps_order = |nth: usize| {
        sentence.terms[nth].occurrence.is_none() && plan.lifted.keeps_order(&sentence.terms[nth].span)
    };
    let mut last = None;
    for (number, constraint) in
        constraints.iter_mut().enumerate().filter(|(number, _)| keeps_order(wanted[*number]))
    {
        constraint.follows = last.replace(number);
    }
    let credited = in_prefix.iter().flatten().map(|(_, span)| span.end).max().unwrap_or(0);
    let prefix =
        divide_prefix(direction, given, credited, wanted.iter().flat_map(|&nth| &sentence.terms[nth].forms))?;
    let longest = |constraint: &Constraint| {
        constraint.candidates.iter().map(|candidate| candidate.plain.spaced.len()).max()
    };
    let imposed =
        prefix.tokens.len() + prefix.rest.len() + constraints.iter().filter_map(longest).sum::<usize>();
    let mut scorers = Scorers::new([plan.bans.clone()]);
    if let Some(repeats) = &sentence.remedies.repeats {
        scorers.add(Arc::new(repeats.clone()))?;
    }
    if !sentence.remedies.avoided.is_empty() {
        scorers.add(Arc::new(Bans::avoiding_beginnings(&sentence.remedies.avoided)?))?;
    }
    (scorers.pieces, scorers.of_words) = (guidance.pieces.take(), etm_scorer::of(plan, sentence, positions)?);
    let task = Task {
        punctuation: tokens.iter().map(|&token| reader.vocabulary().is_punctuation(token)).collect(),
        length_limit: (3 * text.len() + 10).min(direction.positions - 1) + imposed,
        source: tokens,
        text: text.clone(),
        lead_in: lead_in.map(|lead_in| lead_in.target.clone()).unwrap_or_default(),
        constraints,
        scorers,
        reserved: reserved(plan, sentence),
        reserved_at_start: if !plan.request.is_raw && plan.source(sentence).starts_with(char::is_alphanumeric)
        {
            &NO_OPENERS
        } else {
            &[]
        },
        must_cover: sentence.remedies.must_cover.iter().flat_map(positions).collect(),
        prefix: match &sentence.opening[..] {
            [] => prefix.clone(),
            tokens => {
                let text = String::from_utf8_lossy(&direction.writer.vocabulary().spell(tokens)).into_owned();
                Prefix { text, tokens: tokens.to_vec(), ..Prefix::default() }
            }
        },
    };
    Ok(Some((
        task,
        Prepared {
            prefix,
            encoded,
            text,
            capitals,
            stand_ins: stand_ins.into_iter().flatten().collect(),
            terms: wanted,
            guidance,
        },
    )))
}

/// The characters that the model may not write by itself. In a message with placeholders or an accelerator, a
/// stray `%` or `&` would be read as another.
fn reserved(plan: &Plan, sentence: &Sentence) -> Vec<char> {
    let kept =
        || sentence.terms.iter().filter(|term| term.occurrence.is_none()).map(|term| &term.forms[0].text);
    let is_in_prose = |&c: &char| {
        plan.source(sentence).matches(c).count() > kept().map(|text| text.matches(c).count()).sum()
    };
    let unknown = sentence.remedies.bans_unknown_token.then_some(char::REPLACEMENT_CHARACTER);
    let separator = plan.lead_in_of(sentence).filter(|_| plan.is_interface).map(|_| lead_in::SEPARATOR);
    plan.signs.iter().copied().chain(separator).filter(|sign| !is_in_prose(sign)).chain(unknown).collect()
}

/// A term in tokens. Kept text has a `stand_in`, and `positions` gives the source tokens of some bytes.
fn constraint(
    plan: &Plan,
    sentence: &Sentence,
    term: &SentenceTerm,
    stand_in: Option<&str>,
    positions: impl Fn(&Range<usize>) -> Range<usize>,
) -> Result<Constraint> {
    let (source, span, writer) = (plan.source(sentence), sentence.local(term), plan.direction.writer);
    let occurrence = term.occurrence.map(|nth| &plan.occurrences[nth]);
    let neighbours = neighbours(source, &span)
        .map(|word| Some(word).filter(|word| plan.source_language.is_content_word(&source[word.clone()])));
    // Without a word beside its source, a term has nothing to form a compound with.
    let may_merge = plan.target_language.closes_compounds()
        && neighbours.iter().any(Option::is_some)
        && occurrence.is_some_and(|occurrence| inflects(occurrence, plan.request))
        && (plan.request.inflect == Inflect::Always
            || plan.target_language.looks_like_noun(&term.forms[0].text));
    let written = |nth: usize| match &term.handling {
        Handling::StoodIn(substitution) => Some(substitution.written[nth].as_str()),
        _ => None,
    };
    let attached = sentence.is_attached(plan, term);
    let candidate = |(nth, form): (usize, &Form)| match stand_in {
        Some(stand_in) => {
            let plain = Spelling { text: form.text.clone(), ..writer.spelling(stand_in)? };
            // The `₂` of `Dioxid₂` is part of a word, and the `s` of `{0}s` is an ending.
            let after = source[span.end..].trim_start_matches(['\'', '’']);
            let takes_ending = after.starts_with(joins) && !is_glued_word(after.chars());
            let in_compound =
                (attached && form.text.starts_with(joins) || takes_ending).then(|| plain.clone());
            Ok(Candidate { in_compound, ..Candidate::new(plain) })
        }
        None => form.candidate(writer, written(nth), may_merge),
    };
    let candidates = term.forms.iter().enumerate().map(candidate).collect::<Result<Vec<_>>>()?;
    // A noun that must stay a word of its own needs help with compounds and endings. A preferred term is
    // not bent to fit: the model may write its own.
    let is_fixed_noun = occurrence.is_some_and(|occurrence| occurrence.required)
        && plan.target_language.looks_like_noun(&candidates[0].plain.text)
        && candidates[0].in_compound.is_none();
    let [word_before, word_after] =
        neighbours.map(|word| word.filter(|_| is_fixed_noun).map_or(0..0, |word| positions(&word)));
    Ok(Constraint {
        source: positions(&span),
        word_before,
        word_after,
        // A name has no article to show its case instead, and the ending of a plural governs the verb.
        may_omit_ending: is_fixed_noun
            && written(0).is_none()
            && !occurrence.is_some_and(|occurrence| inflects(occurrence, plan.request))
            && plan.source_language.is_singular_common_noun(&source[span]),
        candidates,
        required: occurrence.is_none_or(|occurrence| occurrence.required),
        attached: attached && !is_placeholder(&source[sentence.local(term)]),
        follows: None,
    })
}

/// The words on either side that only a space or a hyphen parts from `span`. Either may be empty.
fn neighbours(text: &str, span: &Range<usize>) -> [Range<usize>; 2] {
    let before = text[..span.start].strip_suffix([' ', '-']).unwrap_or_default();
    let after = text[span.end..].strip_prefix([' ', '-']).unwrap_or_default();
    let start_of = |rest: &str| text.len() - rest.len();
    [
        before.trim_end_matches(joins).len()..before.len(),
        start_of(after)..start_of(after.trim_start_matches(joins)),
    ]
}

/// Divides a prefix into what is dictated and a rest that may be the start of a longer word or of a
/// term. The terms in it end at byte `credited`.
fn divide_prefix<'a>(
    direction: Direction,
    prefix: &str,
    credited: usize,
    wanted: impl Iterator<Item = &'a Form> + Clone,
) -> Result<Prefix> {
    const TOO_LONG: &str = "a sentence of the prefix is longer than the model takes";
    if prefix.is_empty() {
        return Ok(Prefix::default());
    }
    let most = direction.positions;
    ensure!(prefix.len() <= most * MAX_BYTES_PER_TOKEN, LimitExceeded, "{TOO_LONG}");
    let begins_term =
        |&at: &usize| wanted.clone().flat_map(Form::texts).any(|text| text.starts_with(&prefix[at..]));
    let term_start =
        bare_words(prefix).into_iter().map(|word| word.start).filter(|&at| at >= credited).find(begins_term);
    let last_word = prefix.trim_end_matches(|c: char| !c.is_whitespace()).len();
    let start = term_start.unwrap_or(last_word.max(credited));
    // The search sees one plain space at most; the prefix's own bytes are what is written.
    let is_spaced = start == 0 || prefix[..start].ends_with(char::is_whitespace);
    let rest = format!("{}{}", if is_spaced { " " } else { "" }, &prefix[start..]);
    let writer = direction.writer;
    let rest_is_spellable = writer.spell_exactly(&writer.encode(&rest)?.tokens, &rest);
    let (text, rest) = if rest_is_spellable || term_start.is_some() {
        (prefix[..start].trim_end(), rest)
    } else {
        (prefix, String::new())
    };
    let tokens = writer.encode_target(text)?;
    ensure!(tokens.len() < most, LimitExceeded, "{TOO_LONG}");
    Ok(Prefix {
        ends_in_term: credited > 0 && credited == text.len(),
        text: text.to_owned(),
        tokens,
        rest,
        rest_is_spellable,
    })
}
