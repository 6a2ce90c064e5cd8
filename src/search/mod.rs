//! Beam search with terms. It works on token ids and numbers, and knows no language.
//!
//! This is Figure 1 of Chen et al. (AAAI 2021). One step of the loop in [`beam_search`] is:
//!
//! 1. The [`Model`] scores the next token of each hypothesis, and aligns it with the source (the Aligner).
//!    A translation memory's [`pieces`] make some tokens likelier.
//! 2. The [`editor`] says which moves may follow: a token of the model's own, or one of a term.
//! 3. The [`policy`] of one of the [`methods`] scores those moves, and each [`scorer`] adds to them.
//! 4. The policy selects the extensions that stay in the [`beam`].
//!
//! To see why a term stands where it does, read `methods/guided/moves.rs`.

mod bans;
mod beam;
mod beam_search;
mod coverage;
mod editor;
pub mod hosted;
mod lattice;
mod length;
mod methods;
mod model;
pub mod pieces;
mod policy;
mod progress;
mod repeats;
mod scorer;
mod selection;
mod task;
#[cfg(test)]
mod tests;

pub use self::bans::Bans;
pub use self::beam::Settings;
pub use self::beam_search::Work;
pub use self::lattice::{Choice, Lattice};
pub use self::length::MostCharacters;
pub use self::methods::Method;
pub use self::model::{Model, Query, Row, Rows, Scores, Written, push_forced};
pub use self::policy::{AlignerKind, Needs};
pub use self::repeats::Repeats;
pub use self::scorer::{Scorers, WordScorer};
pub use self::task::{Candidate, Constraint, MAX_CANDIDATES, Output, Placement, Prefix, Task};
