//! How a [`term`] comes into a translation.
//!
//! One whose [`inflection`] is known is first left to the model, in a [`draft`]. If the model writes its own noun, a
//! [`swap`] may do, or else a [`revision`] of the draft. Otherwise it reads [`stand_ins`] in a new search, and the sentence
//! is then made to [`fit`] the terms.

pub mod credit;
pub mod draft;
pub mod fit;
pub mod forms;
pub mod inflection;
pub mod own_noun;
pub mod own_phrase;
pub mod own_words;
pub mod revision;
pub mod stand_ins;
pub mod swap;
pub mod term;
