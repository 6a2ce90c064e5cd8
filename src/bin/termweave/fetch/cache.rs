//! The user's cache.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use termweave::runtime_library;
use termweave::storage::{make_folder, parent_of, remove_abandoned};

use crate::messages::tell;

pub fn home() -> Result<PathBuf> {
    runtime_library::home().context("this account has no cache folder; set TERMWEAVE_HOME")
}

/// Waits until no other process is filling a folder of the cache. Dropping the file ends the turn.
pub fn lock(folder: &Path) -> Result<File> {
    let unwritable = || {
        format!("cannot write to {}; set TERMWEAVE_HOME to a folder that you can write to", folder.display())
    };
    let lock = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join(".lock")))
        .with_context(unwritable)?;
    match lock.try_lock() {
        // On Windows a second lock would wait for this one.
        Ok(()) => return Ok(lock),
        Err(TryLockError::WouldBlock) => {
            tell!("Waiting for another termweave that is filling {}", folder.display());
        }
        Err(TryLockError::Error(_)) => {}
    }
    lock.lock().with_context(unwritable)?;
    Ok(lock)
}

/// Makes the cache's folder `entry` unless it is there. `make` gets a scratch folder and a path in it
/// to fill. The entry appears whole or not at all, and of two processes only one does the work.
pub fn once(entry: &Path, make: impl FnOnce(&Path, &Path) -> Result<()>) -> Result<()> {
    remove_abandoned(parent_of(entry));
    if entry.exists() {
        return Ok(());
    }
    let _lock = lock(parent_of(entry))?;
    if entry.exists() { Ok(()) } else { make_folder(entry, make) }
}
