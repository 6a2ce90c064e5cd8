//! What the model reads for a sentence: masks for kept text, stand-ins for terms, and normal case for capitals.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::capitals::Capitals;
use crate::Result;
use crate::subwords::{Encoded, SEPARATOR, Subwords};
use crate::text::offsets::OffsetMap;
use crate::text::placeholders::is_placeholder;
use crate::text::span::{overlap, shifted};
use crate::text::syntax::Kind;
use crate::text::words::{is_unspaced, joins, joins_latin};
use crate::translator::attempt::Attempt;
use crate::translator::direction::Direction;
use crate::translator::terms::term::{SentenceTerm, Substitution};

/// Fewer letters beside a placeholder are a unit or an ending, and no word.
const SHORTEST_GLUED_WORD: usize = 3;

/// The marks after a label, in whose place the model may read a full stop.
pub const LABEL_ENDS: [char; 3] = ['.', '…', ':'];

pub struct Reading {
    /// Its spans are in the attempt's source.
    pub encoded: Encoded,
    /// For each term that is kept text, what the model writes in its place.
    pub masks: Vec<Option<String>>,
    pub capitals: Capitals,
}

pub fn read(attempt: &Attempt) -> Result<Reading> {
    let (source, reader) = (attempt.source(), attempt.plan.direction.reader);
    let (mut shown, mut masks) = (Vec::new(), vec![None; attempt.terms.len()]);
    for (nth, term) in attempt.terms.iter().enumerate() {
        if term.is_kept() {
            let [read, written] = mask_on_both_sides(attempt, term, nth)?;
            shown.push((term.span.range(), read));
            masks[nth] = Some(written);
        } else if term.substitution().is_none() && attempt.adjustments.shown_as_targets.contains(&term.span) {
            shown.push((term.span.range(), reader.readable(&term.forms[0].text)?));
        } else if term.substitution().is_none() && !attempt.plan.source_language.has_spaces() {
            shown.push((term.span.range(), set_apart(source, term.span.range())));
        }
    }
    let kept = Vec::from_iter(shown.iter().map(|(span, _)| span.clone()));
    // The model must read a prefix as it is written, and then the source too.
    let capitals = match attempt.prefix() {
        "" => Capitals::find(source, &kept, reader, attempt.plan.source_language),
        _ => Capitals::default(),
    };
    let stand_ins = Vec::from_iter(attempt.terms.iter().flat_map(|term| stand_in(attempt, term)));
    let is_free = |(word, _): &&(Range<usize>, _)| stand_ins.iter().all(|(span, _)| !overlap(span, word));
    shown.extend(capitals.in_normal_case.iter().filter(is_free).cloned());
    shown.extend(stand_ins);
    if attempt.adjustments.adds_full_stop {
        let last = shown
            .iter()
            .map(|(span, _)| span.end)
            .fold(source.trim_end_matches(LABEL_ENDS).len(), usize::max);
        shown.extend((last < source.len()).then(|| (last..source.len(), String::new())));
    }
    shown.sort_by_key(|(span, _)| span.start);
    let ending = if attempt.adjustments.adds_full_stop { "." } else { "" };
    Ok(Reading { encoded: encode_with(source, shown, ending, reader)?, masks, capitals })
}

/// A term in text without spaces, in tokens of its own. Were `配置文件` one token, the translation of `配置` would count
/// as a second one of the term `文件`, and be held back.
fn set_apart(source: &str, term: Range<usize>) -> String {
    let before = source[..term.start].ends_with(is_unspaced).then_some(SEPARATOR);
    let after = source[term.end..].starts_with(is_unspaced).then_some(SEPARATOR);
    before.into_iter().chain(source[term].chars()).chain(after).collect()
}

/// What the model reads for a term that has a stand-in, and for its article.
fn stand_in(attempt: &Attempt, term: &SentenceTerm) -> Vec<(Range<usize>, String)> {
    let Some(Substitution { read: Some(read), .. }) = term.substitution() else { return Vec::new() };
    let before = &attempt.source()[..term.span.start];
    let article = attempt.plan.source_language.syntax().and_then(|syntax| syntax.article_for(before, read));
    let article =
        article.filter(|(span, _)| attempt.terms.iter().all(|term| !overlap(&term.span.range(), span)));
    article.into_iter().chain([(term.span.range(), read.clone())]).collect()
}

/// What the model reads and writes for the `nth` kept text of a sentence.
fn mask_on_both_sides(
    attempt @ Attempt { plan, .. }: &Attempt,
    term: &SentenceTerm,
    nth: usize,
) -> Result<[String; 2]> {
    let (text, place) = (&attempt.source()[term.span], shifted(&term.span.range(), attempt.span.start));
    if text == "&" {
        return Ok([plan.source_language, plan.target_language].map(|language| language.and().to_owned()));
    }
    let count = plan.request.counts.iter().find(|count| count.placeholder == plan.lifted.original(&place));
    let both = match (count, plan.lifted.kind_of_value(&place)) {
        (Some(count), _) => count.value.to_string(),
        // After a bare number the model would write a unit of its own.
        (None, Some(Kind::Number)) if text.ends_with('%') => format!("{}%", 12 + nth),
        (None, Some(Kind::Number)) => (12 + nth).to_string(),
        // A model writes `(/` as one token, and the path would then get a second slash.
        (None, None) if attempt.source()[..term.span.start].ends_with(['(', '[']) => {
            mask(text, text.starts_with(|c: char| c.is_ascii_punctuation()), nth, plan.direction)?
        }
        (None, kind) => mask(text, kind.is_some(), nth, plan.direction)?,
    };
    Ok([both.clone(), both])
}

/// Something that the model copies well.
fn mask(
    text: &str,
    is_variable: bool,
    nth: usize,
    Direction { reader: subwords, profile, .. }: Direction,
) -> Result<String> {
    let (letters, most_tokens) = (profile.search.mask_letters.as_bytes(), profile.search.most_tokens_shown);
    if !is_variable && text.len() <= 8 * most_tokens {
        let shown = if text.chars().all(joins) { subwords.readable(text)? } else { text.to_owned() };
        let tokens = subwords.encode(&shown)?.tokens;
        // The model copies the unknown token well, but cannot tell many apart.
        let is_lone_symbol = nth < 3 && !text.chars().any(char::is_alphabetic);
        let is_spelled = || subwords.spell_exactly(&tokens, &String::from_iter(shown.nfkc()));
        if tokens.len() <= most_tokens && (is_lone_symbol || is_spelled()) {
            return Ok(shown);
        }
    }
    Ok(char::from(letters[nth % letters.len()]).to_string())
}

/// Whether letters make a word, which the model must see apart from the kept text that they touch.
pub fn is_glued_word(letters: impl Iterator<Item = char>) -> bool {
    letters.take(SHORTEST_GLUED_WORD).take_while(|&c| joins_latin(c) && c.is_alphabetic()).count()
        == SHORTEST_GLUED_WORD
}

/// The tokens of `text` with some ranges replaced. Their spans are in `text` itself.
pub fn encode_replacing(
    text: &str,
    shown: &[(Range<usize>, String)],
    ending: &str,
    subwords: &Subwords,
) -> Result<Encoded> {
    let (replaced, map) = OffsetMap::replacing(text, shown);
    let mut encoded = subwords.encode_apart(&(replaced + ending))?;
    encoded.spans.iter_mut().for_each(|span| *span = map.to_marked(span.clone()));
    Ok(encoded)
}

/// The same, with each replacement kept apart from a word that it touches.
pub fn encode_with(
    text: &str,
    mut shown: Vec<(Range<usize>, String)>,
    ending: &str,
    subwords: &Subwords,
) -> Result<Encoded> {
    let encoded = encode_replacing(text, &shown, ending, subwords)?;
    // `A™` reads as the one token `ATM`, and the `A` would be lost with it. A space parts them.
    let mut is_final = true;
    for (range, own) in &mut shown {
        let (tokens, is_variable) =
            (&encoded.spans[encoded.covering(range)], is_placeholder(&text[range.clone()]));
        let before = tokens.first().map_or("", |token| &text[token.start.min(range.start)..range.start]);
        let after = tokens.last().map_or("", |token| &text[range.end..token.end.max(range.end)]);
        // `(12)` and `(/` are one token too, and their brackets would be lost with the kept text.
        let is_path = text[range.clone()].starts_with(|c: char| c.is_ascii_punctuation());
        let gap = |shared: &str, is_glued: bool| match shared.contains(joins) || is_variable && is_glued {
            true => Some(' '),
            false => ((is_variable || is_path) && shared.contains(['(', ')'])).then_some(SEPARATOR),
        };
        let gaps = [
            gap(before, is_glued_word(text[..range.start].chars().rev())),
            gap(after, is_glued_word(text[range.end..].chars())),
        ];
        is_final &= gaps == [None, None];
        *own = gaps[0].into_iter().chain(own.chars()).chain(gaps[1]).collect();
    }
    if is_final { Ok(encoded) } else { encode_replacing(text, &shown, ending, subwords) }
}
