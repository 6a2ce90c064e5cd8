//! Hashes of the files that were up to date at the last run, so that the next need not parse them. They are in the
//! user's cache, since a file that every run changes would be in every merge conflict.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::fetch;
use crate::files::paths;
use crate::files::results::hash_of;
use crate::files::stored::Stored;
use crate::project::config::Config;
use crate::project::outputs::Output;
use crate::project::tally::Tally;

const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Stamp {
    pub hash: String,
    pub tally: Tally,
    /// What is said of the strings that the source has lost.
    pub lost: Option<String>,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Stamps {
    version: u32,
    outputs: BTreeMap<String, Stamp>,
    #[serde(skip)]
    has_changed: bool,
}

impl Stamps {
    /// Any that cannot be read are only time lost.
    pub fn read(config: &Config) -> Self {
        let stored = path(config).and_then(|path| serde_json::from_slice::<Self>(&fs::read(path).ok()?).ok());
        stored.filter(|own| own.version == VERSION).unwrap_or(Self { version: VERSION, ..Self::default() })
    }

    pub fn get(&self, output: &Output, hash: &str) -> Option<&Stamp> {
        self.outputs.get(&key(output)).filter(|stamp| stamp.hash == hash)
    }

    pub fn set(&mut self, output: &Output, stamp: Stamp) {
        self.has_changed |= self.outputs.insert(key(output), stamp.clone()) != Some(stamp);
    }

    pub fn save(&self, config: &Config) {
        if let (true, Some(path), Ok(json)) = (self.has_changed, path(config), serde_json::to_vec(self)) {
            let _ = paths::write(&path, &json);
        }
    }
}

fn path(config: &Config) -> Option<PathBuf> {
    let name = hash_of([config.root.canonical().as_os_str().as_encoded_bytes()]);
    Some(fetch::home().ok()?.join("projects").join(name).with_extension("json"))
}

fn key(output: &Output) -> String {
    format!("{} {}", output.language.tag, output.name)
}

/// Of all that decides whether an output is up to date.
pub fn hash(config: &Config, output: &Output, Stored { bytes, record }: &Stored) -> Result<String> {
    /// Another build may find other texts in the same bytes.
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        let size = env::current_exe().and_then(fs::metadata).map_or(0, |file| file.len());
        format!("{} {size}", env!("CARGO_PKG_VERSION"))
    });
    let settings =
        format!("{} {} {} {}", *BUILD, config.source, output.files.format, output.files.message_format);
    let source = output.source.as_deref().map(paths::read).transpose()?.unwrap_or_default();
    Ok(hash_of([settings.as_bytes(), &source, bytes.as_deref().unwrap_or_default(), record]))
}
