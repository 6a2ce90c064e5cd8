//! What a rule reads of a whole text and its translation.

use std::ops::Range;

use super::terms::Wording;
use crate::Request;
use crate::text::markup::Lifted;
use crate::text::span::Span;
use crate::text::syntax::Code;

/// The spans of its findings are in the two texts with their markup.
pub struct Pair<'a> {
    /// Its text is the source.
    pub request: &'a Request,
    pub translation: &'a str,
    pub source: &'a Lifted<'a>,
    pub target: &'a Lifted<'a>,
    /// If the source is one variant of a message, the keys of the arguments of all.
    pub known: &'a [String],
    /// Where it has the terms and the forbidden words, unless its words have been seen to already.
    pub terms: Option<&'a Wording>,
}

pub fn spans<T: Copy>(codes: &[&Code]) -> Vec<Span<T>> {
    codes.iter().map(|code| code.span.clone().into()).collect()
}

/// The text with spaces in place of some ranges, and so with the same bytes for the rest.
pub fn blanked(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut text = text.to_owned();
    ranges.into_iter().for_each(|range| text.replace_range(range.clone(), &" ".repeat(range.len())));
    text
}
