//! From a request to the search's tasks: sentences, their terms and their prefixes.

use std::ops::Range;
use std::sync::Arc;

use super::terms::{self, Form};
use super::{Request, Split, Translator};
use crate::align::forced::frame;
use crate::align::links::bare_words;
use crate::error::ensure;
use crate::glossary::{Occurrence, find_terms};
use crate::search::{Constraint, Forbidden, MAX_CONSTRAINTS, Prefix, Task};
use crate::subwords::Encoded;
use crate::text::sentences;
use crate::{Method, Result};

/// No token is longer than this, so longer text need not be tokenised to know that it must be cut.
pub const MAX_BYTES_PER_TOKEN: usize = 32;

pub struct Plan<'a> {
    pub request: &'a Request,
    /// The index of its direction in the manifest.
    pub pair: usize,
    pub occurrences: Vec<Occurrence>,
    pub forbidden: Arc<Forbidden>,
    pub sentences: Vec<Sentence<'a>>,
}

/// A part of the text that is translated on its own.
pub struct Sentence<'a> {
    pub span: Range<usize>,
    pub terms: Vec<SentenceTerm>,
    /// Its part of the request's prefix, with the white space before it.
    pub prefix: &'a str,
    /// Whether the prefix is its whole translation.
    pub is_given: bool,
    pub tokens: usize,
}

pub struct SentenceTerm {
    pub occurrence: usize,
    pub span: Range<usize>,
    pub forms: Vec<Form>,
}

/// What it takes to read a task's output.
pub struct Prepared {
    pub prefix: Prefix,
    pub encoded: Encoded,
    /// Which of the sentence's terms each constraint is.
    pub terms: Vec<usize>,
}

impl Translator {
    pub(super) fn plan<'a>(&self, request: &'a Request) -> Result<Plan<'a>> {
        request.check()?;
        let pair = self.folder.manifest.find_pair(&request.from, &request.to)?;
        let occurrences = find_terms(&request.text, &request.from, &request.terms, &request.glossaries)?;
        let forbidden = terms::forbidden(request, &occurrences)?;
        let mut found = Vec::new();
        for (nth, occurrence) in
            occurrences.iter().enumerate().filter(|(_, occurrence)| !occurrence.overlapped)
        {
            if let Some(span) = occurrence.span.clone() {
                found.push(SentenceTerm {
                    occurrence: nth,
                    span,
                    forms: terms::forms(occurrence, request, &forbidden)?,
                });
            }
        }
        let term_spans = Vec::from_iter(found.iter().map(|term| term.span.clone()));
        let mut found = found.into_iter().peekable();
        let mut sentences =
            Vec::from_iter(self.segment(request, &term_spans)?.into_iter().map(|(span, tokens)| {
                let terms = std::iter::from_fn(|| found.next_if(|term| term.span.start < span.end)).collect();
                Sentence { span, terms, prefix: "", is_given: false, tokens }
            }));
        share_prefix(request, &mut sentences);
        Ok(Plan { request, pair, occurrences, forbidden: Arc::new(forbidden), sentences })
    }

    /// The parts of the text that fit the model, with their numbers of tokens. No cut goes through a term.
    fn segment(&self, request: &Request, terms: &[Range<usize>]) -> Result<Vec<(Range<usize>, usize)>> {
        let text = &request.text;
        let within = |span: &Range<usize>| {
            &terms[terms.partition_point(|term| term.end <= span.start)
                ..terms.partition_point(|term| term.start < span.end)]
        };
        let mut waiting = match request.split {
            Split::Sentences => sentences::split(text, &request.from),
            Split::None => vec![trimmed(text, 0..text.len())],
        };
        waiting.dedup_by(|next, kept| {
            let shares_term = within(next).first().is_some_and(|term| term.start < kept.end);
            kept.end = if shares_term { next.end } else { kept.end };
            shares_term
        });
        waiting.reverse();

        // The translation needs room too, and is often the longer side.
        let most = self.folder.manifest.dimensions.positions * 3 / 8;
        let mut segments = Vec::new();
        while let Some(span) = waiting.pop() {
            let (part, terms) = (&text[span.clone()], within(&span));
            let tokens = if part.len() > most * MAX_BYTES_PER_TOKEN {
                usize::MAX
            } else {
                self.subwords.encode(part)?.tokens.len()
            };
            let fits = tokens <= most && terms.len() <= MAX_CONSTRAINTS;
            let kept_whole = || {
                Vec::from_iter(
                    terms.iter().map(|term| term.start.saturating_sub(span.start)..term.end - span.start),
                )
            };
            match (!fits).then(|| sentences::best_cut(part, &kept_whole())).flatten() {
                Some(cut) => waiting.extend(
                    [span.start + cut..span.end, span.start..span.start + cut]
                        .map(|half| trimmed(text, half)),
                ),
                None if span.is_empty() => {}
                None => segments.push((span, tokens)),
            }
        }
        Ok(segments)
    }

    /// The search's task, unless the sentence has nothing for the model to do.
    pub(super) fn prepare(&self, plan: &Plan, sentence: &Sentence) -> Result<Option<(Task, Prepared)>> {
        let (manifest, subwords) = (&self.folder.manifest, &self.subwords);
        let source = &plan.request.text[sentence.span.clone()];
        let has_work = source.chars().any(char::is_alphabetic)
            || !sentence.terms.is_empty()
            || !sentence.prefix.is_empty()
            || !plan.forbidden.allows(source);
        if sentence.is_given || !has_work || sentence.tokens > manifest.dimensions.positions * 4 {
            return Ok(None);
        }
        let encoded = subwords.encode(source)?;
        let (tokens, text) = frame(manifest, &manifest.pairs[plan.pair], &encoded.tokens);

        let given = sentence.prefix.trim_start();
        let mut in_prefix = vec![None; sentence.terms.len()];
        terms::credit(
            given,
            &Vec::from_iter(sentence.terms.iter().map(|term| &term.forms[..])),
            &mut in_prefix,
        );
        let is_wanted = |&nth: &usize| {
            in_prefix[nth].is_none()
                && !sentence.terms[nth].forms.is_empty()
                && plan.request.method != Method::None
        };
        let wanted = Vec::from_iter((0..sentence.terms.len()).filter(is_wanted));
        let mut constraints = Vec::new();
        for term in wanted.iter().map(|&nth| &sentence.terms[nth]) {
            let covered = encoded.covering(
                &(term.span.start.saturating_sub(sentence.span.start)..term.span.end - sentence.span.start),
            );
            constraints.push(Constraint {
                source: text.start + covered.start..text.start + covered.end,
                candidates: term.forms.iter().map(|form| form.candidate(subwords)).collect::<Result<_>>()?,
                required: plan.occurrences[term.occurrence].required,
            });
        }
        let credited = in_prefix.iter().flatten().map(|(_, span)| span.end).max().unwrap_or(0);
        let prefix =
            self.divide_prefix(given, credited, wanted.iter().flat_map(|&nth| &sentence.terms[nth].forms))?;
        let longest = |constraint: &Constraint| {
            constraint.candidates.iter().map(|candidate| candidate.plain.spaced.len()).max()
        };
        let imposed =
            prefix.tokens.len() + prefix.rest.len() + constraints.iter().filter_map(longest).sum::<usize>();
        let task = Task {
            punctuation: tokens.iter().map(|&token| subwords.vocabulary().is_punctuation(token)).collect(),
            length_limit: (3 * text.len() + 10).min(manifest.dimensions.positions - 1) + imposed,
            source: tokens,
            text,
            constraints,
            forbidden: plan.forbidden.clone(),
            prefix: prefix.clone(),
        };
        Ok(Some((task, Prepared { prefix, encoded, terms: wanted })))
    }

    /// Divides a prefix into what is dictated and a rest that may be the start of a longer word or of a
    /// term. The terms in it end at byte `credited`.
    fn divide_prefix<'a>(
        &self,
        prefix: &str,
        credited: usize,
        wanted: impl Iterator<Item = &'a Form> + Clone,
    ) -> Result<Prefix> {
        if prefix.is_empty() {
            return Ok(Prefix::default());
        }
        let most = self.folder.manifest.dimensions.positions;
        ensure!(
            prefix.len() <= most * MAX_BYTES_PER_TOKEN,
            LimitExceeded,
            "a sentence of the prefix is longer than the model takes"
        );
        let begins_term =
            |&at: &usize| wanted.clone().flat_map(Form::texts).any(|text| text.starts_with(&prefix[at..]));
        let term_start = bare_words(prefix)
            .into_iter()
            .map(|word| word.start)
            .filter(|&at| at >= credited)
            .find(begins_term);
        let last_word = prefix.trim_end_matches(|c: char| !c.is_whitespace()).len();
        let start = term_start.unwrap_or(last_word.max(credited));
        // The search sees one plain space at most; the prefix's own bytes are what is written.
        let is_spaced = start == 0 || prefix[..start].ends_with(char::is_whitespace);
        let rest = format!("{}{}", if is_spaced { " " } else { "" }, &prefix[start..]);
        let rest_is_spellable = self.subwords.spell_exactly(&self.subwords.encode(&rest)?.tokens, &rest);
        let (text, rest) = if rest_is_spellable || term_start.is_some() {
            (prefix[..start].trim_end(), rest)
        } else {
            (prefix, String::new())
        };
        let tokens = self.subwords.encode_target(text)?;
        ensure!(
            tokens.len() < most,
            LimitExceeded,
            "a sentence of the prefix is longer than the model takes"
        );
        Ok(Prefix {
            ends_in_term: credited > 0 && credited == text.len(),
            text: text.to_owned(),
            tokens,
            rest,
            rest_is_spellable,
        })
    }
}

fn trimmed(text: &str, span: Range<usize>) -> Range<usize> {
    let end = span.start + text[span.clone()].trim_end().len();
    end - text[span.start..end].trim_start().len()..end
}

/// Gives the prefix's sentences to the source's, one each. The last that gets one takes all that is left.
fn share_prefix<'a>(request: &'a Request, sentences: &mut [Sentence<'a>]) {
    let parts = sentences::split(&request.prefix, &request.to);
    let count = parts.len().min(sentences.len());
    let mut start = 0;
    for (nth, (sentence, part)) in sentences.iter_mut().zip(parts).enumerate() {
        sentence.is_given = nth + 1 < count;
        let end = if sentence.is_given { part.end } else { request.prefix.len() };
        sentence.prefix = &request.prefix[std::mem::replace(&mut start, end)..end];
    }
}
