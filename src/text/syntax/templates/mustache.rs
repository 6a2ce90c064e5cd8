//! `{{ }}`: a value in most languages, and a statement too in Handlebars and in Go's templates, which Hugo has.

use super::code::{Delimiters, Role, Token, bracketed, delimited, first_word};

pub const DELIMITERS: &[Delimiters] = &[
    Delimiters {
        start: "{{!--",
        end: "--}}",
        read: |text| Some(Token::comment(delimited(text, "{{!", "--}}")?.0)),
    },
    Delimiters { start: "{{", end: "}}", read },
];

const LONGEST: usize = 4096;

fn read(text: &str) -> Option<Token<'_>> {
    let ahead = &text[..text.floor_char_boundary(LONGEST)];
    let start = ahead[2..].trim_start_matches(['-', '~', ' ']);
    if start.starts_with("/*") || ahead[2..].starts_with('!') || ahead[2..].starts_with("--") {
        return Some(Token::comment(delimited(ahead, "{{", "}}")?.0));
    }
    let length = bracketed(ahead, LONGEST).filter(|&length| ahead[..length].ends_with("}}"))?;
    let code = ahead[2..length - 2].trim_matches(['-', '~']).trim();
    let (word, block) =
        (first_word(code), first_word(code.trim_start_matches(['#', '^', '/', '>', '*', ' '])));
    let has_argument =
        code[word.len()..].trim_start().starts_with(|c: char| c.is_alphanumeric() || ".$(\"".contains(c))
            && code[word.len()..].starts_with(char::is_whitespace);
    Some(match word {
        _ if code == "^" || word == "else" => Token::flow(length, Role::Branch, ""),
        _ if code.starts_with(['#', '^']) => Token::flow(length, Role::Opening, block),
        _ if code.starts_with('/') => Token::flow(length, Role::Closing, block),
        "if" | "range" | "with" | "define" | "block" if has_argument => {
            Token::flow(length, Role::Opening, "end")
        }
        // Without an opening it is a variable, as in `{{ start }} to {{ end }}`.
        "end" if code == word => Token { closes: Some("end"), ..Token::value(length) },
        _ if code.starts_with('$') && code.contains(":=") => Token::flow(length, Role::Mark, ""),
        _ => Token::value(length),
    })
}
