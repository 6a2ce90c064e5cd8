//! MediaWiki's `{{PLURAL:$1|one file|$1 files}}` and `{{GENDER:$2|his|her|their}}`.

use std::sync::LazyLock;

use regex::Regex;

use super::icu_write::Written;
use super::message::{Kind, MAX_DEPTH, Message, Part, Selector, Style, push_text};
use super::variants::Case;
use crate::Result;
use crate::error::{ensure, error};
use crate::language::plurals::{OTHER, Plurals};
use crate::text::markup::Markup;
use crate::text::offsets::OffsetMap;

const PLURAL: &str = "{{PLURAL:";
const GENDER: &str = "{{GENDER:";
const GENDERS: [&str; 3] = ["male", "female", OTHER];

fn selector_at(rest: &str) -> Option<Kind> {
    let is = |start: &str| rest.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    is(PLURAL).then_some(Kind::Positional).or(is(GENDER).then_some(Kind::Select))
}

pub(super) fn has_branches(text: &str) -> bool {
    text.match_indices("{{").any(|(at, _)| selector_at(&text[at..]).is_some())
}

pub(super) fn parse<'t>(text: &'t str, markup: Markup, language: &'t str) -> Result<Message<'t>> {
    // White space around the message stays outside its selectors.
    let (text, at) = (text.trim_end(), text.trim_end().len() - text.trim().len());
    let categories = Plurals::cardinal(language).everyday_categories();
    let parts = Parser { text, at, categories }.parts(0)?;
    Ok(Message { text, language, markup, style: Style::MediaWiki, parts })
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    categories: Vec<&'static str>,
}

impl<'t> Parser<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// Reads to the end of a branch. A link or a template in it has bars of its own.
    fn parts(&mut self, depth: usize) -> Result<Vec<Part<'t>>> {
        ensure!(depth <= MAX_DEPTH, LimitExceeded, "the message nests more than {MAX_DEPTH} deep");
        let (mut parts, mut open) = (Vec::new(), 0_usize);
        while let Some(c) = self.rest().chars().next() {
            let (start, rest) = (self.at, self.rest());
            if let Some(kind) = selector_at(rest) {
                parts.push(self.selector(kind, depth)?);
                continue;
            } else if depth > 0 && open == 0 && (c == '|' || rest.starts_with("}}")) {
                break;
            }
            let digits =
                rest.strip_prefix('$').map_or(0, |own| own.bytes().take_while(u8::is_ascii_digit).count());
            let (opens, closes) =
                (matches!(rest.get(..2), Some("{{" | "[[")), matches!(rest.get(..2), Some("}}" | "]]")));
            open = (open + usize::from(opens)).saturating_sub(usize::from(closes));
            self.at += if opens || closes { 2 } else { c.len_utf8() + digits };
            match digits {
                0 => push_text(&mut parts, start..self.at),
                _ => parts.push(Part::Argument(start..self.at, &self.text[start..self.at])),
            }
        }
        Ok(parts)
    }

    fn selector(&mut self, kind: Kind, depth: usize) -> Result<Part<'t>> {
        static VALUE: LazyLock<Regex> = LazyLock::new(|| Regex::new("^[0-9]+=").expect("it is valid"));
        let start = self.at + PLURAL.len();
        self.at = start;
        self.parts(depth + 1)?;
        let (name, mut forms) = (self.text[start..self.at].trim(), Vec::new());
        while self.rest().starts_with('|') {
            self.at += 1;
            let key = VALUE.find(self.rest()).filter(|_| kind.counts()).map(|key| key.as_str());
            self.at += key.map_or(0, str::len);
            forms.push((key, self.parts(depth + 1)?));
        }
        if !self.rest().starts_with("}}") {
            return Err(error!(
                InvalidData,
                "malformed message at byte {start}: this selector is never closed"
            ));
        }
        self.at += "}}".len();
        forms.extend(forms.is_empty().then(|| (None, Vec::new())));
        // The last form serves for all that have none.
        let mut keys = if kind.counts() { &self.categories[..] } else { &GENDERS }.iter().copied();
        let branches =
            forms.into_iter().map(|(key, parts)| (key.or_else(|| keys.next()).unwrap_or(OTHER), parts));
        Ok(Part::Selector(Selector { name, kind, offset: 0, branches: branches.collect() }))
    }
}

pub(super) fn write(choices: &[Vec<Case>], texts: &[&str]) -> Written {
    let (mut message, mut places) = (String::new(), Vec::new());
    let mut open: &[Case] = &[];
    for (cases, text) in choices.iter().zip(texts) {
        let shared = open.iter().zip(cases).take_while(|(a, b)| a.is(b)).count();
        message += &"}}".repeat(open.len().saturating_sub(shared + 1));
        for (depth, Case { selector, key, .. }) in cases.iter().enumerate().skip(shared) {
            if open.is_empty() || depth > shared {
                message.extend([if selector.kind.counts() { PLURAL } else { GENDER }, selector.name]);
            }
            message.extend(["|", if key.ends_with('=') { key } else { "" }]);
        }
        places.push((message.len(), OffsetMap::replacing(text, &[]).1));
        message += text;
        open = cases;
    }
    (message + &"}}".repeat(open.len()), places)
}
