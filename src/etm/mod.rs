//! Extended translation models (Guta et al., WMT 2015): count models of word pairs and reordering
//! jumps that see across phrase boundaries. They need no neural model and no ONNX Runtime.
//!
//! [`Etm::score`] scores a whole sentence pair. A phrase-based decoder goes phrase by phrase:
//!
//! ```no_run
//! use termweave::etm::{Etm, State};
//!
//! let etm = Etm::open("de-en.etm")?;
//! let first = etm.phrase("ich", "I will", &[(0, 0)])?;
//! let second = etm.phrase("rufe ja morgen an", "call tomorrow", &[(0, 0), (3, 0), (2, 1)])?;
//!
//! let sentence = etm.sentence("ich rufe ja morgen an")?;
//! let (head, state) = sentence.extend(State::default(), &first, 0)?;
//! let (tail, state) = sentence.extend(state, &second, 1)?;
//! let total = head + tail + sentence.finish(state)?;
//! # Ok::<(), termweave::Error>(())
//! ```

mod buckets;
mod decoder;
mod direction;
mod envelope;
mod events;
mod file;
mod hash;
mod in_search;
mod kneser_ney;
mod lines;
mod lookup;
mod mert;
mod model;
mod n_best;
mod opening;
mod rerank;
mod table;
mod tokens;
mod train;
mod vocabulary;
mod weights;

pub use decoder::{Phrase, Sentence, State};
#[doc(hidden)]
pub use in_search::WeightedEtm;
pub(crate) use in_search::WordByWord;
pub use model::{Etm, Scores};
pub use rerank::Reranker;

/// What the command needs. Outside the stable API.
#[doc(hidden)]
pub mod tools {
    pub use super::file::is_model;
    pub use super::lines::{TextFile, for_each_linked_pair};
    pub use super::mert::{Tuned, TuningOptions, tune};
    pub use super::model::CorpusScorer;
    pub use super::n_best::{Align, NBestLists};
    pub use super::tokens::{Links, Tokenization, parse_links};
    pub use super::train::Trainer;
    pub use super::weights::Weights;
}
