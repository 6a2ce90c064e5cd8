//! A translation on disk, with its record. Nothing that has changed since it was read is written over.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use termweave::storage::{parent_of, resolved, take_turn};
use termweave::{FileResult, Request, interim_record};

use super::paths::{self, is_standard_output};
use crate::messages::tell;

/// How often the work is done while others keep changing the file.
const ATTEMPTS: usize = 4;

#[derive(Default, PartialEq)]
pub struct Stored {
    pub bytes: Option<Vec<u8>>,
    /// Empty if there is none.
    pub record: Vec<u8>,
}

/// Build tools pass over a hidden file, and patterns such as `*.json` over this extension.
pub fn record_path(path: &Path) -> PathBuf {
    let path = if path.is_symlink() { resolved(path) } else { path.to_owned() };
    path.with_file_name(OsString::from_iter([
        ".".as_ref(),
        path.file_name().unwrap_or_default(),
        ".termweave".as_ref(),
    ]))
}

/// Whether a file holds all languages, as Apple's string catalogues do.
pub fn has_all_languages(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "xcstrings")
}

impl Stored {
    pub fn read(path: &Path) -> Result<Self> {
        if is_standard_output(path) {
            return Ok(Self::default());
        }
        let _turn = take_turn(path);
        Self::read_in_turn(path)
    }

    fn read_in_turn(path: &Path) -> Result<Self> {
        let read = |path: &Path| match paths::read_within_limit(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
        };
        Ok(Self { bytes: read(path)?, record: read(&record_path(path))?.unwrap_or_default() })
    }

    /// Writes a result, unless the file is no longer as it was read. Returns whether it has.
    fn replace(&self, path: &Path, result: &FileResult, request: &Request) -> Result<bool> {
        if is_standard_output(path) {
            return paths::write(path, &result.bytes).map(|()| true);
        }
        fs::create_dir_all(parent_of(path)).with_context(|| format!("cannot write {}", path.display()))?;
        let (_turn, record) = (take_turn(path), record_path(path));
        if Self::read_in_turn(path)? != *self {
            return Ok(false);
        }
        // A record that came first would pass the old texts off as current if the file were then not written.
        if let Ok(Some(interim)) = interim_record(&self.record, &result.record, request) {
            paths::write(&record, &interim)?;
        }
        paths::write(path, &result.bytes)?;
        // git may have given it other line ends.
        let lines = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
        if lines(&self.record) != result.record {
            paths::write(&record, &result.record)?;
        }
        Ok(true)
    }
}

/// Does the `work` on what is stored at a path and writes its result. If the file has changed meanwhile, it starts again.
pub fn update(
    path: &Path,
    request: &Request,
    work: impl Fn(&Stored) -> Result<FileResult>,
) -> Result<FileResult> {
    for _ in 0..ATTEMPTS {
        let stored = Stored::read(path)?;
        let result = work(&stored)?;
        if stored.replace(path, &result, request)? {
            return Ok(result);
        }
        tell!("termweave: {} has changed meanwhile, and is read again", path.display());
    }
    bail!("{} keeps changing, so it has not been written", path.display())
}
