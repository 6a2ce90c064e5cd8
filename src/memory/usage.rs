//! Finds the units in which a word or a phrase is used.

use super::index;
use super::lookup::Snapshot;
use super::shard::Unit;
use super::words::words;

/// So many of the index's entries are read in a shard.
const MOST_ENTRIES: usize = 512;

impl Snapshot {
    /// The newest units whose source has these words in a row.
    pub fn units_with(&self, phrase: &str) -> impl Iterator<Item = Unit<'_>> {
        let wanted = words(phrase);
        self.0.iter().flat_map(move |shard| {
            // The first pair of real words comes after the single ones and the pair with the start.
            let key = index::keys(&wanted).nth(if wanted.len() == 1 { 0 } else { wanted.len() + 1 });
            let numbers = key.into_iter().flat_map(|key| shard.index.units(key).iter().take(MOST_ENTRIES));
            let wanted = wanted.clone();
            numbers.filter_map(move |&number| {
                let own = shard.words(number as usize);
                let has_phrase = !wanted.is_empty() && own.windows(wanted.len()).any(|run| run == wanted);
                has_phrase.then(|| shard.units.get(number as usize))
            })
        })
    }
}
