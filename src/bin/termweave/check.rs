//! `termweave check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use termweave::{FileFormat, FileOptions, GlossaryOptions, Request, Translator, check_file, is_fixed_copy};

use crate::choice::choice;
use crate::files::destination::Destinations;
use crate::files::findings::{self, Format};
use crate::files::inputs::{Input, Selection};
use crate::files::results::{FileUnits, Totals, counted};
use crate::files::stored::{Location, Stored};
use crate::files::{paths, progress, report};
use crate::messages::tell;
use crate::project::{self, Scope};
use crate::{fetch, manner, model, wording};

/// As for wrong usage, so that CI can tell it from findings.
pub const CANNOT_CHECK: u8 = 2;

/// A project's configuration says these, or it has no use for them.
const ONLY_FOR_FILES: [&str; 15] = [
    "from",
    "model",
    "term",
    "glossary",
    "forbid",
    "inflect",
    "message_format",
    "keep",
    "formality",
    "max_length",
    "format",
    "report",
    "fix",
    "overwrite",
    "lexicons",
];

#[derive(clap::Args)]
#[command(
    mut_arg("from", |arg| arg.required(false).default_value("").hide_default_value(true)),
    mut_arg("to", |arg| arg.required(false).default_value("").hide_default_value(true)),
    mut_args(|arg| if ONLY_FOR_FILES.contains(&arg.get_id().as_str()) { arg.requires("file") } else { arg }),
)]
pub struct Args {
    /// A bilingual file (PO or XLIFF) or a source file, or a folder of them [default: the whole project]
    #[arg(requires_all = ["from", "to"])]
    file: Option<PathBuf>,
    /// The translation of a source file, or a folder of them
    translation: Option<PathBuf>,
    #[command(flatten)]
    wording: wording::Args,
    #[command(flatten)]
    manner: manner::Args,
    /// The project's configuration [default: termweave.toml, here or above]
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    config: Option<PathBuf>,
    /// Put the project's present findings into termweave.baseline, so that only new ones count
    #[arg(long, conflicts_with = "file")]
    write_baseline: bool,
    /// The files' format [default: by the extension]
    #[arg(long, value_parser = choice!(FileFormat))]
    format: Option<FileFormat>,
    /// The format of each finding
    #[arg(long, value_enum, default_value_t = Format::Text)]
    output: Format,
    /// Write a page with each source beside its translation, the doubtful ones first
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Rewrite the units whose terms are wrong, and keep the rest of their wording
    #[arg(long, requires = "destination")]
    fix: bool,
    /// Where the fixed file goes
    #[arg(long, value_name = "PATH", requires = "fix", group = "destination")]
    out: Option<PathBuf>,
    /// Write the fixed file over the translation
    #[arg(long, requires = "fix", group = "destination")]
    in_place: bool,
    /// Let the report or the fixed file replace one that is not an earlier result
    #[arg(long)]
    overwrite: bool,
    /// Use no model, even if one has been fetched
    #[arg(long, conflicts_with_all = ["fix", "model"])]
    no_model: bool,
    /// A folder with lexicons, for a check without a model [default: those of `termweave setup --lexicons`]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["fix", "model"])]
    lexicons: Option<PathBuf>,
    #[command(flatten)]
    model: model::Args,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let model::Args { from, to, .. } = &args.model;
    let Some(file) = &args.file else {
        let to = to.split(',').filter(|tag| !tag.is_empty()).map(str::to_owned).collect();
        return project::check::check(
            &Scope { config: args.config.clone(), to },
            args.output,
            args.write_baseline,
        );
    };
    let pattern = args.wording.request(from, to, GlossaryOptions::new(from, to).forbid_deprecated(true))?;
    let pattern = args.manner.apply(pattern);
    let inputs = args.selection().translated(file, args.translation.as_deref())?;
    args.claim_destinations(&inputs, &pattern)?;
    let translator = args.translator()?;

    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for (input, path) in &inputs {
        match args.check(input, path, translator.as_ref(), &pattern) {
            Ok(file) => files.push(file),
            Err(cause) if inputs.len() == 1 => return Err(cause),
            Err(cause) => errors.push(format!("{cause:#}")),
        }
    }
    errors.iter().for_each(|error| tell!("termweave: {error}"));
    let summary = Totals::of(&files).of_checking();
    if let Some(path) = &args.report {
        report::write(path, &files, [from, to], &summary)?;
    }
    let status = findings::print(&files, &errors, args.output)?;
    tell!("{summary}");
    ensure!(errors.is_empty(), "{} of {} could not be checked", errors.len(), counted(inputs.len(), "file"));
    Ok(status)
}

impl Args {
    fn selection(&self) -> Selection<'_> {
        Selection {
            format: self.format,
            apart: self.out.as_deref(),
            ..Selection::new(&self.model.from, &self.model.to)
        }
    }

    fn stored_at(&self, path: &Path) -> Location {
        Location::new(path, &self.model.to)
    }

    fn lexicons(&self) -> Option<PathBuf> {
        self.lexicons.clone().or_else(|| {
            [&self.model.to, &self.model.from].into_iter().find_map(|tag| fetch::lexicons::fetched(tag))
        })
    }

    fn claim_destinations(&self, inputs: &[(Input, PathBuf)], pattern: &Request) -> Result<()> {
        let read = inputs.iter().flat_map(|(input, translation)| [&input.path, translation]);
        let mut destinations = Destinations::new(read.chain(self.wording.files()), self.overwrite);
        for (input, translation) in inputs.iter().filter(|_| self.fix) {
            let Some(out) = &self.out else {
                destinations.claim_in_place(translation)?;
                continue;
            };
            ensure!(
                !paths::is_standard_output(out),
                "the findings go to standard output, so --out needs a path"
            );
            let path = self.selection().counterpart(input, out);
            destinations.claim(&path, |_| {
                self.stored_at(&path).read().is_ok_and(|stored| is_earlier_fix(&stored, pattern))
            })?;
        }
        self.report.iter().try_for_each(|path| destinations.claim(path, report::is_report))
    }

    /// A check fetches no model that it can do without.
    fn translator(&self) -> Result<Option<Translator>> {
        if let Some(folder) = &self.lexicons {
            ensure!(folder.is_dir(), "{} is no folder of lexicons", folder.display());
            return Ok(None);
        }
        if self.no_model || !self.wording.has_terms() && !self.fix {
            return Ok(None);
        }
        if self.fix || self.model.model.is_some() || self.model.is_fetched() {
            return self.model.load().map(Some);
        }
        if self.lexicons().is_none() {
            let to = &self.model.to;
            tell!(
                "termweave: without a model, rules guess the forms of terms. `termweave setup --lexicons {to}` fetches a lexicon."
            );
        }
        Ok(None)
    }

    /// `translation` is the file that has the input's translations.
    fn check(
        &self,
        input: &Input,
        translation: &Path,
        translator: Option<&Translator>,
        pattern: &Request,
    ) -> Result<FileUnits> {
        let check = |Stored { bytes, record }: &Stored| {
            let options =
                FileOptions::new(input.format).fix(self.fix).in_place(self.in_place).record(&**record);
            let options = self.lexicons().into_iter().fold(options, FileOptions::lexicons);
            let translated = bytes.clone().map_or_else(|| paths::read(translation), Ok)?;
            let (bytes, options) = match self.translation {
                Some(_) => (paths::read(&input.path)?, options.translated(translated)),
                None => (translated, options),
            };
            let result = progress::shown(translation, pattern, |request| {
                check_file(translator, &bytes, request, &options)
            });
            result.with_context(|| paths::named(&input.path, Some(translation)))
        };
        let path =
            self.out.as_ref().map_or(translation.to_owned(), |out| self.selection().counterpart(input, out));
        let result = match (self.fix, self.in_place) {
            (false, _) => check(&Stored::default())?,
            (true, true) => self.stored_at(&path).update(pattern, check)?,
            (true, false) => self.stored_at(&path).update(pattern, |stored| {
                ensure!(
                    self.overwrite || is_earlier_fix(stored, pattern),
                    "{} has been changed meanwhile",
                    path.display()
                );
                check(&self.stored_at(translation).read()?)
            })?,
        };
        result.warnings.iter().for_each(|warning| tell!("termweave: {}: {warning}", translation.display()));
        Ok(FileUnits { path, language: self.model.to.clone(), units: result.units })
    }
}

/// Whether nothing is stored but what a fix has written.
fn is_earlier_fix(Stored { bytes, record }: &Stored, pattern: &Request) -> bool {
    bytes.as_ref().is_none_or(|bytes| bytes.is_empty() || is_fixed_copy(bytes, record, pattern))
}
