//! The sizes of a pass. Each grows in steps, since every new shape must be bound, and captured to be replayed.

use crate::runtime::state::TARGET_CELLS_PER_SOURCE_CELL;

/// The rows that a slot may have: for the usual beam, for its widening near a term, and for given text.
pub const SLOT_ROWS: [usize; 4] = [8, 10, 16, 64];
/// No slot is shorter.
pub const LEAST_LENGTH: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Of all slots together.
    pub rows: usize,
    pub slots: usize,
    pub slot_rows: usize,
    /// The source's and the target's cells in a slot.
    pub length: usize,
    pub cells: usize,
    /// The tokens that all rows together ask about.
    pub asked: usize,
    pub aligners: usize,
}

/// What some sentences need of the caches.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Extent {
    pub slots: usize,
    pub length: usize,
    pub cells: usize,
}

impl Extent {
    /// For so many sentences, with these tokens and target cells at most. One alone has coarse steps, since its
    /// kernels take as long on any size.
    pub fn of(sentences: usize, tokens: usize, cells: usize) -> Self {
        Self::in_slots(if sentences <= 1 { 1 } else { step_up(sentences, 4, 2) }, tokens, cells)
    }

    pub fn in_slots(slots: usize, tokens: usize, cells: usize) -> Self {
        let (length, cells) = match slots {
            1 => (step_up(tokens, 2 * LEAST_LENGTH, 1), step_up(cells, 2 * LEAST_LENGTH, 1)),
            _ => (step_up(tokens.max(LEAST_LENGTH), 8, 4), step_up(cells, LEAST_LENGTH, 4)),
        };
        Self { slots, length, cells }
    }

    /// The largest with so many slots that a region with this capacity holds.
    pub fn most_in(slots: usize, capacity: usize) -> Self {
        Self { slots, length: capacity / slots, cells: TARGET_CELLS_PER_SOURCE_CELL * capacity / slots }
    }

    /// The capacity of the least region that holds it.
    pub fn capacity(self) -> usize {
        self.slots * self.length.max(self.cells.div_ceil(TARGET_CELLS_PER_SOURCE_CELL))
    }
}

/// Rounds up to a multiple of `least`, and so that each doubling has at most so many steps.
pub fn step_up(size: usize, least: usize, steps: usize) -> usize {
    let size = size.max(1);
    size.next_multiple_of(((1 << size.ilog2()) / steps).max(least))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_few_steps_that_waste_at_most_a_third() {
        let mut steps = Vec::from_iter((1..=1024).map(|rows| step_up(rows, 8, 2)));
        assert!((17..).zip(&steps[16..]).all(|(rows, &step)| rows <= step && 2 * step <= 3 * rows));
        steps.dedup();
        assert_eq!(steps, [8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024]);
    }
}
