//! The words with which a language states what no translation may change.

pub struct FactWords;
