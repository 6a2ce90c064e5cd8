//! Which file goes where: each source of a project with each of its languages.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ignore::WalkBuilder;
use termweave::language::tags::{may_be, same_tag};
use termweave::storage::resolved;
use termweave::survey::{self, Survey};
use termweave::{FileOptions, Request};

use super::config::{Config, Files, Language, OWN_FILES};
use super::pattern::Pattern;
use super::root::Root;
use crate::files::inputs::{objection, tell_passed_over};
use crate::files::names::{self, LANGUAGE, Mention, slashed};
use crate::files::paths;
use crate::files::stored::{Location, Stored, has_all_languages};

/// One file in one language.
pub struct Output<'c> {
    pub language: &'c Language,
    pub files: &'c Files,
    /// Its path from the project's folder.
    pub name: String,
    pub location: Location,
    /// There is none if it holds its own sources.
    pub source: Option<PathBuf>,
    /// Whether its texts that wait for review are to be translated again.
    pub retranslate: bool,
}

impl Output<'_> {
    /// The source, and the options that bring what is stored up to date with it.
    pub fn job(&self, Stored { bytes, record }: &Stored) -> Result<(Vec<u8>, FileOptions)> {
        let options =
            FileOptions::new(self.files.format).record(&**record).whole(true).retranslate(self.retranslate);
        match &self.source {
            Some(source) => {
                Ok((paths::read(source)?, bytes.iter().cloned().fold(options, FileOptions::translated)))
            }
            None => {
                let file = self.location.file.display();
                let lacking = || format!("{file} does not exist, and there is no `source` to make it from");
                Ok((bytes.clone().with_context(lacking)?, options.in_place(true)))
            }
        }
    }

    /// Its language's request, with what its table says.
    pub fn request(&self, of_language: &Request) -> Request {
        of_language.clone().message_format(self.files.message_format)
    }

    /// A request that takes no glossary or memory to make.
    pub fn bare_request(&self, config: &Config) -> Request {
        self.request(&config.settings(self.language, Request::new(&config.source, &self.language.tag, "")))
    }

    pub fn survey(&self, config: &Config, stored: &Stored) -> Result<Survey> {
        let (source, options) = self.job(stored)?;
        survey::survey(&source, &self.bare_request(config), &options).with_context(|| self.named())
    }

    /// What an error is about.
    pub fn named(&self) -> String {
        let file = &self.location.file;
        paths::named(self.source.as_ref().unwrap_or(file), Some(file))
    }
}

/// Those of some languages or else of all, by language. Each has a path of its own, inside the project.
pub fn outputs<'c>(config: &'c Config, languages: &[String]) -> Result<Vec<Output<'c>>> {
    let path = config.path.display();
    ensure!(
        !config.targets.is_empty(),
        "{path} names no languages; write them as `targets = [\"de\", \"fr\"]`"
    );
    ensure!(!config.files.is_empty(), "{path} has no [[files]]");
    for tag in languages {
        config.language(tag).with_context(|| {
            let targets = Vec::from_iter(config.targets.iter().map(|own| &*own.tag)).join(", ");
            format!("`{tag}` is not in the `targets` of {path}, which are {targets}")
        })?;
    }
    let sources = config.files.iter().map(|files| sources(config, files)).collect::<Result<Vec<_>>>()?;
    let mut all = Vec::new();
    for language in &config.targets {
        if languages.is_empty() || languages.iter().any(|tag| same_tag(tag, &language.tag)) {
            let tables =
                config.files.iter().zip(&sources).filter(|(files, _)| files.targets.contains(&language.tag));
            for (files, sources) in tables {
                all.extend(sources.iter().map(|source| output(&config.root, language, files, source)));
            }
        }
    }
    claim(config, &all).map(|()| all)
}

/// A source, with its target in which only the language is open.
struct Source {
    path: Option<PathBuf>,
    target: String,
}

fn output<'c>(root: &Root, language: &'c Language, files: &'c Files, source: &Source) -> Output<'c> {
    let name = match files.names.get(&language.tag) {
        Some(name) => source.target.replace(LANGUAGE, name),
        None => names::with_language(&source.target, &language.tag, |name| root.join(name).exists()),
    };
    let location = Location::new(&root.join(&name), &language.tag);
    let source = source.path.clone().filter(|path| files.target.has_language() || *path != location.file);
    Output { language, files, name, location, source, retranslate: false }
}

fn sources(config: &Config, files: &Files) -> Result<Vec<Source>> {
    let Some(pattern) = &files.source else {
        return Ok(vec![Source { path: None, target: files.target.as_str().to_owned() }]);
    };
    let names = if pattern.wildcards().is_empty() {
        vec![pattern.as_str().to_owned()]
    } else {
        found(config, files, pattern)?
    };
    let lacking =
        || format!("{}: no file is found for the source `{}`", config.path.display(), pattern.as_str());
    ensure!(!names.is_empty(), lacking());
    let source = |name: &String| {
        let path = config.root.inside(name)?;
        ensure!(path.exists(), lacking());
        Ok(Source { path: Some(path), target: pattern.carry(name, &files.target).with_context(lacking)? })
    };
    names.iter().map(source).collect()
}

/// The sources that a pattern with wildcards meets. It may meet their translations too.
fn found(config: &Config, files: &Files, pattern: &Pattern) -> Result<Vec<String>> {
    let (folder, depth) = pattern.reach();
    let mut names = visible_files(&config.root, folder, depth, &[])?;
    names.retain(|name| pattern.matches(name) && !files.exclude.is_match(name));
    let named_targets =
        files.names.values().map(|name| files.target.as_str().replace(LANGUAGE, name).parse());
    let named_targets = named_targets.collect::<Result<Vec<Pattern>>>()?;
    let is_translation_into = |name: &str, own: &Mention| {
        let has_source = || own.removed(name).is_some_and(|source| config.root.join(&source).is_file());
        let is_foreign = !may_be(&own.tag, &config.source) && own.is_sure_beside(has_source);
        files.target.matches(&own.replaced(name, LANGUAGE))
            && (is_foreign || config.language(&own.tag).is_some())
    };
    names.retain(|name| {
        !names::mentions(name).iter().any(|own| is_translation_into(name, own))
            && !named_targets.iter().any(|target| target.matches(name))
    });
    names.retain(|name| {
        let path = config.root.join(name);
        objection(&path, files.format).inspect(|reason| tell_passed_over(&path, reason)).is_none()
    });
    Ok(names)
}

/// The files under a folder of the project that are neither hidden, nor ignored by git, nor in a folder with one of
/// the `shunned` names. They are in order, by their paths from the project's folder.
pub fn visible_files(
    root: &Root,
    folder: &str,
    depth: Option<usize>,
    shunned: &'static [&str],
) -> Result<Vec<String>> {
    let start = root.canonical().join(folder);
    if !start.is_dir() {
        return Ok(Vec::new());
    }
    ensure!(
        resolved(&start).starts_with(root.canonical()),
        "{} leads out of the project",
        root.join(folder).display()
    );
    let mut walk = WalkBuilder::new(start);
    // One person's own rules for git would make the project differ between machines.
    walk.max_depth(depth).git_global(false).git_exclude(false).ignore(false).sort_by_file_name(Ord::cmp);
    walk.filter_entry(move |entry| !shunned.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)));
    let mut names = Vec::new();
    for entry in walk.build() {
        let path = entry.context("cannot read the project's folder")?.into_path();
        names.extend(path.strip_prefix(root.canonical()).ok().filter(|_| path.is_file()).map(slashed));
    }
    Ok(names)
}

/// Fails if an output would leave the project, or replace a file that is something else.
fn claim(config: &Config, outputs: &[Output]) -> Result<()> {
    let own = OWN_FILES.iter().map(|name| config.root.join(name)).chain([config.path.clone()]);
    let glossaries = config.targets.iter().flat_map(|language| language.glossaries.iter().cloned());
    let sources = HashSet::<&Path>::from_iter(outputs.iter().filter_map(|output| output.source.as_deref()));
    let mut taken = HashSet::<_>::from_iter(own.chain(glossaries).map(|path| resolved(&path)));
    taken.extend(sources.into_iter().map(resolved));
    for Output { location: Location { file, record }, source, .. } in outputs {
        let is_shared = source.is_none() && has_all_languages(file);
        let [real_file, real_record] = [config.root.confine(file)?, config.root.confine(record)?];
        ensure!(
            (taken.insert(real_file) || is_shared) && taken.insert(real_record),
            "{} would be a translation, but it is also a source, another translation or a file of the configuration",
            file.display()
        );
    }
    Ok(())
}
