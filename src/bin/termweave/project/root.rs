//! The folder of a project. Its configuration and its links may be a stranger's, and must lead nowhere else.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use termweave::storage::{parent_of, resolved};

/// What is written into these is run as a hook.
const VERSION_CONTROL: [&str; 5] = [".git", ".hg", ".svn", ".jj", ".bzr"];

pub struct Root {
    /// From the working folder, as paths are shown. It is empty for that folder itself.
    shown: PathBuf,
    canonical: PathBuf,
}

impl Root {
    /// The folder that holds a file.
    pub fn of(file: &Path) -> Result<Self> {
        let (folder, working) = (parent_of(file), resolved(Path::new(".")));
        let canonical = folder.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        let shown = canonical.strip_prefix(working).unwrap_or(folder).to_owned();
        Ok(Self { shown, canonical })
    }

    pub fn canonical(&self) -> &Path {
        &self.canonical
    }

    /// A path that may lead anywhere.
    pub fn join(&self, name: &str) -> PathBuf {
        self.shown.join(name)
    }

    /// The path of one of the project's own files.
    pub fn inside(&self, name: &str) -> Result<PathBuf> {
        let path = self.join(name);
        self.confine(&path).map(|_| path)
    }

    /// Fails unless a path stays in the project, with all its links followed. Returns where it leads.
    pub fn confine(&self, path: &Path) -> Result<PathBuf> {
        let real = resolved(path);
        let is_ordinary = |part: Component| match part {
            // Windows drops dots and spaces at the end of a name.
            Component::Normal(name) => {
                let name = name.to_string_lossy().to_lowercase();
                !VERSION_CONTROL.contains(&name.trim_end_matches(['.', ' ']))
            }
            _ => false,
        };
        let is_inside = real.strip_prefix(&self.canonical).is_ok_and(|own| own.components().all(is_ordinary));
        // A link that is still one could not be followed to its end.
        ensure!(
            is_inside && !real.ancestors().any(Path::is_symlink),
            "{} leads to {}, which is outside the project or in its version control",
            path.display(),
            real.display()
        );
        ensure!(!real.exists() || real.is_file(), "{} is not a regular file", path.display());
        Ok(real)
    }
}
