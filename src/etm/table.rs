//! A smoothed distribution as it is stored:
//! `P(w|h) = share(h, w) + backoff(h) · P(w|shorter h)`.
//!
//! Each context has a 32-bit value. In a table of jumps it numbers a row with all shares and the back-off
//! weight; few rows are distinct. In a table of words it is the back-off weight, and each share is a record
//! of its own. But most contexts are seen once: then the value is the outcome, and the discount gives the rest.

use std::io;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::buckets::{ABSENT, Bucket, BucketsBuilder, Key};
use super::events::{Distribution, Jump};
use super::file::{Reader, Section, Writer, corrupt};
use crate::Result;

/// Marks a context that was seen once. It is the sign bit, which a back-off weight leaves free.
pub const ONCE: u32 = 1 << 31;

/// The bits of each class's share, and then of the back-off weight.
pub type Row = [u32; Jump::CLASSES + 1];

pub fn bits(weight: f64) -> u32 {
    (weight as f32).to_bits()
}

pub fn weight(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

/// A first context field: its value as a context, and where its region starts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub context: u32,
    pub start: u32,
}

/// Lays a table out, one first field after the other.
pub struct TableBuilder {
    distribution: Distribution,
    /// By the length of the context.
    discounts: [f64; 5],
    heads: Vec<Head>,
    buckets: BucketsBuilder,
    records: Vec<(Key, u32)>,
    /// Numbered from 1, since 0 is `ABSENT`.
    rows: FxHashMap<Row, u32>,
}

impl TableBuilder {
    pub fn new(distribution: Distribution, discounts: [f64; 5]) -> Self {
        let (buckets, records, rows) = Default::default();
        Self { distribution, discounts, heads: vec![Head::zeroed()], buckets, records, rows }
    }

    /// Adds a context of `level` fields, given the outcomes that follow it and their counts.
    pub fn add(&mut self, level: usize, key: Key, counts: impl ExactSizeIterator<Item = (u32, u64)> + Clone) {
        let discount = self.discounts[level];
        let total = counts.clone().map(|(_, count)| count).sum::<u64>();
        let backoff = bits(discount * counts.len() as f64 / total as f64);
        let shares = counts.map(|(outcome, count)| (outcome, bits((count as f64 - discount) / total as f64)));
        let context = if self.distribution.predicts_jumps() {
            let mut row = Row::default();
            shares.for_each(|(class, share)| row[class as usize] = share);
            row[Jump::CLASSES] = backoff;
            let next = self.rows.len() as u32 + 1;
            *self.rows.entry(row).or_insert(next)
        } else if total == 1 {
            shares.fold(ONCE, |mark, (only, _)| mark | only)
        } else {
            self.records.extend(shares.map(|(outcome, share)| (key.and_outcome(outcome), share)));
            backoff
        };
        match self.heads.last_mut() {
            Some(head) if level == 1 => head.context = context,
            _ => self.records.push((key, context)),
        }
    }

    pub fn end_first_field(&mut self) -> io::Result<()> {
        self.heads.push(Head { context: ABSENT, start: self.buckets.add_region(&self.records)? });
        self.records.clear();
        Ok(())
    }

    /// `base` is the distribution after the empty context.
    pub fn write(self, base: &[f32], writer: &mut Writer) -> io::Result<()> {
        let mut rows = vec![Row::default(); self.rows.len() + 1];
        self.rows.into_iter().for_each(|(row, number)| rows[number as usize] = row);
        writer.section(&[self.discounts])?;
        writer.section(base)?;
        writer.section(&self.heads)?;
        writer.section(&self.buckets.buckets)?;
        writer.section(&rows)
    }
}

pub struct Table {
    distribution: Distribution,
    discounts: [f64; 5],
    base: Section<f32>,
    heads: Section<Head>,
    buckets: Section<Bucket>,
    rows: Section<Row>,
}

impl Table {
    pub fn read(reader: &mut Reader, distribution: Distribution) -> Result<Self> {
        let table = Self {
            distribution,
            discounts: reader.value()?,
            base: reader.section()?,
            heads: reader.section()?,
            buckets: reader.section()?,
            rows: reader.section()?,
        };
        table.heads.is_sorted_by_key(|head| head.start).then_some(table).ok_or_else(corrupt)
    }

    pub fn view(&self) -> View<'_> {
        let Self { distribution, discounts, base, heads, buckets, rows } = self;
        View { distribution: *distribution, discounts, base, heads, buckets, rows }
    }
}

/// A table's sections as plain slices, for the inner loops.
pub struct View<'a> {
    pub distribution: Distribution,
    pub discounts: &'a [f64; 5],
    pub base: &'a [f32],
    pub heads: &'a [Head],
    pub buckets: &'a [Bucket],
    pub rows: &'a [Row],
}
