//! Reads one of a project's files in TOML, with errors that name their line.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use termweave::text::encoding::line_of;

use crate::files::paths;
use crate::files::results::on_one_line;

pub struct TomlFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> TomlFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        let text = String::from_utf8(paths::read_regular(path)?);
        Ok(Self { path, text: text.map_err(|_| anyhow!("{} is not in UTF-8", path.display()))? })
    }

    /// A file without a version has the first.
    pub fn parse<T: DeserializeOwned>(&self, known_version: u32) -> Result<T> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let placed = |cause: toml::de::Error| self.error(cause.span().unwrap_or_default(), cause.message());
        let Versioned { version } = toml::from_str(&self.text).map_err(placed)?;
        ensure_known(self.path, version.unwrap_or(1), known_version)?;
        toml::from_str(&self.text).map_err(placed)
    }

    pub fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        let line = line_of(&self.text, span.start.min(self.text.len()));
        anyhow!("{}, line {line}: {}", self.path.display(), on_one_line(message.to_string().trim()))
    }
}

/// Refuses what a later release has stored.
pub fn ensure_known(path: &Path, version: u32, known: u32) -> Result<()> {
    ensure!(
        version <= known,
        "{} has format version {version}, newer than the {known} that this release reads; upgrade termweave",
        path.display()
    );
    Ok(())
}

/// A value that is written as a string.
#[derive(Clone, Copy)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
