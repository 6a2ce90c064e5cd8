//! A text without its markup, and all that is needed to put the markup back.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Markup;
use super::accelerator::Accelerator;
use super::kept::Facts;
use super::tree::Role;
use crate::text::offsets::OffsetMap;
use crate::text::placeholders;
use crate::text::span::touching;
use crate::text::syntax::{Code, Kind, MessageFormat, recognise};

#[derive(Debug, Default)]
pub struct Lifted<'t> {
    pub(super) markup: Markup,
    pub(super) format: MessageFormat,
    /// Whether placeholders that change places can be given numbers.
    pub(super) may_number: bool,
    pub(super) plain: String,
    pub(super) marks: Vec<Mark<'t>>,
    /// Each protected element: its mask in the plain text, and its own bytes.
    pub(super) protected: Vec<(Range<usize>, &'t str)>,
    /// Line breaks that were added to the plain text so that sentences end there.
    pub(super) added_breaks: Vec<usize>,
    /// The entities that the original uses, such as `&nbsp;`, by their character.
    pub(super) spellings: FxHashMap<char, &'t str>,
    pub(super) accelerator: Option<Accelerator>,
    pub(super) kept: Vec<Range<usize>>,
    /// For each of those.
    pub(super) facts: Vec<Facts<'t>>,
    pub(super) offsets: OffsetMap,
    pub(super) codes: Vec<Code>,
    pub(super) unpaired: Vec<Range<usize>>,
}

/// A tag, at its byte in the plain text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark<'t> {
    pub at: usize,
    pub role: Role,
    pub raw: &'t str,
    /// The tag stood like a word, with a space on this side.
    pub space_before: bool,
    pub space_after: bool,
    pub is_ordered: bool,
    /// Whether no word may touch it from outside its pair.
    pub stands_apart: bool,
}

impl<'t> Mark<'t> {
    pub fn new(at: usize, role: Role, raw: &'t str) -> Self {
        Self {
            at,
            role,
            raw,
            space_before: false,
            space_after: false,
            is_ordered: false,
            stands_apart: false,
        }
    }
}

impl<'t> Lifted<'t> {
    /// The text to translate. A block element such as `<li>` or `<br>` has become a line break.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// The ranges of the plain text that must come through byte for byte, in order and without overlap:
    /// placeholders, addresses, identifiers and protected elements.
    pub fn kept(&self) -> &[Range<usize>] {
        &self.kept
    }

    /// The plain text of a given translation, and the byte at which that had an accelerator's marker which lifting has
    /// missed. In a language whose words are not known, `Ebenen_größe` looks like an identifier.
    pub fn plain_of_translation(&self, translation: &Lifted) -> (String, Option<usize>) {
        let mut plain = translation.plain.clone();
        let missed = self.accelerator.filter(|_| translation.accelerator.is_none());
        let at = missed.and_then(|accelerator| accelerator.marker_in(&plain, &self.plain));
        at.map(|at| plain.remove(at));
        (plain, at)
    }

    /// Whether this kept range stands for a protected element, such as `<code>`.
    pub fn is_protected(&self, kept: &Range<usize>) -> bool {
        self.protected.binary_search_by_key(&kept.start, |(range, _)| range.start).is_ok()
    }

    /// Whether a term at `span` takes this kept range in.
    pub fn may_be_part_of(&self, kept: &Range<usize>, span: &Range<usize>) -> bool {
        span.start <= kept.start && kept.end <= span.end && !self.is_protected(kept)
    }

    /// The codes of the original text, in the order of their starts. An argument may lie inside another code.
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// Where the original text has half of a pair whose partner is missing, or lies across another pair's.
    pub fn unpaired(&self) -> &[Range<usize>] {
        &self.unpaired
    }

    /// The numbers of the kept ranges that lie within this one.
    pub(super) fn numbers_in(&self, plain: &Range<usize>) -> Range<usize> {
        let first = self.kept.partition_point(|kept| kept.start < plain.start);
        first..self.kept.partition_point(|kept| kept.end <= plain.end).max(first)
    }

    /// The kept ranges that lie within this one.
    pub fn kept_in(&self, plain: &Range<usize>) -> &[Range<usize>] {
        &self.kept[self.numbers_in(plain)]
    }

    /// Those that share a byte with it.
    pub fn kept_across(&self, plain: &Range<usize>) -> &[Range<usize>] {
        touching(&self.kept, plain)
    }

    /// Whether the model should read some kept text as a word or as a number, if it is a value and not shown as it is.
    pub fn kind_of_value(&self, plain: &Range<usize>) -> Option<Kind> {
        let own = self.facts[self.numbers_in(plain)].iter().find(|facts| facts.is_value);
        own.map(|facts| if facts.is_number { Kind::Number } else { Kind::Word })
            .or_else(|| recognise(&self.plain[plain.clone()]).map(|code| code.kind))
    }

    /// Whether this range holds a placeholder that must keep its place among those of its kind.
    pub fn keeps_order(&self, plain: &Range<usize>) -> bool {
        self.numbers_in(plain).any(|nth| {
            self.facts[nth].is_ordered
                || !self.may_number && placeholders::holds_unnumbered(self.original(&self.kept[nth]))
        })
    }

    /// The same for a tag. Most may change places, unless their attributes take arguments.
    pub(super) fn mark_keeps_order(&self, mark: &Mark) -> bool {
        mark.is_ordered || !self.may_number && placeholders::holds_unnumbered(mark.raw)
    }

    /// What is written for a kept range.
    pub fn original(&self, kept: &Range<usize>) -> &str {
        let protected = self.protected.binary_search_by_key(&kept.start, |(range, _)| range.start);
        protected.map_or(&self.plain[kept.clone()], |nth| self.protected[nth].1)
    }

    /// Whether a tag stands inside this range of the plain text, so that word links are needed to place it.
    pub fn has_tags_in(&self, plain: &Range<usize>) -> bool {
        let first = self.marks.partition_point(|mark| mark.at <= plain.start);
        self.marks.get(first).is_some_and(|mark| mark.at < plain.end)
    }

    /// Another plain text with some of the same kept ranges. Each pair has such a range here, and there.
    pub fn relayed(&self, plain: &str, kept: &[(Range<usize>, Range<usize>)]) -> Self {
        let protected = kept.iter().filter_map(|(old, new)| {
            let nth = self.protected.binary_search_by_key(&old.start, |(range, _)| range.start).ok()?;
            (self.protected[nth].0 == *old).then(|| (new.clone(), self.protected[nth].1))
        });
        let facts = |(old, _): &(Range<usize>, _)| self.facts[self.numbers_in(old)].first().copied();
        Self {
            plain: plain.to_owned(),
            protected: protected.collect(),
            kept: kept.iter().map(|own| own.1.clone()).collect(),
            facts: kept.iter().map(|own| facts(own).unwrap_or_default()).collect(),
            offsets: OffsetMap::replacing(plain, &[]).1,
            markup: self.markup,
            format: self.format,
            may_number: self.may_number,
            ..Self::default()
        }
    }

    /// The map between the plain text and the original.
    pub fn offsets(&self) -> &OffsetMap {
        &self.offsets
    }
}
