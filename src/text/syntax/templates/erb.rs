//! `<% %>`: ERB, and with the same delimiters EJS, EEx and JSP's scriptlets.

use std::sync::LazyLock;

use regex::Regex;

use super::code::{Delimiters, Role, Token, first_word, role_by_braces, role_of};

pub const DELIMITERS: &[Delimiters] =
    &[Delimiters { start: "<%--", end: "--%>", read: comment }, Delimiters { start: "<%", end: "%>", read }];

fn comment(text: &str) -> Option<Token<'_>> {
    Some(Token::comment(4 + text[4..].find("--%>")? + 4))
}

fn read(text: &str) -> Option<Token<'_>> {
    let (inside, _) = text[2..].split_once("%>")?;
    let (length, code) = (inside.len() + 4, inside.trim_matches(['=', '-', '_', ':']).trim());
    let role = match role_by_braces(code) {
        Role::Mark => role_in_ruby(code),
        role => role,
    };
    // `<%-` trims white space before a statement in ERB, and prints an expression in EJS.
    let prints = inside.starts_with(['=', ':']) || inside.starts_with('-') && !code.contains(" = ");
    Some(match role {
        _ if inside.starts_with('%') => Token::value(length),
        _ if code.starts_with('#') && (inside.starts_with('#') || !code.contains('\n')) => {
            Token::comment(length)
        }
        Role::Mark if prints => Token::value(length),
        // A helper such as `link_to` makes an element of its block.
        Role::Opening
            if inside.starts_with('=') && code.ends_with(" do") && first_word(code).contains('_') =>
        {
            Token { is_flow: false, ..Token::flow(length, role, "%") }
        }
        role => Token::flow(length, role, "%"),
    })
}

fn role_in_ruby(code: &str) -> Role {
    static KEYWORD: LazyLock<Regex> = LazyLock::new(|| {
        let opening =
            r"(?:^|[;=])\s*(?:if|unless|case|while|until|for|begin|def)\b|\bdo\s*(?:\|[^|]*\|)?\s*(?:#.*)?$";
        Regex::new(&format!(r"(?m){opening}|(?:^|[;\s])(end)\b(?:[^:]|$)")).expect("it is valid")
    });
    if ["else", "elsif", "when", "in", "rescue", "ensure"].contains(&first_word(code)) {
        return Role::Branch;
    }
    let (mut opened, mut has_closed) = (0_usize, false);
    for keyword in KEYWORD.captures_iter(code) {
        match keyword.get(1) {
            None => opened += 1,
            Some(_) if opened > 0 => opened -= 1,
            Some(_) => has_closed = true,
        }
    }
    // Here a language with braces has a whole statement.
    role_of(has_closed, opened > 0 && !code.ends_with([';', '}']))
}
