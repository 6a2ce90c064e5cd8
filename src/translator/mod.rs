//! The safe Rust API, and the stages behind it.
//!
//! | Stage | From | To | Runs the model |
//! |---|---|---|---|
//! | [`plan`] | a [`Request`] | its sentences with their terms | no |
//! | [`memories`] | those | the same with a stored translation, or with pieces for the search | for pieces |
//! | [`task`] | a sentence | what the search is to do | no |
//! | [`decode`] | tasks | hypotheses | yes |
//! | [`render`] | a hypothesis | the text of a sentence | no |
//! | [`review`] | that text and its attention | its faults and its confidence | no |
//! | [`surface`] | that text | the same with the source's capitals and typography | no |
//! | [`assemble`] | the sentences' texts | a [`Translation`] | no |
//!
//! [`batch`] takes the requests of one call through them, after an ICU message has become one for each choice of its
//! [`branches`]. A term whose [`inflection`] is known is first left to the
//! model. A sentence whose [`draft`] lacks it goes through them again with [`stand_ins`], and one with a fault goes
//! through a [`retry`]. The first sentence may have a [`lead_in`], which the model reads and does not return.

mod api;
mod assemble;
mod batch;
mod branches;
mod capitals;
mod confidence;
mod control;
mod copies;
mod decode;
mod direction;
mod draft;
mod evasions;
mod fit;
mod forms;
mod inflection;
mod inspect;
mod kept;
mod lead_in;
mod loaded;
mod memories;
mod pairs;
mod plan;
mod reading;
mod render;
mod rendered;
mod request;
mod rerank;
mod retry;
mod review;
mod segments;
mod sentence_term;
mod stand_ins;
mod surface;
mod swap;
mod task;
#[cfg(test)]
mod tests;
mod translation;
mod word_alignment;
mod workers;

pub use self::api::Translator;
pub(crate) use self::branches::{merged, moved, variant_request};
pub use self::control::Cancel;
pub(crate) use self::plan::find_occurrences;
pub(crate) use self::rendered::overlap;
pub use self::request::{Inflect, Request, SentencePair, Split, TextKind};
pub use self::translation::{Alternative, Match, TermReport, TermStatus, Translation, Warning, WarningCode};
