//! The lexicons and the Hunspell dictionaries in a folder. Each is optional, and is read when it is first needed.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::language::hunspell::{Files, Inflector, Speller};
use crate::language::lexicon::Lexicon;
use crate::language::tags::{hyphenated, primary};
use crate::log::{LogLevel, log};
use crate::{Error, Result, language, storage};

/// The name of the lexicon for a language tag.
pub fn lexicon_file(language: &str) -> String {
    format!("lexicon.{}.tsv", primary(language))
}

/// The names of a Hunspell dictionary's affixes and stems.
pub fn dictionary_files(language: &str) -> [String; 2] {
    ["aff", "dic"].map(|extension| format!("dictionary.{}.{extension}", language.to_lowercase()))
}

/// What has been looked for, by the name of its file.
type Loaded<T> = Mutex<FxHashMap<String, Option<Arc<T>>>>;

/// By default there are none.
#[derive(Default)]
pub struct Lexicons {
    folder: Option<PathBuf>,
    lexicons: Loaded<Lexicon>,
    spellers: Loaded<Speller>,
}

impl Lexicons {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    /// What gives the forms of terms: the language's lexicon, its dictionary or both.
    pub fn get(&self, tag: &str) -> Result<Option<Arc<Lexicon>>> {
        let (name, dictionary) = (lexicon_file(tag), self.dictionary_for(tag));
        let takes_dictionary = language::of(tag).takes_forms_from_dictionary();
        self.once(&self.lexicons, if takes_dictionary { &dictionary[1] } else { &name }, || {
            let lexicon = self
                .read(&name, fs::read)?
                .map(Lexicon::parse)
                .transpose()
                .map_err(|cause| self.damaged(&name, cause))?;
            let inflector = if takes_dictionary { self.open(&dictionary, Inflector::new)? } else { None };
            let Some(inflector) = inflector else { return Ok(lexicon) };
            Ok(Some(lexicon.unwrap_or_default().with_inflector(inflector)))
        })
    }

    /// What tells the words that do not exist.
    pub fn speller(&self, language: &str) -> Result<Option<Arc<Speller>>> {
        let dictionary = self.dictionary_for(language);
        self.once(&self.spellers, &dictionary[1], || self.open(&dictionary, Speller::new))
    }

    /// A region's own dictionary comes before the language's.
    fn dictionary_for(&self, language: &str) -> [String; 2] {
        let general = primary(language);
        let regional =
            Some(hyphenated(language)).filter(|tag| *tag != general).map(|tag| dictionary_files(&tag));
        let is_there = |[_, stems]: &[String; 2]| self.path(stems).is_some_and(|path| path.exists());
        regional.filter(is_there).unwrap_or_else(|| dictionary_files(&general))
    }

    fn open<T>(
        &self,
        [affixes, stems]: &[String; 2],
        open: impl FnOnce(Files) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((affixes, mapped)) =
            self.read(affixes, fs::read)?.zip(self.read(stems, |path| storage::map(&path))?)
        else {
            return Ok(None);
        };
        Files::new(&affixes, mapped).and_then(open).map(Some).map_err(|cause| self.damaged(stems, cause))
    }

    fn once<T>(
        &self,
        loaded: &Loaded<T>,
        name: &str,
        load: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<Arc<T>>> {
        let mut loaded = loaded.lock();
        if let Some(known) = loaded.get(name) {
            return Ok(known.clone());
        }
        let found = load()?.map(Arc::new);
        loaded.insert(name.to_owned(), found.clone());
        // The host's logger may call back.
        drop(loaded);
        if let (None, Some(path)) = (&found, self.path(name)) {
            log(LogLevel::Info, &format!("there is no {}, so words are known by rules", path.display()));
        }
        Ok(found)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(name))
    }

    fn read<T>(&self, name: &str, read: fn(PathBuf) -> io::Result<T>) -> Result<Option<T>> {
        let Some(path) = self.path(name) else { return Ok(None) };
        match read(path.clone()) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::io("read", &path, cause)),
        }
    }

    fn damaged(&self, name: &str, cause: Error) -> Error {
        let path = self.path(name).unwrap_or_default();
        cause.at(format_args!("{} (remove it, and `termweave setup` fetches it again)", path.display()))
    }
}
