//! Hugo's shortcodes.

use super::code::{Delimiters, Role, Token, holds_code};

pub const DELIMITERS: &[Delimiters] =
    &[Delimiters { start: "{{<", end: ">}}", read }, Delimiters { start: "{{%", end: "%}}", read }];

fn read(text: &str) -> Option<Token<'_>> {
    let (length, code) = shortcode(text)?;
    Some(match name(code) {
        // So a page shows a shortcode and does not call it.
        _ if code.starts_with("/*") || code.ends_with('/') => Token::value(length),
        (name, true) => Token { is_flow: false, ..Token::flow(length, Role::Closing, name) },
        (name, false) => match holds_code(name).then(|| block_length(text, name)).flatten() {
            Some(end) => Token::verbatim(&text[..end]),
            None => Token { opens: Some(name), ..Token::value(length) },
        },
    })
}

/// Its length and what it holds.
fn shortcode(text: &str) -> Option<(usize, &str)> {
    let (inside, _) = text[3..].split_once(if text.starts_with("{{<") { ">}}" } else { "%}}" })?;
    Some((inside.len() + 6, inside.trim()))
}

/// With whether the shortcode closes it.
fn name(code: &str) -> (&str, bool) {
    let rest = code.trim_start().trim_start_matches('/').trim_start();
    let name = rest.split(|c: char| !c.is_alphanumeric() && !"_-/.".contains(c)).next().unwrap_or_default();
    (name, code.trim_start().starts_with('/'))
}

/// There is none if the next shortcode with its name does not close it.
fn block_length(text: &str, opened: &str) -> Option<usize> {
    let mut starts =
        text.match_indices("{{").skip(1).filter(|(at, _)| text[at + 2..].starts_with(['<', '%']));
    let (at, _) = starts.find(|(at, _)| name(&text[at + 3..]).0 == opened)?;
    name(&text[at + 3..]).1.then(|| Some(at + shortcode(&text[at..])?.0))?
}
