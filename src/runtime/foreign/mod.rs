//! The back end for graphs that someone else exported to the contract in docs/models.md.
//!
//! They take a padded batch with one length of past, so keys and values are kept on the host, by cell,
//! and gathered for each call.

mod graphs;
mod runner;
mod store;

pub use self::graphs::Graphs;
pub use self::runner::Runner;
