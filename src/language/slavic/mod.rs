//! What the Slavic languages share. A language fills [`Tables`], and gets its morphology from them.
//!
//! No article shows a noun's case here. It comes from the sentence, which only the model can read, so the form of a
//! stand-in or of the model's own noun has to tell it.

mod adjectives;
mod context;
mod morphology;
mod nouns;
mod phrases;
mod tables;

pub(super) use self::tables::cases;
pub use self::tables::{AdjectiveClass, EVERY_GENDER, Slavic, Tables};
