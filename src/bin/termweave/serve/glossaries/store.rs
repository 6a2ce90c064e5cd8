//! The folder of glossaries. A change is on the disk before it is acknowledged, and each reading goes to the disk, so
//! several servers may share the folder.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::http::StatusCode;
use parking_lot::Mutex;
use termweave::{Glossary, storage};
use uuid::Uuid;

use super::file::{Dictionary, Head, Languages, Stored};
use crate::serve::failure::{Failure, Outcome, require};

/// Weblate deletes its oldest before it reaches this number.
const MOST_GLOSSARIES: usize = 1000;
pub const MOST_DICTIONARIES: usize = 100;
const MOST_NAME_BYTES: usize = 1024;
/// Of all the entries of one glossary.
const MOST_BYTES: usize = 32 << 20;
/// Of the entries of all that are kept ready for matching.
const COMPILED_BYTES: usize = 32 << 20;
const MOST_COMPILED: usize = 256;
const EXTENSION: &str = "jsonl";
/// DeepL's status for a quota that is spent.
const QUOTA_EXCEEDED: u16 = 456;

struct Compiled {
    /// The glossary's id and revision, and the dictionary's languages.
    key: (String, u64, Languages),
    bytes: usize,
    glossary: Arc<Glossary>,
}

pub struct Store {
    folder: PathBuf,
    /// Held during a change. Other processes are kept out by a lock on the folder, where the system has locks.
    writing: Mutex<()>,
    /// The one that was used last comes last.
    compiled: Mutex<VecDeque<Compiled>>,
}

impl Store {
    /// Fails if it has a glossary that this release cannot read. The folder is made for the first glossary.
    pub fn open(folder: Option<PathBuf>) -> Result<Self> {
        // The default home is a cache, which people empty.
        let home = std::env::var_os("TERMWEAVE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || Some(home.or_else(|| Some(dirs::data_dir()?.join("termweave")))?.join("glossaries"));
        let folder =
            folder.or_else(usual).context("this account has no folder for data; give --glossary-folder")?;
        let store = Self { folder, writing: Mutex::default(), compiled: Mutex::default() };
        store.heads()?;
        Ok(store)
    }

    /// The oldest first.
    pub fn list(&self) -> Outcome<Vec<Head>> {
        self.heads().map_err(unreadable)
    }

    pub fn head(&self, id: &str) -> Outcome<Head> {
        read_file(&self.path(id)?, Head::read).map_err(unreadable)?.ok_or_else(unknown)
    }

    pub fn read(&self, id: &str) -> Outcome<Stored> {
        read_file(&self.path(id)?, Stored::read).map_err(unreadable)?.ok_or_else(unknown)
    }

    pub fn create(&self, name: String, dictionaries: Vec<Dictionary>) -> Outcome<Head> {
        fs::create_dir_all(&self.folder)
            .with_context(|| self.folder.display().to_string())
            .map_err(unwritable)?;
        let stored = Stored::new(name, dictionaries);
        let path = self.path(&stored.head.id)?;
        let _turn = (self.writing.lock(), storage::take_turn(&path));
        if self.files().map_err(unreadable)?.len() >= MOST_GLOSSARIES {
            let status = StatusCode::from_u16(QUOTA_EXCEEDED).expect("it has three digits");
            return Err(Failure::new(
                status,
                format!("there are {MOST_GLOSSARIES} glossaries; delete one first"),
            ));
        }
        write(&path, stored)
    }

    pub fn change(&self, id: &str, change: impl FnOnce(&mut Stored) -> Outcome<()>) -> Outcome<Head> {
        let path = self.path(id)?;
        let _turn = (self.writing.lock(), storage::take_turn(&path));
        let mut stored = self.read(id)?;
        change(&mut stored)?;
        write(&path, stored)
    }

    pub fn delete(&self, id: &str) -> Outcome<()> {
        let path = self.path(id)?;
        let _turn = (self.writing.lock(), storage::take_turn(&path));
        match fs::remove_file(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Err(unknown()),
            removed => removed.with_context(|| path.display().to_string()).map_err(unwritable)?,
        }
        // As after a writing. Not every system can sync a folder.
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Its dictionary for these languages, ready for matching.
    pub fn compiled(&self, id: &str, from: &str, to: &str) -> Outcome<Arc<Glossary>> {
        let (head, languages) = (self.head(id)?, Languages::new(from, to));
        let key = (head.id, head.revision, languages);
        let mut compiled = self.compiled.lock();
        let known = compiled.iter().position(|own| own.key == key).and_then(|place| compiled.remove(place));
        let entry = known.map_or_else(|| self.compile(id, key.2), Ok)?;
        let glossary = entry.glossary.clone();
        compiled.push_back(entry);
        while compiled.len() > MOST_COMPILED
            || compiled.iter().map(|own| own.bytes).sum::<usize>() > COMPILED_BYTES
        {
            compiled.pop_front();
        }
        Ok(glossary)
    }

    fn compile(&self, id: &str, languages: Languages) -> Outcome<Compiled> {
        let mut stored = self.read(id)?;
        let dictionary = stored.take(&languages).map_err(|none| Failure::bad_request(none.message))?;
        let glossary = Arc::new(dictionary.compile(&stored.head.name)?);
        Ok(Compiled {
            key: (stored.head.id, stored.head.revision, languages),
            bytes: dictionary.bytes(),
            glossary,
        })
    }

    /// Only a UUID becomes part of a path.
    fn path(&self, id: &str) -> Outcome<PathBuf> {
        Ok(self.folder.join(format!("{}.{EXTENSION}", Uuid::parse_str(id).map_err(|_| unknown())?)))
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let entries = match self.folder.read_dir() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.and_then(Iterator::collect::<io::Result<Vec<_>>>),
        };
        let entries = entries.with_context(|| format!("cannot read {}", self.folder.display()))?;
        let is_own = |path: &PathBuf| {
            path.file_stem().and_then(|id| self.path(id.to_str()?).ok()).is_some_and(|own| own == *path)
        };
        Ok(entries.iter().map(|entry| entry.path()).filter(is_own).collect())
    }

    fn heads(&self) -> Result<Vec<Head>> {
        let mut heads = Vec::new();
        for path in self.files()? {
            heads.extend(read_file(&path, Head::read)?);
        }
        heads.sort_by(|a, b| a.creation_time.cmp(&b.creation_time));
        Ok(heads)
    }
}

/// Nothing, if there is no such file.
fn read_file<T>(path: &Path, read: impl FnOnce(&mut BufReader<File>) -> Result<T>) -> Result<Option<T>> {
    let content = match File::open(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => file.map_err(Into::into).and_then(|file| read(&mut BufReader::new(file))),
    };
    content.map(Some).with_context(|| format!("cannot read the glossary {}", path.display()))
}

fn write(path: &Path, mut stored: Stored) -> Outcome<Head> {
    let Stored { head: Head { name, .. }, dictionaries } = &stored;
    require!(!name.trim().is_empty(), "`name` is empty");
    require!(name.len() <= MOST_NAME_BYTES, "`name` has more than {MOST_NAME_BYTES} bytes");
    require!(dictionaries.len() <= MOST_DICTIONARIES, "a glossary may have {MOST_DICTIONARIES} dictionaries");
    if dictionaries.iter().map(Dictionary::bytes).sum::<usize>() > MOST_BYTES {
        return Err(Failure::too_large(format!("a glossary may have {} MiB of entries", MOST_BYTES >> 20)));
    }
    storage::write_atomically(path, |file| stored.write(file)).map_err(|cause| unwritable(cause.into()))?;
    Ok(stored.head)
}

fn unknown() -> Failure {
    Failure::not_found("there is no glossary with this id")
}

fn unreadable(cause: anyhow::Error) -> Failure {
    Failure::logged("a stored glossary cannot be read", cause)
}

fn unwritable(cause: anyhow::Error) -> Failure {
    Failure::logged("the change cannot be stored", cause)
}
