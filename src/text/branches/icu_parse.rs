//! Parses ICU's and Java's messages.
//!
//! The crates that parse ICU messages know neither Java's `choice` nor tags with braces in their attributes.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::message::{Kind, MAX_DEPTH, Message, Part, Selector, Style, push_text};
use crate::error::{ensure, error};
use crate::language::plurals::CATEGORIES;
use crate::text::markup::{Markup, Part as MarkupPart, parts};
use crate::{Error, Result};

pub(super) const KEYWORDS: [(Kind, &str); 4] = [
    (Kind::Plural, "plural"),
    (Kind::Ordinal, "selectordinal"),
    (Kind::Select, "select"),
    (Kind::Choice, "choice"),
];
/// What ends a branch of a `choice` or its key, unless it is quoted.
pub(super) const CHOICE_SIGNS: [char; 4] = ['|', '#', '<', '≤'];

const HEAD: &str =
    r"\{\s*([^\s{},]+)\s*,\s*(plural|selectordinal|select|choice)\s*,\s*(?:offset:\s*([0-9]{1,6})\b)?";

pub fn may_have_branches(text: &str) -> bool {
    static ANYWHERE: LazyLock<Regex> = LazyLock::new(|| Regex::new(HEAD).expect("it is valid"));
    ANYWHERE.is_match(text)
}

impl<'t> Message<'t> {
    pub fn parse(text: &'t str, markup: Markup, language: &'t str) -> Result<Self> {
        let tags = parts(text, markup)?.into_iter().filter(|(_, part)| *part != MarkupPart::Text);
        // White space around the message stays outside its selectors.
        let (text, at) = (text.trim_end(), text.trim_end().len() - text.trim().len());
        let mut parser = Parser { text, at, tags: tags.map(|(span, _)| span).collect() };
        let parts = parser.parts(None, None, 0)?;
        if parser.at < text.len() {
            return Err(parser.malformed("this } closes nothing"));
        }
        Ok(Self { text, language, markup, style: Style::Icu, parts })
    }
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    /// Tags and entities, whose signs are not the message's.
    tags: Vec<Range<usize>>,
}

impl<'t> Parser<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn malformed(&self, cause: &str) -> Error {
        error!(InvalidData, "malformed ICU message at byte {}: {cause}", self.at)
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest().starts_with(sign).then(|| self.at += sign.len_utf8()).is_some()
    }

    /// Reads to the end of a branch of a selector of this `kind`. `plural` names the nearest one that counts.
    fn parts(&mut self, kind: Option<Kind>, plural: Option<&'t str>, depth: usize) -> Result<Vec<Part<'t>>> {
        ensure!(depth <= MAX_DEPTH, LimitExceeded, "the ICU message nests more than {MAX_DEPTH} deep");
        let (mut parts, is_choice) = (Vec::new(), kind == Some(Kind::Choice));
        while let Some(c) = self.rest().chars().next() {
            let (start, rest) = (self.at, self.rest());
            let tag = self
                .tags
                .binary_search_by_key(&start, |tag| tag.start)
                .map(|nth| self.tags[nth].len().min(rest.len()));
            let is_sign = |c: char| c == '#' && plural.is_some() || is_choice && CHOICE_SIGNS.contains(&c);
            // The bytes to pass, and those of them that are text.
            let (length, text) = match c {
                _ if let Ok(length) = tag => (length, 0..length),
                '}' => break,
                '|' if is_choice => break,
                '{' => {
                    parts.push(self.argument(plural, depth)?);
                    continue;
                }
                '#' if let Some(name) = plural => {
                    self.at += 1;
                    parts.push(Part::Number(start..self.at, name));
                    continue;
                }
                // Java unquotes a choice's text twice.
                '\'' if is_choice && rest.starts_with("''''") => (4, 0..2),
                '\'' if rest.starts_with("''") => (2, 0..2),
                '\'' if rest[1..].starts_with(['{', '}']) => {
                    let length = rest[1..].find('\'').map_or(rest.len(), |end| end + 2);
                    (length, 0..length)
                }
                '\'' if rest[1..].starts_with(is_sign)
                    && let Some(end) = rest[1..].find(['\'', '{', '}'])
                    && rest[1 + end..].starts_with('\'') =>
                {
                    (end + 2, 1..end + 1)
                }
                _ => (c.len_utf8(), 0..c.len_utf8()),
            };
            self.at += length;
            push_text(&mut parts, start + text.start..start + text.end);
        }
        Ok(parts)
    }

    fn argument(&mut self, plural: Option<&'t str>, depth: usize) -> Result<Part<'t>> {
        static HERE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!("^{HEAD}")).expect("it is valid"));
        let (start, rest) = (self.at, self.rest());
        let Some(head) = HERE.captures(rest) else {
            let mut open = 0;
            let close = rest.find(|c| {
                open += i32::from(c == '{') - i32::from(c == '}');
                open == 0
            });
            let close = close.ok_or_else(|| self.malformed("this { is never closed"))?;
            self.at += close + 1;
            let name = rest[..close].trim_start_matches('{').split([',', '}']).next().unwrap_or_default();
            return Ok(Part::Argument(start..self.at, name.trim()));
        };
        let name = head.get(1).map_or("", |name| name.as_str());
        let kind = KEYWORDS.iter().find(|(_, own)| *own == &head[2]).map_or(Kind::Select, |(kind, _)| *kind);
        let offset = head.get(3).and_then(|offset| offset.as_str().parse().ok()).unwrap_or(0);
        self.at += head[0].len();
        let plural = if kind.counts() { Some(name) } else { plural.filter(|_| kind != Kind::Choice) };
        let mut branches = Vec::new();
        loop {
            self.skip_space();
            if !branches.is_empty() && self.eat('}') {
                break;
            }
            let key = self.key(kind, branches.is_empty())?;
            branches.push((key, self.parts(Some(kind), plural, depth + 1)?));
            if kind != Kind::Choice && !self.eat('}') {
                return Err(self.malformed("a branch is never closed"));
            }
        }
        Ok(Part::Selector(Selector { name, kind, offset, branches }))
    }

    /// Reads up to the text of a branch.
    fn key(&mut self, kind: Kind, is_first: bool) -> Result<&'t str> {
        static LIMIT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^\s*-?(?:[0-9.]+|∞)\s*(?:[#<≤]|&lt;)").expect("it is valid"));
        if kind == Kind::Choice {
            let key = (is_first || self.eat('|')).then(|| LIMIT.find(self.rest())).flatten();
            let key = key.ok_or_else(|| self.malformed("expected a limit such as `1#`, or }"))?.as_str();
            self.at += key.len();
            return Ok(key.trim_start());
        }
        let key =
            self.rest().split(|c: char| c.is_whitespace() || "{}".contains(c)).next().unwrap_or_default();
        let is_value = key.strip_prefix('=').is_some_and(|value| value.parse::<f64>().is_ok());
        if kind.counts() && !key.is_empty() && !is_value && !CATEGORIES.contains(&key) {
            return Err(self.malformed(&format!("`{key:.40}` is not a plural category")));
        }
        self.at += key.len();
        self.skip_space();
        if key.is_empty() || !self.eat('{') {
            return Err(self.malformed("expected a branch such as `other {...}`, or }"));
        }
        Ok(key)
    }
}
