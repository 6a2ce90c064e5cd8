//! Where a lexicon or a dictionary comes from, and the files that are made of it.

use std::path::Path;

use anyhow::Result;
use termweave::language::lexicon::LexiconWriter;
use termweave::model::lexicon_file;

use crate::fetch::package::Package;

/// What gives some files of one language.
pub trait Supply: Sync {
    /// A tag in lower case.
    fn language(&self) -> &'static str;

    /// The name of its folder in the cache.
    fn label(&self) -> String;

    /// The names of its files. The last one shows that all are there.
    fn files(&self) -> Vec<String>;

    /// Fetches it, and gives the bytes of each file.
    fn make(&self, scratch: &Path) -> Result<Vec<Vec<u8>>>;
}

/// The data from which a lexicon is converted.
pub struct Source {
    pub language: &'static str,
    /// Each package with the files that are read from it.
    pub parts: &'static [(Package, &'static [&'static str])],
    /// Its makers and its licence, which the stored file repeats.
    pub credit: &'static str,
    /// It gets the files of all parts, in their order.
    pub convert: fn(&[Vec<u8>], &mut LexiconWriter) -> Result<()>,
}

impl Supply for Source {
    fn language(&self) -> &'static str {
        self.language
    }

    fn label(&self) -> String {
        Vec::from_iter(self.parts.iter().map(|(package, _)| package.label())).join("+")
    }

    fn files(&self) -> Vec<String> {
        vec![lexicon_file(self.language)]
    }

    fn make(&self, scratch: &Path) -> Result<Vec<Vec<u8>>> {
        let (mut files, mut lexicon) = (Vec::new(), LexiconWriter::default());
        for (package, members) in self.parts {
            files.extend(package.read(members, &self.credit.replace('\n', " "), scratch)?);
        }
        (self.convert)(&files, &mut lexicon)?;
        Ok(vec![lexicon.finish(self.credit).into_bytes()])
    }
}
