//! A string as Ruby's YAML reads it, and its spelling.

use std::sync::LazyLock;

use regex::Regex;
use saphyr_parser::ScalarStyle;

use super::tree::{self, Kind, line_end};
use crate::MessageFormat;
use crate::formats::dialect::Dialect;
use crate::formats::unit::Message;

/// Whether Ruby reads a scalar without quotation marks as a symbol, a truth value or nothing. It follows YAML 1.1.
fn is_keyword(plain: &str) -> bool {
    static KEYWORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?::.+|(?i:yes|no|true|false|on|off|null|~|[-+]?\.(?:inf|nan)))$").expect("it is valid")
    });
    KEYWORD.is_match(plain)
}

/// `None` if it is a setting. `is_format` says that it is where Rails looks for the patterns of dates.
pub fn message(text: &str, style: ScalarStyle, is_format: bool) -> Option<Message> {
    static DIRECTIVE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"%[-_0^#:]*[A-Za-z]").expect("it is valid"));
    let is_pattern = DIRECTIVE.is_match(text)
        && (is_format || !DIRECTIVE.replace_all(text, "").contains(char::is_alphabetic));
    let is_setting = style == ScalarStyle::Plain && (is_keyword(text) || !text.contains(char::is_alphabetic));
    (!is_pattern && !is_setting)
        .then(|| Message::monolingual(text, Dialect::of_string(text).format(MessageFormat::Ruby)))
}

/// How a scalar is written in its file.
#[derive(Clone)]
pub struct Style<'t> {
    pub kind: ScalarStyle,
    pub spelling: &'t str,
    pub is_in_flow: bool,
}

impl Style<'_> {
    /// A text in this style if that can hold it, and otherwise in double quotes.
    pub fn spelled(&self, text: &str) -> String {
        let own = match self.kind {
            _ if text.contains(|c| needs_escape(c) && c != '\n') => None,
            ScalarStyle::Plain => self.plain(text),
            ScalarStyle::SingleQuoted => {
                (!text.contains('\n')).then(|| format!("'{}'", text.replace('\'', "''")))
            }
            ScalarStyle::Literal | ScalarStyle::Folded => self.block(text),
            ScalarStyle::DoubleQuoted => None,
        };
        own.filter(|own| reads_as(own, text)).unwrap_or_else(|| double_quoted(text))
    }

    fn plain(&self, text: &str) -> Option<String> {
        let signs = if self.is_in_flow { "\n,[]{}:?" } else { "\n" };
        let is_safe = text.starts_with(char::is_alphabetic)
            && !is_keyword(text)
            && !text.contains(|c| signs.contains(c));
        is_safe.then(|| text.to_owned())
    }

    /// With the header and the indentation that it has.
    fn block(&self, text: &str) -> Option<String> {
        let (header, body) = self.spelling.split_at(line_end(self.spelling, 0));
        let first = body.split(['\r', '\n']).find(|line| !line.trim().is_empty())?;
        let margin = &first[..first.len() - first.trim_start_matches(' ').len()];
        let text = text.trim_end_matches('\n');
        let mut block = header.to_owned();
        for (nth, line) in text.split('\n').enumerate() {
            // One line break would be read as a space.
            if self.kind == ScalarStyle::Folded && nth > 0 && !block.ends_with('\n') {
                block.push('\n');
            }
            block.extend(["\n", if line.is_empty() { "" } else { margin }, line]);
        }
        // A number in the header counts from the key's column, which the check does not have.
        (!header.split(' ').next()?.contains(|c: char| c.is_ascii_digit())).then_some(block)
    }
}

fn reads_as(spelling: &str, text: &str) -> bool {
    tree::parse(&format!("key: {spelling}\n")).is_ok_and(
        |root| matches!(&root.kind, Kind::Mapping { entries, .. } if entries.len() == 1 && entries[0].1.text() == Some(text)),
    )
}

/// YAML 1.1 has more line breaks than the usual ones.
fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

fn double_quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        c if needs_escape(c) => format!("\\u{:04X}", u32::from(c)),
        c => c.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}
