//! Fetches the open lexicons and dictionaries, whose licences keep them out of the library, and stores them in a folder.

mod german_nouns;
mod hunspell;
mod lefff;
mod marisa;
mod morph_it;
mod natura;
mod opencorpora;
mod sgjp;
mod simplemma;
mod source;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use termweave::language::tags::{primary, same_tag};
use termweave::model::Folder;
use termweave::storage::write_atomically;

use self::source::{Source, Supply};
use crate::messages::tell;

const SOURCES: &[Source] = &[
    german_nouns::SOURCE,
    lefff::SOURCE,
    morph_it::SOURCE,
    natura::SOURCE,
    opencorpora::SOURCE,
    sgjp::SOURCE,
    simplemma::SOURCE,
];

/// What there is for some languages, the lexicons first.
fn supplies(languages: &[&str]) -> Vec<&'static dyn Supply> {
    let lexicons = SOURCES.iter().map(|source| source as &dyn Supply);
    let all = lexicons.chain(hunspell::DICTIONARIES.iter().map(|dictionary| dictionary as &dyn Supply));
    let serves = |own: &str| languages.iter().any(|tag| primary(tag) == own || same_tag(tag, own));
    all.filter(|supply| serves(supply.language())).collect()
}

/// The name of a file of it that the folder lacks.
fn lacking(supply: &dyn Supply, folder: &Path) -> Option<String> {
    supply.files().pop().filter(|name| !folder.join(name).exists())
}

fn of_model(folder: &Folder) -> Vec<&'static dyn Supply> {
    let pairs = &folder.manifest.pairs;
    let sources = pairs
        .iter()
        .map(|pair| pair.from.as_str())
        .filter(|tag| termweave::language::of(tag).matches_by_dictionary());
    supplies(&Vec::from_iter(pairs.iter().map(|pair| pair.to.as_str()).chain(sources)))
}

/// The names of the files that a model folder lacks for its target languages.
pub fn missing(folder: &Folder) -> impl Iterator<Item = String> {
    of_model(folder).into_iter().filter_map(|supply| lacking(supply, &folder.path))
}

/// Translation works without lexicons, so a failure is only reported.
pub fn add_missing(model: &Path) -> Result<()> {
    let folder = Folder::open(model)?;
    for supply in of_model(&folder) {
        if let Err(cause) = store(supply, &folder.path) {
            let lack = lacking(supply, &folder.path).unwrap_or_default();
            tell!("termweave: words are known by rules alone until `termweave setup` adds {lack}: {cause:#}");
            break;
        }
    }
    Ok(())
}

/// The cache's folder for what has been fetched without a model.
fn common_folder() -> Result<PathBuf> {
    Ok(super::home()?.join("languages"))
}

/// Fetches all that there is for a language, and returns the folder that has it.
pub fn fetch(language: &str) -> Result<PathBuf> {
    let (supplies, folder) = (supplies(&[language]), common_folder()?);
    ensure!(!supplies.is_empty(), "termweave knows of no lexicon and no dictionary for `{language}`");
    supplies.into_iter().try_for_each(|supply| store(supply, &folder))?;
    Ok(folder)
}

/// That folder, if it has something for the language.
pub fn fetched(language: &str) -> Option<PathBuf> {
    let folder = common_folder().ok()?;
    supplies(&[language]).into_iter().any(|supply| lacking(supply, &folder).is_none()).then_some(folder)
}

fn store(supply: &dyn Supply, folder: &Path) -> Result<()> {
    if lacking(supply, folder).is_none() {
        return Ok(());
    }
    let write = |path: PathBuf, bytes: Vec<u8>| write_atomically(&path, |file| file.write_all(&bytes));
    let entry = super::home()?.join("lexicons").join(supply.label());
    super::once(&entry, |scratch, made| {
        let files = supply.make(scratch)?;
        fs::create_dir(made)?;
        Ok(supply.files().iter().zip(files).try_for_each(|(name, bytes)| write(made.join(name), bytes))?)
    })?;
    fs::create_dir_all(folder)?;
    supply.files().iter().try_for_each(|name| Ok(write(folder.join(name), fs::read(entry.join(name))?)?))
}
