//! The codes of a text whose syntax is not known.

use std::cell::Cell;

use super::code::Code;
use super::notation::{Cursor, Notation, Shape};
use super::{braces, dollar, escapes, i18next, laravel, printf, qt, rst, symfony, vue};

/// These are seldom prose, so they are kept in a message of any syntax.
static LIKELY: [&Notation; 8] = [
    &escapes::ANY,
    &symfony::ARGUMENTS,
    &vue::CODES,
    &i18next::NESTING,
    &braces::LOOSE,
    &printf::LOOSE,
    &qt::ARGUMENTS,
    &dollar::LOOSE,
];
/// These need evidence.
static POSSIBLE: [&Notation; 2] = [&rst::INLINE, &laravel::ARGUMENTS];

fn first<'n>(
    notations: impl IntoIterator<Item = &'n &'n Notation>,
    text: &str,
    from: usize,
    at: usize,
) -> Option<Code> {
    let is_sign = |byte: &u8| byte.is_ascii_punctuation() || b"\x1b\xc2".contains(byte);
    text.as_bytes().get(at).filter(|byte| is_sign(byte))?;
    let taken = Cell::new(0);
    let cursor = Cursor::new(text, from, at, &taken);
    let token = notations.into_iter().find_map(|notation| notation.read(&cursor))?;
    matches!(token.shape, Shape::Single).then(|| Code { span: at..at + token.code.span.end, ..token.code })
}

/// The code that begins at the byte `at`, if it is one in most syntaxes. The last one has ended at `from`.
pub fn guess_at(text: &str, from: usize, at: usize) -> Option<Code> {
    first(&LIKELY, text, from, at)
}

/// The code with which a text begins that is known to be no prose.
pub fn recognise(kept: &str) -> Option<Code> {
    first(POSSIBLE.iter().chain(&LIKELY), kept, 0, 0)
}
