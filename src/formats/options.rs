//! How a file is translated or checked.

use std::path::PathBuf;
use std::sync::Arc;

use super::file_format::FileFormat;
use crate::language::lexicon::Lexicon;
use crate::model::Lexicons;
use crate::{Memory, Result};

/// What [`translate_file`](crate::translate_file) and [`check_file`](crate::check_file) do with a file.
#[derive(Clone, Debug)]
pub struct FileOptions {
    pub(super) format: FileFormat,
    pub(super) translated: Option<Vec<u8>>,
    pub(super) record: Vec<u8>,
    pub(super) in_place: bool,
    pub(super) overwrite: bool,
    pub(super) fix: bool,
    lexicons: Option<PathBuf>,
    pub(super) is_whole: bool,
    pub(super) retranslate: bool,
    pub(super) neighbours: Option<Arc<Memory>>,
}

impl FileOptions {
    /// For a file of this format.
    pub fn new(format: FileFormat) -> Self {
        Self {
            format,
            translated: None,
            record: Vec::new(),
            in_place: false,
            overwrite: false,
            fix: false,
            lexicons: None,
            is_whole: false,
            retranslate: false,
            neighbours: None,
        }
    }

    /// The bytes of the file's translation so far. Translating brings that up to date, and checking compares the two.
    #[must_use]
    pub fn translated(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { translated: Some(bytes.into()), ..self }
    }

    /// The [record](crate::FileResult::record) that came with that translation. Without it, a changed source is
    /// noticed only in a bilingual file, and every translation counts as a person's.
    #[must_use]
    pub fn record(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { record: bytes.into(), ..self }
    }

    /// Whether the result will replace the file itself, which is then its own translation so far.
    #[doc(hidden)]
    #[must_use]
    pub fn in_place(self, in_place: bool) -> Self {
        Self { in_place, ..self }
    }

    /// A folder with lexicons and dictionaries, which give the forms of terms to a check without a model.
    #[must_use]
    pub fn lexicons(self, folder: impl Into<PathBuf>) -> Self {
        Self { lexicons: Some(folder.into()), ..self }
    }

    pub(super) fn lexicon(&self, language: &str) -> Result<Option<Arc<Lexicon>>> {
        self.lexicons.clone().map_or(Ok(None), |folder| Lexicons::in_folder(folder).get(language))
    }

    /// Whether the source has all that its translation needs, so that any other entry becomes obsolete.
    #[doc(hidden)]
    #[must_use]
    pub fn whole(self, is_whole: bool) -> Self {
        Self { is_whole, ..self }
    }

    /// Whether what termweave has written is translated again, unless a person has changed or accepted it.
    #[doc(hidden)]
    #[must_use]
    pub fn retranslate(self, retranslate: bool) -> Self {
        Self { retranslate, ..self }
    }

    /// The translations of the project's other files. They count after the request's memories and the file's own.
    #[doc(hidden)]
    #[must_use]
    pub fn neighbours(self, memory: Arc<Memory>) -> Self {
        Self { neighbours: Some(memory), ..self }
    }

    /// Whether translating replaces the translations that exist. XLIFF's approved ones stay.
    #[must_use]
    pub fn overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Whether checking rewrites the units whose terms are wrong, which takes a model.
    #[must_use]
    pub fn fix(self, fix: bool) -> Self {
        Self { fix, ..self }
    }
}
