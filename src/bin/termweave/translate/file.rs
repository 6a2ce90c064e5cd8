//! `termweave translate --file`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use termweave::{FileFormat, FileOptions, Translator, translate_file};

use super::direction::Direction;
use super::json;
use crate::choice::choice;
use crate::files::destination::Destinations;
use crate::files::inputs::{Input, Selection, named_language};
use crate::files::names::{LANGUAGE, path_with_language};
use crate::files::results::{FileUnits, Totals, counted, tell_warnings};
use crate::files::stored::{Location, Stored, has_all_languages};
use crate::files::{paths, progress, report};
use crate::messages::tell;
use crate::translators::Translators;

#[derive(clap::Args)]
#[command(next_help_heading = "Localization files")]
#[group(skip)]
pub struct Args {
    /// A file to translate, or a folder of them, in any of the formats of --format
    #[arg(long, value_name = "PATH", requires = "destination", conflicts_with_all = ["text", "input", "markup", "prefix", "n_best"])]
    pub file: Option<PathBuf>,
    /// Where the translation goes, or `-` for standard output. If it exists, it is brought up to date. `{lang}` stands for the language
    #[arg(long, value_name = "PATH", requires = "file", group = "destination")]
    out: Option<PathBuf>,
    /// Write the translation over the input
    #[arg(long, requires = "file", group = "destination")]
    in_place: bool,
    /// The file's format [default: by its extension]
    #[arg(long, requires = "file", value_parser = choice!(FileFormat))]
    format: Option<FileFormat>,
    /// Replace existing translations, except those that XLIFF marks as approved, and any other file at an output's path
    #[arg(long, requires = "file")]
    overwrite: bool,
    /// Write a page with each source beside its translation, the doubtful ones first
    #[arg(long, value_name = "FILE.html", requires = "file")]
    report: Option<PathBuf>,
}

/// The files of one language.
struct Job<'a> {
    args: &'a Args,
    direction: &'a Direction,
    files: Vec<(Input, Location)>,
    report: Option<PathBuf>,
}

/// `other_inputs` are the glossaries and the like. `lists_units` prints each unit as JSON.
pub fn run(
    path: &Path,
    args: &Args,
    directions: &[Direction],
    other_inputs: Vec<PathBuf>,
    lists_units: bool,
) -> Result<()> {
    if let Some(out) = &args.out {
        ensure!(
            !paths::is_standard_output(out) || !path.is_dir() && !lists_units && directions.len() == 1,
            "standard output takes one file, and no JSON beside it"
        );
        ensure!(
            !path.is_dir() || !out.is_file(),
            "{} is a folder, so {} must be one",
            path.display(),
            out.display()
        );
    }
    let jobs =
        directions.iter().map(|direction| Job::new(path, args, direction)).collect::<Result<Vec<_>>>()?;
    let inputs = jobs.iter().flat_map(|job| &job.files).map(|(input, _)| &input.path);
    let mut destinations = Destinations::new(inputs.chain(&other_inputs), args.overwrite);
    jobs[0].claim(&mut destinations, true)?;
    for job in &jobs[1..] {
        let hint = || {
            format!("{} needs paths of its own, in which {LANGUAGE} can stand for it", job.direction.model.to)
        };
        job.claim(&mut destinations, false).with_context(hint)?;
    }

    let mut loaded = Translators::default();
    if let [only] = &jobs[..] {
        return only.run(&mut loaded, lists_units, "");
    }
    let mut failed = Vec::new();
    for job in &jobs {
        let language = &*job.direction.model.to;
        if let Err(cause) = job.run(&mut loaded, lists_units, &format!("{language}: ")) {
            tell!("termweave: {language}: {cause:#}");
            failed.push(language);
        }
    }
    ensure!(failed.is_empty(), "not all could be translated into {}", failed.join(", "));
    Ok(())
}

impl<'a> Job<'a> {
    fn new(path: &Path, args: &'a Args, direction: &'a Direction) -> Result<Self> {
        let (from, to) = (&*direction.model.from, &*direction.model.to);
        let out = args.out.as_ref().map(|out| path_with_language(out, to));
        let selection =
            Selection { from, to, format: args.format, apart: out.as_deref(), in_place: args.in_place };
        let with_output = |input: Input| {
            let output = out.as_ref().map_or(input.path.clone(), |out| selection.counterpart(&input, out));
            (input, Location::new(&output, to))
        };
        let files = selection.sources(path)?.into_iter().map(with_output).collect();
        Ok(Self {
            args,
            direction,
            files,
            report: args.report.as_ref().map(|own| path_with_language(own, to)),
        })
    }

    /// Only the first language claims a file that all share.
    fn claim(&self, destinations: &mut Destinations, is_first: bool) -> Result<()> {
        let to = &self.direction.model.to;
        for (input, Location { file, record }) in &self.files {
            // Almost any text can be read as properties or as a page.
            let is_of_its_kind =
                || self.args.format.is_some() || FileFormat::from_path(file) == Some(input.format);
            if let Some(language) = named_language(file, &input.path, to).filter(|_| file.exists()) {
                ensure!(record.exists(), "{} is named for the language {language}, not {to}", file.display());
            }
            if !paths::is_standard_output(file) {
                destinations.claim_in_place(record)?;
            }
            match self.args.in_place {
                true if !is_first && has_all_languages(file) => {}
                true => destinations.claim_in_place(file)?,
                false => destinations.claim(file, |_| is_of_its_kind() || record.exists())?,
            }
        }
        self.report.iter().try_for_each(|path| destinations.claim(path, report::is_report))
    }

    /// `label` begins its summary.
    fn run(&self, loaded: &mut Translators, lists_units: bool, label: &str) -> Result<()> {
        let (translator, count, mut files) =
            (self.direction.translator(loaded)?, self.files.len(), Vec::new());
        for (input, output) in &self.files {
            match self.translate(&translator, input, output) {
                Ok(file) => files.push(list(file, lists_units)?),
                Err(cause) if count == 1 => return Err(cause),
                Err(cause) => tell!("termweave: {cause:#}"),
            }
        }
        let (totals, model) = (Totals::of(&files), &self.direction.model);
        if let Some(path) = &self.report {
            report::write(path, &files, [&model.from, &model.to], &totals.of_translating())?;
        }
        tell!("{label}{}", totals.of_translating());
        ensure!(files.len() == count, "{} of {} failed", count - files.len(), counted(count, "file"));
        ensure!(totals.failed == 0, "{} stayed untranslated", counted(totals.failed, "unit"));
        Ok(())
    }

    fn translate(&self, translator: &Translator, input: &Input, output: &Location) -> Result<FileUnits> {
        let (Args { overwrite, in_place, .. }, Direction { model, pattern }) = (self.args, self.direction);
        let result = output.update(pattern, |Stored { bytes: earlier, record }| {
            let options =
                FileOptions::new(input.format).overwrite(*overwrite).in_place(*in_place).record(&**record);
            let (bytes, options) = match earlier {
                Some(earlier) if *in_place => (earlier.clone(), options),
                _ => (
                    paths::read(&input.path)?,
                    earlier.iter().cloned().fold(options, FileOptions::translated),
                ),
            };
            let result = progress::shown(&input.path, pattern, |request| {
                translate_file(translator, &bytes, request, &options)
            });
            let was_read = earlier.is_some() || !record.is_empty();
            result.with_context(|| paths::named(&input.path, was_read.then_some(&output.file)))
        })?;
        result.warnings.iter().for_each(|warning| tell!("termweave: {}: {warning}", output.file.display()));
        Ok(FileUnits { path: output.file.clone(), language: model.to.clone(), units: result.units })
    }
}

fn list(file: FileUnits, as_json: bool) -> Result<FileUnits> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for unit in &file.units {
        match as_json {
            true => writeln!(out, "{}", json::unit(&file.path, unit))?,
            false => tell_warnings(&file.path, unit),
        }
    }
    out.flush()?;
    Ok(file)
}
