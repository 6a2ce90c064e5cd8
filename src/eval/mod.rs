//! Measures of translations and alignments.

pub mod bleu;
