//! What a host gets back. Spans are byte offsets, end exclusive.

use std::ops::Range;

use crate::Link;
use crate::named::named_enum;

/// The result of a request.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Translation {
    /// The best translation.
    pub text: String,
    /// Its mean score per token: a log-probability, in which terms count as the method scores them.
    pub score: f32,
    /// A row for each occurrence of a term, in source order, and then for each term that was not found.
    pub terms: Vec<TermReport>,
    /// What a reader should check, in plain words.
    pub warnings: Vec<String>,
    /// The best translations, all different, starting with this one.
    pub n_best: Vec<Alternative>,
    /// The word links, if they were asked for.
    pub alignment: Vec<Link>,
}

/// One entry of an n-best list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// The translation.
    pub text: String,
    /// As [`Translation::score`].
    pub score: f32,
    /// As [`Translation::terms`].
    pub terms: Vec<TermReport>,
}

named_enum! {
    /// What became of a term.
    TermStatus, "term status" {
        /// The bytes of `written` stand at `target_span`.
        Applied = "applied",
        /// It is in the source but not in the translation.
        Unmet = "unmet",
        /// Another term won its source words.
        Overlapped = "overlapped",
        /// A request's own term that the source does not hold.
        NotInSource = "not_in_source",
    }
}

/// What became of one occurrence of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TermReport {
    /// The source as the term states it.
    pub source: String,
    /// The candidate that was applied, or else the first.
    pub target: String,
    /// The form in the translation, if the term was applied.
    pub written: Option<String>,
    /// Whether it was.
    pub status: TermStatus,
    /// `request`, or the glossary's name.
    pub origin: String,
    /// The entry's own id.
    pub id: Option<String>,
    /// Where it is in the request's text.
    pub source_span: Option<Range<usize>>,
    /// Where it is in the translation.
    pub target_span: Option<Range<usize>>,
}
