//! The inverted index: from a word, a pair of words or a whole text to the units that have it.
//!
//! Keys are not stored. Those that share a bucket only add candidates, which the lookup compares anyway.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::words::Word;

const MOST_BUCKETS: usize = 1 << 24;

/// The hash of something that a text has.
pub type Key = u32;

/// Each word, and each pair of neighbours. The two ends count as a word.
pub fn keys(words: &[Word]) -> impl Iterator<Item = Key> {
    let padded = || [0].into_iter().chain(words.iter().copied()).chain([0]);
    let pairs = padded().zip(padded().skip(1)).map(|pair| FxBuildHasher.hash_one(pair) as Key);
    words.iter().copied().chain(pairs)
}

/// The keys that find the same text, the same words, and the same text in one context.
pub fn whole_keys(text: &str, words: &[Word], context: &str) -> [Key; 3] {
    let in_context = |context| FxBuildHasher.hash_one((text.trim(), context)) as Key;
    [in_context(""), FxBuildHasher.hash_one(words) as Key, in_context(context)]
}

pub struct Index {
    /// Where each bucket's units begin, and last where they end.
    starts: Vec<u32>,
    units: Vec<u32>,
}

impl Index {
    /// `keys_of` appends the keys of one of `count` units, which have about `keys` in all.
    pub fn new(count: usize, keys: usize, keys_of: impl Fn(usize, &mut Vec<Key>)) -> Self {
        let buckets = keys.next_power_of_two().min(MOST_BUCKETS);
        let for_each = |visit: &mut dyn FnMut(u32, &[Key])| {
            let mut own = Vec::new();
            for unit in 0..count {
                own.clear();
                keys_of(unit, &mut own);
                own.iter_mut().for_each(|key| *key &= buckets as Key - 1);
                own.sort_unstable();
                own.dedup();
                visit(unit as u32, &own);
            }
        };
        let mut starts = vec![0_u32; buckets + 1];
        for_each(&mut |_, own| own.iter().for_each(|&bucket| starts[bucket as usize] += 1));
        (1..=buckets).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut units = vec![0; starts[buckets] as usize];
        for_each(&mut |unit, own| {
            for &bucket in own {
                starts[bucket as usize] -= 1;
                units[starts[bucket as usize] as usize] = unit;
            }
        });
        Self { starts, units }
    }

    /// The units that may have a key, the last first.
    pub fn units(&self, key: Key) -> &[u32] {
        let bucket = key as usize & (self.starts.len() - 2);
        &self.units[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }
}
