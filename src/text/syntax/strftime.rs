//! The pattern of a date, which each language orders and spells in its own way.

use super::code::Tally;
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static DATE: Notation = Notation::of_arguments(b"%", read).early();

/// In bytes: `%d de %B` is one date.
const NEAR: usize = 8;

fn read(at: &Cursor) -> Option<Token> {
    let length = at.length(pattern!("%[-_0^]?[EO]?[aAbBcCdDeFgGhHIjklmMpPrRSTUVwWxXyYzZ]"))?;
    let has_neighbour = || {
        let behind = &at.behind[at.behind.ceil_char_boundary(at.behind.len().saturating_sub(NEAR))..];
        let ahead = &at.ahead[length..at.ahead.floor_char_boundary(length + NEAR)];
        [behind, ahead].into_iter().any(|near| has_any(near, "YyBbhmAa"))
    };
    // `%d` may as well be a count.
    (!at.ahead[..length].ends_with('d') || has_neighbour())
        .then(|| at.word(length).key("date").tally(Tally::AtAll))
}

/// `%b` and `%a` are printf's, unless a day stands beside them.
pub(super) fn is_shown(text: &str) -> bool {
    let begins_date = |rest: &str| pattern!("%[ab][,./ -]{1,2}%-?[bde]|%-?[de][./ -]{1,2}%b").is_match(rest);
    has_any(text, "YyHMBAI") || text.match_indices('%').any(|(at, _)| begins_date(&text[at..]))
}

fn has_any(text: &str, letters: &str) -> bool {
    text.split('%').skip(1).any(|rest| {
        let mut own = rest.trim_start_matches(['-', '_', 'O']).chars();
        own.next().is_some_and(|c| letters.contains(c))
            && own.next().is_none_or(|c| !c.is_ascii_alphanumeric() || c == 'T')
    })
}
