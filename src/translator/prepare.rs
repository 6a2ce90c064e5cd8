//! From a sentence of a plan to the search's task.

use std::ops::Range;

use super::plan::{MAX_BYTES_PER_TOKEN, Plan, Sentence};
use super::terms::{self, Form};
use super::{Translator, kept, nouns};
use crate::align::forced::frame;
use crate::align::links::bare_words;
use crate::error::ensure;
use crate::search::{Candidate, Constraint, Prefix, Spelling, Task};
use crate::subwords::Encoded;
use crate::text::words::joins;
use crate::{Method, Result};

/// What it takes to read a task's output.
pub struct Prepared {
    pub prefix: Prefix,
    pub encoded: Encoded,
    /// Which of the sentence's terms each constraint is.
    pub terms: Vec<usize>,
}

/// Whether a sentence has words to translate, and is not all numbers, marks and placeholders.
pub fn has_words(plan: &Plan, sentence: &Sentence) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    let (kept, terms): (Vec<_>, Vec<_>) = sentence.terms.iter().partition(|term| term.occurrence.is_none());
    !terms.is_empty()
        || letters(plan.source(sentence)) > kept.iter().map(|term| letters(&term.forms[0].text)).sum()
}

impl Translator {
    /// The search's task, unless the sentence has nothing for the model to do.
    pub(super) fn prepare(&self, plan: &Plan, sentence: &Sentence) -> Result<Option<(Task, Prepared)>> {
        plan.watch.check()?;
        let (manifest, source) = (&self.folder.manifest, plan.source(sentence));
        let (reader, writer) = (&*self.tokenizers.source, &*self.tokenizers.target);
        if sentence.is_given || !has_words(plan, sentence) && sentence.prefix.is_empty() {
            return Ok(None);
        }
        let stand_ins = sentence.terms.iter().enumerate().map(|(nth, term)| {
            term.occurrence.is_none().then(|| kept::stand_in(&term.forms[0].text, nth, reader)).transpose()
        });
        let stand_ins = stand_ins.collect::<Result<Vec<_>>>()?;
        let replaced = sentence
            .terms
            .iter()
            .zip(&stand_ins)
            .filter_map(|(term, stand_in)| Some((sentence.local(term), stand_in.as_deref()?)));
        let encoded = kept::encode_with(source, replaced, reader)?;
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
        let may_merge = nouns::may_merge(plan.request);
        let positions = |span: &Range<usize>| {
            let covered = encoded.covering(span);
            text.start + covered.start..text.start + covered.end
        };
        let mut constraints = Vec::new();
        for (term, stand_in) in wanted.iter().map(|&nth| (&sentence.terms[nth], &stand_ins[nth])) {
            let (span, occurrence) =
                (sentence.local(term), term.occurrence.map(|nth| &plan.occurrences[nth]));
            let may_merge = may_merge && occurrence.is_some_and(|occurrence| !occurrence.verbatim);
            let attached = sentence.is_attached(plan, term);
            let candidate = |form: &Form| match stand_in {
                Some(stand_in) => {
                    let plain = Spelling { text: form.text.clone(), ..writer.spelling(stand_in)? };
                    // The `₂` of `Dioxid₂` is part of a word.
                    let in_compound = (attached && form.text.starts_with(joins)).then(|| plain.clone());
                    Ok(Candidate { in_compound, ..Candidate::new(plain) })
                }
                None => form.candidate(writer, may_merge),
            };
            let candidates = term.forms.iter().map(candidate).collect::<Result<Vec<_>>>()?;
            // A preferred term is not bent to fit: the model may write its own compound or ending.
            let is_noun = occurrence.is_some_and(|occurrence| occurrence.required)
                && nouns::is_fixed_noun(plan.request, &candidates[0]);
            let parts = is_noun.then(|| nouns::other_parts(plan.request, source, &span));
            let [word_before, word_after] =
                parts.unwrap_or_default().map(|word| word.as_ref().map_or(0..0, positions));
            constraints.push(Constraint {
                source: positions(&span),
                word_before,
                word_after,
                mutes_endings: is_noun && nouns::may_lose_ending(&source[span]),
                candidates,
                required: occurrence.is_none_or(|occurrence| occurrence.required),
                attached,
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
            punctuation: tokens.iter().map(|&token| reader.vocabulary().is_punctuation(token)).collect(),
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
        const TOO_LONG: &str = "a sentence of the prefix is longer than the model takes";
        if prefix.is_empty() {
            return Ok(Prefix::default());
        }
        let most = self.folder.manifest.dimensions.positions;
        ensure!(prefix.len() <= most * MAX_BYTES_PER_TOKEN, LimitExceeded, "{TOO_LONG}");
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
        let writer = &self.tokenizers.target;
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
}
