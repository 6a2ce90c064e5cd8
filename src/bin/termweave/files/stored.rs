//! A translation on disk, with its record. Nothing that has changed since it was read is written over.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use termweave::storage::{parent_of, resolved, take_turn, take_turn_to_read};
use termweave::{FileFormat, FileResult, Request, interim_record};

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

/// Where a translation and its record are.
pub struct Location {
    pub file: PathBuf,
    pub record: PathBuf,
}

/// Whether a file holds all languages, as Apple's string catalogues do.
pub fn has_all_languages(path: &Path) -> bool {
    FileFormat::from_path(path).is_some_and(FileFormat::has_all_languages)
}

impl Location {
    /// Build tools pass over a hidden file, and patterns such as `*.json` over the record's extension. A file with all
    /// languages has a record for each.
    pub fn new(path: &Path, language: &str) -> Self {
        let real = if path.is_symlink() { resolved(path) } else { path.to_owned() };
        let language = if has_all_languages(path) { format!(".{language}") } else { String::new() };
        let name =
            [".".as_ref(), real.file_name().unwrap_or_default(), language.as_ref(), ".termweave".as_ref()];
        Self { file: path.to_owned(), record: real.with_file_name(OsString::from_iter(name)) }
    }

    pub fn read(&self) -> Result<Stored> {
        if is_standard_output(&self.file) {
            return Ok(Stored::default());
        }
        let _turn = take_turn_to_read(&self.file);
        self.read_in_turn()
    }

    fn read_in_turn(&self) -> Result<Stored> {
        let read = |path: &Path| match paths::read_within_limit(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
        };
        Ok(Stored { bytes: read(&self.file)?, record: read(&self.record)?.unwrap_or_default() })
    }

    /// Does the `work` on what is stored and writes its result. If the file has changed meanwhile, it starts again.
    pub fn update(
        &self,
        request: &Request,
        work: impl Fn(&Stored) -> Result<FileResult>,
    ) -> Result<FileResult> {
        for _ in 0..ATTEMPTS {
            let stored = self.read()?;
            let result = work(&stored)?;
            if self.replace(&stored, &result, request)? {
                return Ok(result);
            }
            tell!("termweave: {} has changed meanwhile, and is read again", self.file.display());
        }
        bail!("{} keeps changing, so it has not been written", self.file.display())
    }

    /// Writes a result, unless the file is no longer as it was read. Returns whether it has.
    fn replace(&self, old: &Stored, result: &FileResult, request: &Request) -> Result<bool> {
        let Self { file, record } = self;
        if is_standard_output(file) {
            return paths::write(file, &result.bytes).map(|()| true);
        }
        fs::create_dir_all(parent_of(file)).with_context(|| format!("cannot write {}", file.display()))?;
        let _turn = take_turn(file);
        if self.read_in_turn()? != *old {
            return Ok(false);
        }
        // A record that came first would pass the old texts off as current if the file were then not written.
        if let Ok(Some(interim)) = interim_record(&old.record, &result.record, request) {
            paths::write(record, &interim)?;
        }
        paths::write(file, &result.bytes)?;
        // git may have given it other line ends.
        let lines = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
        if lines(&old.record) != result.record {
            paths::write(record, &result.record)?;
        }
        Ok(true)
    }
}
