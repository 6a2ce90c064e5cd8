//! Looks probabilities up in a table. Waiting for memory is nearly all of the work, so events go
//! through each level in groups, and each step prefetches what the next will read.

use std::hint::select_unpredictable;
use std::ops::Range;

use prefetch_index::prefetch_index;

use super::buckets::{ABSENT, Key, Search};
use super::events::{Event, Jump};
use super::table::{ONCE, Table, View, bits, weight};

const GROUP: usize = 64;
/// Up to this many events, a group is too small to hide the wait for memory.
const FEW: usize = 4;
/// From this many events on, it pays to visit the table in order.
const WORTH_SORTING: usize = 8192;

/// A lookup on its way to longer contexts.
#[derive(Clone)]
struct Probe {
    /// The event's place in its group.
    event: usize,
    region: Range<u32>,
    key: Key,
    context: u32,
    /// An outcome that a context has not seen is unseen in the longer ones too.
    outcome_seen: bool,
    share: Search,
    longer: Search,
}

impl Probe {
    fn needs_share(&self) -> bool {
        self.outcome_seen & (self.context & ONCE == 0)
    }
}

/// The buffers of a lookup, kept between calls.
#[derive(Default)]
pub struct Lookup {
    probabilities: Vec<f64>,
    probes: Vec<Probe>,
    sorted: Vec<Event>,
    /// Where each event stands in `sorted`.
    places: Vec<usize>,
    reordered: Vec<f64>,
}

impl Lookup {
    pub fn probabilities(&mut self, table: &Table, events: &[Event]) -> &[f64] {
        let is_sorted = events.len() >= WORTH_SORTING;
        if is_sorted {
            self.sort(events);
        }
        let (view, events) = (table.view(), if is_sorted { &self.sorted } else { events });
        self.probabilities.resize(events.len(), 0.0);
        for (group, found) in events.chunks(GROUP).zip(self.probabilities.chunks_mut(GROUP)) {
            view.begin(group, found, &mut self.probes);
            for level in 1..=view.distribution.depth() {
                view.climb(level, group, found, &mut self.probes);
            }
        }
        if !is_sorted {
            return &self.probabilities;
        }
        self.reordered.clear();
        self.reordered.extend(self.places.iter().map(|&place| self.probabilities[place]));
        &self.reordered
    }

    /// Sorts by first field, roughly and in one pass. Frequent words tend to have low numbers, so bins
    /// widen with the number, as the steps of a floating-point number do.
    fn sort(&mut self, events: &[Event]) {
        const BINS: usize = 4096;
        let bin = |event: &Event| ((event.context[0] as f32 + 2.0).to_bits() >> 16) as usize % BINS;
        let mut starts = [0; BINS];
        events.iter().for_each(|event| starts[bin(event)] += 1);
        let mut total = 0;
        starts.iter_mut().for_each(|count| total += std::mem::replace(count, total));
        self.sorted.resize(events.len(), Event::default());
        self.places.clear();
        self.places.extend(events.iter().map(|event| {
            let place = starts[bin(event)];
            starts[bin(event)] += 1;
            self.sorted[place] = *event;
            place
        }));
    }
}

impl View<'_> {
    /// Prefetches the short contexts of a few events, so that their levels and tables are waited for at once.
    /// Most lookups end at the first field of the history, which is the last but one.
    pub fn prefetch_if_few(&self, events: &[Event]) {
        if events.len() > FEW {
            return;
        }
        for event in events {
            let Some((_, region)) = self.head(event) else { continue };
            let mut key = Key::new(event.context[0]);
            for &field in &event.context[1..self.distribution.depth() - 1] {
                if !self.distribution.predicts_jumps() {
                    key.and_outcome(event.outcome).search(&region).prefetch(self.buckets);
                }
                key = key.and_field(field);
                key.search(&region).prefetch(self.buckets);
            }
        }
    }

    /// The value of the event's first field as a context, and its region, if training has seen it.
    #[inline(always)]
    fn head(&self, event: &Event) -> Option<(u32, Range<u32>)> {
        let [head, next] = self.heads.get(event.context[0] as usize..)?.first_chunk()?;
        (head.context != ABSENT).then_some((head.context, head.start..next.start))
    }

    /// Sets the probabilities after the empty context, and starts a probe for each known first field.
    fn begin(&self, events: &[Event], found: &mut [f64], probes: &mut Vec<Probe>) {
        for (event, probability) in events.iter().zip(found) {
            prefetch_index(self.heads, event.context[0] as usize);
            *probability = self.base.get(event.outcome as usize).map_or(0.0, |&base| base.into());
        }
        probes.clear();
        for (index, event) in events.iter().enumerate() {
            if let Some((context, region)) = self.head(event) {
                let mut probe = Probe {
                    event: index,
                    region,
                    key: Key::new(event.context[0]),
                    context,
                    outcome_seen: true,
                    share: Search::default(),
                    longer: Search::default(),
                };
                self.aim(&mut probe, event, 1);
                probes.push(probe);
            }
        }
    }

    /// Interpolates the contexts of `level` fields, and keeps the probes that have a longer one.
    fn climb(&self, level: usize, events: &[Event], found: &mut [f64], probes: &mut Vec<Probe>) {
        let once = [bits(1.0 - self.discounts[level]), bits(self.discounts[level])];
        let is_top = level == self.distribution.depth();
        let mut kept = 0;
        for index in 0..probes.len() {
            let mut probe = probes[index].clone();
            let [share, backoff] = self.weights(&probe, events[probe.event].outcome, once);
            found[probe.event] = weight(share) + weight(backoff) * found[probe.event];
            if !is_top {
                probe.outcome_seen = share != ABSENT;
                probe.context = probe.longer.find(self.buckets);
                // `retain` would branch on every probe, unpredictably.
                let is_live = probe.context != ABSENT;
                probes[kept] = probe;
                kept += usize::from(is_live);
            }
        }
        probes.truncate(kept);
        probes.iter_mut().for_each(|probe| self.aim(probe, &events[probe.event], level + 1));
    }

    /// Works out, and prefetches, what `probe` reads at `level`.
    #[inline(always)]
    fn aim(&self, probe: &mut Probe, event: &Event, level: usize) {
        if self.distribution.predicts_jumps() {
            prefetch_index(self.rows, probe.context as usize);
        } else {
            // A search that is not needed goes to a bucket in the cache, which costs less than a branch.
            let search = probe.key.and_outcome(event.outcome).search(&probe.region);
            probe.share = select_unpredictable(probe.needs_share(), search, Search::default());
            probe.share.prefetch(self.buckets);
        }
        if level < self.distribution.depth() {
            probe.key = probe.key.and_field(event.context[level]);
            probe.longer = probe.key.search(&probe.region);
            probe.longer.prefetch(self.buckets);
        }
    }

    /// The share of `outcome` and the back-off weight. `once` are those of a context that was seen once.
    #[inline(always)]
    fn weights(&self, probe: &Probe, outcome: u32, once: [u32; 2]) -> [u32; 2] {
        if self.distribution.predicts_jumps() {
            let row = self.rows.get(probe.context as usize).unwrap_or(&[0; _]);
            return [row[outcome as usize], row[Jump::CLASSES]];
        }
        let stored = [probe.share.find(self.buckets) * u32::from(probe.needs_share()), probe.context];
        let implied = [once[0] * u32::from(probe.context == ONCE | outcome), once[1]];
        select_unpredictable(probe.context & ONCE == 0, stored, implied)
    }
}
