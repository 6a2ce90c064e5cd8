//! Arguments in braces: Python's, .NET's, Java's, ICU's and vue-i18n's, and those of templates in strings.

use super::code::Order;
use super::notation::{Cursor, Notation, Token, pattern};

/// In a text that may be prose, where `{some words}` is none.
pub(super) static LOOSE: Notation = Notation::of_arguments(b"{$#%", loose);
/// In a format string of Python, .NET, Rust or C++, which writes a brace twice to show it.
pub(super) static STRICT: Notation = Notation::of_arguments(b"{}", strict);
/// Where a brace that belongs to no argument is an error.
pub(super) static STRAY: Notation = Notation::of_arguments(b"{}", |at| Some(at.word(1))).late();

/// Looking for the end takes a step for each byte, so this is less than a cursor sees.
const MAX_BYTES: usize = 256;

/// The length of the braces that a text begins with, and of all between them.
pub(super) fn balanced(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut line = text.bytes().take(MAX_BYTES).take_while(|byte| !b"\r\n".contains(byte));
    let close = line.position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    text.starts_with('{').then_some(close + 1)
}

/// `{}`, `{0:N2}`, `{name}`, `{n, number}`, `${x}`, `{{ any thing }}` and `{% tag %}`.
fn loose(at: &Cursor) -> Option<Token> {
    let sign = usize::from(!at.ahead.starts_with('{'));
    let length = sign + balanced(&at.ahead[sign..])?;
    let content = &at.ahead[sign + 1..length - 1];
    if content.starts_with(['{', '%']) {
        return Some(of_template(at, length));
    }
    let name = content.split([',', ':', '!', '|']).next()?.trim();
    match name.chars().all(|c| c.is_alphanumeric() || "_-.$[]@#*?/()=".contains(c)) {
        false => None,
        true if sign == 1 => Some(at.value(length)),
        true => Some(argument(at, length)),
    }
}

fn strict(at: &Cursor) -> Option<Token> {
    if at.ahead.starts_with("{{") || at.ahead.starts_with("}}") {
        return Some(at.word(2).optional());
    }
    Some(balanced(at.ahead).map_or_else(|| at.word(1), |length| argument(at, length)))
}

/// Its name counts, and not how it is formatted.
fn argument(at: &Cursor, length: usize) -> Token {
    match at.ahead[1..length - 1].split([',', ':', '!']).next().unwrap_or_default().trim() {
        // A synopsis such as `{name=value,...}` is prose.
        name if name.contains(['=', '|']) || name.starts_with("..") => at.word(length).optional(),
        "" => at.word(length).key(format!("{{{}}}", at.take_arguments(1) - 1)).order(Order::Next),
        name => at.value(length).key(format!("{{{name}}}")),
    }
}

/// Mustache's, Jinja's and i18next's.
fn of_template(at: &Cursor, length: usize) -> Token {
    if at.length(pattern!(r"\{%|\{\{[#/^]|\{\{\s*else\s*\}\}")).is_some() {
        return at.word(length).order(Order::Fixed);
    }
    match at.parts(pattern!(r"\{\{-?\s*([[:word:].]+)\s*(?:,[^{}]*)?\}\}")) {
        Some(parts) => at.value(length).key(format!("{{{{{}}}}}", &parts[1])),
        None => at.value(length),
    }
}
