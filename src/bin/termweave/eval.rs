//! `termweave eval`. Each measure prints one JSON object.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use termweave::align::links;
use termweave::eval::sampling::Sampler;
use termweave::eval::{aer, bleu, terms};
use termweave::language::letters::with_comma_below;
use termweave::{Method, Request, SentencePair};

use crate::align::Aligner;
use crate::{lines, model};

#[derive(clap::Subcommand)]
pub enum Command {
    /// BLEU, as sacreBLEU computes it by default
    Bleu {
        /// Translations, one a line
        hypotheses: PathBuf,
        /// References, one a line
        references: PathBuf,
        #[command(flatten)]
        scoring: Scoring,
    },
    /// BLEU, term rate, copying success rate and surplus repeats
    Terms {
        /// Translations, one a line
        hypotheses: PathBuf,
        /// JSON Lines with `source`, `reference` and `terms`
        test_set: PathBuf,
        #[command(flatten)]
        scoring: Scoring,
    },
    /// Alignment error rate
    Aer {
        /// Links `i-j`, a line for each pair
        links: PathBuf,
        /// Sure links `i-j` and possible links `i?j`
        gold: PathBuf,
    },
    /// Make a test set by sampling constraints from references, as Chen et al. do
    Sample {
        source_file: PathBuf,
        reference_file: PathBuf,
        /// The same seed gives the same constraints
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// A model for the other direction, to symmetrise the word links with
        #[arg(long, value_name = "NAME|DIR")]
        reverse_model: Option<String>,
        #[command(flatten)]
        model: model::Args,
    },
}

#[derive(clap::Args)]
pub struct Scoring {
    /// Compare with these translations in a paired bootstrap test
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The bootstrap's seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Read Romanian's ş and ţ with a cedilla as those with a comma
    #[arg(long)]
    fold_cedillas: bool,
}

#[derive(Deserialize)]
struct Case {
    source: String,
    reference: String,
    #[serde(default)]
    terms: Vec<CaseTerm>,
}

#[derive(Deserialize)]
struct CaseTerm {
    source: String,
    target: crate::translate::Targets,
}

pub fn run(command: Command) -> Result<()> {
    let figures = match command {
        Command::Bleu { hypotheses, references, scoring } => {
            scoring.bleu(&scoring.read(&hypotheses, &references)?)
        }
        Command::Terms { hypotheses, test_set, scoring } => measure_terms(&hypotheses, &test_set, &scoring)?,
        Command::Aer { links, gold } => measure_links(&links, &gold)?,
        Command::Sample { source_file, reference_file, seed, reverse_model, model } => {
            return sample(
                &[&source_file, &reference_file],
                seed,
                &Aligner::load(&model, reverse_model)?,
                &model,
            );
        }
    };
    Ok(writeln!(io::stdout(), "{figures}")?)
}

impl Scoring {
    /// For each line: the hypothesis, the reference and perhaps the baseline.
    fn read(&self, hypotheses: &Path, references: &Path) -> Result<Vec<Vec<String>>> {
        let files = Vec::from_iter([hypotheses, references].into_iter().chain(self.baseline.as_deref()));
        lines::in_parallel(&files)?.collect()
    }

    fn fold(&self, text: &str) -> String {
        if self.fold_cedillas { text.chars().map(with_comma_below).collect() } else { text.to_owned() }
    }

    fn bleu(&self, lines: &[Vec<String>]) -> Value {
        let count = |column: usize| {
            Vec::from_iter(
                lines.iter().map(|line| bleu::Counts::of(&self.fold(&line[column]), &self.fold(&line[1]))),
            )
        };
        let counts = count(0);
        let mut figures = json!({ "bleu": rounded(counts.iter().copied().sum::<bleu::Counts>().bleu()) });
        if self.baseline.is_some() {
            let bleu::Comparison { gain, interval, p_value } =
                bleu::paired_bootstrap(&counts, &count(2), self.seed);
            figures["bootstrap"] = json!({ "gain": rounded(gain), "interval": [rounded(interval.0), rounded(interval.1)], "p": p_value });
        }
        figures
    }
}

fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}

fn measure_terms(hypotheses: &Path, test_set: &Path, scoring: &Scoring) -> Result<Value> {
    let (mut lines, mut counts) = (scoring.read(hypotheses, test_set)?, terms::Counts::default());
    for (line, number) in lines.iter_mut().zip(1..) {
        let case: Case = serde_json::from_str(&line[1])
            .with_context(|| format!("{}, line {number}", test_set.display()))?;
        for term in case.terms {
            let targets = Vec::from_iter(Vec::from(term.target).iter().map(|target| scoring.fold(target)));
            counts.add(
                [&case.source, &scoring.fold(&case.reference), &scoring.fold(&line[0])],
                &term.source,
                &targets,
            );
        }
        line[1] = case.reference;
    }
    let mut figures = scoring.bleu(&lines);
    figures["terms"] = json!(counts.terms);
    figures["not_in_source"] = json!(counts.not_in_source);
    figures["term_rate"] = json!(rounded(counts.term_rate()));
    figures["placement_rate"] = json!(rounded(counts.placement_rate()));
    figures["csr"] = json!(rounded(counts.copying_success_rate()));
    figures["surplus_repeats"] = json!(counts.surplus_repeats);
    Ok(figures)
}

fn measure_links(found: &Path, gold: &Path) -> Result<Value> {
    let mut counts = aer::Counts::default();
    for (line, number) in lines::in_parallel(&[found, gold])?.zip(1..) {
        let line = line?;
        let parse = |nth: usize| {
            links::parse(&line[nth])
                .with_context(|| format!("{}, line {number}", [found, gold][nth].display()))
        };
        let (found, (sure, possible)) = (parse(0)?, parse(1)?);
        counts.add(&(&found.0 | &found.1), &sure, &possible);
    }
    Ok(
        json!({ "aer": rounded(counts.error_rate()), "precision": rounded(counts.precision()), "recall": rounded(counts.recall()) }),
    )
}

fn sample(
    files: &[&Path],
    seed: u64,
    aligner: &Aligner,
    model::Args { from, to, .. }: &model::Args,
) -> Result<()> {
    let lines = lines::in_parallel(files)?.collect::<Result<Vec<_>>>()?;
    let [sources, references] = [0, 1].map(|side| Vec::from_iter(lines.iter().map(|line| &*line[side])));
    let links = aligner
        .links(&Vec::from_iter(lines.iter().map(|line| SentencePair::new(from, to, &line[0], &line[1]))));
    let greedy = Vec::from_iter(
        sources.iter().map(|&source| Request::new(from, to, source).method(Method::None).beam(1)),
    );
    let greedy = aligner.forward.translate_batch(&greedy);
    let (mut sampler, mut out) = (Sampler::new([&sources, &references], seed), io::stdout().lock());
    for (nth, (links, greedy)) in links.into_iter().zip(greedy).enumerate() {
        let (source, reference, place) = (sources[nth], references[nth], || format!("line {}", nth + 1));
        let sampled = sampler.sample(
            [source, reference],
            &links.with_context(place)?,
            &greedy.with_context(place)?.text,
        );
        let terms = sampled.into_iter().map(|[from, to]| json!({ "source": source[from.clone()], "target": reference[to], "source_span": [from.start, from.end] }));
        writeln!(
            out,
            "{}",
            json!({ "source": source, "reference": reference, "terms": Vec::from_iter(terms) })
        )?;
    }
    Ok(())
}
