//! A message as text, arguments and selectors, each with its bytes.

use std::ops::Range;

use crate::text::markup::Markup;

pub(super) const MAX_DEPTH: usize = 16;

/// How a message writes its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Icu,
    MediaWiki,
    /// `one file | {n} files`, whose forms are of this kind.
    Bars(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plural,
    Ordinal,
    Select,
    Choice,
    /// A plural whose forms have no names, and stand in the order of their language's categories.
    Positional,
    /// A plural whose forms serve the same numbers in every language.
    Listed,
}

impl Kind {
    pub fn counts(self) -> bool {
        !matches!(self, Self::Select | Self::Choice)
    }
}

pub struct Message<'t> {
    pub(super) text: &'t str,
    pub(super) language: &'t str,
    pub(super) markup: Markup,
    pub style: Style,
    pub(super) parts: Vec<Part<'t>>,
}

pub(super) enum Part<'t> {
    Text(Range<usize>),
    /// One without branches, and its name.
    Argument(Range<usize>, &'t str),
    /// The `#` of the plural with this name.
    Number(Range<usize>, &'t str),
    Selector(Selector<'t>),
}

/// Adds a stretch of text, which may go on from the last.
pub(super) fn push_text(parts: &mut Vec<Part>, span: Range<usize>) {
    match parts.last_mut() {
        Some(Part::Text(last)) if last.end == span.start => last.end = span.end,
        _ => parts.push(Part::Text(span)),
    }
}

pub struct Selector<'t> {
    pub name: &'t str,
    pub kind: Kind,
    pub offset: u32,
    pub(super) branches: Vec<(&'t str, Vec<Part<'t>>)>,
}

impl<'t> Selector<'t> {
    pub fn keys(&self) -> impl Iterator<Item = &'t str> {
        self.branches.iter().map(|(key, _)| *key)
    }
}

impl<'t> Message<'t> {
    /// The parts of all branches.
    fn all_parts(&self) -> Vec<&Part<'t>> {
        let (mut all, mut next) = (Vec::from_iter(&self.parts), 0);
        while let Some(&part) = all.get(next) {
            if let Part::Selector(selector) = part {
                all.extend(selector.branches.iter().flat_map(|(_, parts)| parts));
            }
            next += 1;
        }
        all
    }

    pub fn selectors(&self) -> Vec<&Selector<'t>> {
        let parts = self.all_parts().into_iter();
        parts
            .filter_map(|part| if let Part::Selector(selector) = part { Some(selector) } else { None })
            .collect()
    }

    pub fn has_argument(&self, name: &str) -> bool {
        self.all_parts().iter().any(|part| matches!(part, Part::Argument(_, own) if *own == name))
    }
}
