//! `.strings` files: `"key" = "value";` with C's comments. The crates that read them give no bytes.

use std::ops::Range;

use super::property_list::PropertyList;
use super::text::dialect;
use crate::error::{ensure, error};
use crate::formats::coding::unicode_escape;
use crate::formats::key_path::KeyPath;
use crate::formats::outline::{Children, Content, Node};
use crate::formats::splice::Edit;
use crate::formats::unit::{Context, Document, Format, Message, Unit};
use crate::text::encoding::{count_line_ends, line_of};
use crate::{Error, Result};

pub struct Strings;

impl Format for Strings {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        ensure!(
            !text.starts_with("bplist"),
            InvalidData,
            "line 1: these strings have been compiled; `plutil -convert xml1` makes them text again"
        );
        if text.starts_with("<?xml") {
            return PropertyList.read(text, context);
        }
        let (mut scanner, mut units, mut nodes) = (Scanner { text, at: 0 }, Vec::new(), Vec::<Node>::new());
        while let Some(start) = scanner.next_entry()? {
            let (unit, node) = scanner.entry()?;
            units.push(unit);
            nodes.push(Node { span: start..node.value.end, ..node });
        }
        let is_spaced = matches!(&nodes[..], [a, b, ..] if count_line_ends(&text.as_bytes()[a.span.end..b.span.start]) > 1);
        let start = nodes.first().map_or(text.len(), |node| node.span.start);
        let entries =
            Content::Group(Children { start, separator: if is_spaced { "\n\n" } else { "\n" }, nodes });
        Ok(Document { units, outline: Some(Node::root(text, 0..text.len(), entries)), ..Document::default() })
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(escape(character))
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        c if c.is_control() => escape(c),
        c => c.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// Foundation knows only the capital `\U`.
fn escape(character: char) -> String {
    unicode_escape(character).replace('u', "U")
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Scanner<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn malformed(&self, at: usize, cause: &str) -> Error {
        error!(InvalidData, "line {}: {cause}", line_of(self.text, at))
    }

    /// Returns the number of line ends that it has passed.
    fn skip_space(&mut self) -> usize {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start().len();
        count_line_ends(&self.text.as_bytes()[start..self.at])
    }

    /// Returns whether there was one.
    fn skip_comment(&mut self) -> Result<bool> {
        let rest = self.rest();
        self.at += match rest.get(..2) {
            Some("//") => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            Some("/*") => {
                let end = rest[2..].find("*/");
                end.ok_or_else(|| self.malformed(self.at, "this comment is never closed"))? + "/**/".len()
            }
            _ => return Ok(false),
        };
        Ok(true)
    }

    /// Goes to the next entry or token. Returns where the comments begin that no blank line parts from it.
    fn next_entry(&mut self) -> Result<Option<usize>> {
        self.skip_space();
        let mut start = self.at;
        while self.skip_comment()? {
            if self.skip_space() > 1 {
                start = self.at;
            }
        }
        Ok((!self.rest().is_empty()).then_some(start))
    }

    fn eat(&mut self, sign: char) -> Result<bool> {
        self.next_entry()?;
        Ok(self.rest().starts_with(sign).then(|| self.at += 1).is_some())
    }

    /// The node has the comment that ends the entry's line.
    fn entry(&mut self) -> Result<(Unit<'t>, Node)> {
        let (key_span, key) = self.string()?;
        // A key without a value is its own.
        let (place, before, value) = match self.eat('=')? {
            true => self.string().map(|(span, value)| (span, "", value))?,
            false => (key_span.end..key_span.end, " = ", key.clone()),
        };
        if !self.eat(';')? {
            return Err(self.malformed(place.end, "expected `;`, as in `\"key\" = \"value\";`"));
        }
        let mut end = self.at;
        while self.skip_space() == 0 && self.skip_comment()? {
            end = self.at;
        }
        self.at = end;
        let message = Message::monolingual(&value, dialect(&value));
        let write = move |new: &str, _: &Message| {
            Ok(Edit::replace(place.clone(), format!("{before}{}", quoted(new))))
        };
        let unit = KeyPath::default().property(&key).unit(key_span.start..end, message, write);
        Ok((unit, Node { key, value: key_span.start..end, ..Node::default() }))
    }

    fn string(&mut self) -> Result<(Range<usize>, String)> {
        self.next_entry()?;
        let (start, rest) = (self.at, self.rest());
        let Some(quote) = rest.chars().next().filter(|c| ['"', '\''].contains(c)) else {
            let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_$/:.-".contains(c));
            self.at += length.unwrap_or(rest.len());
            if self.at == start {
                return Err(self.malformed(start, "expected a string in straight quotation marks"));
            }
            return Ok((start..self.at, self.text[start..self.at].to_owned()));
        };
        let mut units = Vec::new();
        self.at += 1;
        loop {
            let rest = self.rest();
            let length = rest
                .find([quote, '\\'])
                .ok_or_else(|| self.malformed(start, "this string is never closed"))?;
            units.extend(rest[..length].replace("\r\n", "\n").encode_utf16());
            self.at += length + 1;
            if rest[length..].starts_with(quote) {
                return Ok((start..self.at, String::from_utf16_lossy(&units)));
            }
            self.escape(&mut units);
        }
    }

    /// Reads what follows a backslash.
    fn escape(&mut self, units: &mut Vec<u16>) {
        let Some(c) = self.rest().chars().next() else { return };
        if c.is_digit(8) {
            return units.push(self.number(8, 3));
        }
        self.at += c.len_utf8();
        if c == 'U' || c == 'u' && self.rest().starts_with(|c: char| c.is_ascii_hexdigit()) {
            return units.push(self.number(16, 4));
        }
        let c = "abfnrtv".find(c).map_or(c, |nth| ['\x07', '\x08', '\x0C', '\n', '\r', '\t', '\x0B'][nth]);
        units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> u16 {
        let rest = self.rest();
        let length = rest.chars().take(most_digits).take_while(|c| c.is_digit(radix)).count();
        self.at += length;
        u16::from_str_radix(&rest[..length], radix).unwrap_or_default()
    }
}
