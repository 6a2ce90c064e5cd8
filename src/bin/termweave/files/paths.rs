//! Reads and writes whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use termweave::storage::{MAX_FILE_BYTES, parent_of, write_atomically};

/// As a path to write, standard output.
const STANDARD_OUTPUT: &str = "-";

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_within_limit(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The same where a pipe or a device cannot be meant.
pub fn read_regular(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.exists() || path.is_file(), "{} is not a regular file", path.display());
    read(path)
}

/// A larger file is refused by its size, and a stream once it has brought more.
pub fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let within_limit = |length: u64| match usize::try_from(length) {
        Ok(length @ ..=MAX_FILE_BYTES) => Ok(length),
        _ => Err(io::Error::other("the file is larger than the limit of 1 GiB")),
    };
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(within_limit(file.metadata()?.len())?);
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64).map(|_| bytes)
}

/// What an error is about: a file, and the translation that was read with it.
pub fn named(source: &Path, translation: Option<&Path>) -> String {
    let other = translation.filter(|path| *path != source).map(|path| format!("{} from ", path.display()));
    format!("{}{}", other.unwrap_or_default(), source.display())
}

pub fn is_standard_output(path: &Path) -> bool {
    path == STANDARD_OUTPUT
}

/// Writes a file whole or not at all. One that would stay the same keeps its date, which build tools go by.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard_output(path) {
        return Ok(io::stdout().write_all(bytes)?);
    }
    let has_same_length = path.metadata().is_ok_and(|old| old.len() == bytes.len() as u64);
    if has_same_length && fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::create_dir_all(parent_of(path)).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(write_atomically(path, |file| file.write_all(bytes))?)
}
