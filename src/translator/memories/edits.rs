//! From an example's text to the tokens that the model reads and writes for it.

use std::ops::Range;

use super::examples::Pair;
use crate::Result;
use crate::align::links::bare_words;
use crate::search::pieces::TargetToken;
use crate::subwords::{Encoded, UNKNOWN_TEXT};
use crate::text::placeholders::{is_placeholder, is_unnumbered, only_placeholders, without_number};
use crate::text::span::overlap;
use crate::text::words::find_whole;
use crate::translator::plan::Plan;
use crate::translator::searching::capitals::Capitals;
use crate::translator::searching::reading::{encode_replacing, encode_with};

/// What the model reads for a placeholder that the sentence lacks.
const OTHER_PLACEHOLDER: &str = "U";

/// In words. The search keeps a longer phrase out too, but only at its last word.
const LONGEST_BAN: usize = 6;

/// A word as tokens spell it, and as the translator wrote it: with a letter that the vocabulary lacks.
pub type Respelling = (String, String);

/// An example's translation as the model writes it. Its last token is the end.
pub struct Target {
    pub tokens: Vec<TargetToken>,
    /// The bytes of each.
    pub spans: Vec<Range<usize>>,
    pub spellings: Vec<Respelling>,
}

/// What the model is shown in place of some bytes of an example.
pub struct Edits<'a> {
    pair: &'a Pair,
    source: Vec<(Range<usize>, String)>,
    target: Vec<(Range<usize>, String)>,
}

fn is_free(edits: &[(Range<usize>, String)], span: &Range<usize>) -> bool {
    edits.iter().all(|(taken, _)| !overlap(taken, span))
}

/// The shortest stretches of a text that the request forbids.
fn forbidden_in(plan: &Plan, text: &str) -> Vec<Range<usize>> {
    let (words, mut found) = (if plan.bans.allows(text) { Vec::new() } else { bare_words(text) }, Vec::new());
    for phrase in (1..=LONGEST_BAN).flat_map(|length| words.windows(length)) {
        let span = phrase[0].start..phrase[phrase.len() - 1].end;
        if found.iter().all(|shorter| !overlap(shorter, &span)) && !plan.bans.allows(&text[span.clone()]) {
            found.push(span);
        }
    }
    found
}

impl<'a> Edits<'a> {
    pub fn new(pair: &'a Pair) -> Self {
        Self { pair, source: Vec::new(), target: Vec::new() }
    }

    /// Shows `new` for some bytes of the source and for their copy in the target, if there is one.
    pub fn copy(&mut self, span: Range<usize>, new: String) -> bool {
        let Pair { source, target, kept } = self.pair;
        let (old, is_kept) = (&source[span.clone()], kept.contains(&span));
        let numbered = || {
            let mut arguments =
                only_placeholders(source).filter(|other| is_unnumbered(&source[other.clone()]));
            let number = 1 + arguments.position(|other| other == span)?;
            only_placeholders(target).find(|copy| without_number(&target[copy.clone()]).0 == Some(number))
        };
        let places = |text| match is_kept {
            true => Vec::from_iter(str::match_indices(text, old).map(|(at, _)| at..at + old.len())),
            false => find_whole(text, old).collect(),
        };
        let copy = numbered()
            .or_else(|| places(target).into_iter().nth(places(source).iter().position(|own| *own == span)?));
        let Some(copy) = copy
            .filter(|copy| (is_kept || old.contains(char::is_alphanumeric)) && is_free(&self.target, copy))
        else {
            return false;
        };
        self.source.push((span, new.clone()));
        self.target.push((copy, new));
        true
    }

    pub fn encode_source(&self, plan: &Plan) -> Result<Encoded> {
        let (Pair { source, kept, .. }, reader) = (self.pair, plan.direction.reader);
        let mut shown = self.source.clone();
        let others = kept
            .iter()
            .filter(|span| is_placeholder(&source[(*span).clone()]))
            .map(|span| (span.clone(), OTHER_PLACEHOLDER.to_owned()));
        let recased = Capitals::find(source, kept, reader, plan.source_language).in_normal_case;
        shown.extend(others.chain(recased).filter(|(span, _)| is_free(&self.source, span)));
        shown.sort_by_key(|(span, _)| span.start);
        encode_with(source, shown, "", reader)
    }

    pub fn encode_target(&self, plan: &Plan) -> Result<Target> {
        let (target, writer) = (&self.pair.target, plan.direction.writer);
        let others = Vec::from_iter(only_placeholders(target).filter(|span| is_free(&self.target, span)));
        let mut shown = self.target.clone();
        shown.extend(others.iter().map(|span| (span.clone(), OTHER_PLACEHOLDER.to_owned())));
        // A model may know a letter only in the shape that was usual in its training text.
        let known = |c: char| plan.target_language.older_letter(c).filter(|_| !writer.can_write(c));
        let letters =
            target.char_indices().filter_map(|(at, c)| Some((at..at + c.len_utf8(), known(c)?.into())));
        let replaced = shown.clone();
        shown.extend(letters.filter(|(span, _)| is_free(&replaced, span)));
        shown.sort_by_key(|(span, _)| span.start);
        let encoded = encode_replacing(target, &shown, "", writer)?;

        let vocabulary = writer.vocabulary();
        let forbidden = forbidden_in(plan, target);
        let token = |(nth, (&token, span)): (usize, (&_, &Range<usize>))| TargetToken {
            token,
            is_offered: others.iter().all(|other| !overlap(other, span))
                && (vocabulary.text(token) != UNKNOWN_TEXT.as_bytes()
                    || !is_free(&self.target, span)
                    || target[span.clone()].trim().chars().all(char::is_alphabetic)),
            continues_word: nth > 0 && vocabulary.are_one_word(encoded.tokens[nth - 1], token),
            bytes: vocabulary.text(token).len(),
            is_punctuation: vocabulary.is_punctuation(token),
            begins_noun: plan.target_language.looks_like_noun(target[span.start..].trim_start()),
            is_forbidden: forbidden.iter().any(|words| overlap(words, span)),
            is_copied: !is_free(&self.target, span),
        };
        let end = TargetToken { token: vocabulary.end(), is_offered: true, ..TargetToken::default() };
        let tokens = encoded.tokens.iter().zip(&encoded.spans).enumerate().map(token).chain([end]).collect();
        let spelling = |span: Range<usize>| {
            let spelled =
                String::from_utf8(vocabulary.spell(&encoded.tokens[encoded.covering(&span)])).ok()?;
            let is_lossy = spelled.trim().contains(UNKNOWN_TEXT)
                && spelled.trim().chars().count() == target[span.clone()].chars().count();
            (is_lossy && is_free(&replaced, &span))
                .then(|| (spelled.trim().to_owned(), target[span].to_owned()))
        };
        let unusual = bare_words(target).into_iter().filter(|span| !target[span.clone()].is_ascii());
        let (spellings, mut spans) = (unusual.filter_map(spelling).collect(), encoded.spans);
        spans.push(target.len()..target.len());
        Ok(Target { tokens, spans, spellings })
    }
}
