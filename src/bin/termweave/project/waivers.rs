//! Findings that a team has decided to live with, each until its string changes. The baseline has the same form.
//!
//! They are JSON Lines, sorted and with blank lines between, so that git merges changes to different strings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use termweave::{UnitReport, WarningCode};

use super::config::Config;
use super::outputs::Output;
use super::toml_file::ensure_known;
use crate::files::paths;
use crate::files::results::fingerprint;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Header {
    termweave_waivers: u32,
}

/// One kind of finding, in one string as it is now.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Key {
    file: String,
    language: String,
    id: String,
    code: String,
    fingerprint: String,
}

#[derive(Deserialize, Serialize)]
struct Line {
    #[serde(flatten)]
    key: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Key {
    pub fn new(output: &Output, unit: &UnitReport, code: WarningCode) -> Self {
        Self {
            file: output.name.clone(),
            language: output.language.tag.clone(),
            id: unit.id.clone(),
            code: code.name().to_owned(),
            fingerprint: fingerprint(unit),
        }
    }

    /// The file and the language.
    pub fn output(&self) -> (&str, &str) {
        (&self.file, &self.language)
    }
}

pub struct Waivers {
    path: PathBuf,
    /// Each with its reason.
    pub entries: BTreeMap<Key, Option<String>>,
}

impl Waivers {
    pub fn read(config: &Config, name: &str) -> Result<Self> {
        let path = config.root.inside(name)?;
        let bytes = if path.exists() { paths::read(&path)? } else { Vec::new() };
        let text = String::from_utf8_lossy(&bytes);
        let mut lines =
            text.trim_start_matches('\u{FEFF}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let damaged =
            |number: usize| format!("{}, line {number}: it is damaged; restore or remove it", path.display());
        if let Some((line, number)) = lines.next() {
            let Header { termweave_waivers } =
                serde_json::from_str(line).ok().with_context(|| damaged(number))?;
            ensure_known(&path, termweave_waivers, VERSION)?;
        }
        let entry = |(line, number)| {
            let Line { key, reason } = serde_json::from_str(line).ok().with_context(|| damaged(number))?;
            Ok((key, reason))
        };
        Ok(Self { entries: lines.map(entry).collect::<Result<_>>()?, path })
    }

    pub fn save(self) -> Result<()> {
        let mut text = serde_json::to_string(&Header { termweave_waivers: VERSION })? + "\n";
        for (key, reason) in self.entries {
            text += &format!("\n{}\n", serde_json::to_string(&Line { key, reason })?);
        }
        paths::write(&self.path, text.as_bytes())
    }
}
