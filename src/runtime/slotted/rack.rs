//! Sentences that share a region of the caches, and so the passes of a step.

use ort::{Error, Result};

use super::graphs::Graphs;
use super::moving::Move;
use super::pool::{Lease, Pool};
use super::region::{Region, tokens_per_cell};
use super::slots::{Asking, Slots, Work};

pub struct Rack<'a> {
    pub slots: Slots,
    lease: Option<Lease<'a>>,
    /// The most that several sentences may take.
    capacity: usize,
}

/// What a rack does in a step, in this order.
pub struct Agenda<'r> {
    pub region: Region,
    pub moved: Option<Move>,
    pub work: Vec<Work<'r>>,
    /// The rows of the sentences that it has no room for.
    pub refused: Vec<Asking<'r>>,
}

impl<'a> Rack<'a> {
    pub fn new(graphs: &Graphs, capacity: usize) -> Self {
        Self { slots: Slots::new(tokens_per_cell(&graphs.network.model)), lease: None, capacity }
    }

    /// Begins a step with as many of these rows as fit its capacity.
    pub fn begin<'r>(&mut self, graphs: &Graphs, pool: &'a Pool, rows: &[Asking<'r>]) -> Result<Agenda<'r>> {
        if self.lease.as_ref().is_some_and(|lease| !lease.resume()) {
            *self = Self::new(graphs, self.capacity);
        }
        let held = self.lease.as_ref().map(|lease| lease.region);
        let mut work = self.slots.place(rows);
        self.slots.shed(held.map_or(0, |region| region.capacity).max(self.capacity));
        let needed = self.slots.extent().capacity();
        let region = match held {
            Some(region) if needed <= region.capacity => region,
            Some(_) => {
                // Its sentences that have no row in this step will come back.
                *self = Self::new(graphs, self.capacity);
                self.lease(graphs, pool, needed)?;
                return self.begin(graphs, pool, rows);
            }
            None => self.lease(graphs, pool, needed)?,
        };
        work.retain(|work| self.slots.slot_of(work.source).is_some());
        let refused =
            rows.iter().filter(|(_, state)| self.slots.slot_of(&state.source).is_none()).copied().collect();
        Ok(Agenda { region, moved: self.slots.settle(region.capacity), work, refused })
    }

    fn lease(&mut self, graphs: &Graphs, pool: &'a Pool, capacity: usize) -> Result<Region> {
        let too_long =
            || Error::new("a sentence does not fit the GPU's caches; raise the limit of its memory");
        let lease = self.lease.insert(pool.lease(capacity).ok_or_else(too_long)?);
        lease.set_clean(true).into_iter().try_for_each(|granule| graphs.clear(granule))?;
        Ok(lease.region)
    }

    /// Ends a step. After a failure its caches may hold anything.
    pub fn end(&mut self, graphs: &Graphs, has_failed: bool) {
        let Some(lease) = &self.lease else { return };
        if has_failed {
            lease.set_clean(false);
            *self = Self::new(graphs, self.capacity);
        } else {
            lease.pause();
        }
    }
}
