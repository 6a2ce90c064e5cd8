//! How Java's `MessageFormat` quotes: from any apostrophe to the next.

use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static QUOTING: Notation = Notation::of_arguments(b"'", read).early();

pub(super) const APOSTROPHE: &str = "''";

fn read(at: &Cursor) -> Option<Token> {
    let length = at.length(pattern!("''|'(?:[^']|'')*'?"))?;
    Some(if at.ahead[..length].contains(['{', '}']) { at.word(length).optional() } else { at.text(length) })
}
