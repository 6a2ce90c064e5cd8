//! Memories for the commands that read one.

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use termweave::{
    FileFormat, FileOptions, Link, Memory, MemoryOptions, SentencePair, Translator, add_file_to_memory,
};

use crate::files::inputs::Selection;
use crate::files::paths;
use crate::files::stored::Location;
use crate::messages::tell;
use crate::model;

/// Loads a memory, and prints its warnings. `path` is a file, a folder of bilingual ones, or `SOURCE=TRANSLATION`.
pub fn load(path: &Path, options: &MemoryOptions) -> Result<Memory> {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let mut pairs = text.match_indices('=').map(|(at, _)| [&text[..at], &text[at + 1..]].map(Path::new));
    // A memory's own reader has the other bilingual formats.
    let is_of_an_app = matches!(FileFormat::from_path(path), Some(FileFormat::Qt | FileFormat::Xcstrings));
    match pairs.find(|[source, _]| source.exists()) {
        Some([source, translation]) => load_translations(source, Some(translation), options),
        None if path.is_dir() || is_of_an_app => load_translations(path, None, options),
        None => Ok(warned_of(Memory::from_file(path, options)?, path)),
    }
}

/// The translations of whatever `check` can pair. In a folder, a file that cannot be paired is passed over.
pub fn load_translations(
    source: &Path,
    translation: Option<&Path>,
    options: &MemoryOptions,
) -> Result<Memory> {
    let named = translation.unwrap_or(source);
    let memory = Memory::new(&options.clone().name(named.file_name().unwrap_or_default().to_string_lossy()))?;
    let [from, to] = memory.languages();
    for (input, path) in Selection::new(from, to).translated(source, translation)? {
        let add = || {
            let options = FileOptions::new(input.format).record(Location::new(&path, to).read()?.record);
            let options =
                if translation.is_some() { options.translated(paths::read(&path)?) } else { options };
            add_file_to_memory(&memory, &paths::read(&input.path)?, &options)
                .with_context(|| paths::named(&input.path, Some(&path)))
        };
        match add() {
            Err(cause) if source.is_dir() => tell!("termweave: left out of the memory: {cause:#}"),
            added => drop(added?),
        }
    }
    Ok(warned_of(memory, named))
}

fn warned_of(memory: Memory, path: &Path) -> Memory {
    let empty = memory.is_empty().then(|| "it has no approved units for these languages".to_owned());
    for warning in memory.report().warnings.iter().chain(&empty) {
        tell!("termweave: {}: {warning}", path.display());
    }
    memory
}

/// The source and the target of each unit, without inline codes and accelerators.
pub fn pairs(memory: &Memory) -> Vec<[String; 2]> {
    let mut pairs = Vec::new();
    memory.for_each_unit(|unit| pairs.push(unit.prose()));
    pairs
}

/// The word links of each pair, unless it is longer than the model takes.
pub fn align(
    translator: &Translator,
    model::Args { from, to, .. }: &model::Args,
    pairs: &[[String; 2]],
) -> Vec<Option<Vec<Link>>> {
    let (progress, mut links) = (ProgressBar::new(pairs.len() as u64), Vec::new());
    for chunk in pairs.chunks(512) {
        let chunk =
            Vec::from_iter(chunk.iter().map(|[source, target]| SentencePair::new(from, to, source, target)));
        links.extend(translator.align(&chunk).into_iter().map(Result::ok));
        progress.inc(chunk.len() as u64);
    }
    progress.finish_and_clear();
    if let count @ 1.. = links.iter().filter(|links| links.is_none()).count() {
        tell!("termweave: {count} of {} units could not be aligned, and are left out", pairs.len());
    }
    links
}
