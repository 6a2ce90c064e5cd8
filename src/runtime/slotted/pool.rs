//! Shares the memory of the caches out between all that use a model.
//!
//! The pool never moves, so a shape that was captured on a region serves whoever has that region next. Whatever a rack
//! has lost is computed again, so a lease that lies idle can be taken away, and no wait lasts for ever.

use std::cmp::Reverse;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::region::Region;

/// The least region is this part of the largest.
pub const GRANULES: usize = 64;
/// The pool has so many more, so that a thread's small second decoder finds room beside the batches.
const SPARE_GRANULES: usize = 8;
/// A lease that another thread has not used for so long is not in a running search.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Pool {
    /// The capacity of the largest region.
    pub largest: usize,
    ledger: Mutex<Ledger>,
    changed: Condvar,
}

struct Ledger {
    claims: Vec<Claim>,
    issued: u64,
    /// Whether each granule holds only numbers. A masked cell is multiplied too, and 0 * NaN is NaN.
    is_clean: [bool; GRANULES + SPARE_GRANULES],
}

struct Claim {
    number: u64,
    region: Region,
    /// Who used it last and when, unless it is in a step.
    idle: Option<(ThreadId, Instant)>,
}

pub struct Lease<'a> {
    pool: &'a Pool,
    number: u64,
    pub region: Region,
}

impl Pool {
    /// `largest` is a multiple of twice [`GRANULES`].
    pub fn new(largest: usize) -> Self {
        let ledger = Ledger { claims: Vec::new(), issued: 0, is_clean: [false; GRANULES + SPARE_GRANULES] };
        Self { largest, ledger: Mutex::new(ledger), changed: Condvar::new() }
    }

    /// All of a pool whose largest region has this capacity.
    pub fn whole(largest: usize) -> Region {
        Region { start: 0, capacity: largest / GRANULES * (GRANULES + SPARE_GRANULES) }
    }

    fn granule(&self) -> usize {
        self.largest / GRANULES
    }

    /// A region with at least this capacity, ready for a step. It waits while running searches have them all.
    pub fn lease(&self, capacity: usize) -> Option<Lease<'_>> {
        let granules = capacity.div_ceil(self.granule()).next_power_of_two();
        if granules > GRANULES {
            return None;
        }
        let capacity = granules * self.granule();
        let places = 0..(GRANULES + SPARE_GRANULES) / granules;
        let regions = places.map(|nth| Region { start: nth * capacity, capacity });
        let mut ledger = self.ledger.lock();
        loop {
            // From the end, so that small ones fill the spare granules first.
            let costs = regions.clone().filter_map(|region| Some((ledger.cost_of_taking(region)?, region)));
            if let Some((_, region)) = costs.min_by_key(|&(cost, region)| (cost, Reverse(region.start))) {
                ledger.claims.retain(|claim| !claim.region.overlaps(region));
                ledger.issued += 1;
                let number = ledger.issued;
                ledger.claims.push(Claim { number, region, idle: None });
                return Some(Lease { pool: self, number, region });
            }
            self.changed.wait_for(&mut ledger, PATIENCE);
        }
    }
}

impl Ledger {
    /// How many cells others would lose, if they may.
    fn cost_of_taking(&self, region: Region) -> Option<usize> {
        let may_go = |(user, since): &(ThreadId, Instant)| {
            *user == thread::current().id() || since.elapsed() >= PATIENCE
        };
        let claims = self.claims.iter().filter(|claim| claim.region.overlaps(region));
        claims.map(|claim| claim.idle.filter(may_go).map(|_| claim.region.capacity)).sum()
    }
}

impl Lease<'_> {
    /// Begins a step. Returns whether the region is still its own.
    pub fn resume(&self) -> bool {
        self.set_idle(None)
    }

    pub fn pause(&self) {
        self.set_idle(Some((thread::current().id(), Instant::now())));
    }

    fn set_idle(&self, idle: Option<(ThreadId, Instant)>) -> bool {
        let mut ledger = self.pool.ledger.lock();
        ledger
            .claims
            .iter_mut()
            .find(|claim| claim.number == self.number)
            .map(|claim| claim.idle = idle)
            .is_some()
    }

    /// Says whether the region holds only numbers from now on, and returns its granules that did not.
    pub fn set_clean(&self, is_clean: bool) -> Vec<Region> {
        let (capacity, mut ledger) = (self.pool.granule(), self.pool.ledger.lock());
        let granules = self.region.start / capacity..self.region.end() / capacity;
        let unclean = granules.filter(|&nth| !std::mem::replace(&mut ledger.is_clean[nth], is_clean));
        unclean.map(|nth| Region { start: nth * capacity, capacity }).collect()
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.pool.ledger.lock().claims.retain(|claim| claim.number != self.number);
        self.pool.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_never_overlap_and_only_an_idle_one_is_taken_away() {
        let pool = Pool::new(1024);
        let [small, first, second] = [20, 500, 512].map(|capacity| pool.lease(capacity).unwrap());
        let regions = [small.region, first.region, second.region];
        assert_eq!(regions.map(|region| (region.start, region.capacity)), [(1120, 32), (512, 512), (0, 512)]);
        assert!(pool.lease(1025).is_none());

        second.pause();
        let third = pool.lease(512).unwrap();
        assert!(third.region == second.region && !second.resume() && first.resume());
        thread::scope(|scope| {
            let waiting = scope.spawn(|| pool.lease(512).unwrap().region);
            drop(first);
            assert_eq!(waiting.join().unwrap(), regions[1]);
        });
    }
}
