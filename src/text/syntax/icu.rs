//! How ICU's `MessageFormat` and FormatJS quote with apostrophes.

use super::code::Kind;
use super::notation::{Cursor, Notation, Token, pattern};

/// What an author has quoted, here and in Java. It is kept whole, whether the program reads it so or not.
pub(super) static QUOTED: Notation = Notation::of_markup(b"'", quoted);
/// What the program takes as quoted, so that no argument or tag counts in it.
pub(super) static QUOTING: Notation = Notation::of_arguments(b"'", quoting).early();

fn quoted(at: &Cursor) -> Option<Token> {
    if at.ahead.starts_with("''") {
        return Some(at.code(Kind::Escape('\''), 2).optional());
    }
    Some(at.word(at.length(pattern!(r"'\{'[^'\s]*'\}'|'[{}](?:[^']|'')*'"))?).optional())
}

fn quoting(at: &Cursor) -> Option<Token> {
    if at.ahead.starts_with("''") {
        return Some(at.text(2));
    }
    // FormatJS never sees the elements of XLIFF and Android.
    at.length(pattern!(r"'</?(?:x|g|ph|pc|[be]x|[be]pt|mrk|xliff:g)[\s/>]")).is_none().then_some(())?;
    Some(at.word(at.length(pattern!(r"'[{}<](?:[^']|'')*'?"))?).optional())
}

/// How an apostrophe is written before some text, which ends at the next code.
pub(super) fn apostrophe(after: &str) -> Option<&'static str> {
    after.chars().next().is_none_or(|next| "{}#<>|'".contains(next)).then_some("’")
}
