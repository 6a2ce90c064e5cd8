//! A checkpoint's small files.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{ensure, error};
use crate::{Error, Result};

pub fn read(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name);
    fs::read(&path).map_err(|cause| Error::io("read the checkpoint's", &path, cause))
}

pub fn read_json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T> {
    serde_json::from_slice(&read(folder, name)?)
        .map_err(|cause| error!(InvalidData, "{} is corrupt: {cause}", folder.join(name).display()))
}

/// A JSON file, or null if there is none.
pub fn read_optional(folder: &Path, name: &str) -> Result<Value> {
    if folder.join(name).exists() { read_json(folder, name) } else { Ok(Value::Null) }
}

/// `config.json` with the settings of `generation_config.json` over it.
pub fn read_config(folder: &Path) -> Result<Value> {
    let mut config: Value = read_json(folder, "config.json")?;
    ensure!(config.is_object(), InvalidData, "config.json is not a model's configuration");
    if let Value::Object(generation) = read_optional(folder, "generation_config.json")? {
        generation
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .for_each(|(key, value)| config[key] = value);
    }
    Ok(config)
}

/// Whether a name that a file gives stays within that file's folder.
pub fn is_file_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}
