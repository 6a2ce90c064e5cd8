//! The user's cache.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use termweave::runtime_library;
use termweave::storage::{PARTIAL, parent_of, partial};

pub fn home() -> Result<PathBuf> {
    runtime_library::home().context("this account has no cache folder; set TERMWEAVE_HOME")
}

/// Makes the cache's folder `entry` unless it is there. `make` gets a scratch folder and a path in it
/// to fill. The entry appears whole or not at all, and of two processes only one does the work.
pub fn once(entry: &Path, make: impl FnOnce(&Path, &Path) -> Result<()>) -> Result<()> {
    if entry.exists() {
        return Ok(());
    }
    let parent = parent_of(entry);
    let unwritable = || {
        format!("cannot write to {}; set TERMWEAVE_HOME to a folder that you can write to", parent.display())
    };
    let lock = fs::create_dir_all(parent)
        .and_then(|()| File::create(parent.join(".lock")))
        .with_context(unwritable)?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        eprintln!("Waiting for another termweave that is filling {}", parent.display());
    }
    lock.lock().with_context(unwritable)?;
    if entry.exists() {
        return Ok(());
    }
    // With the lock held, anything partial was left by a process that was killed.
    for stale in fs::read_dir(parent)?
        .flatten()
        .filter(|found| found.file_name().to_string_lossy().starts_with(PARTIAL))
    {
        fs::remove_dir_all(stale.path()).with_context(unwritable)?;
    }
    let scratch = partial().tempdir_in(parent).with_context(unwritable)?;
    let made = scratch.path().join("made");
    make(scratch.path(), &made)?;
    fs::rename(made, entry).with_context(unwritable)
}
