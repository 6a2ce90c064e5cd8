//! What a host asks to have aligned or scored.

use crate::AlignMethod;

/// A sentence and a given translation of it, to align or to score.
#[derive(Clone, Debug)]
pub struct SentencePair {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) source: String,
    pub(crate) target: String,
    pub(crate) method: AlignMethod,
    pub(crate) spaced_words: bool,
    pub(crate) layer: Option<usize>,
}

impl SentencePair {
    /// `source` is in the language `from`, and `target` in `to`.
    pub fn new(
        from: impl Into<String>,
        to: impl Into<String>,
        source: impl Into<String>,
        target: impl Into<String>,
    ) -> Self {
        let (from, to, source, target) = (from.into(), to.into(), source.into(), target.into());
        Self { from, to, source, target, method: AlignMethod::default(), spaced_words: false, layer: None }
    }

    /// How the pair is aligned.
    pub fn method(self, method: AlignMethod) -> Self {
        Self { method, ..self }
    }

    /// Whether words are just the runs between white space. By default punctuation is split off.
    pub fn spaced_words(self, spaced_words: bool) -> Self {
        Self { spaced_words, ..self }
    }

    /// Aligns by the mean of one layer's heads, counted from 0, as in the paper's Table 1.
    #[doc(hidden)]
    pub fn layer(self, layer: Option<usize>) -> Self {
        Self { layer, ..self }
    }
}
