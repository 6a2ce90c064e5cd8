//! The back end for the graphs of `model::packed`, on the CPU.

mod cache;
mod graphs;
mod runner;
mod workspace;

pub use self::graphs::Graphs;
pub use self::runner::Runner;
