//! The back end for the graphs of `model::slotted`: on a GPU, or on the CPU provider, which proves them right.
//!
//! The `budget` fixes on loading how much memory the model has, and all threads lease their caches from its `pool`.
//! A `rack` is the sentences that share a lease and a step. Its `slots` decide where each sentence and token lies, and
//! a `pass` is one shape of a graph with its buffers.

mod activity;
mod budget;
mod encoding;
mod graphs;
mod memory;
mod moving;
mod pass;
mod pool;
mod rack;
mod reading;
mod region;
mod runner;
mod shape;
mod slots;

pub use self::activity::Activity;
pub use self::budget::{Room, Wishes};
pub use self::graphs::Graphs;
pub use self::memory::Memory;
pub use self::pass::RUNS_BEFORE_CAPTURE;
pub use self::runner::{Runner, Shared};
