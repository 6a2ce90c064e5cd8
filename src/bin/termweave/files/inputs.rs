//! Which files a path stands for, and where their translations are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use termweave::FileFormat;
use termweave::language::tags::{is_common, may_be, primary};
use termweave::storage::is_same_file;
use walkdir::WalkDir;

use super::names::{self, LANGUAGE, Mention, slashed};
use super::paths;
use super::stored::Location;
use crate::messages::tell;

pub struct Input {
    pub path: PathBuf,
    pub format: FileFormat,
    /// Its path within the folder that was named.
    within: Option<PathBuf>,
}

/// What a command takes of a folder.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    pub from: &'a str,
    pub to: &'a str,
    /// It overrides a file's extension, and picks among a folder's.
    pub format: Option<FileFormat>,
    /// A folder that is left out.
    pub apart: Option<&'a Path>,
    /// Whether each file is its own translation.
    pub in_place: bool,
}

impl<'a> Selection<'a> {
    pub fn new(from: &'a str, to: &'a str) -> Self {
        Self { from, to, format: None, apart: None, in_place: false }
    }

    /// The file to translate, or those of a folder.
    pub fn sources(self, path: &Path) -> Result<Vec<Input>> {
        let mut inputs = self.inputs(path)?;
        for memory in inputs.extract_if(.., |input| input.format == FileFormat::Tmx && input.within.is_some())
        {
            tell_passed_over(&memory.path, "it is a translation memory");
        }
        ensure!(!inputs.is_empty(), "{} has no localization files", path.display());
        Ok(inputs)
    }

    /// A file, or the localization files of a folder. It names the others.
    fn inputs(self, path: &Path) -> Result<Vec<Input>> {
        if !fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
            return Ok(vec![self.named_file(path)?]);
        }
        let mut found = Vec::new();
        for own in self.files_in(path)? {
            let within = own.strip_prefix(path).unwrap_or(&own).to_owned();
            match self.format_of(&own).and_then(|format| self.in_source_language(path, &within, format)) {
                Ok(format) => found.push(Input { path: own, format, within: Some(within) }),
                Err(reason) => tell_passed_over(&own, &reason),
            }
        }
        // A folder may hold its own translations under any name. If it has nothing else, those are meant.
        let is_output = |input: &Input| !self.in_place && Location::new(&input.path, self.to).record.exists();
        if !found.iter().all(is_output) {
            for output in found.extract_if(.., |input| is_output(input)) {
                tell_passed_over(&output.path, "it has a record, so it is a translation");
            }
        }
        ensure!(!found.is_empty(), "{} has no localization files", path.display());
        Ok(found)
    }

    /// The files that have translations, each with the file that holds those: itself, or its counterpart at `translation`.
    pub fn translated(self, source: &Path, translation: Option<&'a Path>) -> Result<Vec<(Input, PathBuf)>> {
        // Parallel text has extensions such as `.en` and `.de`.
        let is_parallel_text =
            translation.is_some() && source.is_file() && FileFormat::from_path(source).is_none();
        let format = self.format.or(is_parallel_text.then_some(FileFormat::Text));
        let selection =
            Self { format, apart: translation.or(self.apart), in_place: translation.is_none(), ..self };
        let mut inputs =
            if translation.is_some() { selection.sources(source) } else { selection.inputs(source) }?;
        if source.is_dir() && translation.is_none() {
            let lacks_translations =
                |input: &mut Input| !input.format.is_bilingual() || is_template(&input.path);
            for input in inputs.extract_if(.., lacks_translations) {
                tell_passed_over(&input.path, "it does not hold both sources and translations");
            }
            ensure!(
                !inputs.is_empty(),
                "{} has no PO or XLIFF files; name the folder of its translations too",
                source.display()
            );
        }
        let with_translation = |input: Input| {
            let path = translation.map_or(input.path.clone(), |named| self.counterpart(&input, named));
            (input, path)
        };
        Ok(inputs.into_iter().map(with_translation).collect())
    }

    /// An input's counterpart at a path that was named for all inputs. A template's is a catalogue, and the target
    /// language takes the source's place in a name, unless only the input's own name is there.
    pub fn counterpart(self, input: &Input, named: &Path) -> PathBuf {
        let named = names::path_with_language(named, self.to);
        let name = input.path.file_name().map(Path::new).filter(|_| named.is_dir());
        let Some(own) = input.within.as_deref().or(name) else { return named };
        let own = if is_template(own) { own.with_extension("po") } else { own.to_owned() };
        let (same, text) = (named.join(&own), slashed(&own));
        let of_source = names::mentions(&text).into_iter().find(|own| may_be(&own.tag, self.from));
        let renamed = of_source.map(|own| named.join(own.replaced(&text, LANGUAGE)));
        let renamed = renamed.map(|pattern| names::path_with_language(&pattern, self.to));
        renamed
            .filter(|path| path.exists() || !same.exists() || is_same_file(&same, &input.path))
            .unwrap_or(same)
    }

    fn named_file(self, path: &Path) -> Result<Input> {
        let names = Vec::from_iter(FileFormat::ALL.iter().map(|format| format.name())).join(", ");
        ensure!(
            self.format.is_some() || !is_untranslatable(path),
            "{}: {UNTRANSLATABLE}; --format does so all the same",
            path.display()
        );
        let format = self.format.or(FileFormat::from_path(path)).with_context(|| {
            format!("{}: the extension names no format; choose one with --format: {names}", path.display())
        })?;
        Ok(Input { path: path.to_owned(), format, within: None })
    }

    /// All that are not hidden, in order.
    fn files_in(self, folder: &Path) -> Result<Vec<PathBuf>> {
        let entries =
            WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
                let is_apart =
                    || entry.path().is_dir() && self.apart.is_some_and(|own| is_same_file(own, entry.path()));
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".") && !is_apart()
            });
        let mut files = Vec::new();
        for entry in entries {
            match entry {
                Err(ref cause) if let Some(link) = cause.path().filter(|own| own.is_symlink()) => {
                    tell_passed_over(link, "this link leads nowhere or in a circle");
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                entry => files
                    .push(entry.with_context(|| format!("cannot read {}", folder.display()))?.into_path()),
            }
        }
        Ok(files)
    }

    /// That of a folder's file, or why it is passed over.
    fn format_of(self, path: &Path) -> Result<FileFormat, String> {
        let format = FileFormat::from_path(path).ok_or("its extension names no format")?;
        match self.format {
            _ if !path.is_file() => Err("it is not a regular file".to_owned()),
            Some(wanted) if wanted != format => Err(format!("its format is not {wanted}")),
            // A folder's text files are its licences and lists.
            None if format == FileFormat::Text => {
                Err("plain text is taken only with --format text".to_owned())
            }
            _ => objection(path, format).map_or(Ok(format), Err),
        }
    }

    fn in_source_language(
        self,
        folder: &Path,
        within: &Path,
        format: FileFormat,
    ) -> Result<FileFormat, String> {
        let text = slashed(within);
        let has_source = |own: &Mention| {
            let sources = [Some(own.replaced(&text, self.from)), own.removed(&text)];
            sources.into_iter().flatten().any(|source| folder.join(source).is_file())
        };
        let named = names::mentions(&text).into_iter().find(|own| own.is_sure_beside(|| has_source(own)));
        match named {
            Some(own) if may_be(&own.tag, self.to) && (self.in_place || format.is_bilingual()) => Ok(format),
            Some(own) if !may_be(&own.tag, self.from) => {
                Err(format!("it is named for the language {}", own.tag))
            }
            _ => Ok(format),
        }
    }
}

const UNTRANSLATABLE: &str = "Android does not translate a file of this name";

/// Why a file with the extension of a format is none to translate. If it cannot be read, translating names the cause.
pub fn objection(path: &Path, format: FileFormat) -> Option<String> {
    if is_untranslatable(path) {
        return Some(UNTRANSLATABLE.to_owned());
    }
    let is_foreign = paths::read_regular(path).is_ok_and(|bytes| !format.recognizes(&bytes));
    is_foreign.then(|| format!("it has no texts in the format {format}"))
}

pub fn tell_passed_over(path: &Path, reason: &str) {
    tell!("termweave: {}: {reason}, and is passed over", path.display());
}

fn is_untranslatable(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("donottranslate") && name.ends_with(".xml")
}

pub fn is_template(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "pot")
}

/// Another language than `to` that an output is named for and its source is not, as in `fr.json` or `values-fr/strings.xml`.
pub fn named_language(output: &Path, source: &Path, to: &str) -> Option<String> {
    let codes = |path: &Path| {
        let names = [path.file_stem(), path.parent().and_then(Path::file_name)].into_iter().flatten();
        let parts = names.flat_map(|name| name.to_str().unwrap_or_default().split(['_', '-', '.']));
        Vec::from_iter(
            parts
                .filter(|part| part.len() == 2 && *part == part.to_lowercase() && is_common(part))
                .map(primary),
        )
    };
    let (own, of_source) = (codes(output), codes(source));
    (!own.contains(&primary(to))).then(|| own.into_iter().find(|code| !of_source.contains(code)))?
}
