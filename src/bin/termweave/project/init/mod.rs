//! `termweave init`.

mod layout;
mod wildcards;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use termweave::FileFormat;
use termweave::language::tags::may_be;

use self::layout::{Layout, Repository};
use super::config::{CONFIG, Config};
use super::outputs::visible_files;
use super::pattern::Pattern;
use super::root::Root;
use super::schema::{Tag, VERSION};
use crate::files::inputs::{objection, tell_passed_over};
use crate::files::names::LANGUAGE;
use crate::files::results::counted;
use crate::files::stored::has_all_languages;
use crate::files::{names, paths};
use crate::messages::tell;

/// Folders with other people's files, with built ones, or with the inputs of tests.
const SHUNNED: &[&str] = &[
    "node_modules",
    "bower_components",
    "vendor",
    "third_party",
    "third-party",
    "Pods",
    "Carthage",
    "site-packages",
    "build",
    "dist",
    "target",
    "obj",
    "test",
    "tests",
    "__tests__",
    "testdata",
    "fixtures",
    "androidTest",
];

#[derive(clap::Args)]
pub struct Args {
    /// The language that the project is written in
    #[arg(long, value_name = "LANGUAGE", default_value = "en")]
    from: Tag,
    /// The languages to translate into [default: those that it has translations in]
    #[arg(long, value_name = "LANGUAGES", value_delimiter = ',')]
    to: Vec<Tag>,
    /// The file to write, at the top of the project
    #[arg(long, value_name = "FILE", default_value = CONFIG)]
    config: PathBuf,
}

pub fn run(Args { from: Tag(from), to, config }: &Args) -> Result<()> {
    let is_taken = config.symlink_metadata().is_ok();
    ensure!(!is_taken, "{} exists already; edit it, or remove it to start anew", config.display());
    let root = Root::of(config)?;
    let files = localization_files(&root)?;
    let (mut layouts, placed) = Repository { files: &files, from }.layouts();
    for layout in layouts.iter_mut().filter(|layout| has_all_languages(Path::new(&layout.target))) {
        layout.languages = languages_within(&root.join(&layout.target), from);
    }
    let mut unplaced = BTreeSet::from_iter(files.keys().filter(|path| !placed.contains(*path)).cloned());
    let layouts = wildcards::gathered(layouts, &mut unplaced);
    tell_unplaced(&root, &unplaced, &files, &layouts);
    ensure!(
        !layouts.is_empty(),
        "no source in `{from}` was found; name another language with --from, or write {CONFIG} by hand"
    );

    let mut named = Vec::from_iter(to.iter().map(|Tag(tag)| tag.clone()).filter(|tag| tag != from));
    let mut seen = BTreeSet::new();
    named.retain(|tag| seen.insert(tag.clone()));
    paths::write(config, text(from, &named, &layouts)?.as_bytes())?;
    let written = Config::load(config)?;
    let [tables, languages] = [counted(layouts.len(), "source"), counted(written.targets.len(), "language")];
    let next = match written.targets.is_empty() {
        true => "Write your languages into its `targets`, and run `termweave sync`.",
        false => "`termweave sync --dry-run` shows what there is to do.",
    };
    tell!("Wrote {} with {tables} and {languages}. {next}", config.display());
    Ok(())
}

/// Plain text is mostly licences and lists, and a memory is no source.
fn localization_files(root: &Root) -> Result<BTreeMap<String, FileFormat>> {
    let with_format = |name: String| {
        let format = FileFormat::from_path(&name)
            .filter(|format| ![FileFormat::Text, FileFormat::Tmx].contains(format))?;
        let is_nameable = !name.contains(['*', '{', '}', ':', '\\']) && !name.contains(char::is_control);
        let path = root.inside(&name).ok().filter(|path| is_nameable && !path.is_symlink())?;
        // An Android translation may be empty so far.
        let is_empty_translation = format == FileFormat::Android && name.ends_with("/strings.xml");
        (is_empty_translation || objection(&path, format).is_none()).then_some((name, format))
    };
    Ok(visible_files(root, "", None, SHUNNED)?.into_iter().filter_map(with_format).collect())
}

/// The target languages of one of Apple's string catalogues.
fn languages_within(path: &Path, from: &str) -> BTreeSet<String> {
    let catalogue =
        paths::read(path).ok().and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
    let strings = catalogue.iter().filter_map(|own| own["strings"].as_object()).flat_map(|own| own.values());
    let tags = strings.filter_map(|own| own["localizations"].as_object()).flat_map(|own| own.keys());
    tags.filter(|tag| tag.parse::<Tag>().is_ok() && !may_be(tag, from)).cloned().collect()
}

/// Names the files that look like a part of the localization, and are in no table.
fn tell_unplaced(
    root: &Root,
    unplaced: &BTreeSet<String>,
    files: &BTreeMap<String, FileFormat>,
    layouts: &[Layout],
) {
    use FileFormat::{Html, Json, Markdown, Properties};
    let any_language =
        layouts.iter().filter_map(|own| own.target.replace(LANGUAGE, "*").parse::<Pattern>().ok());
    // At the top of a repository, `*.json` would meet every tool's files.
    let any_language = Vec::from_iter(any_language.filter(|own| !own.as_str().starts_with('*')));
    let mut without_source = BTreeMap::<String, Vec<&String>>::new();
    for path in unplaced {
        if let Some(own) = names::mentions(path).first().filter(|own| own.is_sure) {
            without_source.entry(own.replaced(path, LANGUAGE)).or_default().push(path);
        } else if any_language.iter().any(|target| target.matches(path)) {
            tell_passed_over(&root.join(path), "its name is not surely that of a language");
        } else if ![Html, Json, Markdown, Properties].contains(&files[path]) {
            tell_passed_over(&root.join(path), "it has no translations so far");
        }
    }
    // One line serves for all languages.
    for (pattern, paths) in &without_source {
        let name = if let [path] = paths[..] { path } else { pattern };
        tell_passed_over(&root.join(name), "it has no source that could be found");
    }
}

/// Without `named` languages, the files of one format get those that any of them has.
fn text(from: &str, named: &[String], layouts: &[Layout]) -> Result<String> {
    let languages_of = |is_meant: &dyn Fn(&Layout) -> bool| {
        BTreeSet::from_iter(layouts.iter().filter(|own| is_meant(own)).flat_map(|own| &own.languages))
    };
    let all = languages_of(&|_| true);
    let targets = if named.is_empty() { list(all.iter().copied()) } else { list(named.iter()) };
    let mut text = format!(
        "# `termweave sync` translates what this file names, and `termweave check` checks it.\n\
         version = {VERSION}\nsource = {}\ntargets = {targets}\nglossaries = []\nmemories = []\n",
        quoted(from)
    );
    for layout in layouts {
        text += "\n[[files]]\n";
        if let Some(source) = &layout.source {
            writeln!(text, "source = {}", quoted(source))?;
        }
        if layout.source.as_ref() != Some(&layout.target) {
            writeln!(text, "target = {}", quoted(&layout.target))?;
        }
        // Without a source no file can be made, and each page is translated by its own decision.
        let is_on_its_own = layout.source.is_none() || layout.format == FileFormat::Markdown;
        let own = languages_of(&|other| {
            if is_on_its_own { other.target == layout.target } else { other.format == layout.format }
        });
        if named.is_empty() && !own.is_empty() && own != all {
            writeln!(text, "targets = {}", list(own.into_iter()))?;
        }
    }
    Ok(text)
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// An array, on several lines if it is long.
fn list<'a>(tags: impl Iterator<Item = &'a String>) -> String {
    const ON_A_LINE: usize = 10;
    let tags = Vec::from_iter(tags.map(|tag| quoted(tag)));
    if tags.len() <= ON_A_LINE {
        return format!("[{}]", tags.join(", "));
    }
    format!(
        "[\n{}]",
        String::from_iter(tags.chunks(ON_A_LINE).map(|line| format!("    {},\n", line.join(", "))))
    )
}
