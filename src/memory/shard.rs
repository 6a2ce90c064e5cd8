//! Some units with their index. A shard never changes; a memory that grows gets more of them.

use std::sync::{Arc, OnceLock};

use super::cooccurrence::Remembered;
use super::index::{self, Index};
use super::segment::Segment;
use super::whereabouts::Scope;
use super::words::{Word, push_words};
use crate::error::ensure;
use crate::language::address::Tally;
use crate::text::markup::lift;
use crate::{Markup, Result};

/// The most units in one memory.
pub const MAX_UNITS: usize = 5_000_000;
/// The most text in one memory. It keeps every offset within 32 bits.
const MAX_BYTES: usize = 1 << 30;

/// A source with its approved translation.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'a> {
    pub source: Segment<'a>,
    pub target: Segment<'a>,
    /// It may be empty.
    pub id: &'a str,
    pub origin: &'a str,
    pub scope: Scope<'a>,
}

impl Unit<'_> {
    pub(super) fn reversed(self) -> Self {
        Self { source: self.target, target: self.source, ..self }
    }

    /// Its source and its target without codes and accelerators.
    pub fn prose(self) -> [String; 2] {
        let sides = [self.source, self.target].map(Segment::plain);
        match sides.each_ref().map(|text| lift(text, Markup::None)) {
            [Ok(source), Ok(target)] => [source.plain().to_owned(), source.plain_of_translation(&target).0],
            _ => sides.each_ref().map(|text| text.to_string()),
        }
    }
}

pub fn check_size(units: usize, bytes: usize) -> Result<()> {
    ensure!(units <= MAX_UNITS, LimitExceeded, "the memory has more than the limit of {MAX_UNITS} units");
    ensure!(bytes <= MAX_BYTES, LimitExceeded, "the memory has more than the limit of 1 GiB of text");
    Ok(())
}

#[derive(Clone, Copy)]
struct Entry {
    /// Where its source, its target, its id and its context begin, and where that ends.
    bounds: [u32; 5],
    origin: u32,
    is_exclusive: bool,
    count: Option<u8>,
}

/// Units in their order. Of two with the same source, the later one holds.
#[derive(Default)]
pub struct Units {
    texts: String,
    entries: Vec<Entry>,
    origins: Vec<Arc<str>>,
}

impl Units {
    pub fn push(&mut self, Unit { source, target, id, origin, scope }: Unit) -> Result<()> {
        let texts = ["", source.0, target.0, id, scope.context];
        check_size(self.len() + 1, self.bytes() + texts.map(str::len).iter().sum::<usize>())?;
        let bounds = texts.map(|text| {
            self.texts.push_str(text);
            self.texts.len() as u32
        });
        if self.origins.last().is_none_or(|last| **last != *origin) {
            self.origins.push(origin.into());
        }
        let (origin, count) =
            (self.origins.len() as u32 - 1, scope.count.and_then(|own| own.try_into().ok()));
        self.entries.push(Entry { bounds, origin, is_exclusive: scope.is_exclusive, count });
        Ok(())
    }

    /// Keeps the units with these numbers, in this order.
    pub fn select(&mut self, numbers: impl Iterator<Item = usize>) {
        self.entries = numbers.map(|number| self.entries[number]).collect();
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.texts.len()
    }

    pub fn get(&self, number: usize) -> Unit<'_> {
        let Entry { bounds, origin, is_exclusive, count } = self.entries[number];
        let text = |nth: usize| &self.texts[bounds[nth] as usize..bounds[nth + 1] as usize];
        Unit {
            source: Segment(text(0)),
            target: Segment(text(1)),
            id: text(2),
            origin: &self.origins[origin as usize],
            scope: Scope { context: text(3), is_exclusive, count: count.map(u32::from) },
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Unit<'_>> {
        (0..self.len()).map(|number| self.get(number))
    }
}

pub struct Shard {
    pub units: Units,
    pub index: Index,
    /// The forms of address in its targets, counted when a request first asks.
    pub address: OnceLock<Tally>,
    pub cooccurrences: Remembered,
    words: Vec<Word>,
    /// Where each source's words begin, and last where they end.
    word_starts: Vec<u32>,
}

impl Shard {
    pub fn new(mut units: Units) -> Self {
        units.texts.shrink_to_fit();
        let (mut words, mut word_starts, mut whole_keys) = (Vec::new(), vec![0], Vec::new());
        for unit in units.iter() {
            let (start, plain) = (words.len(), unit.source.plain());
            push_words(&plain, &mut words);
            word_starts.push(words.len() as u32);
            whole_keys.push(index::whole_keys(&unit.source.native(), &words[start..], unit.scope.context));
        }
        words.shrink_to_fit();
        let index = Index::new(units.len(), 2 * words.len() + 3 * units.len(), |unit, keys| {
            keys.extend(index::keys(&words[word_starts[unit] as usize..word_starts[unit + 1] as usize]));
            keys.extend(whole_keys[unit]);
        });
        Self {
            units,
            index,
            address: OnceLock::new(),
            cooccurrences: Remembered::default(),
            words,
            word_starts,
        }
    }

    /// The words of a unit's source.
    pub fn words(&self, unit: usize) -> &[Word] {
        &self.words[self.word_starts[unit] as usize..self.word_starts[unit + 1] as usize]
    }
}
