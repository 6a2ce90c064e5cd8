//! `termweave sync`. It does what takes no model first, and then loads one model after the other.

mod file;
mod stamps;

use std::mem::take;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use termweave::model::catalogue::Route;
use termweave::{Memory, MemoryOptions, Quality, add_file_to_memory};

use self::file::Progress;
use self::stamps::Stamps;
use super::config::{CONFIG, Config, Language};
use super::outputs::{Output, outputs};
use super::pins::Pins;
use super::scope::Scope;
use super::tally::{Row, Tally, print_table};
use crate::files::results::counted;
use crate::messages::tell;
use crate::model;
use crate::translators::{self, Translators};

/// What a match gives as its origin.
const ORIGIN: &str = "the project's other files";
const NO_MODEL: &str = "no model";

#[derive(clap::Args)]
#[command(mut_arg("quality", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Show what there is to do, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Translate anew what termweave has written and nobody has changed or accepted
    #[arg(long)]
    retranslate: bool,
    /// Choose the models anew, and pin those
    #[arg(long, conflicts_with = "dry_run")]
    update_models: bool,
    #[command(flatten)]
    running: model::Running,
}

/// The outputs of one language.
struct Work<'c> {
    language: &'c Language,
    outputs: &'c [Output<'c>],
    /// `None` for one that has failed.
    progress: Vec<Option<Progress>>,
    /// In a few words, why it has not been translated.
    failure: Option<&'static str>,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.running.quality == Quality::default(), "a project's `quality` is set in {CONFIG}");
    let config = args.scope.config()?;
    let mut outputs = outputs(&config, &args.scope.to)?;
    outputs.iter_mut().for_each(|output| output.retranslate = args.retranslate);
    let (pins, mut stamps) = (Pins::read(&config)?, Stamps::read(&config));

    let mut progress = without_models(args, &config, &outputs, &stamps)?.into_iter();
    let of_language = |outputs| Work::new(outputs, &mut progress);
    let mut works =
        Vec::from_iter(outputs.chunk_by(|a, b| a.language.tag == b.language.tag).map(of_language));
    if !args.dry_run {
        with_models(args, &config, pins, &mut works)?;
    }
    for (output, progress) in works.iter_mut().flat_map(|work| work.outputs.iter().zip(&mut work.progress)) {
        let Some(Progress { lost, stamp, .. }) = progress else { continue };
        lost.iter().for_each(|lost| tell!("termweave: {}: {lost}", output.location.file.display()));
        stamp.take().into_iter().for_each(|stamp| stamps.set(output, stamp));
    }
    if !args.dry_run {
        stamps.save(&config);
    }

    let printed = print_table(
        ["new", "changed", "kept", "to review", "failed"],
        &Vec::from_iter(works.iter().map(Work::row)),
    );
    let behind =
        Vec::from_iter(works.iter().filter(|work| work.has_failed()).map(|work| &*work.language.tag));
    if let Some(Language { tag, .. }) =
        works.iter().find(|work| work.failure == Some(NO_MODEL)).map(|work| work.language)
    {
        let path = config.path.display();
        tell!(
            "termweave: in {path}, `model` under a table such as [languages.{tag}] names a language's model"
        );
    }
    ensure!(behind.is_empty(), "not all could be translated into {}", behind.join(", "));
    Ok(printed?)
}

fn without_models(
    args: &Args,
    config: &Config,
    outputs: &[Output],
    stamps: &Stamps,
) -> Result<Vec<Option<Progress>>> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.running.threads.unwrap_or(0).into()).build()?;
    let bar = ProgressBar::new(outputs.len() as u64);
    let work = |output: &Output| {
        let progress = file::without_model(config, output, stamps, args.dry_run);
        bar.inc(1);
        progress
    };
    // Languages that share a file would keep finding it changed.
    let results: Vec<_> = match outputs.iter().all(|output| output.files.target.has_language()) {
        true => pool.install(|| outputs.par_iter().map(work).collect()),
        false => outputs.iter().map(work).collect(),
    };
    bar.finish_and_clear();
    Ok(results.into_iter().map(told).collect())
}

fn with_models(args: &Args, config: &Config, mut pins: Pins, works: &mut [Work]) -> Result<()> {
    let mut routed = Vec::new();
    for work in works {
        let was_pinned = args.update_models && pins.forget(work.language);
        if !work.needs_model() && !was_pinned {
            continue;
        }
        let mut running = args.running.clone();
        running.quality = work.language.quality.unwrap_or_default();
        let Language { tag, model, .. } = work.language;
        let model =
            model::Args { from: config.source.clone(), to: tag.clone(), model: model.clone(), running };
        match pins.route(work.language, &model) {
            Ok(route) if work.needs_model() => {
                routed.push((translators::key(&model, &route), model, route, work))
            }
            Ok(_) => {}
            Err(cause) => work.fail(NO_MODEL, &cause),
        }
    }
    pins.save(config)?;
    routed.sort_by(|a, b| a.0.cmp(&b.0));
    for sharing in routed.chunk_by_mut(|a, b| a.0 == b.0) {
        let mut translators = Translators::default();
        for (_, model, route, work) in sharing {
            work.translate(config, &mut translators, model, route)
                .unwrap_or_else(|cause| work.fail("see above", &cause));
        }
    }
    Ok(())
}

fn told(result: Result<Progress>) -> Option<Progress> {
    result.inspect_err(|cause| tell!("termweave: {cause:#}")).ok()
}

impl<'c> Work<'c> {
    fn new(outputs: &'c [Output<'c>], progress: &mut impl Iterator<Item = Option<Progress>>) -> Self {
        Self {
            language: outputs[0].language,
            outputs,
            progress: progress.take(outputs.len()).collect(),
            failure: None,
        }
    }

    fn needs_model(&self) -> bool {
        self.progress.iter().flatten().any(|progress| progress.needs_model)
    }

    fn translate(
        &mut self,
        config: &Config,
        translators: &mut Translators,
        model: &model::Args,
        route: &Route,
    ) -> Result<()> {
        let (request, neighbours) = (config.request(self.language)?, Arc::new(self.memory(config)?));
        let translator = translators.get(model, route)?;
        for (output, progress) in self.outputs.iter().zip(&mut self.progress) {
            if let Some(expected) = progress.as_mut().filter(|own| own.needs_model).map(take) {
                *progress =
                    told(file::with_model(config, output, expected, (&translator, &request, &neighbours)));
            }
        }
        Ok(())
    }

    /// People's translations in all its files. One file alone is its own memory already.
    fn memory(&self, config: &Config) -> Result<Memory> {
        let memory = Memory::new(&MemoryOptions::new(&config.source, &self.language.tag).name(ORIGIN))?;
        for output in self.outputs.iter().filter(|own| self.outputs.len() > 1 && own.location.file.exists()) {
            if let Ok((source, options)) = output.location.read().and_then(|stored| output.job(&stored)) {
                // A page that is behind its source cannot be paired with it, and any other fault has been told.
                let _ = add_file_to_memory(&memory, &source, &options);
            }
        }
        Ok(memory)
    }

    fn fail(&mut self, summary: &'static str, cause: &Error) {
        tell!("termweave: {} is not translated: {cause:#}", self.language.tag);
        self.failure = Some(summary);
        for progress in self.progress.iter_mut().flatten().filter(|own| own.needs_model) {
            *progress = Progress { tally: progress.tally.undone(), ..Progress::default() };
        }
    }

    fn has_failed(&self) -> bool {
        self.failure.is_some()
            || self.progress.iter().any(|own| own.as_ref().is_none_or(|own| own.tally.failed > 0))
    }

    fn row(&self) -> Row<'c, 5> {
        let mut tally = Tally::default();
        self.progress.iter().flatten().for_each(|own| tally += own.tally);
        let files = self.progress.iter().filter(|own| own.is_none()).count();
        let files = (files > 0).then(|| format!("{} failed", counted(files, "file")));
        let remark = Vec::from_iter(self.failure.map(str::to_owned).into_iter().chain(files)).join("; ");
        Row { language: &self.language.tag, cells: tally.cells(), remark }
    }
}
