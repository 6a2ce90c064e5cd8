//! Laravel's `:name`, which it also fills in as `:Name` and `:NAME`.

use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static ARGUMENTS: Notation = Notation::of_arguments(b":", read);

fn read(at: &Cursor) -> Option<Token> {
    // `std::move`, `mailto:me` and `:-)` have none, and `:ref:` before a backtick is a role.
    let length = at
        .length(pattern!(":[A-Za-z][[:word:]]+"))
        .filter(|_| !at.follows_word() && at.before != Some(':'))?;
    let is_role = pattern!(":(?:[[:word:]]+:)?`").is_match(&at.ahead[length..]);
    (!is_role).then(|| at.value(length).key(at.ahead[..length].to_lowercase()).apart())
}

/// Not by an emoji's `:rocket:`.
pub(super) fn is_shown(text: &str) -> bool {
    text.match_indices(':').any(|(at, _)| {
        let name = pattern!(":[A-Za-z][[:word:]-]+").find(&text[at..]);
        text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || "([\"'“‘>".contains(c))
            && name.is_some_and(|name| !text[at + name.end()..].starts_with(':'))
    })
}
