//! The graphs for the CPU, on which sentences are packed as rows and never padded.
//!
//! Keys and values live in caches whose rows are called cells. A step writes one cell for each of its
//! rows, and each row lists the cells that it attends to. So hypotheses share their ancestors' cells and
//! their sentence's source cells, nothing is reordered, and rows of one step may follow one another.

mod layers;
mod stacks;

pub use self::layers::cache_type;
pub use self::stacks::{decoder, encoder};
