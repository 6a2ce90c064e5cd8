//! What of a code must be the same in a translation.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::code::Role;
use super::scan::read;

/// A code without its white space and without the strings that a translator may change. A comment's is empty.
pub fn key(code: &str) -> String {
    static STRING: LazyLock<Regex> = LazyLock::new(|| {
        let shown = r"\b(?:alt|caption|description|header|heading|label|name|placeholder|summary|text|title)\s*(?:=>?|:)\s*";
        Regex::new(&format!(r#"({shown})?(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')"#)).expect("it is valid")
    });
    static TRIMMING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(\{[{%])[-~]|[-~;]([}%]\}|[%?]>)$").expect("it is valid"));
    // Ruby has two ways to write a key.
    static ROCKET: LazyLock<Regex> = LazyLock::new(|| Regex::new(r":(\w+)\s*=>").expect("it is valid"));
    let own = read(code).into_iter().next();
    if own.is_some_and(|own| own.role == Role::Mark && !own.ends_sentence) {
        return String::new();
    }
    // Of a block of code only the first tag counts, since people translate the comments in it.
    let end = [("{%", "%}"), ("{{<", ">}}"), ("{{%", "%}}")]
        .into_iter()
        .find_map(|(start, end)| Some(code.strip_prefix(start)?.find(end)? + start.len() + end.len()));
    let code = ROCKET.replace_all(&code[..end.unwrap_or(code.len())], "$1:");
    let forgiven = STRING.replace_all(&code, |found: &Captures| {
        let content = found.get(2).or(found.get(3)).map_or("", |own| own.as_str());
        let is_wording =
            content.starts_with(char::is_uppercase) || content.contains([' ', '/']) || !content.is_ascii();
        match found.get(1) {
            Some(name) => format!("{}\"\"", name.as_str()),
            None => format!("\"{}\"", if is_wording { "" } else { content }),
        }
    });
    TRIMMING.replace_all(&String::from_iter(forgiven.split_whitespace()), "$1$2").into_owned()
}
