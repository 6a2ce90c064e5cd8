//! The lexicons in a model folder. Each is optional, and is read when a term first needs it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::language::lexicon::Lexicon;
use crate::language::tags::primary;
use crate::log::{LogLevel, log};
use crate::{Error, Result};

/// The name of the lexicon for a language tag.
pub fn lexicon_file(language: &str) -> String {
    format!("lexicon.{}.tsv", primary(language))
}

/// By default there are none.
#[derive(Default)]
pub struct Lexicons {
    folder: Option<PathBuf>,
    loaded: Mutex<FxHashMap<String, Option<Arc<Lexicon>>>>,
}

impl Lexicons {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    pub fn get(&self, language: &str) -> Result<Option<Arc<Lexicon>>> {
        let Some(folder) = &self.folder else { return Ok(None) };
        let (name, mut loaded) = (lexicon_file(language), self.loaded.lock());
        if let Some(lexicon) = loaded.get(&name) {
            return Ok(lexicon.clone());
        }
        let path = folder.join(&name);
        let lexicon = match std::fs::read(&path) {
            Ok(bytes) => Some(Arc::new(Lexicon::parse(bytes).map_err(|cause| {
                cause.at(format_args!(
                    "{} (remove it, and `termweave setup` fetches it again)",
                    path.display()
                ))
            })?)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            Err(cause) => return Err(Error::io("read", &path, cause)),
        };
        loaded.insert(name, lexicon.clone());
        // The host's logger may call back.
        drop(loaded);
        if lexicon.is_none() {
            log(LogLevel::Info, &format!("there is no {}, so terms are inflected by rules", path.display()));
        }
        Ok(lexicon)
    }
}
