//! Word numbers. As in KenLM, a word is known by a 64-bit hash and its letters are not stored.

use std::io;

use bytemuck::{Pod, Zeroable};
use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;

use super::file::{Reader, Section, Writer};
use super::hash;
use crate::Result;

pub type WordId = u32;

/// No context holds this word, so a lookup backs off at it.
pub const UNKNOWN: WordId = 0;
pub const EOS: WordId = 1;
pub const BOS: WordId = 2;
/// The empty word, ε.
pub const EMPTY: WordId = 3;
const RESERVED: usize = 4;
/// `BOS` and `EMPTY` are never predicted.
pub const NEVER_PREDICTED: [WordId; 2] = [BOS, EMPTY];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    hash: [u32; 2],
    /// `UNKNOWN` marks a free slot.
    id: WordId,
}

fn halves(hash: u64) -> [u32; 2] {
    [hash as u32, (hash >> 32) as u32]
}

/// Numbers the words of one side of a corpus.
#[derive(Default)]
pub struct VocabularyBuilder {
    ids: FxHashMap<u64, WordId>,
    hashes: Vec<u64>,
}

impl VocabularyBuilder {
    pub fn add(&mut self, hash: u64) -> WordId {
        let next = self.size() as WordId;
        *self.ids.entry(hash).or_insert_with(|| {
            self.hashes.push(hash);
            next
        })
    }

    /// One more than the highest number in use.
    pub fn size(&self) -> usize {
        RESERVED + self.hashes.len()
    }

    pub fn has_words(&self) -> bool {
        !self.hashes.is_empty()
    }

    pub fn write(&self, writer: &mut Writer) -> io::Result<()> {
        let mut slots = vec![Slot::zeroed(); self.size() * 3 / 2];
        for (id, &hash) in (RESERVED as WordId..).zip(&self.hashes) {
            let mut at = hash::home(hash, slots.len());
            while slots[at].id != UNKNOWN {
                at = (at + 1) % slots.len();
            }
            slots[at] = Slot { hash: halves(hash), id };
        }
        writer.section(&slots)
    }
}

/// The words of one side of a model.
pub struct Vocabulary(Section<Slot>);

impl Vocabulary {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        reader.section().map(Self)
    }

    pub fn ids(&self, hashes: &[u64]) -> Vec<WordId> {
        let slots = &*self.0;
        hashes.iter().for_each(|&word| prefetch_index(slots, hash::home(word, slots.len())));
        let id = |&word: &u64| {
            let (before, after) = slots.split_at(hash::home(word, slots.len()));
            let found =
                after.iter().chain(before).find(|slot| slot.hash == halves(word) || slot.id == UNKNOWN);
            found.map_or(UNKNOWN, |slot| slot.id)
        };
        hashes.iter().map(id).collect()
    }
}
