//! MediaWiki's parameters, magic words and wikitext. Its `PLURAL` and `GENDER` are read with other branches.

use super::braces::balanced;
use super::code::Tally;
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static ARGUMENTS: Notation = Notation::of_arguments(b"${", argument).early();
pub(super) static WIKITEXT: Notation = Notation::of_markup(b"['", wikitext).early();

fn argument(at: &Cursor) -> Option<Token> {
    if let Some(length) = at.length(pattern!(r"\$[0-9]{1,2}")) {
        return Some(at.word(length));
    }
    // A translator adds these around a word, to give it its form.
    if let Some(length) = at.length(pattern!(r"(?i)\{\{(?:grammar:[^|{}]*\||[ul]cfirst:|[ul]c:)")) {
        return Some(at.text(length));
    }
    let length = balanced(at.ahead).filter(|_| at.ahead.starts_with("{{"))?;
    Some(at.word(length).key(at.ahead[..length].to_lowercase().replace(' ', "")).tally(Tally::AtAll))
}

/// A translation may give a link a label, and lead to a page in its own language.
fn wikitext(at: &Cursor) -> Option<Token> {
    if let Some(parts) = at.parts(pattern!(r"\[\[(?:[^\[\]|{]|\{\{[^{}]*\}\})+(?:\|([^\[\]]*))?\]\]")) {
        let label = parts.get(1).filter(|label| !label.is_empty());
        let length = parts[0].len();
        return Some(label.map_or_else(|| at.word(length), |label| at.pair(label.range(), length)).key("[["));
    }
    if let Some(parts) =
        at.parts(pattern!(r"\[(?:\$[0-9]|(?:https?:)?//|\{\{[^\[\]]*\}\})[^\s\[\]]* +([^\[\]]+)\]"))
    {
        return Some(at.pair(parts.get(1)?.range(), parts[0].len()).key("["));
    }
    let parts = at.parts(pattern!(r"'''([^'\s].*?)'''|''([^'\s].*?)''"))?;
    Some(at.pair(parts.get(1).or(parts.get(2))?.range(), parts[0].len()))
}

pub(super) fn is_shown(text: &str) -> bool {
    let is_magic = |rest: &str| pattern!(r"\{\{(?:PLURAL:|GENDER:|SITENAME\}\}|int:)").is_match(rest);
    text.match_indices("{{").any(|(at, _)| is_magic(&text[at..]))
        || text.contains("$1") && (text.contains("[[") || text.contains("[$"))
}
