//! Brings a model into the cache, from wherever its name says.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use termweave::model::catalogue::{self, PIVOT, Route};
use termweave::{Options, Quality};

use super::mozilla::{self, Catalogue, Entry};
use super::{home, hub, lexicons, once, runtime};
use crate::messages::tell;

/// The folder of the model with this name in the cache, into which it is fetched unless it is there.
pub fn named(name: &str) -> Result<PathBuf> {
    let folder = catalogue::cached(&home()?, name);
    once(&folder, |scratch, made| fetch_and_import(name, scratch, made))?;
    Ok(folder)
}

/// Makes the model folder `out`. The model's own files go into `scratch`.
pub fn fetch_and_import(name: &str, scratch: &Path, out: &Path) -> Result<()> {
    if !name.starts_with(catalogue::FIREFOX) {
        return hub::with_checkpoint(name, scratch, || import(name, scratch, out));
    }
    let catalogue = Catalogue::fetch()?.context("TERMWEAVE_CATALOGUE turns Mozilla's models off")?;
    let entry = catalogue.find(name);
    let entry =
        entry.with_context(|| format!("Mozilla has not released `{name}`; see `termweave model pairs`"))?;
    import_from_mozilla(&catalogue, entry, scratch, out)
}

fn import_from_mozilla(catalogue: &Catalogue, entry: &Entry, scratch: &Path, out: &Path) -> Result<()> {
    mozilla::with_files(catalogue, entry, scratch, || import(&entry.name(), scratch, out))?;
    mozilla::probe(entry, out)
}

pub fn import(name: &str, checkpoint: &Path, out: &Path) -> Result<()> {
    runtime::ensure_any()?;
    tell!("Importing {name}");
    termweave::import(checkpoint, out, &Options::new()).with_context(|| format!("cannot import `{name}`"))?;
    lexicons::add_missing(out)
}

/// The first model for two languages that can be had, even if a later one is in the cache already.
pub fn best(from: &str, to: &str, quality: Quality) -> Result<PathBuf> {
    match from_mozilla(&catalogue::firefox_models(from, to, quality)) {
        Ok(Some(folder)) => return Ok(folder),
        Ok(None) => {}
        Err(cause) => tell!(
            "termweave: doing without Mozilla's model until `termweave setup --from {from} --to {to}` brings it: {cause:#}"
        ),
    }
    if let Some(folder) = catalogue::find_cached(&home()?, from, to, quality) {
        return Ok(folder);
    }
    match &*catalogue::model_for(from, to, quality)? {
        name @ (catalogue::T5_SMALL | catalogue::T5_BASE) => named(name),
        name => named(name).with_context(|| {
            format!("found no model from `{from}` to `{to}` (with --model, {})", catalogue::other_choices())
        }),
    }
}

/// The same, or else the first two that go through English.
pub fn best_route(from: &str, to: &str, quality: Quality) -> Result<Route> {
    let through_english = || -> Result<Route> {
        let last = best(PIVOT, to, quality)?;
        Ok(Route { into_english: Some(best(from, PIVOT, quality)?), last })
    };
    match best(from, to, quality) {
        Err(direct) if catalogue::may_go_through_english(from, to) => {
            let route = through_english().with_context(|| format!("{direct:#}; and through English"))?;
            tell!("termweave: found no model from `{from}` to `{to}`, so two translate through English");
            Ok(route)
        }
        direct => direct.map(Route::direct),
    }
}

/// The first of these that Mozilla has released.
fn from_mozilla(names: &[String]) -> Result<Option<PathBuf>> {
    let home = home()?;
    let Some(first) = names.first().map(|name| catalogue::cached(&home, name)) else { return Ok(None) };
    if first.exists() {
        return Ok(Some(first));
    }
    let Some(offered) = Catalogue::fetch()? else { return Ok(None) };
    let Some(entry) = names.iter().find_map(|name| offered.find(name)) else { return Ok(None) };
    let folder = catalogue::cached(&home, &entry.name());
    once(&folder, |scratch, made| import_from_mozilla(&offered, entry, scratch, made))?;
    Ok(Some(folder))
}
