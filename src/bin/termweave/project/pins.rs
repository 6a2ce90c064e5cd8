//! `termweave.lock`: the model of each language, with its hash, so that every machine gets the same one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use termweave::model::Folder;
use termweave::model::catalogue::Route;

use super::config::{Config, LOCK, Language};
use super::toml_file::TomlFile;
use crate::files::paths;
use crate::model;

const VERSION: u32 = 1;
const HEADING: &str = "# The models that `termweave sync` uses. Commit this file; `termweave sync --update-models` renews it.\n";

#[derive(Deserialize, Serialize)]
struct Lock {
    version: u32,
    #[serde(default)]
    languages: BTreeMap<String, Pin>,
}

#[derive(Deserialize, Serialize)]
struct Pin {
    /// As `--model` takes it.
    model: String,
    /// Of the weights that it was imported from. Two models have a comma between them, here too.
    sha256: String,
    /// The quality that chose it, unless the configuration names it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    quality: Option<String>,
}

pub struct Pins {
    path: PathBuf,
    lock: Lock,
    has_changed: bool,
}

impl Pins {
    pub fn read(config: &Config) -> Result<Self> {
        let path = config.root.inside(LOCK)?;
        let lock = match path.exists() {
            true => TomlFile::read(&path)?.parse(VERSION)?,
            false => Lock { version: VERSION, languages: BTreeMap::new() },
        };
        Ok(Self { path, lock, has_changed: false })
    }

    /// Returns whether the language had a pin.
    pub fn forget(&mut self, language: &Language) -> bool {
        let had_pin = self.lock.languages.remove(&language.tag).is_some();
        self.has_changed |= had_pin;
        had_pin
    }

    /// The pinned models of a language, which are fetched if need be. Without a pin for its settings, it gets one.
    pub fn route(&mut self, language: &Language, model: &model::Args) -> Result<Route> {
        let quality = language.named_model.is_none().then(|| model.running.quality.to_string());
        let fits = |pin: &&Pin| {
            pin.quality == quality && language.named_model.iter().all(|named| *named == pin.model)
        };
        if let Some(pin) = self.lock.languages.get(&language.tag).filter(fits) {
            let route =
                model::Args { model: model.model.clone().or(Some(pin.model.clone())), ..model.clone() }
                    .route()?;
            ensure!(
                hashes(&route)? == pin.sha256,
                "the model {} is not the one that {} pins; `termweave sync --update-models` pins this one",
                pin.model.escape_debug(),
                self.path.display()
            );
            return Ok(route);
        }
        let route = model.route()?;
        let names = || Vec::from_iter(route.folders().map(|folder| name_in_cache(folder))).join(",");
        let pin = Pin {
            model: language.named_model.clone().unwrap_or_else(names),
            sha256: hashes(&route)?,
            quality,
        };
        self.lock.languages.insert(language.tag.clone(), pin);
        self.has_changed = true;
        Ok(route)
    }

    pub fn save(mut self, config: &Config) -> Result<()> {
        if !self.has_changed {
            return Ok(());
        }
        self.lock.languages.retain(|tag, _| config.language(tag).is_some());
        paths::write(&self.path, (HEADING.to_owned() + &toml::to_string(&self.lock)?).as_bytes())
    }
}

fn hashes(route: &Route) -> Result<String> {
    let hashes = route.folders().map(|folder| Ok(Folder::open(folder)?.manifest.checkpoint));
    Ok(hashes.collect::<Result<Vec<_>>>()?.join(","))
}

fn name_in_cache(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().replacen("--", "/", 1)
}
