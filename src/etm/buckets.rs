//! The hash table that holds a distribution's records, each a 32-bit value under a 32-bit fingerprint.
//!
//! Records whose contexts begin with the same word lie in one region, so all that is known about a
//! rare word shares a cache line.

use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use prefetch_index::prefetch_index;

use super::hash;

/// No stored value is zero.
pub const ABSENT: u32 = 0;
const SLOTS: usize = 7;

/// The hash of a context, or of a context and an outcome.
#[derive(Clone, Copy)]
pub struct Key(u64);

impl Key {
    pub fn new(first_field: u32) -> Self {
        Self(hash::SEED ^ u64::from(first_field) << 33)
    }

    pub fn and_field(self, field: u32) -> Self {
        Self(hash::mix(self.0, field.into()))
    }

    pub fn and_outcome(self, outcome: u32) -> Self {
        Self(hash::mix(self.0, u64::from(outcome) | 1 << 32))
    }

    /// The search for this key within a region, which is measured in slots.
    pub fn search(self, region: &Range<u32>) -> Search {
        let slot = region.start + hash::home(self.0, (region.end - region.start) as usize) as u32;
        Search { bucket: slot / SLOTS as u32, fingerprint: self.0 as u32 }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Search {
    bucket: u32,
    fingerprint: u32,
}

impl Search {
    pub fn prefetch(self, buckets: &[Bucket]) {
        prefetch_index(buckets, self.bucket as usize);
    }

    #[inline]
    pub fn find(self, buckets: &[Bucket]) -> u32 {
        for bucket in buckets.get(self.bucket as usize..).unwrap_or_default() {
            let mut value = ABSENT;
            for (&fingerprint, &stored) in bucket.fingerprints.iter().zip(&bucket.values) {
                value |= stored & u32::from(fingerprint == self.fingerprint).wrapping_neg();
            }
            let passed_on = bucket.fingerprints[SLOTS] & self.overflow_bit();
            if (value != ABSENT) | (passed_on == 0) {
                return value;
            }
        }
        ABSENT
    }

    fn overflow_bit(self) -> u32 {
        1 << (self.fingerprint % 32)
    }
}

/// One cache line, compared in eight lanes. The last lane has no value; its fingerprint is a filter of
/// the keys that found the bucket full and went on, which ends nearly every failing search at once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bucket {
    fingerprints: [u32; SLOTS + 1],
    values: [u32; SLOTS + 1],
}

#[derive(Default)]
pub struct BucketsBuilder {
    pub buckets: Vec<Bucket>,
    slots: u32,
}

impl BucketsBuilder {
    /// Stores `records` in a new region, and returns where it ends.
    pub fn add_region(&mut self, records: &[(Key, u32)]) -> io::Result<u32> {
        let end = self.slots as usize + records.len() + records.len().div_ceil(6);
        let region =
            self.slots..u32::try_from(end).map_err(|_| io::Error::other("the corpus is too large"))?;
        self.buckets.resize(self.buckets.len().max(end.div_ceil(SLOTS)), Bucket::zeroed());
        records.iter().for_each(|&(key, value)| self.insert(key.search(&region), value));
        self.slots = region.end;
        Ok(region.end)
    }

    fn insert(&mut self, search: Search, value: u32) {
        for at in search.bucket as usize.. {
            if at == self.buckets.len() {
                self.buckets.push(Bucket::zeroed());
            }
            let Bucket { fingerprints, values } = &mut self.buckets[at];
            let taken = values.iter().filter(|&&stored| stored != ABSENT).count();
            if taken < SLOTS {
                (fingerprints[taken], values[taken]) = (search.fingerprint, value);
                return;
            }
            fingerprints[SLOTS] |= search.overflow_bit();
        }
    }
}
