//! A project as `termweave.toml` describes it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use globset::{GlobSet, GlobSetBuilder};
use termweave::language::tags::same_tag;
use termweave::{
    FileFormat, Formality, Glossary, GlossaryOptions, Memory, MemoryOptions, MessageFormat, Quality, Request,
};
use toml::Spanned;

use super::pattern::Pattern;
use super::root::Root;
use super::schema::{self, Tag};
use super::toml_file::{Parsed, TomlFile};
use crate::files::names::LANGUAGE;
use crate::files::stored::has_all_languages;
use crate::memory;
use crate::messages::tell;

pub const CONFIG: &str = "termweave.toml";
pub const LOCK: &str = "termweave.lock";
pub const WAIVERS: &str = "termweave.waivers";
pub const BASELINE: &str = "termweave.baseline";
pub const OWN_FILES: [&str; 4] = [CONFIG, LOCK, WAIVERS, BASELINE];

pub struct Config {
    pub path: PathBuf,
    pub root: Root,
    pub source: String,
    pub targets: Vec<Language>,
    pub files: Vec<Files>,
    keep: Vec<String>,
}

/// A target language, with its own settings and the project's.
pub struct Language {
    pub tag: String,
    /// As the configuration has it.
    pub named_model: Option<String>,
    /// As `--model` takes it.
    pub model: Option<String>,
    pub quality: Option<Quality>,
    pub formality: Formality,
    /// An earlier one beats a later one.
    pub glossaries: Vec<PathBuf>,
    pub memories: Vec<PathBuf>,
    pub forbid: Vec<String>,
}

/// One `[[files]]` table.
pub struct Files {
    /// Without it, each target is bilingual and has its own sources.
    pub source: Option<Pattern>,
    pub target: Pattern,
    /// The tags of its languages, as the project spells them.
    pub targets: Vec<String>,
    pub exclude: GlobSet,
    pub format: FileFormat,
    pub message_format: MessageFormat,
    /// What stands for some languages in its paths.
    pub names: BTreeMap<String, String>,
}

impl Config {
    /// The one that is named, or else that of the working folder or of the nearest above it.
    pub fn find(named: Option<&Path>) -> Result<Self> {
        let levels = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
        let mut above = (0..levels).map(|level| PathBuf::from("../".repeat(level) + CONFIG));
        let path = named.map(Path::to_owned).or_else(|| above.find(|path| path.exists()));
        Self::load(
            &path.with_context(|| {
                format!("there is no {CONFIG} here or above; `termweave init` writes one")
            })?,
        )
    }

    pub fn load(path: &Path) -> Result<Self> {
        let (file, root) = (TomlFile::read(path)?, Root::of(path)?);
        let project: schema::Project = file.parse(schema::VERSION)?;
        let Parsed(Tag(source)) = project.source.clone();
        let mut tags = Vec::<String>::new();
        for target in &project.targets {
            let Parsed(Tag(tag)) = target.get_ref();
            if tags.iter().chain([&source]).any(|known| same_tag(known, tag)) {
                return Err(file.error(target.span(), format!("`{tag}` is named twice, or is the source")));
            }
            tags.push(tag.clone());
        }
        let target = |name: &Spanned<String>| {
            let known = tags.iter().find(|tag| same_tag(tag, name.get_ref())).cloned();
            known.ok_or_else(|| {
                file.error(name.span(), format!("`{}` is not in the project's `targets`", name.get_ref()))
            })
        };
        let mut settings = BTreeMap::new();
        for (name, own) in &project.languages {
            let tag = target(name)?;
            if own.formality.is_some_and(|Parsed(own)| own != Formality::Auto) && !Formality::applies_to(&tag)
            {
                return Err(file.error(name.span(), format!("the `formality` of `{tag}` cannot be chosen")));
            }
            settings.insert(tag, own.clone());
        }
        let language =
            |tag: &String| Language::new(tag, settings.remove(tag).unwrap_or_default(), &project, &root);
        let targets = tags.iter().map(language).collect();
        let mut files = Vec::new();
        for table in &project.files {
            let own = table.get_ref();
            let names = own.names.iter().map(|(tag, name)| Ok((target(tag)?, name.clone())));
            let targets =
                own.targets.as_ref().map_or(Ok(tags.clone()), |own| own.iter().map(target).collect())?;
            let checked = Files::new(own, targets, names.collect::<Result<_>>()?, &source);
            files.push(checked.map_err(|cause| file.error(table.span(), cause))?);
        }
        let keep = project.keep.iter().map(|Parsed(pattern)| pattern.as_str().to_owned()).collect();
        Ok(Self { path: path.to_owned(), root, source, targets, files, keep })
    }

    pub fn language(&self, tag: &str) -> Option<&Language> {
        self.targets.iter().find(|language| same_tag(&language.tag, tag))
    }

    /// Adds what a language's settings say without a file.
    pub fn settings(&self, language: &Language, request: Request) -> Request {
        let request = self.keep.iter().fold(request, |request, pattern| request.keep(pattern));
        language.forbid.iter().fold(request, Request::forbid).formality(language.formality)
    }

    /// Reads them, and prints their warnings.
    pub fn glossaries(&self, language: &Language) -> Result<Vec<Arc<Glossary>>> {
        let options = GlossaryOptions::new(&self.source, &language.tag).forbid_deprecated(true);
        let read = |path: &PathBuf| {
            let glossary = Glossary::from_file(stored(path)?, &options)?;
            glossary
                .report()
                .warnings
                .iter()
                .for_each(|warning| tell!("termweave: {}: {warning}", path.display()));
            Ok(Arc::new(glossary))
        };
        language.glossaries.iter().map(read).collect()
    }

    pub fn memories(&self, language: &Language) -> Result<Vec<Arc<Memory>>> {
        let options = MemoryOptions::new(&self.source, &language.tag);
        language.memories.iter().map(|path| Ok(Arc::new(memory::load(stored(path)?, &options)?))).collect()
    }

    /// A request without a text, with a language's settings and glossaries.
    pub fn wording(&self, language: &Language) -> Result<Request> {
        let request = self.settings(language, Request::new(&self.source, &language.tag, ""));
        Ok(self.glossaries(language)?.into_iter().fold(request, Request::glossary))
    }

    /// The same with its memories.
    pub fn request(&self, language: &Language) -> Result<Request> {
        Ok(self.memories(language)?.into_iter().fold(self.wording(language)?, Request::memory))
    }
}

/// A device or a pipe would never end.
fn stored(path: &Path) -> Result<&Path> {
    ensure!(!path.exists() || path.is_file() || path.is_dir(), "{} is not a regular file", path.display());
    Ok(path)
}

impl Language {
    fn new(tag: &str, own: schema::Language, project: &schema::Project, root: &Root) -> Self {
        let paths = |own: &[String], shared: &[String]| {
            own.iter().chain(shared).map(|name| root.join(name)).collect()
        };
        let named_model = own.model.or(project.model.clone());
        let folder_or_name = |model: &String| {
            let folder = root.join(model);
            if folder.exists() { folder.to_string_lossy().into_owned() } else { model.clone() }
        };
        Self {
            tag: tag.to_owned(),
            model: named_model.as_ref().map(folder_or_name),
            named_model,
            quality: own.quality.or(project.quality).map(|Parsed(quality)| quality),
            formality: own
                .formality
                .or(project.formality.filter(|_| Formality::applies_to(tag)))
                .map(|Parsed(formality)| formality)
                .unwrap_or_default(),
            glossaries: paths(&own.glossaries, &project.glossaries),
            memories: paths(&own.memories, &project.memories),
            forbid: own.forbid,
        }
    }
}

impl Files {
    fn new(
        table: &schema::Files,
        targets: Vec<String>,
        names: BTreeMap<String, String>,
        source_language: &str,
    ) -> Result<Self> {
        let [source, target] =
            [&table.source, &table.target].map(|own| own.clone().map(|Parsed(pattern)| pattern));
        let source = source
            .map(|own| own.as_str().replace(LANGUAGE, source_language).parse::<Pattern>())
            .transpose()?;
        let Some(target) = target.or(source.clone()) else {
            bail!("these files need a `source` and a `target`")
        };
        let by_extension =
            || source.iter().chain([&target]).find_map(|own| FileFormat::from_path(own.as_str()));
        let format = table.format.map(|Parsed(format)| format).or_else(by_extension);
        let format = format.context("the extension names no format; choose one with `format`")?;
        ensure!(
            target.has_language() || has_all_languages(Path::new(target.as_str())),
            "these files need a `target` with {LANGUAGE} in it"
        );
        match &source {
            Some(source) => ensure!(
                source.wildcards() == target.wildcards(),
                "the `target` must have the wildcards of the `source`, in the same order"
            ),
            None => ensure!(
                format.is_bilingual() && target.wildcards().is_empty(),
                "these files need a `source`; only a bilingual `target` without wildcards can do without"
            ),
        }
        for name in names.values() {
            target.as_str().replace(LANGUAGE, name).parse::<Pattern>()?;
        }
        let mut exclude = GlobSetBuilder::new();
        for Parsed(glob) in &table.exclude {
            exclude.add(glob.clone());
        }
        let message_format = table.message_format.map(|Parsed(format)| format).unwrap_or_default();
        Ok(Self { source, target, targets, exclude: exclude.build()?, format, message_format, names })
    }
}
