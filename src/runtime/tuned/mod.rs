//! The back end for the graphs that import builds, with their caches bound in place on the device.

mod cache;
mod graphs;
mod runner;
mod workspace;

pub use self::cache::CacheGraphs;
pub use self::graphs::Graphs;
pub use self::runner::Runner;
