//! `termweave fit-profile`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use termweave::eval::chrf::chrf;
use termweave::eval::regression::{auc, fit};
use termweave::model::profile::{Confidence, FEATURES, PROFILE, Profile, Workarounds};
use termweave::{Request, Translation, Translator};

use crate::files::destination::Destinations;
use crate::messages::tell;
use crate::{lines, model};

/// chrF says too little of a shorter text.
const FEWEST_WORDS: usize = 4;
const FEWEST_EXAMPLES: usize = 200;
/// A regression that tells bad translations from good ones less well than this is left out.
const LEAST_AUC: f64 = 0.6;
/// The workarounds are for fragments. They are tried on so many in each language, of up to so many words.
const MOST_FRAGMENTS: usize = 500;
const LONGEST_FRAGMENT: usize = 6;
const CHUNK: usize = 512;

#[derive(clap::Args)]
pub struct Args {
    /// Source texts, one a line
    source_file: PathBuf,
    /// Their translations by people
    target_file: PathBuf,
    /// Parallel text for another of the model's target languages
    #[arg(long, num_args = 3, value_names = ["LANGUAGE", "SOURCE_FILE", "TARGET_FILE"])]
    also: Vec<String>,
    /// Where to write the profile [default: into the model's folder, which then uses it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace a file that is not an earlier result
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    model: model::Args,
}

/// Requests into one language, each with its reference.
type Corpus = Vec<(Request, String)>;

pub fn run(args: Args) -> Result<()> {
    let route = args.model.route()?;
    ensure!(
        route.into_english.is_none(),
        "two models translate through English here; fit each on its own pair"
    );
    let mut translator = args.model.load_route(&route)?;
    let mut corpora = vec![args.read(&translator, &args.model.to, [&args.source_file, &args.target_file])?];
    for also in args.also.chunks(3) {
        corpora.push(args.read(&translator, &also[0], [also[1].as_ref(), also[2].as_ref()])?);
    }
    let long = Vec::from_iter(
        corpora.iter().map(|corpus| Vec::from_iter(corpus.iter().filter(|own| words(own) >= FEWEST_WORDS))),
    );
    ensure_enough(long.iter().map(Vec::len).sum())?;
    let out = args.out.unwrap_or_else(|| translator.folder().path.join(PROFILE));
    let inputs = [&args.source_file, &args.target_file]
        .into_iter()
        .cloned()
        .chain(args.also.iter().map(PathBuf::from));
    let is_profile = |bytes: &[u8]| {
        serde_json::from_slice::<serde_json::Value>(bytes).is_ok_and(|own| own.get("checkpoint").is_some())
    };
    Destinations::new(inputs, args.overwrite).claim_in_existing_folder(&out, is_profile)?;

    // The warnings are to follow the user's own texts.
    translator.profile_mut().doubt = None;
    translator.profile_mut().confidence = None;
    let fragments =
        corpora.iter().flat_map(|corpus| corpus.iter().filter(|own| is_fragment(own)).take(MOST_FRAGMENTS));
    try_workarounds(&mut translator, &Vec::from_iter(fragments));
    let examples = Vec::from_iter(long.iter().flat_map(|corpus| examples(&translator, corpus)));
    translator.profile_mut().confidence = confidence(&examples)?;
    let checkpoint = translator.folder().manifest.checkpoint.clone();
    translator.profile_mut().save(&out, &checkpoint)?;
    tell!("Wrote {}", out.display());
    Ok(())
}

impl Args {
    fn read(&self, translator: &Translator, to: &str, files: [&Path; 2]) -> Result<Corpus> {
        translator.check_languages(&self.model.from, to)?;
        let pairs = lines::in_parallel(&files)?.collect::<Result<Vec<_>>>()?;
        let whole = pairs.into_iter().filter(|pair| pair.iter().all(|side| !side.trim().is_empty()));
        Ok(whole.map(|pair| (Request::new(&self.model.from, to, &pair[0]), pair[1].clone())).collect())
    }
}

fn words((request, _): &(Request, String)) -> usize {
    request.source().0.split_whitespace().count()
}

fn is_fragment(pair: &(Request, String)) -> bool {
    words(pair) <= LONGEST_FRAGMENT && !pair.0.source().0.ends_with('.')
}

fn ensure_enough(count: usize) -> Result<()> {
    ensure!(
        count >= FEWEST_EXAMPLES,
        "a fit needs {FEWEST_EXAMPLES} lines that are one sentence of {FEWEST_WORDS} words or more, and there are only {count}"
    );
    Ok(())
}

/// Each translation with its chrF. One that fails is empty.
fn translate(translator: &Translator, pairs: &[&(Request, String)]) -> Vec<(Translation, f64)> {
    let (bar, mut scored) = (ProgressBar::new(pairs.len() as u64), Vec::new());
    for chunk in pairs.chunks(CHUNK) {
        let found =
            translator.translate_batch(&Vec::from_iter(chunk.iter().map(|(request, _)| request.clone())));
        for (found, (_, reference)) in found.into_iter().map(Result::unwrap_or_default).zip(chunk) {
            let score = chrf(&found.text, reference);
            scored.push((found, score));
        }
        bar.inc(chunk.len() as u64);
    }
    bar.finish_and_clear();
    scored
}

/// Switches each known workaround on or off, and keeps that if chrF rises by more than two standard errors.
fn try_workarounds(translator: &mut Translator, fragments: &[&(Request, String)]) {
    type Switch = fn(&mut Workarounds, Workarounds);
    const SWITCHES: [(&str, Switch); 3] = [
        ("interface_strings", |own, other| own.interface_strings = other.interface_strings),
        ("adds_full_stop", |own, other| own.adds_full_stop = other.adds_full_stop),
        ("banned_openers", |own, other| own.banned_openers = other.banned_openers),
    ];
    let known = Profile::all_built_in().next().map(|(_, own)| own.workarounds).unwrap_or_default();
    let mut best = translate(translator, fragments);
    for (name, switch) in SWITCHES {
        let before = translator.profile_mut().workarounds.clone();
        let own = &mut translator.profile_mut().workarounds;
        switch(own, Workarounds::default());
        let was_on = *own != before;
        if !was_on {
            switch(own, known.clone());
        }
        let tried = translate(translator, fragments);
        let (gain, error) =
            mean_and_error(&Vec::from_iter(tried.iter().zip(&best).map(|(new, old)| new.1 - old.1)));
        let is_better = gain > 2.0 * error;
        let [change, state] = [!was_on, was_on != is_better].map(|is_on| if is_on { "on" } else { "off" });
        tell!(
            "{name}: switching it {change} gains {gain:.2} ± {error:.2} chrF on {} fragments, so it is {state}",
            best.len()
        );
        match is_better {
            true => best = tried,
            false => translator.profile_mut().workarounds = before,
        }
    }
}

fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let count = values.len().max(2) as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, (variance / count).sqrt())
}

/// The evidence of each translation of one sentence, and whether it is above the worst fifth.
fn examples(translator: &Translator, corpus: &[&(Request, String)]) -> Vec<(Vec<f32>, bool)> {
    let mut scored = translate(translator, corpus);
    scored.retain(|(found, _)| matches!(&found.evidence[..], [only] if only.len() == FEATURES));
    let mut scores = Vec::from_iter(scored.iter().map(|(_, score)| *score));
    scores.sort_by(f64::total_cmp);
    scored
        .into_iter()
        .map(|(mut found, score)| (found.evidence.remove(0), score >= scores[scores.len() / 5]))
        .collect()
}

fn confidence(examples: &[(Vec<f32>, bool)]) -> Result<Option<Confidence>> {
    ensure_enough(examples.len())?;
    let fifth = |is_held_out| {
        examples.iter().enumerate().filter(move |(nth, _)| (nth % 5 == 0) == is_held_out).map(|(_, own)| own)
    };
    let trial = regression(&Vec::from_iter(fifth(false).cloned()));
    let area = auc(&Vec::from_iter(fifth(true).map(|(evidence, label)| (trial.of(evidence), *label))));
    let is_useful = area >= LEAST_AUC;
    let verdict = if is_useful { "" } else { ", so it will decide nothing" };
    tell!("confidence: {} sentences, AUC {area:.2} on a fifth that was held out{verdict}", examples.len());
    Ok(is_useful.then(|| regression(examples)))
}

fn regression(examples: &[(Vec<f32>, bool)]) -> Confidence {
    let fitted =
        Vec::from_iter(fit(examples).into_iter().map(|weight| ((weight * 100.0).round() / 100.0) as f32));
    Confidence {
        bias: fitted[FEATURES],
        weights: std::array::from_fn(|nth| fitted[nth]),
        ..Confidence::default()
    }
}
