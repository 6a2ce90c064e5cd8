//! Puts terms in the place of a draft's own nouns, and lets the model choose again the words that may agree with them.
//!
//! All else stays as the draft has it, which has read the true source. So no stand-in brings its own verbs and
//! prepositions along, no clause is lost, and the model's own noun cannot stand beside the term.

mod choices;
mod parts;

use std::ops::Range;

use crate::language::counterparts::Stretch;
use crate::translator::outcome::{Clues, Rendered};

pub struct Revision {
    /// It has the model's own nouns marked as the terms that are to replace them.
    draft: Rendered,
    /// Those of the draft that hold for its revision too.
    pub clues: Clues,
    parts: Vec<Part>,
    /// In nats, for each word that is changed.
    cost: f32,
}

enum Part {
    Words(Stretch),
    /// A term or kept text that the draft has, by its number.
    Written(usize, Range<usize>),
    /// The same for one that it lacks, with the number of each form and whether it is in the cell of the draft's noun.
    Lacking(usize, Range<usize>, Vec<(usize, bool)>),
}
