//! French negations, currencies and units.

use crate::language::facts::FactWords;

pub static WORDS: FactWords = FactWords;
