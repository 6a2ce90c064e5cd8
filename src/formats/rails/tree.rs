//! A YAML document as a tree of values that know their bytes.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use crate::error::{ensure, error};
use crate::text::encoding::{line_of, lines};
use crate::{Error, Result};

/// Far deeper than any real file. It bounds the recursion of the readers.
const MAX_DEPTH: usize = 64;

pub struct Value {
    /// Without an anchor or a tag. Where nothing is written, it is empty and follows the `:` or the `-`.
    pub span: Range<usize>,
    pub kind: Kind,
}

pub enum Kind {
    Scalar { text: String, style: ScalarStyle, is_tagged: bool },
    Alias,
    Mapping { entries: Vec<(Value, Value)>, is_flow: bool },
    Sequence { items: Vec<Value>, is_flow: bool },
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Kind::Scalar { text, .. } = &self.kind { Some(text) } else { None }
    }
}

pub fn parse(text: &str) -> Result<Value> {
    let lines = lines(text).map(|line| line.start).collect();
    let mut builder = Builder { text, parser: Parser::new_from_str(text), lines, last: (0, 0, 0), read: 0 };
    let root =
        builder.document()?.ok_or_else(|| error!(InvalidData, "line 1: the file has no YAML value"))?;
    match builder.document()? {
        Some(second) if !second.span.is_empty() => {
            Err(builder.malformed(second.span.start, "a second document follows the first"))
        }
        _ => Ok(root),
    }
}

/// The first byte from `at` on that is no white space and in no comment.
pub fn skip_blank(text: &str, at: usize) -> usize {
    let mut rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n']);
    while rest.starts_with('#') {
        rest =
            rest.trim_start_matches(|c| c != '\r' && c != '\n').trim_start_matches([' ', '\t', '\r', '\n']);
    }
    text.len() - rest.len()
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

struct Builder<'t> {
    text: &'t str,
    parser: Parser<'t, StrInput<'t>>,
    /// The byte at which each begins.
    lines: Vec<usize>,
    /// The line, the column and the byte of the last mark, so that a long line is not counted again and again.
    last: (usize, usize, usize),
    /// The end of the last token.
    read: usize,
}

impl<'t> Builder<'t> {
    fn malformed(&self, at: usize, cause: &str) -> Error {
        error!(InvalidData, "line {}: {cause}", line_of(self.text, at))
    }

    /// The parser counts characters.
    fn byte(&mut self, line: usize, column: usize) -> usize {
        let Some(&start) = self.lines.get(line.saturating_sub(1)) else { return self.text.len() };
        let (known, from) = match self.last {
            (own, known, from) if own == line && known <= column => (known, from),
            _ => (0, start),
        };
        let at =
            self.text[from..].char_indices().nth(column - known).map_or(self.text.len(), |(at, _)| from + at);
        self.last = (line, column, at);
        at
    }

    fn event(&mut self) -> Result<(Event<'t>, Range<usize>)> {
        let Some(next) = self.parser.next_event() else { return Ok((Event::StreamEnd, 0..0)) };
        let (event, span) = next.map_err(|cause| {
            error!(InvalidData, "line {}: malformed YAML: {}", cause.marker().line(), cause.info())
        })?;
        let [start, end] = [span.start, span.end].map(|mark| self.byte(mark.line(), mark.col()));
        Ok((event, start..end.max(start)))
    }

    fn document(&mut self) -> Result<Option<Value>> {
        loop {
            let (event, span) = self.event()?;
            match event {
                Event::StreamEnd => return Ok(None),
                Event::DocumentStart(is_marked) => {
                    self.read = if is_marked { span.end } else { self.read };
                    return self.value(0);
                }
                _ => {}
            }
        }
    }

    fn skip_sign(&mut self, sign: char) {
        let next = skip_blank(self.text, self.read);
        if self.text[next..].starts_with(sign) {
            self.read = next + 1;
        }
    }

    /// Passes anchors and tags. Those on the line after an empty value are the next key's.
    fn skip_properties(&mut self, is_empty: bool) {
        loop {
            let rest = match is_empty {
                true => self.text[self.read..].trim_start_matches(' '),
                false => &self.text[skip_blank(self.text, self.read)..],
            };
            if !rest.starts_with(['&', '!']) {
                return;
            }
            let after = rest.trim_start_matches(|c: char| !c.is_ascii_whitespace() && !",]}".contains(c));
            self.read = self.text.len() - after.len();
        }
    }

    /// The next value, or none at the end of a collection.
    fn value(&mut self, depth: usize) -> Result<Option<Value>> {
        self.value_after(depth, ',')
    }

    fn value_after(&mut self, depth: usize, sign: char) -> Result<Option<Value>> {
        ensure!(
            depth <= MAX_DEPTH,
            LimitExceeded,
            "line {}: values nest more than {MAX_DEPTH} deep",
            self.last.0
        );
        let (event, span) = self.event()?;
        if !matches!(
            event,
            Event::Scalar(..) | Event::Alias(_) | Event::MappingStart(..) | Event::SequenceStart(..)
        ) {
            return Ok(None);
        }
        self.skip_sign(sign);
        self.skip_properties(
            matches!(&event, Event::Scalar(text, ScalarStyle::Plain, ..) if text.is_empty()),
        );
        let start = skip_blank(self.text, self.read);
        let (span, is_flow) = (start..span.end, self.text[start..].starts_with(['[', '{']));
        let (span, kind) = match event {
            Event::Scalar(text, style, _, tag) => {
                let span = self.scalar_span(&text, style, span);
                (span, Kind::Scalar { text: text.into_owned(), style, is_tagged: tag.is_some() })
            }
            Event::MappingStart(..) => {
                self.read = if is_flow { span.start + 1 } else { self.read };
                let mut entries = Vec::new();
                while let Some(key) = self.value(depth + 1)? {
                    entries.extend(self.value_after(depth + 1, ':')?.map(|value| (key, value)));
                }
                (self.collection_span(start, is_flow), Kind::Mapping { entries, is_flow })
            }
            Event::SequenceStart(..) => {
                self.read = if is_flow { span.start + 1 } else { self.read };
                let mut items = Vec::new();
                while let Some(item) = self.value_after(depth + 1, if is_flow { ',' } else { '-' })? {
                    items.push(item);
                }
                (self.collection_span(start, is_flow), Kind::Sequence { items, is_flow })
            }
            _ => (span, Kind::Alias),
        };
        if span.start > span.end || span.end < self.read {
            return Err(self.malformed(span.end, "this way to write YAML is not one of Rails' locales"));
        }
        self.read = span.end;
        Ok(Some(Value { span, kind }))
    }

    fn collection_span(&mut self, start: usize, is_flow: bool) -> Range<usize> {
        if is_flow {
            self.skip_sign(',');
            self.read = self.text.ceil_char_boundary(skip_blank(self.text, self.read) + 1);
        }
        start.min(self.read)..self.read
    }

    /// The parser's span may run on after the last character.
    fn scalar_span(&self, text: &str, style: ScalarStyle, span: Range<usize>) -> Range<usize> {
        match style {
            ScalarStyle::Plain if text.is_empty() => self.read..self.read,
            ScalarStyle::Plain => span,
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => {
                span.start..self.closing_quote(span.start)
            }
            ScalarStyle::Literal | ScalarStyle::Folded => {
                let start = span.start;
                let last = self.text[..span.end].trim_end_matches([' ', '\t', '\r', '\n']).len();
                start..line_end(self.text, if text.trim().is_empty() { start } else { last.max(start) })
            }
        }
    }

    /// The byte after it.
    fn closing_quote(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let (quote, mut at) = (bytes.get(start).copied(), start + 1);
        while let Some(&byte) = bytes.get(at) {
            match (quote, byte, bytes.get(at + 1)) {
                (Some(b'"'), b'\\', _) | (Some(b'\''), b'\'', Some(b'\'')) => at += 2,
                _ if quote == Some(byte) => return at + 1,
                _ => at += 1,
            }
        }
        bytes.len()
    }
}
