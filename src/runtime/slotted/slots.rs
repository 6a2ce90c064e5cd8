//! Which slot each sentence of a rack has, and which of its cells each token.
//!
//! What is not on the device when a step needs it is computed first. So a finished sentence's slot is free at once,
//! and a sentence can go to another rack by being forgotten here.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::moving::Move;
use super::shape::Extent;
use crate::runtime::state::{Node, Source, State, lineage};

pub struct Slots {
    slots: Vec<Option<Slot>>,
    slot_of: FxHashMap<*const Source, usize>,
    /// Where each token was last put in its slot, by the number that it has among all tokens.
    places: Vec<usize>,
    /// How many slots the caches have.
    pub count: usize,
    tokens_per_cell: usize,
}

struct Slot {
    source: Weak<Source>,
    length: usize,
    is_encoded: bool,
    cells: Vec<Weak<Node>>,
    /// No cell before this one is free in this step.
    searched: usize,
}

/// A state, with the row of the step that asks about it.
pub type Asking<'a> = (usize, &'a State);

/// What one sentence has to do in a step.
pub struct Work<'a> {
    pub source: &'a Source,
    pub is_encoded: bool,
    /// Each comes after its ancestors.
    pub tokens: Vec<Reading<'a>>,
    /// How many cells it needs.
    pub cells: usize,
}

/// A token to read, with the row of the step that asks about it.
pub type Reading<'a> = (&'a Rc<Node>, Option<usize>);

impl<'a> Work<'a> {
    /// The tokens in runs that may be read at once. A recurrent decoder cannot read a token with its parent.
    pub fn runs(&self, is_recurrent: bool) -> Vec<&[Reading<'a>]> {
        let (mut runs, mut start) = (Vec::new(), 0);
        for (nth, (node, _)) in self.tokens.iter().enumerate().filter(|_| is_recurrent) {
            let is_parent =
                |(other, _): &Reading| node.parent.as_ref().is_some_and(|own| Rc::ptr_eq(own, other));
            if self.tokens[start..nth].iter().any(is_parent) {
                runs.push(&self.tokens[start..nth]);
                start = nth;
            }
        }
        runs.push(&self.tokens[start..]);
        runs
    }
}

impl Slots {
    pub fn new(tokens_per_cell: usize) -> Self {
        Self {
            slots: Vec::new(),
            slot_of: FxHashMap::default(),
            places: Vec::new(),
            count: 0,
            tokens_per_cell,
        }
    }

    pub fn slot_of(&self, source: &Source) -> Option<usize> {
        self.slot_of.get(&std::ptr::from_ref(source)).copied()
    }

    pub fn cell_of(&self, node: &Node) -> usize {
        self.places[node.cell as usize]
    }

    /// Frees the slots of the sentences that have ended. Returns whether any are left.
    pub fn sweep(&mut self) -> bool {
        for nth in 0..self.slots.len() {
            if self.slots[nth].as_ref().is_some_and(|slot| slot.source.strong_count() == 0) {
                self.free(nth);
            }
        }
        !self.slot_of.is_empty()
    }

    fn free(&mut self, nth: usize) {
        self.slots[nth].take().map(|slot| self.slot_of.remove(&slot.source.as_ptr()));
    }

    /// Places a step's rows, in more slots than the caches have if need be.
    pub fn place<'a>(&mut self, rows: &[Asking<'a>]) -> Vec<Work<'a>> {
        let (mut work, mut first_free) = (Vec::<Option<Work>>::new(), 0);
        for &(row, state) in rows {
            let nth =
                self.slot_of(&state.source).unwrap_or_else(|| self.admit(&state.source, &mut first_free));
            work.resize_with(self.slots.len(), || None);
            let slot = self.slots[nth].as_mut().expect("the sentence has this slot");
            let work = work[nth].get_or_insert_with(|| {
                slot.searched = 0;
                Work { source: &state.source, is_encoded: slot.is_encoded, tokens: Vec::new(), cells: 0 }
            });
            slot.place(state.last(), &mut self.places);
            work.tokens.push((state.last(), Some(row)));
            let missing = lineage(state.last()).skip(1).take_while(|node| slot.place(node, &mut self.places));
            work.tokens.extend(missing.map(|ancestor| (ancestor, None)));
            work.cells = slot.cells.len();
        }
        work.iter_mut().flatten().for_each(|work| work.tokens.sort_by_key(|(node, _)| node.position));
        work.into_iter().flatten().collect()
    }

    fn admit(&mut self, source: &Rc<Source>, first_free: &mut usize) -> usize {
        while self.slots.get(*first_free).is_some_and(Option::is_some) {
            *first_free += 1;
        }
        self.slots.resize_with(self.slots.len().max(*first_free + 1), || None);
        let (length, cells) = (source.tokens.len(), Vec::new());
        self.slots[*first_free] =
            Some(Slot { source: Rc::downgrade(source), length, is_encoded: false, cells, searched: 0 });
        self.slot_of.insert(Rc::as_ptr(source), *first_free);
        *first_free
    }

    /// The most source and target cells that a sentence takes room for.
    fn longest(&self) -> [usize; 2] {
        let most = |size: fn(&Slot) -> usize| self.slots.iter().flatten().map(size).max().unwrap_or(0);
        [most(|slot| slot.length), most(|slot| slot.cells.len()).div_ceil(self.tokens_per_cell)]
    }

    /// The least that its sentences need.
    pub fn extent(&self) -> Extent {
        let [tokens, cells] = self.longest();
        Extent::of(self.slot_of.len(), tokens, cells)
    }

    /// Forgets the largest sentences until the others fit this capacity, or one is left.
    pub fn shed(&mut self, capacity: usize) {
        while self.slot_of.len() > 1 && self.extent().capacity() > capacity {
            let size = |slot: &Slot| {
                (
                    Extent::of(2, slot.length, slot.cells.len() / self.tokens_per_cell).capacity(),
                    !slot.is_encoded,
                )
            };
            self.free(
                (0..self.slots.len()).max_by_key(|&nth| self.slots[nth].as_ref().map(size)).unwrap_or(0),
            );
        }
    }

    /// Settles on a number of slots within a capacity that holds the extent, and says what must move for that. From
    /// here on all that has been placed counts as done.
    pub fn settle(&mut self, capacity: usize) -> Option<Move> {
        let (needed, [length, cells]) = (self.extent().slots, self.longest());
        let is_inside = self.slots.iter().skip(self.count).all(Option::is_none);
        let may_stay = is_inside && self.count < 2 * needed;
        let mut moved = None;
        if !may_stay || Extent::in_slots(self.count, length, cells).capacity() > capacity {
            moved = self.compact(needed, capacity);
        }
        self.slots.iter_mut().flatten().for_each(|slot| slot.is_encoded = true);
        moved
    }

    fn compact(&mut self, count: usize, capacity: usize) -> Option<Move> {
        let (slots_before, [length, cells]) = (std::mem::replace(&mut self.count, count), self.longest());
        let held =
            self.slots.iter().zip(0..).filter_map(|(slot, nth)| Some((slot.as_ref()?.is_encoded, nth)));
        let mut origins = Vec::from_iter(held.map(|(is_encoded, nth)| if is_encoded { nth } else { 0 }));
        origins.resize(count, 0);
        self.slots.retain(Option::is_some);
        self.slot_of = self.slots.iter().flatten().map(|slot| slot.source.as_ptr()).zip(0..).collect();
        // What this step adds may lie beyond what the old slots could hold.
        let old = Extent::most_in(slots_before.max(1), capacity);
        let moved = Move {
            slots_before,
            origins,
            length: length.min(old.length),
            cells: cells.min(old.cells) * self.tokens_per_cell,
        };
        self.slots.iter().flatten().any(|slot| slot.is_encoded).then_some(moved)
    }
}

impl Slot {
    /// Gives a token the first free cell, unless it has one. Returns whether it had none.
    fn place(&mut self, node: &Rc<Node>, places: &mut Vec<usize>) -> bool {
        let (Self { cells, searched, .. }, number) = (self, node.cell as usize);
        places.resize(places.len().max(number + 1), 0);
        if cells.get(places[number]).is_some_and(|held| held.as_ptr() == Rc::as_ptr(node)) {
            return false;
        }
        while cells.get(*searched).is_some_and(|held| held.strong_count() > 0) {
            *searched += 1;
        }
        cells.resize(cells.len().max(*searched + 1), Weak::new());
        (cells[*searched], places[number]) = (Rc::downgrade(node), *searched);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::state::Cells;

    type Done = (Vec<(bool, Vec<u32>)>, Option<Vec<i32>>);

    /// For each sentence, whether it is encoded and its tokens. Then where the slots have come from, if they moved.
    fn step(slots: &mut Slots, states: &[&State]) -> Done {
        slots.sweep();
        let work = slots.place(&Vec::from_iter(states.iter().copied().enumerate()));
        let tokens = |work: Work| (work.is_encoded, work.tokens.iter().map(|(node, _)| node.token).collect());
        (work.into_iter().map(tokens).collect(), slots.settle(1024).map(|moved| moved.origins))
    }

    #[test]
    fn slots_and_cells_are_refilled_at_once_and_what_was_forgotten_is_read_again() {
        let (mut slots, cells) = (Slots::new(1), Cells::default());
        let start = |token, length| State::root(&vec![9; length], &Cells::default()).child(token, &cells);
        let (a, b) = (start(1, 1), start(2, 30));
        assert_eq!(step(&mut slots, &[&a, &b]), (vec![(false, vec![1]), (false, vec![2])], None));

        drop(a);
        let (c, lost, kept) = (start(3, 1), b.child(4, &cells), b.child(5, &cells));
        assert_eq!(step(&mut slots, &[&lost, &kept, &c]), (vec![(false, vec![3]), (true, vec![4, 5])], None));
        let freed = slots.cell_of(lost.last());
        drop((lost, c));
        let next = kept.child(6, &cells);
        assert_eq!(step(&mut slots, &[&next]), (vec![(true, vec![6])], Some(vec![1])));
        assert_eq!(slots.cell_of(next.last()), freed);

        let short = start(7, 1);
        assert_eq!(step(&mut slots, &[&short]), (vec![(false, vec![7])], Some(vec![0; 4])));
        slots.shed(64);
        assert!(slots.slot_of(&next.source).is_none() && slots.slot_of(&short.source).is_some());
        assert_eq!(step(&mut slots, &[&next]).0, [(false, vec![2, 5, 6])]);
    }
}
