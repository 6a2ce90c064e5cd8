//! What a rule reads of a whole text and its translation.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::terms::Wording;
use crate::Request;
use crate::text::markup::Lifted;
use crate::text::span::Span;
use crate::text::syntax::{Code, forgive_highlights, surplus};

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

impl Pair<'_> {
    /// The two plain texts with spaces for the placeholders of a plural's numbers, since `$1` is then no amount.
    pub fn without_counts(&self) -> [String; 2] {
        [self.source, self.target].map(|lifted| {
            let is_count = |kept: &&Range<usize>| {
                self.request.counts.iter().any(|own| own.placeholder == lifted.original(kept))
            };
            blanked(lifted.plain(), lifted.kept().iter().filter(is_count).cloned())
        })
    }

    /// Of some codes of the two texts, those that the translation lacks and those that it should not have.
    pub fn differences<'c>(&self, source: &[&'c Code], target: &[&'c Code]) -> [Vec<&'c Code>; 2] {
        let text = &*self.request.text;
        let count = |own: &str| self.request.counts.iter().find(|count| count.placeholder == own);
        let (mut lacking, mut foreign) = (surplus(source, target), surplus(target, source));
        forgive_highlights(&mut foreign, [(text, source), (self.translation, target)]);
        lacking.retain(|code| count(&text[code.span.clone()]).is_none_or(|count| !count.is_implied));
        // Any form may have what another has. And `$2` is no variable where the source has it as an amount.
        let keys = LazyCell::new(|| FxHashSet::from_iter(source.iter().map(|code| &code.key)));
        let amounts = LazyCell::new(|| from_dollar_signs(text));
        foreign.retain(|code| {
            let own = &self.translation[code.span.clone()];
            let is_amount = || amounts.range(own..).next().is_some_and(|amount| amount.starts_with(own));
            let is_known =
                self.known.contains(&code.key) || count(own).is_some() || own.starts_with('$') && is_amount();
            !is_known || keys.contains(&code.key)
        });
        [lacking, foreign]
    }
}

/// The next bytes of a text from each `$` on.
fn from_dollar_signs(text: &str) -> BTreeSet<&str> {
    const LONGEST_AMOUNT: usize = 64;
    text.match_indices('$').map(|(at, _)| &text[at..text.floor_char_boundary(at + LONGEST_AMOUNT)]).collect()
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
