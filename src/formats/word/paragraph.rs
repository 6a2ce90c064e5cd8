//! A paragraph's items as a text with XML tags, and such a text as runs.

use std::ops::Range;

use super::formatting::Formatting;
use super::items::Item;
use crate::formats::splice::Piece;
use crate::formats::xml_tree::content;
use crate::text::markup::{Part, parts};
use crate::{Markup, Result};

/// What the tags of a paragraph's text stand for.
pub struct Paragraph<'t> {
    prefix: &'t str,
    /// The properties of a run, by its start tag. Text outside any tag has those of the empty one.
    formats: Vec<(String, String)>,
    points: Vec<(String, Vec<Piece>)>,
    pairs: Vec<(String, [Range<usize>; 2])>,
}

impl<'t> Paragraph<'t> {
    /// Untagged text has what all the text shares. That is the same in a translation, whichever words are longest.
    pub fn new(items: Vec<Item>, prefix: &'t str, language: &str) -> (String, Self) {
        let shared = items
            .iter()
            .filter_map(visible)
            .cloned()
            .reduce(|all, own| all.shared_with(&own))
            .unwrap_or_default();
        let tags = Vec::from_iter(
            items.iter().map(|item| visible(item).map(|own| own.tag(&shared).unwrap_or_default())),
        );
        let mut paragraph = Self { prefix, formats: Vec::new(), points: Vec::new(), pairs: Vec::new() };
        let (mut marked, mut open) = (String::new(), "");
        for (nth, item) in items.into_iter().enumerate() {
            let tag = match (&item, &tags[nth]) {
                (_, Some(tag)) => tag,
                // White space has the formatting of the words on both its sides.
                (Item::Text(..), _)
                    if tags[nth..].iter().flatten().next().is_some_and(|next| next == open) =>
                {
                    open
                }
                _ => "",
            };
            if tag != open {
                marked.extend([closing(open), tag]);
                open = tag;
            }
            marked += &paragraph.add(item, tags[nth].as_deref(), language);
        }
        paragraph.formats.push((String::new(), shared.spelled(prefix, language)));
        (marked + closing(open), paragraph)
    }

    /// Returns its XML. `tag` is that of a text's formatting.
    fn add(&mut self, item: Item, tag: Option<&str>, language: &str) -> String {
        match item {
            Item::Text(text, formatting) => {
                let new = tag.filter(|tag| self.formats.iter().all(|(own, _)| own != tag));
                self.formats
                    .extend(new.map(|tag| (tag.to_owned(), formatting.spelled(self.prefix, language))));
                content(&text, false)
            }
            Item::Point(xml, pieces) => {
                self.points.push((xml.clone(), pieces));
                xml
            }
            Item::Open(tag, around) => {
                self.pairs.push((tag.clone(), around));
                tag
            }
            Item::Close => "</g>".to_owned(),
        }
    }

    fn format(&self, tag: &str) -> Option<&str> {
        self.formats.iter().find(|(own, _)| own == tag).map(|(_, properties)| &**properties)
    }

    /// A tag that the paragraph does not have is left out, and what the text lacks of its points comes at the end.
    pub fn pieces(&self, marked: &str) -> Result<Vec<Piece>> {
        let (mut points, mut pairs) = (Vec::from_iter(&self.points), Vec::from_iter(&self.pairs));
        let mut runs = Runs { prefix: self.prefix, pieces: Vec::new(), text: String::new() };
        // For each open tag, the properties outside it and the bytes that end it.
        let (mut open, mut format) = (Vec::new(), self.format("").unwrap_or_default());
        let mut parts = parts(marked, Markup::Xml)?.into_iter();
        while let Some((mut span, mut part)) = parts.next() {
            if marked[span.clone()].starts_with("<g translate=") && part == Part::Open {
                (span.end, part) = (
                    parts.find(|(_, part)| *part == Part::Close).map_or(marked.len(), |(end, _)| end.end),
                    Part::Point,
                );
            }
            let own = &marked[span];
            match part {
                Part::Text => runs.text += own,
                Part::Character(c) => runs.text.push(c),
                Part::Point => runs.add(format, take(&mut points, own).cloned().unwrap_or_default()),
                Part::Open => {
                    let around = take(&mut pairs, own);
                    runs.add(format, around.map(|[start, _]| Piece::Old(start.clone())));
                    open.push((format, around.map(|[_, end]| Piece::Old(end.clone()))));
                    format = self.format(own).unwrap_or(format);
                }
                Part::Close => {
                    let (outer, end) = open.pop().unwrap_or((format, None));
                    runs.add(std::mem::replace(&mut format, outer), end);
                }
            }
        }
        runs.add(format, open.into_iter().rev().filter_map(|(_, end)| end));
        runs.add(format, points.into_iter().flat_map(|(_, pieces)| pieces.clone()));
        Ok(runs.pieces)
    }
}

fn visible<'i, 't>(item: &'i Item<'t>) -> Option<&'i Formatting<'t>> {
    if let Item::Text(text, formatting) = item {
        (!text.trim().is_empty()).then_some(formatting)
    } else {
        None
    }
}

fn closing(tag: &str) -> &'static str {
    match tag {
        "" => "",
        "<sup>" => "</sup>",
        "<sub>" => "</sub>",
        _ => "</g>",
    }
}

/// The first with this tag, or else the first of its kind, since Word numbers links and notes anew when it saves.
fn take<'p, T>(unused: &mut Vec<&'p (String, T)>, tag: &str) -> Option<&'p T> {
    let is_same_kind = |own: &str| own.split('=').next() == tag.split('=').next();
    let nth = unused
        .iter()
        .position(|(own, _)| own == tag)
        .or_else(|| unused.iter().position(|(own, _)| is_same_kind(own)))?;
    Some(&unused.remove(nth).1)
}

struct Runs<'t> {
    prefix: &'t str,
    pieces: Vec<Piece>,
    /// That of the run which is being written.
    text: String,
}

impl Runs<'_> {
    /// Ends the run, which has these properties, and adds what follows it.
    fn add(&mut self, properties: &str, after: impl IntoIterator<Item = Piece>) {
        let (w, text) = (self.prefix, content(&std::mem::take(&mut self.text), false));
        if !text.is_empty() {
            let text =
                text.replace('\u{2011}', &format!("</{w}t><{w}noBreakHyphen/><{w}t xml:space=\"preserve\">"));
            self.pieces.push(Piece::New(format!(
                "<{w}r>{properties}<{w}t xml:space=\"preserve\">{text}</{w}t></{w}r>"
            )));
        }
        self.pieces.extend(after);
    }
}
