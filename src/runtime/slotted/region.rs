//! Where the caches of one rack lie in the pool. All is counted in lines, each a key or a value of all heads.

use crate::model::families::Description;
use crate::model::slotted::Part;
use crate::runtime::state::TARGET_CELLS_PER_SOURCE_CELL;

/// A method's own, and the one that a memory's scorers read.
pub const MOST_EAMS: usize = 2;

/// How many target tokens fit the room of one key and one value. A recurrent decoder has a single state for each, and
/// needs the room: to read a sentence again in another rack takes it a pass for each token.
pub fn tokens_per_cell(model: &Description) -> usize {
    if model.is_recurrent() { 2 } else { 1 }
}

/// A stretch of the pool, in source cells. Each brings its target cells and its queries with it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Region {
    pub start: usize,
    /// It is even.
    pub capacity: usize,
}

impl Region {
    pub fn end(self) -> usize {
        self.start + self.capacity
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end() && other.start < self.end()
    }

    /// The most rows that all its slots together may have.
    pub fn seats(self) -> usize {
        self.capacity / 2
    }

    /// Where a part begins among the source's or the target's lines of a layer.
    pub fn offset(self, part: Part) -> usize {
        match part {
            Part::SourceKeys | Part::TargetKeys | Part::EamKeys => 0,
            Part::SourceValues => self.capacity,
            Part::TargetValues => TARGET_CELLS_PER_SOURCE_CELL * self.capacity,
            Part::Queries => 2 * TARGET_CELLS_PER_SOURCE_CELL * self.capacity,
        }
    }

    pub fn source_lines(self) -> usize {
        2 * self.capacity
    }

    pub fn target_lines(self, model: &Description) -> usize {
        self.offset(Part::Queries) + if model.is_recurrent() { 0 } else { self.seats() }
    }

    pub fn lines(self, model: &Description) -> usize {
        let of_layer = self.source_lines() + self.target_lines(model);
        model.dimensions.decoder_layers * of_layer + MOST_EAMS * self.capacity
    }

    /// The lines of the pool that come before it.
    pub fn first_line(self, model: &Description) -> usize {
        Self { start: 0, capacity: self.start }.lines(model)
    }

    /// The line of the pool at which a part of this layer or EAM begins.
    pub fn line_of(self, model: &Description, part: Part, nth: usize) -> usize {
        let of_layer = self.source_lines() + self.target_lines(model);
        let before = match part {
            Part::SourceKeys | Part::SourceValues => nth * of_layer,
            Part::TargetKeys | Part::TargetValues | Part::Queries => nth * of_layer + self.source_lines(),
            Part::EamKeys => model.dimensions.decoder_layers * of_layer + nth * self.capacity,
        };
        self.first_line(model) + before + self.offset(part)
    }
}
