//! The only part of a phrase whose scores depend on what came before, and a cache of those scores.
//!
//! A search joins the same two words again and again, in hypotheses that differ elsewhere.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::events::{Factors, History, Link};
use super::hash;
use super::vocabulary::WordId;

/// The slots of a thread's cache: 192 KiB.
const SLOTS: usize = 1 << 13;
/// All jumps of this length and more, in one direction, are of one class.
const FAR: i32 = 2;

/// A phrase's target words up to the first linked one. It is read for each expansion, so it holds them inline.
#[derive(Clone, Debug)]
pub struct Opening {
    hash: u64,
    /// Those of the last word. There are none if the phrase has none.
    links: SmallVec<[Link; 2]>,
    words: SmallVec<[WordId; 4]>,
}

impl Opening {
    /// Takes the opening from `target`. `model` is the checksum of the model that numbered the words.
    pub fn take<'a>(model: u32, target: &mut impl Iterator<Item = (WordId, &'a [Link])>) -> Self {
        let mut opening = Self { hash: 0, links: SmallVec::new(), words: SmallVec::new() };
        while let Some((word, links)) = opening.links.is_empty().then(|| target.next()).flatten() {
            opening.words.push(word);
            opening.links.extend_from_slice(links);
        }
        let (first, _) = opening.reach();
        let hash = fold(hash::SEED, model, opening.links.len() as i32);
        let hash = opening.links.iter().fold(hash, |hash, link| fold(hash, link.word, link.position - first));
        Self { hash: opening.words.iter().fold(hash, |hash, &word| fold(hash, word, 0)), ..opening }
    }

    /// The history that it leaves, if it has links.
    pub fn history(&self) -> Option<History<'_>> {
        self.words.last().filter(|_| !self.links.is_empty()).map(|&word| History { word, links: &self.links })
    }

    pub fn emit(&self, history: History, factors: &mut impl Factors) {
        if let Some((&last, unlinked)) = self.words.split_last() {
            unlinked.iter().for_each(|&word| history.word(word, &[], factors));
            history.word(last, &self.links, factors);
        }
    }

    /// A hash of all that its factors depend on, after `word` with its `links`.
    pub fn key(&self, word: WordId, links: impl Iterator<Item = Link>) -> u64 {
        let (first, last) = self.reach();
        links.fold(fold(self.hash, word, -1), |hash, link| {
            fold(hash, link.word, link.position.clamp(first - FAR, last + FAR) - first)
        })
    }

    /// The positions of its first and last links.
    fn reach(&self) -> (i32, i32) {
        self.links
            .first()
            .zip(self.links.last())
            .map_or((0, 0), |(first, last)| (first.position, last.position))
    }
}

fn fold(hash: u64, word: u32, number: i32) -> u64 {
    hash::mix(hash, u64::from(word) << 32 | u64::from(number as u32))
}

/// What `score` gives, unless this thread still knows the scores of `key`.
pub fn cached(key: u64, score: impl Fn() -> [f64; 2]) -> [f64; 2] {
    thread_local! {
        static CACHE: RefCell<Vec<(u64, [f64; 2])>> = RefCell::new(vec![(0, [0.0; 2]); SLOTS]);
    }
    let through_cache = CACHE.try_with(|cache| {
        let slot = &mut cache.borrow_mut()[hash::home(key, SLOTS)];
        if slot.0 != key {
            *slot = (key, score());
        }
        slot.1
    });
    // A thread that is ending has lost its cache, and does without.
    through_cache.unwrap_or_else(|_| score())
}
