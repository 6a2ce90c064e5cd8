//! Which words the translations of a memory have where their sources have some word.
//!
//! This tells what a team's word translates, which a model that has never seen it in that sense cannot.

use std::hash::Hasher;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHasher};

use super::words::Word;
use crate::language::letters::unified;

/// The forms of a word mostly share so many letters.
const STEM: usize = 5;
const MOST_TARGET_WORDS: usize = 120;
/// A shard forgets its counts when it has those of so many words.
const MOST_REMEMBERED: usize = 8192;

/// A word of a translation, without regard to case.
#[derive(Clone, Copy)]
pub struct TargetWord {
    pub stem: u32,
    pub form: u32,
}

impl TargetWord {
    pub fn new(word: &str) -> Self {
        let letters = || word.chars().filter(|c| c.is_alphabetic()).map(unified).flat_map(char::to_lowercase);
        let hash = |most: usize| {
            let mut hasher = FxHasher::with_seed(most);
            letters().take(most).for_each(|c| hasher.write_u32(c.into()));
            hasher.finish() as u32
        };
        Self { stem: hash(STEM), form: hash(usize::MAX) }
    }
}

/// Some units with one source word, and how many of them have each stem and each form.
#[derive(Default)]
pub(super) struct Counts {
    units: usize,
    targets: FxHashMap<u32, u8>,
}

impl Counts {
    pub fn add(&mut self, target: &str) {
        // An accelerator's mark stands inside its word.
        let words = target.split(|c: char| !c.is_alphabetic() && !matches!(c, '_' | '&'));
        let words = words.filter(|word| !word.is_empty()).take(MOST_TARGET_WORDS).map(TargetWord::new);
        let mut keys = Vec::from_iter(words.flat_map(|word| [word.stem, word.form]));
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().for_each(|key| *self.targets.entry(key).or_default() += 1);
        self.units += 1;
    }
}

/// The counts that a shard has been asked for.
#[derive(Default)]
pub struct Remembered(Mutex<FxHashMap<Word, Arc<Counts>>>);

impl Remembered {
    pub(super) fn get_or_count(&self, word: Word, count: impl FnOnce() -> Counts) -> Arc<Counts> {
        if let Some(known) = self.0.lock().get(&word) {
            return known.clone();
        }
        let (counts, mut known) = (Arc::new(count()), self.0.lock());
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        known.insert(word, counts.clone());
        counts
    }
}

/// The translations of the units that have one source word.
#[derive(Default)]
pub struct Cooccurrence(pub(super) Vec<Arc<Counts>>);

impl Cooccurrence {
    pub fn units(&self) -> usize {
        self.0.iter().map(|counts| counts.units).sum()
    }

    /// How many of them have the stem or the form of a [`TargetWord`].
    pub fn units_with(&self, key: u32) -> usize {
        self.0.iter().filter_map(|counts| counts.targets.get(&key)).map(|&count| usize::from(count)).sum()
    }
}
