//! The title and the description in a page's front matter, which is YAML or TOML.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use saphyr_parser::{Event, Parser};

use crate::formats::dialect::Dialect;
use crate::formats::splice::Edit;
use crate::formats::unit::{Message, Unit, Written};

/// `block` is the start of the page, with the lines around its front matter.
pub fn units<'t>(block: &str) -> Vec<Unit<'t>> {
    static ENTRIES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let yaml = r"(title|description):[ \t]+(\S[^\r\n]*(?:(?:\r?\n)+[ \t]+\S[^\r\n]*)*)";
        let toml = r#"(title|description)[ \t]*=[ \t]*("(?:[^"\\\r\n]|\\.)+"|'[^'\r\n]+')"#;
        [yaml, toml].map(|entry| Regex::new(&format!("(?m)^{entry}")).expect("it is valid"))
    });
    let is_toml = block.starts_with('+');
    // The keys after a table's header are that table's.
    let top = block.split_once("\n[").filter(|_| is_toml).map_or(block, |(top, _)| top);
    let entries = ENTRIES[usize::from(is_toml)].captures_iter(top).filter_map(|entry| {
        let (value, spelled) = (scalar(&entry[2])?, without_comment(&entry[2]));
        let start = entry.get(2)?.start();
        Some(unit(&entry[1], value.trim(), start..start + spelled.len(), spelled.chars().next()?, is_toml))
    });
    entries.filter(|unit| unit.messages[0].has_words()).collect()
}

/// The string that a value spells, if it is one. TOML's strings on one line are YAML's too.
fn scalar(spelled: &str) -> Option<String> {
    let entry = format!("key: {spelled}\n");
    let events =
        Parser::new_from_str(&entry).map(|event| Some(event.ok()?.0)).take(9).map_while(|event| event);
    match &Vec::from_iter(events)[..] {
        [_, _, Event::MappingStart(..), _, Event::Scalar(value, _, 0, None), Event::MappingEnd, ..] => {
            Some(value.to_string())
        }
        _ => None,
    }
}

fn without_comment(spelled: &str) -> &str {
    let value = scalar(spelled);
    let mut shorter = spelled.match_indices(" #").take(8).map(|(at, _)| &spelled[..at]);
    shorter.find(|own| scalar(own) == value).unwrap_or(spelled).trim_end()
}

/// `first` is the first character of the value as it is spelled.
fn unit<'t>(key: &str, value: &str, span: Range<usize>, first: char, is_toml: bool) -> Unit<'t> {
    Unit::new(
        key,
        span.clone(),
        vec![Message::monolingual(value, Dialect::default())],
        move |written: &Written| {
            let text = written.text().unwrap_or_default();
            // YAML 1.1 takes these for truth values, and a number is no string.
            let is_word = text.starts_with(char::is_alphabetic)
                && !["false", "n", "no", "null", "off", "on", "true", "y", "yes"]
                    .contains(&&*text.to_lowercase());
            let own = match first {
                '\'' if !(is_toml && text.contains('\'')) => Some(format!("'{}'", text.replace('\'', "''"))),
                '"' | '\'' => None,
                _ => is_word.then(|| text.to_owned()),
            };
            let own = own.filter(|own| !own.contains('\n') && scalar(own).as_deref() == Some(text));
            Ok(vec![Edit::replace(
                span.clone(),
                own.unwrap_or_else(|| serde_json::Value::from(text).to_string()),
            )])
        },
    )
}

/// Whether front matter in YAML can be read.
pub fn is_well_formed(block: &str) -> bool {
    block.starts_with('+') || Parser::new_from_str(block).take(1 << 16).all(|event| event.is_ok())
}
