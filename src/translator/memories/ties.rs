//! Ties each word of an example's translation to source words, by how the rest of the memory translates those.

use std::ops::Range;

use super::adaptation::{Adapted, Word};
use super::examples::Pair;
use crate::memory::{Cooccurrence, Snapshot, TargetWord};
use crate::search::pieces::Ties;

/// How likely a word is to translate a mark or a number.
const TIE_TO_MARK: f32 = 0.03;

pub struct SentenceUsage<'s> {
    snapshot: &'s Snapshot,
    /// For each word of the sentence.
    words: Vec<Cooccurrence>,
}

/// How many other units have a source word, and how many of those have a stem or a form.
#[derive(Clone, Copy)]
struct Votes {
    cast: f32,
    in_favour: f32,
}

impl Votes {
    fn new(source: &Cooccurrence, key: u32, is_in_example: bool) -> Self {
        let others = |count: usize| count.saturating_sub(is_in_example.into()) as f32;
        Self { cast: others(source.units()), in_favour: others(source.units_with(key)) }
    }

    /// Without votes it is a half.
    fn likelihood(self) -> f32 {
        (self.in_favour + 0.25) / (self.cast + 0.5)
    }

    /// Without votes it is none.
    fn support(self) -> f32 {
        self.in_favour / (self.cast + 1.0)
    }
}

impl<'s> SentenceUsage<'s> {
    pub fn new(snapshot: &'s Snapshot, sentence: &str, words: &[Word]) -> Self {
        let words = words.iter().map(|word| snapshot.cooccurrence(&sentence[word.span.clone()]));
        Self { snapshot, words: words.collect() }
    }

    /// For each target token of an example.
    pub fn ties(&self, pair: &Pair, example: &Adapted) -> Vec<Ties> {
        let sources = example.words.iter().map(|(span, _)| &pair.source[span.clone()]);
        let sources = Vec::from_iter(
            sources.map(|word| word.contains(char::is_alphabetic).then(|| self.snapshot.cooccurrence(word))),
        );
        let is_kept = Vec::from_iter((0..self.words.len()).map(|at| example.keeps(at)));
        let of_word = |text: &str| {
            let TargetWord { stem, form } = TargetWord::new(text);
            let likelihood = |source: &Option<Cooccurrence>| {
                source.as_ref().map_or(TIE_TO_MARK, |source| Votes::new(source, stem, true).likelihood())
            };
            let support = |key: u32| {
                let words = self.words.iter().zip(&is_kept);
                words.map(|(source, &is_kept)| Votes::new(source, key, is_kept).support()).collect()
            };
            Ties {
                letters: text.chars().count(),
                in_example: sources.iter().map(likelihood).collect(),
                of_stem: support(stem),
                of_form: support(form),
            }
        };
        let of_token = |span: &Range<usize>| match letters_around(&pair.target, span) {
            "" => Ties::none(sources.len(), self.words.len()),
            word => of_word(word),
        };
        example.target.spans.iter().map(of_token).collect()
    }
}

/// The word that has the first letter in `span`.
fn letters_around<'t>(text: &'t str, span: &Range<usize>) -> &'t str {
    let Some(first) = text.get(span.clone()).and_then(|own| own.find(char::is_alphabetic)) else { return "" };
    let (before, rest) = text.split_at(span.start + first);
    let after = rest.trim_start_matches(char::is_alphabetic);
    &text[before.trim_end_matches(char::is_alphabetic).len()..text.len() - after.len()]
}
