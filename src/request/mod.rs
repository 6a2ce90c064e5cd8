//! What a host asks for, and what it gets back. The check and the translator both read these.

mod address;
mod control;
mod occurrences;
mod rerank;
mod sentence_pair;
mod settings;
mod translation;
mod variants;

pub use self::control::Cancel;
pub(crate) use self::control::Monitor;
pub(crate) use self::occurrences::{find_occurrences, source_lexicon};
pub use self::sentence_pair::SentencePair;
pub use self::settings::{Formality, Inflect, Request, Split, TextKind};
pub use self::translation::{Alternative, Match, TermReport, TermStatus, Translation, Warning, WarningCode};
pub(crate) use self::variants::{merged, moved, variant_request};
