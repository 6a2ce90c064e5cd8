//! What loading a glossary kept and what it left out.

use std::fmt;

/// The counts and warnings from loading a glossary. An entry is a concept or a row; a pair is one of its
/// sources with one of its targets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport {
    /// Entries with a term in both languages.
    pub entries: usize,
    /// Entries without a term in one of the languages.
    pub skipped: usize,
    /// Pairs in the glossary.
    pub pairs: usize,
    /// Pairs left out because they repeat an earlier one.
    pub duplicates: usize,
    /// Pairs left out because a term of theirs is deprecated.
    pub deprecated: usize,
    /// Guesses that were made, and the first lines that were skipped, each with its cause.
    pub warnings: Vec<String>,
    /// The headings of the columns that were not read.
    #[doc(hidden)]
    pub ignored_columns: Vec<String>,
}

impl LoadReport {
    pub(super) const MAX_LINE_WARNINGS: usize = 20;
}

impl fmt::Display for LoadReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { entries, skipped, pairs, duplicates, deprecated, .. } = self;
        write!(
            formatter,
            "pairs: {pairs}, entries: {entries}, skipped entries: {skipped}, duplicate pairs: {duplicates}, \
             deprecated pairs: {deprecated}"
        )
    }
}
