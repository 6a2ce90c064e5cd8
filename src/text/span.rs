//! Byte ranges that say by their type which text they index.

use std::marker::PhantomData;
use std::ops::{Index, Range};

/// A request's whole text, without its markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plain {}

/// The source at hand: the sentence that is translated, or the text that is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {}

/// The translation of that source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {}

/// Some bytes of the text `T`. Spans of different texts cannot be compared, or take each other's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T> {
    pub start: usize,
    pub end: usize,
    text: PhantomData<T>,
}

impl<T: Copy> Span<T> {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end, text: PhantomData }
    }

    /// For code that reads any text.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn len(self) -> usize {
        self.range().len()
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        overlap(&self.range(), &other.range())
    }

    /// From its start to the end of a later one.
    pub fn through(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// The same bytes in the shorter text that `part` is of its own.
    pub fn within<Part: Copy>(self, part: Self) -> Span<Part> {
        Span::new(self.start - part.start, self.end - part.start)
    }

    /// The same bytes in a longer text, in which its own text begins at `start`.
    pub fn placed_at<Whole: Copy>(self, start: usize) -> Span<Whole> {
        Span::new(self.start + start, self.end + start)
    }
}

impl<T: Copy> From<Range<usize>> for Span<T> {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

impl<T> Index<Span<T>> for str {
    type Output = str;

    fn index(&self, span: Span<T>) -> &str {
        &self[span.start..span.end]
    }
}

impl<T> Index<Span<T>> for String {
    type Output = str;

    fn index(&self, span: Span<T>) -> &str {
        &self.as_str()[span]
    }
}

pub fn shifted(range: &Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Those of some ranges, which are in order, that share a byte with `span`.
pub fn touching<'r>(ranges: &'r [Range<usize>], span: &Range<usize>) -> &'r [Range<usize>] {
    let rest = &ranges[ranges.partition_point(|range| range.end <= span.start)..];
    &rest[..rest.partition_point(|range| range.start < span.end)]
}
