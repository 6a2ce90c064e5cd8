//! Qt's and KDE's `%1`, `%L1` and `%n`.

use super::code::Kind;
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static ARGUMENTS: Notation = Notation::of_arguments(b"%", read).late();

fn read(at: &Cursor) -> Option<Token> {
    let length = at.length(pattern!("%L?(?:[0-9]{1,2}|n)"))?;
    let own = &at.ahead[..length];
    // `L` asks for a number in the locale's digits.
    let kind = if own.contains(['L', 'n']) { Kind::Number } else { Kind::Word };
    Some(at.code(kind, length).key(own.replace('L', "")))
}
