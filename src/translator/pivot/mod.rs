//! Translation through English, with two models.
//!
//! The plan and the assembly are those of any request, between its own two languages, so markup, memories and spans
//! never meet the English. In their middle each sentence makes two [`leg`]s. The first carries the kept text into
//! English, and shows which words there are the [`gloss`] of each term. The second puts the terms in their place.

mod gloss;
mod leg;
mod relay;

pub use self::relay::Relay;
