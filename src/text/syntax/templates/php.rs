//! PHP between `<?php` or `<?=` and `?>`.

use std::sync::LazyLock;

use regex::Regex;

use super::code::{Delimiters, Role, Token, first_word, role_by_braces};

pub const DELIMITERS: &[Delimiters] = &[Delimiters { start: "<?", end: "", read }];

fn read(text: &str) -> Option<Token<'_>> {
    let start = ["<?php", "<?PHP", "<?=", "<? ", "<?\n"].into_iter().find(|start| text.starts_with(start))?;
    let end = start.len() + code_length(&text[start.len()..]);
    let (length, code) = (text.len().min(end + 2), text[start.len()..end].trim().trim_end_matches(';'));
    let word = first_word(code);
    let role = match role_by_braces(code) {
        // The alternative syntax, as in `if ($a):`.
        Role::Mark if code.ends_with(':') && ["else", "elseif", "case", "default"].contains(&word) => {
            Role::Branch
        }
        Role::Mark if code.ends_with(':') => Role::Opening,
        Role::Mark if ["endif", "endfor", "endforeach", "endwhile", "endswitch"].contains(&word) => {
            Role::Closing
        }
        role => role,
    };
    let is_call = !word.is_empty() && code.ends_with(')') && !code.contains([';', '\n']);
    Some(match role {
        _ if code.starts_with("//") && !code.contains('\n') => Token::comment(length),
        _ if code
            .strip_prefix("/*")
            .is_some_and(|rest| rest.find("*/").is_some_and(|at| at + 2 == rest.len())) =>
        {
            Token::comment(length)
        }
        Role::Mark if start == "<?=" || ["echo", "print"].contains(&word) || is_call => Token::value(length),
        role => Token::flow(length, role, "?"),
    })
}

/// It ends at the first `?>` that is in no string and no block comment, or else with the file.
fn code_length(code: &str) -> usize {
    static PART: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"(?s)\?>|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|/\*.*?(?:\*/|\z)|//|#|<<< *['"]?(\w+)['"]?"#,
        )
        .expect("it is valid")
    });
    let mut at = 0;
    while let Some(part) = PART.captures_at(code, at) {
        let (whole, label) = (part.get_match(), part.get(1));
        let rest = &code[whole.end()..];
        let is_end = |at: &usize| rest[*at..].starts_with('\n') || rest[*at..].starts_with("?>");
        at = whole.end()
            + match (whole.as_str(), label) {
                ("?>", _) => return whole.start(),
                ("//" | "#", _) => rest.match_indices(['\n', '?']).map(|(at, _)| at).find(is_end),
                (_, Some(label)) => rest.find(label.as_str()),
                _ => Some(0),
            }
            .unwrap_or(rest.len());
    }
    code.len()
}
