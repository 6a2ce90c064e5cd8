//! Symfony's `%name%`, which is also how Windows writes a variable.

use super::notation::{Cursor, Notation, Token, pattern};
use super::printf::begins_with_directive;

pub(super) static ARGUMENTS: Notation = Notation::of_arguments(b"%", read).early();

fn read(at: &Cursor) -> Option<Token> {
    let length = at.length(pattern!("%[A-Za-z_][[:word:]]+(?:[.-][[:word:]]+)*%"))?;
    let name = &at.ahead[1..length - 1];
    // `%dx%d` and `%sterms%s` are two of printf's directives, and `%C3%A9` is part of a URL.
    let may_be_two =
        name.starts_with('s') || name.len() <= 3 && name.contains(|c: char| c.is_ascii_lowercase());
    let is_two = may_be_two && begins_with_directive(&at.ahead[length - 1..]) && !follows_another(at, length)
        || name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    (!is_two).then(|| at.value(length))
}

/// As in `%size%%unit%`.
fn follows_another(at: &Cursor, length: usize) -> bool {
    pattern!("%[[:word:]]{2,}%").is_match(&at.ahead[length..])
}
