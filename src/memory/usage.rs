//! Finds the units in which a word is used, and counts the words of their translations.

use super::cooccurrence::{Cooccurrence, Counts};
use super::lookup::Snapshot;
use super::shard::Shard;
use super::words::{Word, words};

/// So many of the newest units with a word are counted in a shard, and so many of the index's entries are read for them.
const MOST_UNITS: usize = 32;
const MOST_ENTRIES: usize = 256;
/// A longer source says little about any one of its words.
const MOST_WORDS: usize = 60;

impl Snapshot {
    pub fn cooccurrence(&self, source_word: &str) -> Cooccurrence {
        let Some(&word) = words(source_word).first() else { return Cooccurrence::default() };
        let counts = self.0.iter().map(|shard| shard.cooccurrences.get_or_count(word, || count(shard, word)));
        Cooccurrence(counts.collect())
    }
}

fn count(shard: &Shard, word: Word) -> Counts {
    let numbers = shard.index.units(word).iter().take(MOST_ENTRIES).map(|&number| number as usize);
    let has_word =
        |&number: &usize| shard.words(number).len() <= MOST_WORDS && shard.words(number).contains(&word);
    let mut counts = Counts::default();
    for number in numbers.filter(has_word).take(MOST_UNITS) {
        counts.add(&shard.units.get(number).target.plain());
    }
    counts
}
