//! Text before and after the model: words, sentences, markup and subwords.

pub mod words;
