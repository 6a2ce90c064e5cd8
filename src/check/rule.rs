//! What a rule is.

use super::finding::Finding;
use super::pair::Pair;
use super::searched::Searched;
use crate::text::branches::Message;

/// A rule looks at as many of these as it has a use for.
pub trait Rule: Sync {
    /// A whole text and its translation, whoever made that. Of an ICU message it sees each variant.
    fn check(&self, _pair: &Pair) -> Vec<Finding> {
        Vec::new()
    }

    /// The branches of an ICU message, and those of a given translation into a language.
    fn check_branches(&self, _source: &Message, _target: &Message, _language: &str) -> Vec<Finding> {
        Vec::new()
    }

    /// A sentence that the search has just written. A remedy can still mend what is found here.
    fn review(&self, _sentence: &Searched) -> Vec<Finding> {
        Vec::new()
    }
}
