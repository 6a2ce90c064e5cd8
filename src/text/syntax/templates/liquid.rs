//! The tags and comments of Liquid, and of Jinja, Django, Twig and Nunjucks, which look alike.

use super::code::{Delimiters, Role, Token, delimited, first_word, holds_code};

pub const DELIMITERS: &[Delimiters] =
    &[Delimiters { start: "{%", end: "%}", read: tag }, Delimiters { start: "{#", end: "#}", read: comment }];

const OPENINGS: [&str; 10] =
    ["block", "call", "capture", "case", "for", "if", "macro", "tablerow", "unless", "with"];
const BRANCHES: [&str; 7] = ["elif", "else", "elseif", "elsif", "empty", "plural", "when"];
const STATEMENTS: [&str; 11] =
    ["assign", "break", "continue", "do", "extends", "from", "import", "layout", "liquid", "load", "set"];

fn tag(text: &str) -> Option<Token<'_>> {
    let (length, code) = delimited(text, "{%", "%}")?;
    let name = first_word(code);
    if let Some(end) = holds_code(name).then(|| block_length(text, name)).flatten() {
        return Some(if name == "comment" { Token::comment(end) } else { Token::verbatim(&text[..end]) });
    }
    Some(match name.strip_prefix("end") {
        _ if code.starts_with('#') => Token::comment(length),
        Some(opened) => Token::flow(length, Role::Closing, opened.trim_start_matches(['_', '-'])),
        None if OPENINGS.contains(&name) => Token::flow(length, Role::Opening, name),
        None if BRANCHES.contains(&name) => Token::flow(length, Role::Branch, name),
        None if STATEMENTS.contains(&name) || code.contains(" as ") => {
            Token { opens: Some(name), ..Token::flow(length, Role::Mark, name) }
        }
        // A site's own tag prints something, unless it turns out to have an end.
        None => Token { opens: Some(name), ..Token::value(length) },
    })
}

/// There is none if the next tag with its name is no end tag.
fn block_length(text: &str, name: &str) -> Option<usize> {
    let (at, word) = text.match_indices("{%").skip(1).find_map(|(at, _)| {
        let word = first_word(text[at + 2..].trim_start_matches(['-', '~', '+', ' ']));
        (word.strip_prefix("end").unwrap_or(word) == name).then_some((at, word))
    })?;
    Some(at + delimited(&text[at..], "{%", "%}").filter(|_| word != name)?.0)
}

/// `{#start}` is a heading's id, and `{#if a}` is Svelte's.
fn comment(text: &str) -> Option<Token<'_>> {
    let is_spaced = text[2..].starts_with(|c: char| c.is_whitespace() || c == '-');
    let length = if is_spaced { delimited(text, "{#", "#}")?.0 } else { 2 + text[2..].find(['{', '}'])? + 1 };
    (length > 3 && text[..length].ends_with("#}")).then(|| Token::comment(length))
}
