//! How a model divides its memory on the device, and which batches follow from that.

use super::pool::{GRANULES, Pool};
use super::region::{Region, tokens_per_cell};
use super::shape::Extent;
use crate::Result;
use crate::error::error;
use crate::model::slotted::{Alignments, Network, Role, Variant};
use crate::runtime::state::TARGET_CELLS_PER_SOURCE_CELL;

/// The most rows of a pass, which bound the memory of their logits. Little memory takes a later one.
const MOST_ROWS: [usize; 5] = [1024, 512, 256, 128, 64];
/// The host needs a few times as long for a step as the device, so more threads than this only wait.
const MOST_WORKERS: usize = 4;
/// Fewer cells than this make batches too small to be worth another thread.
const LEAST_SHARE: usize = 2048;
const LEAST_CAPACITY: usize = 4096;
/// The cells that are planned for each sentence of a batch.
const USUAL_LENGTH: usize = 48;
/// Without a limit the caches have at most so many values, or as many as the weights.
const USUAL_VALUES: usize = 390_000_000;
/// Each way of aligning has an encoder and a step of its own, with their own memory for results.
const USUAL_GRAPHS: usize = 2;

/// What the options ask for.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub threads: usize,
    pub batch_size: usize,
    pub most_bytes: Option<usize>,
}

/// What the device has room for.
#[derive(Clone, Copy)]
pub struct Room {
    /// How many threads of a call search, each with a batch of its own.
    pub workers: usize,
    pub batch_size: usize,
    /// The source cells of a batch, padding included.
    pub capacity: usize,
    pub tokens_per_cell: usize,
}

impl Room {
    /// Whether so many sentences fit one batch, if the longest has so many tokens. Their translations must fit too,
    /// with the branches of their beams, since one that outgrows its slot is read again elsewhere.
    pub fn holds(self, sentences: usize, tokens: usize) -> bool {
        let cells = beam_tokens(tokens) / self.tokens_per_cell;
        Extent::of(sentences, tokens, cells).capacity() <= self.capacity
    }
}

/// The target tokens that a beam is planned to hold at once, for a source of so many. On news, half of the beams of 5
/// hold twice the source's, and one in thirty more than this.
fn beam_tokens(source: usize) -> usize {
    7 * source / 2 + 8
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub room: Room,
    /// The capacity of the pool's largest region.
    pub largest: usize,
    pub most_rows: usize,
}

impl Budget {
    pub fn new(network: &Network, wishes: Wishes) -> Result<Self> {
        let (weights, size) = (weight_values(network)?, network.float.size());
        let least = Extent::of(1, network.model.dimensions.positions, 0).capacity().next_multiple_of(1024);
        let wanted =
            (MOST_WORKERS * wishes.batch_size * USUAL_LENGTH).next_power_of_two().max(LEAST_CAPACITY);
        // The capacities to try, the largest first. Regions that are powers of two are filled best.
        let capacities = (least..=wanted.max(least)).rev().filter(|capacity| capacity % (8 * GRANULES) == 0);
        let mut plans = capacities.flat_map(|largest| {
            let rows = MOST_ROWS.into_iter().find(|rows| 8 * rows <= largest).unwrap_or(MOST_ROWS[4]);
            [rows, (rows / 2).max(MOST_ROWS[4])]
                .map(|most_rows| Self::with(network, wishes, largest, most_rows))
        });
        let bytes = |plan: &Self| size * (weights + plan.cache_values(network) + plan.result_values(network));
        let Some(limit) = wishes.most_bytes else {
            let is_usual = |plan: &Self| plan.cache_values(network) <= USUAL_VALUES.max(weights);
            let usual = plans.find(|plan| plan.largest.is_power_of_two() && is_usual(plan));
            return Ok(usual.unwrap_or_else(|| Self::with(network, wishes, least, MOST_ROWS[3])));
        };
        plans.find(|plan| bytes(plan) <= limit).ok_or_else(|| {
            let needed = bytes(&Self::with(network, wishes, least, MOST_ROWS[4])).div_ceil(1 << 20);
            error!(
                LimitExceeded,
                "this model needs {needed} MiB of the GPU's memory, and the limit is {} MiB",
                limit >> 20
            )
        })
    }

    fn with(network: &Network, wishes: Wishes, largest: usize, most_rows: usize) -> Self {
        let threads = if wishes.batch_size == 1 { 1 } else { wishes.threads };
        let most = 1 << (largest / LEAST_SHARE).clamp(1, MOST_WORKERS).ilog2();
        let workers = threads.clamp(1, most);
        let room = Room {
            workers,
            batch_size: wishes.batch_size,
            capacity: largest / workers.next_power_of_two(),
            tokens_per_cell: tokens_per_cell(&network.model),
        };
        Self { room, largest, most_rows }
    }

    /// The capacity of a thread's `nth` rack. The later ones share the pool's spare part: a larger one would take the
    /// region of the first, and each step would read all sentences again.
    pub fn rack_capacity(&self, nth: usize) -> usize {
        let spare = Pool::whole(self.largest).capacity - self.largest;
        if nth == 0 { self.room.capacity } else { spare / self.room.workers.next_power_of_two() }
    }

    /// The padded tokens that are encoded together.
    pub fn most_encoded(&self) -> usize {
        2 * self.most_rows
    }

    /// The pairs of a row and a cell in one attention, unless its slots have the fewest rows that they can.
    pub fn most_pairs(&self) -> usize {
        320 * self.most_rows
    }

    pub fn cache_values(&self, network: &Network) -> usize {
        Pool::whole(self.largest).lines(&network.model) * network.model.dimensions.attention_width()
    }

    /// Those of the logits and the scores, or of one part of the caches while it moves.
    pub fn scratch_values(&self, network: &Network) -> usize {
        let cells = TARGET_CELLS_PER_SOURCE_CELL * self.largest * tokens_per_cell(&network.model);
        let part = cells * network.model.dimensions.attention_width();
        part.max(2 * self.most_rows * network.columns.len())
    }

    /// A bound on what ONNX Runtime allocates for the other results of the graphs.
    pub fn arena_values(&self, network: &Network) -> usize {
        let (model, size) = (&network.model, network.model.dimensions);
        let layers = model.encoder.layers.iter().chain(&model.decoder.layers);
        let wide = layers.map(|layer| layer.feed_forward.width).max().unwrap_or(0);
        let of_row = 3 * wide + 8 * size.attention_width().max(size.width);
        let pairs = size.heads * self.most_pairs().max(size.positions.pow(2));
        let encoder = self.most_encoded().max(size.positions) * of_row + 4 * pairs;
        let seats = Region { start: 0, capacity: self.largest }.seats().min(4 * self.most_rows);
        let step = self.most_rows * of_row + 2 * seats * size.attention_width();
        USUAL_GRAPHS * (encoder + step + (3 + 2 * size.decoder_layers) * size.heads * self.most_pairs())
    }

    fn result_values(&self, network: &Network) -> usize {
        self.scratch_values(network) + self.arena_values(network)
    }
}

/// How many values the weights have on the device.
fn weight_values(network: &Network) -> Result<usize> {
    let size = network.model.dimensions;
    let alignments = Alignments { head_mix: &vec![0.0; size.decoder_layers * size.heads], eams: Vec::new() };
    let mut ports = network.step(&alignments, Variant { top: 1, is_single: true })?.ports;
    ports.extend(network.encoder(&[])?.ports);
    ports.retain(|port| matches!(port.role, Role::Weight(_) | Role::OutputMatrix));
    ports.sort_by(|a, b| a.name.cmp(&b.name));
    ports.dedup_by(|a, b| a.name == b.name);
    Ok(ports.iter().map(|port| port.sizes(|_| 0).iter().product::<usize>()).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_second_rack_takes_the_region_of_a_first() {
        for workers in 1..=MOST_WORKERS {
            let largest = 16_384;
            let capacity = largest / workers.next_power_of_two();
            let room = Room { workers, batch_size: 256, capacity, tokens_per_cell: 1 };
            let (budget, pool) = (Budget { room, largest, most_rows: 1024 }, Pool::new(largest));
            let racks = [0, 1].into_iter().flat_map(|nth| std::iter::repeat_n(nth, workers));
            let leases = racks.map(|nth| pool.lease(budget.rack_capacity(nth)).unwrap());
            let leases = Vec::from_iter(leases.inspect(|lease| lease.pause()));
            assert!(leases.iter().all(|lease| lease.resume()), "{workers}");
        }
    }
}
