//! Writing files so that a reader sees all of one or none of it, and mapping them.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use parking_lot::Mutex;
use tempfile::{Builder, NamedTempFile, TempDir};

use crate::error::error;
use crate::{Error, Result};

/// The size of the largest localization file.
pub const MAX_FILE_BYTES: usize = 1 << 30;
/// Begins the name of whatever is still being written. Six letters or digits follow.
const PARTIAL: &str = ".partial-";
/// In a temporary folder, the file that has its lock.
const LOCK: &str = ".lock";

/// Writes `path` under a temporary name and renames it once `write` has succeeded.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        // A link stays a link, and a file keeps its owner and its permissions.
        let path = &resolved(path);
        let mut file = partial_file(parent_of(path))?;
        if let Ok(old) = path.metadata() {
            #[cfg(unix)]
            keep_owner(file.as_file(), &old);
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut writer = BufWriter::new(file.as_file_mut());
        write(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        replace(path, file)?;
        // The new name outlasts a power cut only once its folder is synced. Not every system can do that.
        let _ = File::open(parent_of(path)).and_then(|folder| folder.sync_all());
        Ok(())
    };
    attempt().map_err(|cause| Error::io("write", path, cause))
}

/// Only root may give a file away, but anyone may keep a group that they are in.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

/// The one name of the file that a path leads to, whether that exists yet or not.
pub fn resolved(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(parent_of(link).join(link.read_link().ok()?));
    let path =
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    let in_existing = |ancestor: &Path| {
        let folder = if ancestor.as_os_str().is_empty() { Path::new(".") } else { ancestor };
        Some(PathBuf::from_iter(folder.canonicalize().ok()?.iter().chain(path.strip_prefix(ancestor).ok()?)))
    };
    path.ancestors().find_map(in_existing).unwrap_or_else(|| path.clone())
}

#[cfg(not(windows))]
fn replace(path: &Path, new: NamedTempFile) -> io::Result<()> {
    Ok(new.persist(path).map(drop)?)
}

/// Windows does not rename over a file that is open or mapped, but lets that file itself be renamed.
#[cfg(windows)]
fn replace(path: &Path, new: NamedTempFile) -> io::Result<()> {
    let partial = new.path().to_owned();
    let Err(refusal) = new.persist(path) else { return Ok(()) };
    // Until the new file is in place, the old one has a name that `remove_abandoned` leaves alone.
    let old = partial.with_extension("old");
    let is_writable = path.metadata().is_ok_and(|old| old.is_file() && !old.permissions().readonly());
    if !is_writable || fs::rename(path, &old).is_err() {
        return Err(refusal.error);
    }
    if let Err(refusal) = refusal.file.persist(path) {
        return fs::rename(&old, path).and(Err(refusal.error));
    }
    // If it cannot go while it is mapped, a later run removes it.
    let _ = fs::rename(&old, &partial).and_then(|()| fs::remove_file(&partial));
    Ok(())
}

/// Waits until no other process is changing the file at `path`, where the system has locks. Dropping the result ends
/// the turn. The lock is on its folder, since writing replaces the file.
pub fn take_turn(path: &Path) -> Option<File> {
    let lock =
        if cfg!(windows) { open_lock(&turn_file(path)) } else { File::open(parent_of(&resolved(path))) };
    lock.ok().filter(|lock| lock.lock().is_ok())
}

/// The same for a reader, which makes no file.
pub fn take_turn_to_read(path: &Path) -> Option<File> {
    (!cfg!(windows) || turn_file(path).exists()).then(|| take_turn(path))?
}

/// Windows locks only files.
fn turn_file(path: &Path) -> PathBuf {
    resolved(path).with_file_name(".termweave.lock")
}

/// Windows does not lock a file that is open only for appending.
fn open_lock(path: &Path) -> io::Result<File> {
    // The folder may be a stranger's, and a link in it could have a file made anywhere.
    if path.is_symlink() {
        return Err(io::Error::other("a lock is no link"));
    }
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Maps a file that nobody changes in place.
pub fn map(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // SAFETY: the map is only read. Our own files are replaced by renaming, a checkpoint is not rewritten
    // while it is imported, and `Etm::open` tells callers to leave the file alone.
    unsafe { Mmap::map(&file) }
}

/// Fails now if `write_atomically` could not write into a folder after hours of work.
pub fn ensure_writable(folder: &Path) -> io::Result<()> {
    partial_file(folder).map(drop)
}

/// Makes a folder that appears whole or not at all, where there is none or an empty one. `make` gets a scratch folder
/// beside it, and a path in that to fill.
pub fn make_folder<E: From<Error>>(
    path: &Path,
    make: impl FnOnce(&Path, &Path) -> Result<(), E>,
) -> Result<(), E> {
    let unwritable = |cause| Error::io("write", path, cause);
    let parent = std::path::absolute(parent_of(path)).map_err(unwritable)?;
    remove_abandoned(&parent);
    if path.exists() && !fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(error!(
            InvalidArgument,
            "{} already exists; remove it or choose another folder",
            path.display()
        )
        .into());
    }
    let scratch = fs::create_dir_all(&parent).and_then(|()| Scratch::new(&parent)).map_err(unwritable)?;
    // A folder inside the private temporary one gets the usual permissions.
    let made = scratch.path().join("made");
    make(scratch.path(), &made)?;
    if path.exists() {
        fs::remove_dir(path).map_err(unwritable)?;
    }
    Ok(fs::rename(made, path).map_err(unwritable)?)
}

/// A temporary folder, which a later run removes if this one is killed.
pub struct Scratch {
    /// Before the folder, since Windows removes no open file.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        remove_abandoned(parent);
        loop {
            let folder = Builder::new().prefix(PARTIAL).tempdir_in(parent)?;
            match File::create(folder.path().join(LOCK)) {
                Ok(lock) if claims(&lock, &folder.path().join(LOCK)) => {
                    return Ok(Self { _lock: lock, folder });
                }
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn partial_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Listing a folder for each of its files would take quadratic time.
    static CLEANED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if CLEANED.lock().insert(folder.to_owned()) {
        remove_abandoned(folder);
    }
    loop {
        // `File::create_new` honours the umask, where tempfile's own files are private to their owner.
        let file = Builder::new().prefix(PARTIAL).make_in(folder, |name| File::create_new(name))?;
        if claims(file.as_file(), file.path()) {
            return Ok(file);
        }
    }
}

/// Locks a new file, unless another process has just taken it for abandoned. Without locks nothing is taken for that.
fn claims(file: &File, path: &Path) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && path.exists()
}

/// Removes what killed processes have left in a folder. A living one holds the lock of what it is writing.
pub fn remove_abandoned(folder: &Path) {
    let is_partial = |name: &str| {
        name.strip_prefix(PARTIAL)
            .is_some_and(|rest| rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    for entry in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_str().is_some_and(is_partial))
    {
        let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
        let lock = match kind {
            _ if kind.is_dir() => open_lock(&path.join(LOCK)),
            _ if kind.is_file() => File::open(&path),
            _ => continue,
        };
        if let Some(held) = lock.ok().filter(|lock| lock.try_lock().is_ok()) {
            // What is another user's stays, and is in nobody's way.
            let _ = if kind.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
            // On some of Windows's file systems the lock stays until it is closed, and with it the folder.
            drop(held);
            let _ = fs::remove_dir(&path);
        }
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The folder that holds `path`.
pub fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
