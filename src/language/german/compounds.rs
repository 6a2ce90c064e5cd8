//! Divides German compounds, and gives a term that begins one its linking form: `Seitentypen`, and not `Seitetypen`.

use std::ops::Range;

use crate::language::WordList;
use crate::language::dictionary::Dictionary;
use crate::language::features::Position::Compound;
use crate::language::morphology::{Paradigm, bases, is_ordinary};

/// Fewer letters after a term are an ending that was meant for its stand-in.
const SHORTEST_HEAD: usize = 3;
/// These make another word of a stand-in, as `Maschinerie` is.
const SUFFIXES: WordList = WordList("atik atisch ell isch rie");

/// The `Schul` of `Schulbus`, and the `Reise` that `Reisen` has in `Reisebüro`.
pub fn stem(form: &str) -> Option<&str> {
    form.strip_suffix(['e', 'n'])
}

/// Of the ways to divide a word into two that the lexicon has, the most even. Of two such, that without a link comes
/// first: `Wasser|spiegel`.
pub fn last_part(noun: &str, dictionary: Dictionary) -> Option<usize> {
    const ENDINGS: [(&str, &str); 4] = [("s", ""), ("es", ""), ("n", ""), ("en", "")];
    const LINKS: [(&str, &str); 7] =
        [("s", ""), ("es", ""), ("n", ""), ("en", ""), ("er", ""), ("", "e"), ("", "en")];
    let is_listed = |part: &str, endings| {
        part.chars().count() >= SHORTEST_HEAD
            && bases(part, endings).any(|base| dictionary.tags(&base).next().is_some())
    };
    let divides = |&at: &usize| is_listed(&noun[at..], &ENDINGS[..]) && is_listed(&noun[..at], &LINKS[..]);
    noun.char_indices().rev().map(|(at, _)| at).filter(divides).max_by_key(|&at| at.min(noun.len() - at))
}

pub fn link(
    paradigm: &Paradigm,
    sentence: &str,
    span: Range<usize>,
    may_change: &dyn Fn(usize) -> bool,
) -> Vec<(Range<usize>, String)> {
    let Some(form) = paradigm.text(Compound) else { return Vec::new() };
    let word_at =
        |start: usize| sentence[start..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_inner_part = sentence[..span.start].ends_with(char::is_alphabetic);
    let linked = (span.clone(), if is_inner_part { form.to_lowercase() } else { form.to_owned() });
    let glued = word_at(span.end);
    if !glued.is_empty() {
        let is_suffix = SUFFIXES
            .words()
            .filter_map(|suffix| glued.strip_prefix(suffix))
            .any(|rest| rest.len() < SHORTEST_HEAD);
        let is_ending = (glued.chars().count() < SHORTEST_HEAD || is_suffix) && may_change(span.end);
        return vec![if is_ending { (span.end..span.end + glued.len(), String::new()) } else { linked }];
    }
    if !sentence[span.end..].starts_with('-') {
        return Vec::new();
    }
    // A hyphen stays beside an acronym, another term or another hyphen, and in `Seiten- und Zeilenzahl`.
    let head = word_at(span.end + 1);
    let is_plain = |word: &str| is_ordinary(word) && !word.chars().skip(1).any(char::is_uppercase);
    let closes = is_plain(head)
        && is_plain(form)
        && may_change(span.end + 1)
        && !sentence[span.end + 1 + head.len()..].starts_with('-');
    [linked]
        .into_iter()
        .chain(closes.then(|| (span.end..span.end + 1 + head.len(), head.to_lowercase())))
        .collect()
}
