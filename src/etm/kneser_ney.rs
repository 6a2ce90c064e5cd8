//! Interpolated Kneser-Ney smoothing (Chen and Goodman 1998), with one discount for each level:
//!
//! ```text
//! P(w|h) = (max(N(h,w) − D, 0) + D · T(h) · P(w|shorter h)) / N(h)
//! ```

use std::io;

use super::buckets::Key;
use super::events::{Distribution, Event};
use super::file::Writer;
use super::table::TableBuilder;

/// The second to fourth context fields and the outcome, packed so that sorting groups contexts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Packed(u128);

impl Packed {
    fn new(event: Event) -> Self {
        let [_, second, third, fourth] = event.context;
        Self(
            [second, third, fourth, event.outcome]
                .iter()
                .fold(0, |all, &field| all << 32 | u128::from(field)),
        )
    }

    fn outcome(self) -> u32 {
        self.0 as u32
    }

    fn context(self) -> u128 {
        self.0 >> 32
    }

    fn shift_of(field: usize) -> usize {
        32 * (4 - field)
    }

    fn without(self, field: usize) -> Self {
        Self(self.0 & !(u128::from(u32::MAX) << Self::shift_of(field)))
    }

    fn key(self, first_field: u32, level: usize) -> Key {
        (1..level)
            .fold(Key::new(first_field), |key, field| key.and_field((self.0 >> Self::shift_of(field)) as u32))
    }
}

/// How many entries of a level have the counts 1 and 2.
#[derive(Clone, Copy, Default)]
struct RareCounts([u64; 2]);

impl RareCounts {
    fn add(&mut self, count: u64) {
        self.0[0] += u64::from(count == 1);
        self.0[1] += u64::from(count == 2);
    }

    fn discount(self) -> f64 {
        let [once, twice] = self.0.map(|entries| entries as f64);
        if once == 0.0 || twice == 0.0 { 0.5 } else { once / (once + 2.0 * twice) }
    }
}

/// Smooths the counts after the empty context with the uniform distribution over all outcomes
/// but `impossible` ones.
pub fn unigram(counts: &[u64], impossible: &[u32]) -> Vec<f32> {
    let mut rare = RareCounts::default();
    counts.iter().for_each(|&count| rare.add(count));
    let discount = rare.discount();
    let total = counts.iter().sum::<u64>() as f64;
    let distinct = counts.iter().filter(|&&count| count > 0).count() as f64;
    let uniform = 1.0 / (counts.len() - impossible.len()) as f64;
    let smooth = |&count: &u64| {
        let mass = (count as f64 - discount).max(0.0) + discount * distinct * uniform;
        (if total == 0.0 { uniform } else { mass / total }) as f32
    };
    let mut probabilities: Vec<f32> = counts.iter().map(smooth).collect();
    impossible.iter().for_each(|&outcome| probabilities[outcome as usize] = 0.0);
    probabilities
}

/// The events of one distribution, grouped by their first context field. Each group is smoothed by
/// itself and nearly always fits in the cache, which keeps training time linear.
pub struct Estimator {
    distribution: Distribution,
    groups: Vec<Vec<Packed>>,
}

impl Estimator {
    pub fn new(distribution: Distribution, first_fields: usize) -> Self {
        Self { distribution, groups: vec![Vec::new(); first_fields] }
    }

    pub fn add(&mut self, event: Event) {
        self.groups[event.context[0] as usize].push(Packed::new(event));
    }

    /// Writes the table of a distribution over `0..outcomes`, less the `impossible` ones.
    pub fn write(mut self, outcomes: usize, impossible: &[u32], writer: &mut Writer) -> io::Result<()> {
        let mut levels = Levels::default();
        let mut rare = [RareCounts::default(); 5];
        let mut continuations = vec![0; outcomes];
        for group in &mut self.groups {
            group.sort_unstable();
            levels.visit(group, self.distribution.depth(), |level, entries| {
                for &(entry, count) in entries {
                    rare[level].add(count);
                    if level == 1 {
                        continuations[entry.outcome() as usize] += 1;
                    }
                }
            });
        }
        let mut table = TableBuilder::new(self.distribution, rare.map(RareCounts::discount));
        for (group, first_field) in self.groups.into_iter().zip(0..) {
            levels.visit(&group, self.distribution.depth(), |level, entries| {
                for context in entries.chunk_by(|a, b| a.0.context() == b.0.context()) {
                    let counts = context.iter().map(|&(entry, count)| (entry.outcome(), count));
                    table.add(level, context[0].0.key(first_field, level), counts);
                }
            });
            table.end_first_field()?;
        }
        table.write(&unigram(&continuations, impossible), writer)
    }
}

/// Buffers for deriving each level's counts from the level above.
#[derive(Default)]
struct Levels {
    entries: Vec<(Packed, u64)>,
    shortened: Vec<Packed>,
}

impl Levels {
    /// Gives `visit` the sorted entries of each level: raw counts at the top, continuation counts below.
    fn visit(&mut self, sorted: &[Packed], depth: usize, mut visit: impl FnMut(usize, &[(Packed, u64)])) {
        for level in (1..=depth).rev() {
            if level < depth {
                self.shortened.clear();
                self.shortened.extend(self.entries.iter().map(|(entry, _)| entry.without(level)));
                // Only the entries of one context can be out of order.
                let contexts = self.shortened.chunk_by_mut(|a, b| a.context() == b.context());
                contexts.for_each(|context| context.sort_unstable_by_key(|entry| entry.outcome()));
            }
            let events = if level < depth { &self.shortened } else { sorted };
            self.entries.clear();
            self.entries.extend(events.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len() as u64)));
            visit(level, &self.entries);
        }
    }
}
