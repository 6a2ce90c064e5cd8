//! Variables after a dollar: a shell's, MediaWiki's and a browser extension's.

use super::notation::{Cursor, Notation, Token, pattern};

/// `$HOME`, `$userName`, `$NAME$` and `$1`, but not `$50` or `$1.50`.
pub(super) static LOOSE: Notation = Notation::of_arguments(b"$", loose).late();
/// In a shell's format string.
pub(super) static SHELL: Notation = Notation::of_arguments(b"$", shell);

fn loose(at: &Cursor) -> Option<Token> {
    // A browser takes these in any letter case.
    if let Some(length) = at.length(pattern!(r"\$[A-Za-z_][[:word:]]*\$")) {
        return Some(at.value(length).key(at.ahead[..length].to_lowercase()));
    }
    match at.length(pattern!(r"\$(?:[A-Za-z_][[:word:]]+|[0-9]+(?:[.,][0-9]|[[:word:]])?)"))? {
        2 => Some(at.word(2)),
        _ if at.after(1)?.is_ascii_digit() => None,
        length => Some(at.value(length).apart()),
    }
}

fn shell(at: &Cursor) -> Option<Token> {
    let length = at.length(pattern!(r"\$\{[[:word:]]+\}|\$[A-Za-z_][[:word:]]*"))?;
    Some(at.value(length).key(at.ahead[..length].replace(['{', '}'], "")))
}
