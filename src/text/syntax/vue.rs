//! vue-i18n's literals and links. Its `{name}` is read with other braces, and its plurals with other branches.

use super::code::Kind;
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static CODES: Notation = Notation::of_arguments(b"{@", read).early();
/// Its compiler takes each of these for the start of a link or of another form.
pub(super) static STRAY: Notation = Notation::of_arguments(b"@|", |at| Some(at.word(1))).late();

/// A link that ends at a space, spelled so that a mark may follow it.
pub fn closed_link(link: &str) -> String {
    let (start, key) = link.rsplit_once(':').unwrap_or_default();
    format!("{start}:{{'{key}'}}")
}

fn read(at: &Cursor) -> Option<Token> {
    if let Some(parts) = at.parts(pattern!(r"\{\s*'((?:[^'\\\n]|\\.)*)'\s*\}")) {
        let kind = parts[1].parse().ok().filter(|c| "@|${}".contains(*c)).map_or(Kind::Word, Kind::Escape);
        return Some(at.code(kind, parts[0].len()).optional());
    }
    let link = pattern!(r"@(?:\.[A-Za-z]+)?:(\([^()\s]+\)|\{[^{}]+\}|[[:word:]-]+(?:\.[[:word:]-]+)*)");
    let parts = at.parts(link).filter(|_| !at.follows_word())?;
    let key = parts[1].trim_matches(['(', ')', '{', '}', '\'', ' ']);
    let mut token = at.word(parts[0].len()).key(format!("@:{key}")).apart();
    token.code.ends_at_space =
        !parts[1].ends_with([')', '}']) && at.after(parts[0].len()).is_none_or(char::is_whitespace);
    Some(token)
}
