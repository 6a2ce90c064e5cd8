//! What looks like code in a language that has no reader here, such as Razor, Blade, Smarty, Svelte or FreeMarker.

use std::sync::LazyLock;

use regex::Regex;

use super::code::{Delimiters, Role, Token, bracketed, delimited, first_word};

pub const DELIMITERS: &[Delimiters] = &[
    Delimiters { start: "{", end: "}", read: braces },
    Delimiters { start: "}", end: "", read: closing_brace },
    Delimiters { start: "@", end: "", read: directive },
    Delimiters { start: "#", end: "", read: directive },
    Delimiters {
        start: "<#--",
        end: "-->",
        read: |text| Some(Token::comment(delimited(text, "<#", "-->")?.0)),
    },
    Delimiters { start: "<", end: ">", read: angle_brackets },
    Delimiters { start: "[%", end: "%]", read: template_toolkit },
];

const LONGEST: usize = 512;
const KEYWORDS: [&str; 17] = [
    "auth", "case", "default", "each", "else", "elseif", "elsif", "empty", "for", "foreach", "if", "isset",
    "section", "set", "switch", "unless", "while",
];

fn statement(length: usize) -> Token<'static> {
    Token::flow(length, Role::Mark, "")
}

fn steers(word: &str) -> bool {
    word == "end" || KEYWORDS.contains(&word.strip_prefix("end").unwrap_or(word))
}

/// Anything in braces on one line, but for `{some plain words}`.
fn braces(text: &str) -> Option<Token<'_>> {
    let length = bracketed(text, LONGEST).filter(|&length| !text[..length].contains('\n'))?;
    let code = &text[1..length - 1];
    let is_prose = code.trim().contains(' ') && code.chars().all(|c| c.is_alphabetic() || " ,'’".contains(c));
    match () {
        () if code.starts_with("/*") || code.starts_with('*') => Some(Token::comment(length)),
        () if steers(first_word(code.trim_start_matches(['#', ':', '/'])))
            && (code.contains([' ', '/', ':']) || code == "else") =>
        {
            Some(statement(length))
        }
        () => (!is_prose).then(|| Token::value(length)),
    }
}

/// One that ends its line, or goes on with `else`.
fn closing_brace(text: &str) -> Option<Token<'_>> {
    static END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A(\}\s*@?(?:else|empty|catch|finally)\b[^{}<\n]*\{)|\A\}[ \t]*\r?\n")
            .expect("it is valid")
    });
    Some(statement(
        END.captures(&text[..text.floor_char_boundary(LONGEST)])?.get(1).map_or(1, |own| own.len()),
    ))
}

/// `@if (a) {`, `@endif`, `#foreach($a in $b)`, `@Model.Name`, `@lang('a')` and `@{ a = 1; }`.
fn directive(text: &str) -> Option<Token<'_>> {
    let name = |at: usize| {
        text[at..].find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len() - at)
    };
    let word = &text[1..1 + name(1)];
    let mut length = 1 + word.len();
    let after_spaces = |at: usize| text.len() - text[at..].trim_start_matches(' ').len();
    if steers(word) {
        let at = after_spaces(length);
        let condition = text[at..].starts_with('(').then(|| bracketed(&text[at..], LONGEST)).flatten();
        // `#default` and `@for` may be an anchor and a name.
        (condition.is_some() || word == "else" || word.starts_with("end")).then_some(())?;
        length = condition.map_or(length, |own| at + own);
        return Some(statement(if text[after_spaces(length)..].starts_with('{') {
            after_spaces(length) + 1
        } else {
            length
        }));
    }
    text.starts_with('@').then_some(())?;
    if ["model", "using", "inject", "inherits", "page"].contains(&word) && text[length..].starts_with(' ') {
        let line = text[..text.floor_char_boundary(LONGEST)].lines().next()?;
        return line[length + 1..]
            .starts_with(|c: char| c.is_uppercase() || c == '"')
            .then(|| statement(line.len()));
    }
    if text[1..].starts_with('{') {
        return Some(statement(1 + bracketed(&text[1..], 8 * LONGEST)?));
    }
    loop {
        length += match text[length..].chars().next() {
            Some('(') if let Some(arguments) = bracketed(&text[length..], LONGEST) => arguments,
            Some('.') if !word.is_empty() && name(length + 1) > 0 => 1 + name(length + 1),
            _ => {
                // `@example.org` is a domain.
                let is_code = length > 1 + word.len()
                    && text[..length].contains(|c: char| c.is_uppercase() || c == '(');
                return is_code.then(|| Token::value(length));
            }
        };
    }
}

/// FreeMarker's `<#if a>` and `<@macro/>`.
fn angle_brackets(text: &str) -> Option<Token<'_>> {
    let name = text[1..].trim_start_matches('/').strip_prefix(['#', '@'])?;
    name.starts_with(char::is_alphabetic).then_some(())?;
    Some(statement(text[..text.floor_char_boundary(LONGEST)].find('>')? + 1))
}

fn template_toolkit(text: &str) -> Option<Token<'_>> {
    let (length, code) = delimited(&text[..text.floor_char_boundary(LONGEST)], "[%", "%]")?;
    let word = first_word(code);
    Some(if word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase()) {
        statement(length)
    } else {
        Token::value(length)
    })
}
