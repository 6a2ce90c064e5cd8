//! The keys of `termweave.toml`.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use globset::Glob;
use regex::Regex;
use serde::Deserialize;
use termweave::language::tags::is_code;
use termweave::{FileFormat, Formality, MessageFormat, Quality};
use toml::Spanned;

use super::pattern::Pattern;
use super::toml_file::Parsed;

pub const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub source: Parsed<Tag>,
    pub targets: Vec<Spanned<Parsed<Tag>>>,
    #[serde(default)]
    pub glossaries: Vec<String>,
    #[serde(default)]
    pub memories: Vec<String>,
    #[serde(default)]
    pub keep: Vec<Parsed<Regex>>,
    pub model: Option<String>,
    pub quality: Option<Parsed<Quality>>,
    pub formality: Option<Parsed<Formality>>,
    #[serde(default)]
    pub files: Vec<Spanned<Files>>,
    #[serde(default)]
    pub languages: BTreeMap<Spanned<String>, Language>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Files {
    pub source: Option<Parsed<Pattern>>,
    pub target: Option<Parsed<Pattern>>,
    pub targets: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    pub exclude: Vec<Parsed<Glob>>,
    pub format: Option<Parsed<FileFormat>>,
    pub message_format: Option<Parsed<MessageFormat>>,
    #[serde(default)]
    pub names: BTreeMap<Spanned<String>, String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub model: Option<String>,
    pub quality: Option<Parsed<Quality>>,
    pub formality: Option<Parsed<Formality>>,
    #[serde(default)]
    pub glossaries: Vec<String>,
    #[serde(default)]
    pub memories: Vec<String>,
    #[serde(default)]
    pub forbid: Vec<String>,
}

/// A language's tag, which becomes a part of paths.
#[derive(Clone)]
pub struct Tag(pub String);

impl FromStr for Tag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let subtags = Vec::from_iter(text.split(['-', '_']));
        let is_subtag =
            |own: &&str| (2..=8).contains(&own.len()) && own.bytes().all(|c| c.is_ascii_alphanumeric());
        ensure!(
            subtags.iter().all(is_subtag) && subtags[0].len() <= 3 && is_code(subtags[0]),
            "`{text}` is not the tag of a language, such as `de` or `pt-BR`"
        );
        Ok(Self(text.to_owned()))
    }
}
