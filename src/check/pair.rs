//! What a rule reads of a whole text and its translation.

use std::ops::Range;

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
        foreign.retain(|code| {
            let own = &self.translation[code.span.clone()];
            let is_known = self.known.contains(&code.key)
                || count(own).is_some()
                || own.starts_with('$') && text.contains(own);
            !is_known || source.iter().any(|other| other.key == code.key)
        });
        [lacking, foreign]
    }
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
