//! A loaded glossary.

use std::fmt;
use std::sync::Arc;

use super::index::Index;
use super::{GlossaryOptions, Term};
use crate::Result;
use crate::error::error;

/// Terms for one language pair, ready for matching. It is immutable: share it with an [`Arc`].
pub struct Glossary {
    pub(super) name: Arc<str>,
    pub(super) index: Index,
    source_language: String,
    target_language: String,
}

impl Glossary {
    /// Makes a glossary from terms in memory.
    pub fn from_terms(terms: impl IntoIterator<Item = Term>, options: &GlossaryOptions) -> Result<Self> {
        let mut index = Index::new(&options.source_language);
        for (number, term) in terms.into_iter().enumerate() {
            match term.pin {
                Some(_) => Err(error!(InvalidArgument, "only a request's term can be pinned to a span")),
                None => index.add(&term, options.defaults),
            }
            .map_err(|cause| cause.at(format_args!("entry {}", number + 1)))?;
        }
        index.finish();
        Ok(Self {
            name: options.name.as_deref().unwrap_or("glossary").into(),
            index,
            source_language: options.source_language.clone(),
            target_language: options.target_language.clone(),
        })
    }

    /// The name that term reports give as the origin.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The source language, as it was asked for.
    pub fn source_language(&self) -> &str {
        &self.source_language
    }

    /// The target language, as it was asked for.
    pub fn target_language(&self) -> &str {
        &self.target_language
    }
}

impl fmt::Debug for Glossary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Glossary").field("name", &self.name).finish_non_exhaustive()
    }
}
