//! A smoothed distribution as it is stored and looked up.
//!
//! `P(w|h) = share(h, w) + backoff(h) · P(w|shorter h)`. All that is known after one first context
//! field lies in one small hash table, so a rare word costs a cache line or two at every level together.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::events::Event;
use super::file::{Reader, Section, Writer, corrupt};
use super::hash;
use crate::Result;

const SLOTS: usize = 4;
/// No stored value is zero.
const ABSENT: u32 = 0;

/// What is stored for a context: its back-off weight, or for one that was seen once, which most are,
/// the outcome. Its weights follow from the discount, and it needs no record of a share.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Context(u32);

impl Context {
    /// The sign bit, which a weight leaves free.
    const ONCE: u32 = 1 << 31;

    pub fn seen_once(outcome: u32) -> Self {
        Self(outcome | Self::ONCE)
    }

    pub fn with_backoff(weight: f64) -> Self {
        Self((weight as f32).to_bits())
    }

    fn only_outcome(self) -> Option<u32> {
        (self.0 & Self::ONCE != 0).then_some(self.0 & !Self::ONCE)
    }
}

/// The hash of a context without its first field, or of such a context and an outcome.
#[derive(Clone, Copy)]
pub struct Key(u64);

impl Key {
    pub const FIRST_FIELD: Self = Self(hash::SEED);

    pub fn and_field(self, field: u32) -> Self {
        Self(hash::mix(self.0, field.into()))
    }

    fn and_outcome(self, outcome: u32) -> Self {
        Self(hash::mix(self.0, u64::from(outcome) | 1 << 32))
    }

    /// Zero is left for free slots.
    fn fingerprint(self) -> u32 {
        (self.0 as u32).max(1)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Bucket {
    fingerprints: [u32; SLOTS],
    values: [u32; SLOTS],
}

fn find(buckets: &[Bucket], key: Key) -> u32 {
    let mut at = hash::home(key.0, buckets.len());
    for _ in 0..buckets.len() {
        let Bucket { fingerprints, values } = &buckets[at];
        let matching =
            |slot: usize| if fingerprints[slot] == key.fingerprint() { values[slot] } else { ABSENT };
        let value = (0..SLOTS).fold(ABSENT, |found, slot| found | matching(slot));
        if value != ABSENT || values[SLOTS - 1] == ABSENT {
            return value;
        }
        at = if at + 1 == buckets.len() { 0 } else { at + 1 };
    }
    ABSENT
}

/// A first context field: the context that it is alone, and where its buckets start.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    context: Context,
    start: u32,
}

/// Lays a table out, one first field after the other.
#[derive(Default)]
pub struct TableBuilder {
    heads: Vec<Head>,
    buckets: Vec<Bucket>,
    records: Vec<(Key, u32)>,
}

impl TableBuilder {
    /// Begins the next first field, which has no context until one is added.
    pub fn next_field(&mut self) -> io::Result<()> {
        self.place_records();
        let start =
            u32::try_from(self.buckets.len()).map_err(|_| io::Error::other("the corpus is too large"))?;
        self.heads.push(Head { context: Context(ABSENT), start });
        Ok(())
    }

    pub fn add_context(&mut self, key: Key, context: Context) {
        match self.heads.last_mut() {
            Some(head) if key.0 == Key::FIRST_FIELD.0 => head.context = context,
            _ => self.records.push((key, context.0)),
        }
    }

    pub fn add_share(&mut self, context: Key, outcome: u32, share: f64) {
        self.records.push((context.and_outcome(outcome), (share as f32).to_bits()));
    }

    fn place_records(&mut self) {
        // A fifth stays free, to keep the search for an absent key short.
        let slots = self.records.len() + self.records.len() / 4;
        let start = self.buckets.len();
        self.buckets.resize(start + slots.div_ceil(SLOTS), Bucket::zeroed());
        let buckets = &mut self.buckets[start..];
        for (key, value) in self.records.drain(..) {
            let mut at = hash::home(key.0, buckets.len());
            while buckets[at].values[SLOTS - 1] != ABSENT {
                at = (at + 1) % buckets.len();
            }
            let slot = buckets[at].values.iter().filter(|&&taken| taken != ABSENT).count();
            buckets[at].fingerprints[slot] = key.fingerprint();
            buckets[at].values[slot] = value;
        }
    }

    /// `discounts` go by the length of the context; `base` is the distribution after the empty one.
    pub fn write(mut self, discounts: [f64; 5], base: &[f32], writer: &mut Writer) -> io::Result<()> {
        // A last head says where the buckets of the one before it end.
        self.next_field()?;
        writer.section(&[discounts])?;
        writer.section(base)?;
        writer.section(&self.heads)?;
        writer.section(&self.buckets)
    }
}

/// A lookup on its way to longer contexts.
#[derive(Clone, Copy)]
pub struct Probe {
    event: u32,
    buckets: (u32, u32),
    context: Context,
    /// An outcome that a context has not seen is unseen in the longer ones too.
    outcome_seen: bool,
    share: Key,
    longer: Key,
}

pub struct Table {
    depth: usize,
    discounts: [f64; 5],
    base: Section<f32>,
    heads: Section<Head>,
    buckets: Section<Bucket>,
}

impl Table {
    pub fn read(reader: &mut Reader, depth: usize) -> Result<Self> {
        let (discounts, base) = (reader.value()?, reader.section()?);
        let (heads, buckets) = (reader.section::<Head>()?, reader.section()?);
        let in_order = heads.is_sorted_by_key(|head| head.start)
            && heads.last().is_some_and(|last| last.start as usize == buckets.len());
        in_order.then_some(Self { depth, discounts, base, heads, buckets }).ok_or_else(corrupt)
    }

    /// Replaces `found` with the probabilities of `events`; `probes` is scratch space.
    ///
    /// The events climb the levels together, so that the memory of each level is fetched in parallel.
    pub fn probabilities(&self, events: &[Event], probes: &mut Vec<Probe>, found: &mut Vec<f64>) {
        let (base, heads, all) = (&*self.base, &*self.heads, &*self.buckets);
        found.clear();
        found.extend(events.iter().map(|event| base.get(event.outcome as usize).map_or(0.0, |&p| p.into())));
        probes.clear();
        probes.extend(events.iter().zip(0..).filter_map(|(event, index)| {
            let [head, next] = heads.get(event.context[0] as usize..)?.first_chunk()?;
            Some(Probe {
                event: index,
                buckets: (head.start, next.start),
                context: head.context,
                outcome_seen: true,
                share: Key::FIRST_FIELD,
                longer: Key::FIRST_FIELD,
            })
        }));
        for level in 1..=self.depth {
            probes.retain(|probe| probe.context.0 != ABSENT);
            let is_top = level == self.depth;
            for probe in probes.iter_mut() {
                let event = &events[probe.event as usize];
                probe.share = probe.longer.and_outcome(event.outcome);
                probe.longer =
                    if is_top { probe.share } else { probe.longer.and_field(event.context[level]) };
            }
            hash::warm(probes.iter().map(|&Probe { buckets: (start, end), share, longer, .. }| {
                let home = |key: Key| all.get(start as usize + hash::home(key.0, (end - start) as usize));
                home(share).map_or(0, |bucket| bucket.values[0])
                    | home(longer).map_or(0, |bucket| bucket.values[0])
            }));
            for probe in probes.iter_mut() {
                let buckets = &all[probe.buckets.0 as usize..probe.buckets.1 as usize];
                let (share, backoff) = if let Some(only) = probe.context.only_outcome() {
                    let is_seen = only == events[probe.event as usize].outcome;
                    (f64::from(is_seen) * (1.0 - self.discounts[level]), self.discounts[level])
                } else {
                    let share = if probe.outcome_seen { find(buckets, probe.share) } else { ABSENT };
                    (f32::from_bits(share).into(), f32::from_bits(probe.context.0).into())
                };
                let probability = &mut found[probe.event as usize];
                *probability = share + backoff * *probability;
                probe.outcome_seen = share > 0.0;
                if !is_top {
                    probe.context = Context(find(buckets, probe.longer));
                }
            }
        }
    }
}
