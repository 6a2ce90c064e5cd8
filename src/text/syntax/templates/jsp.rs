//! JSP's expressions, and those tags of its libraries that print a value or steer the page.

use std::sync::LazyLock;

use regex::Regex;

use super::code::{Delimiters, Role, Token, bracketed};

pub const DELIMITERS: &[Delimiters] = &[
    Delimiters { start: "${", end: "}", read: expression },
    Delimiters { start: "#{", end: "}", read: expression },
    Delimiters { start: "<", end: ">", read: tag },
];

const LONGEST: usize = 2048;
const PRINTING: [&str; 9] =
    ["expression", "formatDate", "formatNumber", "getProperty", "message", "out", "property", "url", "write"];
const HOLDING_CODE: [&str; 4] = ["declaration", "query", "scriptlet", "update"];

/// Any sign with an expression in braces after it.
pub fn expression(text: &str) -> Option<Token<'_>> {
    Some(Token::value(1 + bracketed(&text[1..], LONGEST)?))
}

fn tag(text: &str) -> Option<Token<'_>> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\A</?(([a-z]+):([\w.]+))(?:"[^"]*"|'[^']*'|<%.*?%>|[^<>"'])*>"#).expect("it is valid")
    });
    text[1..].trim_start_matches(|c: char| c == '/' || c.is_ascii_lowercase()).strip_prefix(':')?;
    let (tag, [name, library, action]) = TAG.captures(&text[..text.floor_char_boundary(LONGEST)])?.extract();
    let (is_end, is_empty) = (tag.starts_with("</"), tag.ends_with("/>"));
    if !is_end && (PRINTING.contains(&action) || HOLDING_CODE.contains(&action)) {
        let length = if is_empty { tag.len() } else { element_length(text, name)? };
        return Some(if PRINTING.contains(&action) {
            Token::value(length)
        } else {
            Token::flow(length, Role::Mark, "")
        });
    }
    let role = match () {
        () if is_end => Role::Closing,
        () if is_empty => Role::Mark,
        () => Role::Opening,
    };
    let steers = ["c", "jsp", "logic", "sec", "th"].contains(&library)
        || ["if", "elseif", "else", "iterator"].contains(&action);
    steers.then(|| Token::flow(tag.len(), role, name))
}

/// There is none if the next tag with its name is no end tag.
fn element_length(text: &str, name: &str) -> Option<usize> {
    let (at, _) = text.match_indices(name).nth(1)?;
    (text[..at].ends_with("</") && text[at + name.len()..].starts_with('>')).then_some(at + name.len() + 1)
}
