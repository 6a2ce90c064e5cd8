//! A loaded glossary.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::index::{Index, MAX_BYTES};
use super::read::{self, Loader};
use super::{GlossaryOptions, LoadReport, Term};
use crate::language::grammar::Grammar;
use crate::{Error, Result};

const UNNAMED: &str = "glossary";

/// Terms for one language pair, ready for matching. It is immutable: share it with an [`Arc`].
pub struct Glossary {
    pub(super) name: Arc<str>,
    pub(super) index: Index,
    report: LoadReport,
    source_language: String,
    target_language: String,
}

impl Glossary {
    /// Reads a TBX, CSV or TSV file. Its format and encoding are found from its content.
    pub fn from_file(path: impl AsRef<Path>, options: &GlossaryOptions) -> Result<Self> {
        let path = path.as_ref();
        let in_file = |cause: Error| cause.at(path.display());
        let unreadable = |cause| Error::io("read the glossary", path, cause);
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        read::check_size(size).map_err(in_file)?;
        let mut bytes = Vec::with_capacity(size as usize);
        // A pipe states no size.
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        let mut loader = Loader::new(options);
        read::read(&bytes, &mut loader).map_err(in_file)?;
        drop(bytes);
        Ok(Self::new(loader, options, &path.file_name().unwrap_or_default().to_string_lossy()))
    }

    /// Reads the content of a TBX, CSV or TSV file.
    pub fn from_bytes(bytes: &[u8], options: &GlossaryOptions) -> Result<Self> {
        let mut loader = Loader::new(options);
        read::read(bytes, &mut loader)?;
        Ok(Self::new(loader, options, UNNAMED))
    }

    /// Makes a glossary from terms in memory.
    pub fn from_terms(terms: impl IntoIterator<Item = Term>, options: &GlossaryOptions) -> Result<Self> {
        let mut loader = Loader::new(options);
        for (number, term) in terms.into_iter().enumerate() {
            loader.add_term(&term).map_err(|cause| cause.at(format_args!("entry {}", number + 1)))?;
        }
        Ok(Self::new(loader, options, UNNAMED))
    }

    fn new(loader: Loader, options: &GlossaryOptions, default_name: &str) -> Self {
        let (index, report) = loader.finish();
        Self {
            name: options.name.as_deref().unwrap_or(default_name).into(),
            index,
            report,
            source_language: options.source_language.clone(),
            target_language: options.target_language.clone(),
        }
    }

    /// Each source with each of its targets, in the order they were read.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs_with_grammar().map(|(source, target, _)| (source, target))
    }

    /// The same, with what each pair says of its target.
    #[doc(hidden)]
    pub fn pairs_with_grammar(&self) -> impl Iterator<Item = (&str, &str, &Grammar)> {
        self.index
            .pairs()
            .filter(|pair| !pair.rules.forbidden)
            .map(|pair| (pair.source, pair.target, pair.grammar))
    }

    /// What loading kept and what it left out.
    pub fn report(&self) -> &LoadReport {
        &self.report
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
