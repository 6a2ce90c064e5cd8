//! One concept or row of a file, whatever its format.

use unicode_normalization::UnicodeNormalization;

use crate::language::grammar::Grammar;
use crate::text::sentences::is_line_break;

/// How a termbase rates one of its terms, best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Preferred,
    #[default]
    Admitted,
    Deprecated,
}

impl Status {
    /// Reads a value such as `deprecatedTerm-admn-sts` or `Not recommended`.
    pub fn parse(value: &str) -> Self {
        const DEPRECATED: [&str; 9] = [
            "deprecated",
            "superseded",
            "notrecommended",
            "notallowed",
            "obsolete",
            "forbidden",
            "rejected",
            "donotuse",
            "prohibited",
        ];
        let value = squash(value);
        if DEPRECATED.iter().any(|word| value.starts_with(word)) {
            Self::Deprecated
        } else if value.starts_with("preferred") {
            Self::Preferred
        } else {
            Self::Admitted
        }
    }
}

/// One concept or row: synonyms in both languages, and its own settings.
#[derive(Default)]
pub struct Entry {
    pub sources: Vec<(String, Status)>,
    pub targets: Vec<(String, Status, Grammar)>,
    pub id: Option<String>,
    pub case_sensitive: Option<bool>,
    pub stemmed: Option<bool>,
    pub required: Option<bool>,
    pub verbatim: bool,
}

/// A term in NFC, without stray white space. No-break spaces inside it stay, as French needs them.
pub fn clean(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'));
    let mut cleaned = String::with_capacity(text.len());
    for word in text.split(|c| c == ' ' || c == '\t' || is_line_break(c)).filter(|word| !word.is_empty()) {
        if !cleaned.is_empty() {
            cleaned.push(' ');
        }
        if word.is_ascii() { cleaned.push_str(word) } else { cleaned.extend(word.nfc()) }
    }
    cleaned
}

/// The letters and digits of a label in lower case, so that `Source Term` equals `source_term`.
pub fn squash(label: &str) -> String {
    label.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
