//! Thymeleaf's inlined expressions and textual elements. Its other code is in attributes, which stay as they are.

use super::code::{Delimiters, Role, Token};
use super::jsp::expression;

pub const DELIMITERS: &[Delimiters] = &[
    Delimiters { start: "[[", end: "]]", read: |text| inlined(text, "]]") },
    Delimiters { start: "[(", end: ")]", read: |text| inlined(text, ")]") },
    Delimiters { start: "[#", end: "]", read: element },
    Delimiters { start: "[/]", end: "]", read: |_| Some(Token::flow(3, Role::Closing, "#")) },
];

const LONGEST: usize = 512;

fn inlined<'t>(text: &'t str, end: &str) -> Option<Token<'t>> {
    let ahead = &text[..text.floor_char_boundary(LONGEST)];
    let inside = ahead[2..].trim_start();
    inside.starts_with(['$', '*', '#', '@', '~']).then_some(())?;
    let rest = &inside[expression(inside)?.length..];
    Some(Token::value(ahead.len() - rest.len() + rest.find(end)? + end.len()))
}

fn element(text: &str) -> Option<Token<'_>> {
    let ahead = &text[..text.floor_char_boundary(LONGEST)];
    ahead[2..].trim_start().starts_with("th:").then_some(())?;
    let is_outside_quotes = |at: &usize| ahead[..*at].matches('"').count().is_multiple_of(2);
    let end = ahead.match_indices(']').map(|(at, _)| at).find(is_outside_quotes)?;
    Some(if ahead[..end].ends_with('/') {
        Token::value(end + 1)
    } else {
        Token::flow(end + 1, Role::Opening, "#")
    })
}
