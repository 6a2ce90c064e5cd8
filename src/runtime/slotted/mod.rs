//! The back end for the graphs of `model::slotted`: on a GPU, or on the CPU provider, which proves them right.
//!
//! `slots` decides where each sentence and token lies, a `pass` is one run of the step with its buffers, and the
//! `workspace` keeps the caches and the passes between calls.

mod encoding;
mod graphs;
mod memory;
mod pass;
mod runner;
mod slots;
mod workspace;

pub use self::graphs::{Activity, Graphs};
pub use self::memory::Memory;
pub use self::runner::{Runner, Shared};
