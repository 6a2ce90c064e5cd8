//! `termweave train-eam`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use termweave::align::links::{self, Links};
use termweave::align::train::{Event, Trainer};
use termweave::{AlignMethod, ErrorKind, Method, Request, SentencePair, Split};

use crate::align::Aligner;
use crate::messages::tell;
use crate::{lines, model};

const CHUNK: usize = 512;

#[derive(clap::Args)]
pub struct Args {
    /// Source sentences, one a line
    source_file: PathBuf,
    /// Their translations [default: the model's own]
    target_file: Option<PathBuf>,
    /// Take the labels from this file of `i-j` links [default: the model's own ATT-INPUT links]
    #[arg(long, value_name = "FILE", requires = "target_file", conflicts_with = "reverse_model")]
    links: Option<PathBuf>,
    /// Merge the labels with this model's for the other direction, as the paper does
    #[arg(long, value_name = "NAME|DIR")]
    reverse_model: Option<String>,
    /// More source sentences, which the model translates itself
    #[arg(long, value_name = "FILE")]
    monolingual: Option<PathBuf>,
    /// More target languages that share the two EAMs; the source sentences take turns among all
    #[arg(long, value_name = "LANGUAGES", value_delimiter = ',', conflicts_with_all = ["target_file", "reverse_model"])]
    also_to: Vec<String>,
    /// Passes over the data
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// Where to write the two EAMs [default: the model's folder, which then uses them]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    model: model::Args,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(out) = &args.out {
        std::fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    }
    let aligner = Aligner::load(&args.model, args.reverse_model.clone())?;
    args.targets().try_for_each(|to| aligner.forward.check_languages(&args.model.from, to))?;
    let mut trainer = aligner.forward.trainer(&args.model.from, &args.model.to)?;
    let bar =
        ProgressBar::no_length().with_style(ProgressStyle::with_template("Reading: {pos} pairs, {elapsed}")?);
    let parallel = Vec::from_iter(
        [Some(&*args.source_file), args.target_file.as_deref(), args.links.as_deref()].into_iter().flatten(),
    );
    let mut skipped = args.read(&parallel, &aligner, &mut trainer, &bar)?;
    if let Some(monolingual) = &args.monolingual {
        skipped += args.read(&[monolingual], &aligner, &mut trainer, &bar)?;
    }
    bar.finish_and_clear();
    tell!("Training on {} pairs; skipped {skipped} that are empty or too long", trainer.pairs());

    let style = ProgressStyle::with_template("Training: {wide_bar} {percent}% {eta}")?;
    let bar = ProgressBar::new(trainer.pairs() as u64 * u64::from(args.epochs)).with_style(style);
    let eams = trainer.fit(args.epochs.into(), |event| match event {
        Event::Advanced(pairs) => bar.inc(pairs as u64),
        Event::HeldOutLoss { epochs, side, loss } => {
            bar.suspend(|| tell!("Epoch {epochs}: held-out loss of the {} EAM {loss:.4}", side.name()));
        }
    })?;
    bar.finish_and_clear();
    for (eam, to) in eams.iter().flat_map(|eam| args.targets().map(move |to| (eam, to))) {
        writeln!(io::stdout(), "{}", aligner.forward.save_eam(eam, to, args.out.as_deref())?.display())?;
    }
    Ok(())
}

impl Args {
    fn targets(&self) -> impl Iterator<Item = &String> + Clone {
        [&self.model.to].into_iter().chain(&self.also_to)
    }

    /// Gives the trainer the lines of a source file and, if they are there, a target file and a file of
    /// links. Returns how many it skipped.
    fn read(
        &self,
        files: &[&Path],
        aligner: &Aligner,
        trainer: &mut Trainer,
        bar: &ProgressBar,
    ) -> Result<usize> {
        let (model::Args { from, .. }, translator) = (&self.model, &aligner.forward);
        let (mut numbers, mut skipped) = (1.., 0);
        for chunk in lines::in_chunks(lines::in_parallel(files)?, CHUNK) {
            let mut chunk = chunk.into_iter().collect::<Result<Vec<_>>>()?;
            if files.len() == 1 {
                let request = |(line, to): (&Vec<String>, &String)| {
                    Request::new(from, to, &line[0]).method(Method::None).beam(1).split(Split::None)
                };
                let requests = Vec::from_iter(chunk.iter().zip(self.targets().cycle()).map(request));
                let translations = translator.translate_batch(&requests);
                for (line, translation) in chunk.iter_mut().zip(translations) {
                    line.push(translation?.text);
                }
            }
            let pair = |(line, to): (&Vec<String>, &String)| {
                SentencePair::new(from, to, &line[0], &line[1])
                    .method(AlignMethod::AttInput)
                    .spaced_words(files.len() == 3)
            };
            let pairs = Vec::from_iter(chunk.iter().zip(self.targets().cycle()).map(pair));
            let labels: Vec<termweave::Result<Option<Links>>> = if files.len() == 3 {
                chunk.iter().map(|line| links::parse(&line[2]).map(|(sure, _)| Some(sure))).collect()
            } else if self.reverse_model.is_some() {
                aligner.links(&pairs).into_iter().map(|links| links.map(Some)).collect()
            } else {
                vec![Ok(None); pairs.len()]
            };

            let mut lessons = Vec::new();
            for ((pair, links), number) in pairs.iter().zip(labels).zip(&mut numbers) {
                match links.and_then(|links| translator.lesson(pair, links.as_ref())) {
                    Ok(lesson) if !lesson.is_empty() => lessons.push(lesson),
                    Err(error) if error.kind() != ErrorKind::LimitExceeded => {
                        return Err(error)
                            .with_context(|| format!("{}, line {number}", files[files.len() - 1].display()));
                    }
                    _ => skipped += 1,
                }
            }
            trainer.add(&lessons)?;
            bar.inc(chunk.len() as u64);
        }
        Ok(skipped)
    }
}
