//! Writes an ICU message as a pattern.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::pattern::{Named, Names};
use crate::error::error;
use crate::language::plurals::OTHER;
use crate::text::branches::{Case, Message, may_have_branches};
use crate::{Markup, Result};

const STEP: &str = "    ";

/// What follows the `=`. Its lines are indented to this `depth`.
pub fn pattern(message: &str, markup: Markup, names: &Names, depth: usize) -> Result<String> {
    if !may_have_branches(message) {
        return text(message, names, depth);
    }
    let message = Message::parse(message, markup, "")?;
    let choices = message.own_choices()?;
    Writer { message: &message, names }.variants(&choices, 0, depth)
}

fn find<'n>(known: &'n [Named], name: &str) -> Result<&'n Named> {
    known
        .iter()
        .find(|own| own.name == name)
        .ok_or_else(|| error!(InvalidData, "the source has no `{name:.40}`"))
}

struct Writer<'m> {
    message: &'m Message<'m>,
    names: &'m Names,
}

impl Writer<'_> {
    /// Writes some choices of branches, which agree in their first `level` cases.
    fn variants(&self, choices: &[Vec<Case>], level: usize, depth: usize) -> Result<String> {
        let Some(Case { selector, .. }) = choices[0].get(level) else {
            return text(&self.message.variant(&choices[0]).text, self.names, depth);
        };
        let Named { spelling, default, .. } = find(&self.names.selectors, selector.name)?;
        let keys = Vec::from_iter(selector.keys());
        let general = if selector.kind.counts() { OTHER } else { default };
        let default = keys.iter().position(|key| *key == general).unwrap_or(keys.len() - 1);
        let margin = STEP.repeat(depth);
        let mut written = format!("\n{margin}{{ {spelling} ->");
        for (nth, own) in choices.chunk_by(|a, b| a[level].key == b[level].key).enumerate() {
            let (mark, key) =
                (if nth == default { "   *" } else { STEP }, own[0][level].key.trim_start_matches('='));
            written += &format!("\n{margin}{mark}[{key}]{}", self.variants(own, level + 1, depth + 2)?);
        }
        Ok(format!("{written}\n{margin}}}"))
    }
}

/// Characters that a pattern can hold only as a string.
fn literal(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        c => c.to_string(),
    });
    format!("{{ \"{}\" }}", String::from_iter(escaped))
}

/// A message without branches.
fn text(message: &str, names: &Names, depth: usize) -> Result<String> {
    static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"''|'(?<quoted>[{}](?:[^']|'')*)'?|\{\s*(?<name>[^{},\s]+)[^{}]*\}|[{}\r]|\A[ \n]+|[ \n]+\z",
        )
        .expect("it is valid")
    });
    let mut failure = None;
    let spelled =
        SYNTAX.replace_all(message, |found: &Captures| match (found.name("quoted"), found.name("name")) {
            (Some(quoted), _) => literal(&quoted.as_str().replace("''", "'")),
            (_, Some(name)) => match find(&names.placeables, name.as_str())
                .or_else(|_| find(&names.selectors, name.as_str()))
            {
                Ok(named) => format!("{{ {} }}", named.spelling),
                Err(cause) => {
                    failure = Some(cause);
                    String::new()
                }
            },
            _ if &found[0] == "''" => "'".to_owned(),
            _ => literal(&found[0]),
        });
    if let Some(cause) = failure {
        return Err(cause);
    }
    if !spelled.contains('\n') {
        return Ok(format!(" {}", if spelled.is_empty() { literal("") } else { spelled.into_owned() }));
    }
    Ok(spelled.split('\n').map(|own| line(own, depth)).collect())
}

/// One of several, which must not begin like a variant or an attribute.
fn line(text: &str, depth: usize) -> String {
    let (margin, own) = (STEP.repeat(depth), text.trim_start_matches(' '));
    match own.starts_with(['[', '*', '.']) {
        _ if own.is_empty() => "\n".to_owned(),
        true => format!("\n{margin}{}{}{}", &text[..text.len() - own.len()], literal(&own[..1]), &own[1..]),
        false => format!("\n{margin}{text}"),
    }
}
