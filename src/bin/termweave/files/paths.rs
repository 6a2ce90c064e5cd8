//! Which files a path stands for, and where their results go.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use termweave::FileFormat;
use termweave::language::tags::{is_common, primary};
use termweave::storage::{MAX_FILE_BYTES, is_same_file, parent_of, write_atomically};
use walkdir::WalkDir;

use crate::messages::tell;

/// As a path to write, standard output.
const STANDARD_OUTPUT: &str = "-";

pub struct Input {
    pub path: PathBuf,
    pub format: FileFormat,
    /// Its path within the folder that was named.
    within: Option<PathBuf>,
}

/// A file, or those of a folder that have a known format. `format` overrides a file's extension, and picks among a
/// folder's. The folder `apart` is left out.
pub fn inputs(path: &Path, format: Option<FileFormat>, apart: Option<&Path>) -> Result<Vec<Input>> {
    if !fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
        let names = Vec::from_iter(FileFormat::ALL.iter().map(|format| format.name())).join(", ");
        ensure!(
            format.is_some() || !is_untranslatable(path),
            "{}: Android does not translate a file of this name; --format does so all the same",
            path.display()
        );
        let format = format.or(FileFormat::from_path(path)).with_context(|| {
            format!("{}: the extension names no format; choose one with --format: {names}", path.display())
        })?;
        return Ok(vec![Input { path: path.to_owned(), format, within: None }]);
    }
    let entries =
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
            let is_apart =
                || entry.path().is_dir() && apart.is_some_and(|apart| is_same_file(apart, entry.path()));
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".") && !is_apart()
        });
    let mut found = Vec::new();
    for entry in entries {
        let own = match entry {
            Err(ref cause) if let Some(link) = cause.path().filter(|own| own.is_symlink()) => {
                tell!(
                    "termweave: {}: this link leads nowhere or in a circle, and is passed over",
                    link.display()
                );
                continue;
            }
            entry => entry.with_context(|| format!("cannot read {}", path.display()))?.into_path(),
        };
        // A folder's text files are its licences and lists, and much of its XML is no strings.
        let is_wanted = |known: &FileFormat| match known {
            _ if !own.is_file() || format.is_some_and(|format| format != *known) => false,
            FileFormat::Text => format.is_some(),
            FileFormat::Android if is_untranslatable(&own) => false,
            FileFormat::Android => fs::read(&own).map_or(true, |bytes| has_android_strings(&bytes)),
            _ => true,
        };
        if let Some(format) = FileFormat::from_path(&own).filter(is_wanted) {
            found.push(Input { within: own.strip_prefix(path).ok().map(Path::to_owned), path: own, format });
        }
    }
    ensure!(!found.is_empty(), "{} has no localization files", path.display());
    Ok(found)
}

fn is_untranslatable(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("donottranslate") && name.ends_with(".xml")
}

/// The files that have translations, each with the file that holds those: itself, or its counterpart at `translation`.
/// The folder `apart` is left out.
pub fn translated(
    source: &Path,
    translation: Option<&Path>,
    format: Option<FileFormat>,
    apart: Option<&Path>,
) -> Result<Vec<(Input, PathBuf)>> {
    // Parallel text has extensions such as `.en` and `.de`.
    let is_parallel_text =
        translation.is_some() && source.is_file() && FileFormat::from_path(source).is_none();
    let mut inputs =
        inputs(source, format.or(is_parallel_text.then_some(FileFormat::Text)), translation.or(apart))?;
    if source.is_dir() && translation.is_none() {
        inputs.retain(|input| {
            input.format.is_bilingual() && input.path.extension().is_none_or(|own| own != "pot")
        });
        ensure!(
            !inputs.is_empty(),
            "{} has no PO or XLIFF files; name the folder of its translations too",
            source.display()
        );
    }
    let with_translation = |input: Input| {
        let path = translation.map_or(input.path.clone(), |named| input.counterpart(named));
        (input, path)
    };
    Ok(inputs.into_iter().map(with_translation).collect())
}

fn has_android_strings(bytes: &[u8]) -> bool {
    // Without its zeros, the markup of UTF-16 reads as ASCII.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    text.contains("<resources") && (text.contains("<string") || text.contains("<plurals"))
}

impl Input {
    /// Its counterpart at a path that was named for all inputs. A template's is a catalogue.
    pub fn counterpart(&self, named: &Path) -> PathBuf {
        let own = self.within.as_deref().or(self.path.file_name().map(Path::new).filter(|_| named.is_dir()));
        match own.map(|own| named.join(own)) {
            Some(path) if path.extension().is_some_and(|extension| extension == "pot") => {
                path.with_extension("po")
            }
            path => path.unwrap_or_else(|| named.to_owned()),
        }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_within_limit(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The same where a pipe or a device cannot be meant.
pub fn read_regular(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.exists() || path.is_file(), "{} is not a regular file", path.display());
    read(path)
}

/// A larger file is refused by its size, and a stream once it has brought more.
pub fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let within_limit = |length: u64| match usize::try_from(length) {
        Ok(length @ ..=MAX_FILE_BYTES) => Ok(length),
        _ => Err(io::Error::other("the file is larger than the limit of 1 GiB")),
    };
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(within_limit(file.metadata()?.len())?);
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64).map(|_| bytes)
}

/// What an error is about: a file, and the translation that was read with it.
pub fn named(source: &Path, translation: Option<&Path>) -> String {
    let other = translation.filter(|path| *path != source).map(|path| format!("{} from ", path.display()));
    format!("{}{}", other.unwrap_or_default(), source.display())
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

pub fn is_standard_output(path: &Path) -> bool {
    path == STANDARD_OUTPUT
}

/// Writes a file whole or not at all. One that would stay the same keeps its date, which build tools go by.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard_output(path) {
        return Ok(io::stdout().write_all(bytes)?);
    }
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::create_dir_all(parent_of(path)).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(write_atomically(path, |file| file.write_all(bytes))?)
}
