//! The graphs for the GPU, whose step has fixed shapes so that it can be replayed as one CUDA graph.
//!
//! The rows of a step lie side by side as `[1, rows, width]`, whichever sentences they belong to. Only attention
//! knows of sentences: each has a slot, with a few rows and with cells of the caches. A row attends to all cells of its
//! slot, through a bias that masks those that are not its ancestors, so no key is gathered and no cache reordered.
//! Caches are `[cells, slots, heads, head width]`: the products read them where they lie, and a step with short
//! sentences binds only their start. In a recurrent decoder a row reads only its parent's cell, which an earlier pass
//! must have written.
//!
//! The weights are inputs, so that all graphs share one copy on the device. `scripts/check_graphs.py` lists what the
//! CUDA kernels demand of these graphs.

mod attention;
mod columns;
mod encoder;
mod layers;
mod network;
mod output;
mod ports;
mod step;

pub use self::network::{MASKED, Network, PositionBias};
pub use self::ports::{Graph, Part, Port, Role, Table};
pub use self::step::{Alignments, ROW_FIELDS, Variant};
