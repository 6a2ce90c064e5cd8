//! The parts of a long translation in which a term may stand. Reading all of it for each term would take quadratic time.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A shorter text is read whole.
pub const SHORTEST_INDEXED: usize = 2048;
/// A form has all of a word's letters but at most so many at its end,
const LONGEST_ENDING: usize = 3;
/// and at least so many.
const SHORTEST_STEM: usize = 3;
/// Only so many bytes of a stem are looked up.
const LONGEST_KEY: usize = 32;
/// An excerpt has so many words around a phrase, for its clitics and a verb's particle.
const CONTEXT: usize = 12;

/// Finds the words of a text by any part of them, since a term may be inside a compound.
pub struct Concordance {
    /// Each word once, without accents, with the numbers of its places.
    words: Vec<(String, Vec<usize>)>,
    /// A suffix array: each is a word's number and a byte of it.
    suffixes: Vec<(u32, u32)>,
    /// For each suffix, how many places those before it have.
    places_before: Vec<usize>,
    length: usize,
}

fn without_accents(word: &str) -> String {
    word.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

fn key(text: &str, start: usize) -> &[u8] {
    &text.as_bytes()[start..text.len().min(start + LONGEST_KEY)]
}

impl Concordance {
    /// Takes the words of a text, in lower case.
    pub fn new<'w>(text: impl ExactSizeIterator<Item = &'w str>) -> Self {
        let (length, mut places) = (text.len(), FxHashMap::<&str, Vec<usize>>::default());
        text.enumerate().for_each(|(place, word)| places.entry(word).or_default().push(place));
        let words = Vec::from_iter(places.into_iter().map(|(word, places)| (without_accents(word), places)));
        let mut suffixes = Vec::new();
        for (nth, (word, _)) in (0..).zip(&words) {
            suffixes.extend(word.char_indices().map(|(start, _)| (nth, start as u32)));
        }
        suffixes.sort_unstable_by_key(|&(nth, start)| key(&words[nth as usize].0, start as usize));
        let mut places_before = vec![0];
        for &(nth, _) in &suffixes {
            places_before.push(places_before[places_before.len() - 1] + words[nth as usize].1.len());
        }
        Self { words, suffixes, places_before, length }
    }

    /// The runs of words that may hold a form of any of these phrases, in order and apart from each other.
    pub fn passages(&self, phrases: impl Iterator<Item = Vec<String>>) -> Vec<Range<usize>> {
        let mut holders = Vec::new();
        for phrase in phrases {
            let count = |own: &Range<usize>| self.places_before[own.end] - self.places_before[own.start];
            let rarest = phrase.iter().map(|word| self.with_stem_of(word)).min_by_key(count);
            let suffixes = &self.suffixes[rarest.unwrap_or_default()];
            holders.extend(suffixes.iter().map(|&(nth, _)| (nth as usize, phrase.len() + CONTEXT)));
        }
        holders.sort_unstable();
        holders.dedup();
        let mut passages = Vec::new();
        for (nth, reach) in holders {
            let around = |&place: &usize| place.saturating_sub(reach)..self.length.min(place + reach + 1);
            passages.extend(self.words[nth].1.iter().map(around));
        }
        passages.sort_unstable_by_key(|passage| passage.start);
        passages.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
        passages
    }

    /// The suffixes that begin with it.
    fn with_stem_of(&self, word: &str) -> Range<usize> {
        let word = without_accents(word);
        let letters = word.chars().count().saturating_sub(LONGEST_ENDING).max(SHORTEST_STEM);
        let stem = String::from_iter(word.chars().take(letters));
        let stem = key(&stem, 0);
        let key_of = |&(nth, start): &(u32, u32)| key(&self.words[nth as usize].0, start as usize);
        let first = self.suffixes.partition_point(|suffix| key_of(suffix) < stem);
        first..first + self.suffixes[first..].partition_point(|suffix| key_of(suffix).starts_with(stem))
    }
}
