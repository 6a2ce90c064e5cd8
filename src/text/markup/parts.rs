//! A marked-up text as a flat list of text and tags, for comparing it with another.

use std::ops::Range;

use super::Markup;
use super::elements::{self, Half};
use super::tokens::{Kind, Tag, Token, tokenize};
use crate::Result;
use crate::text::interrupt::Interrupt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Text,
    /// An entity.
    Character(char),
    Open,
    Close,
    /// A tag that has no partner.
    Point,
}

/// An element that holds the original document's code, such as `<bpt i="1">&lt;b></bpt>`, is one tag.
pub fn parts(text: &str, markup: Markup) -> Result<Vec<(Range<usize>, Part)>> {
    Ok(parts_of(text, &tokenize(text, markup, &Interrupt::default())?, markup))
}

pub(super) fn parts_of(text: &str, tokens: &[Token], markup: Markup) -> Vec<(Range<usize>, Part)> {
    let of_empty = |tag: &Tag| match elements::half(tag) {
        Some(Half::Start(_)) => Part::Open,
        Some(Half::End(_)) => Part::Close,
        None => Part::Point,
    };
    let (mut tokens, mut parts) = (tokens.iter(), Vec::new());
    while let Some(token) = tokens.next() {
        let mut span = token.span.clone();
        let part = match token.kind {
            Kind::Text => Part::Text,
            Kind::Character(c) => Part::Character(c),
            Kind::Open(tag) if elements::holds_native_code(&tag, &text[span.end..]) => {
                let end = tokens.find(|other| matches!(other.kind, Kind::Close(name) if name == tag.name));
                span.end = end.map_or(text.len(), |end| end.span.end);
                of_empty(&tag)
            }
            Kind::Open(tag) if markup == Markup::Html && elements::is_html_void(tag.name) => Part::Point,
            Kind::Open(_) => Part::Open,
            Kind::Close(_) => Part::Close,
            Kind::Empty(tag) => of_empty(&tag),
            Kind::UnknownEntity | Kind::Aside => Part::Point,
        };
        parts.push((span, part));
    }
    parts
}

/// Whether each start tag among some parts has an end tag after it, and the other way round.
pub fn are_paired(parts: impl IntoIterator<Item = Part>) -> bool {
    let step = |depth: usize, part| match part {
        Part::Open => Some(depth + 1),
        Part::Close => depth.checked_sub(1),
        _ => Some(depth),
    };
    parts.into_iter().try_fold(0, step) == Some(0)
}
