//! `termweave align`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use termweave::align::links::Links;
use termweave::{AlignMethod, SentencePair, Translator};

use crate::choice::choice;
use crate::{lines, model};

#[derive(clap::Args)]
pub struct Args {
    source_file: PathBuf,
    target_file: PathBuf,
    /// A model for the other direction; the two directions' links are merged by grow-diag
    #[arg(long, value_name = "NAME|DIR")]
    reverse_model: Option<String>,
    /// How the pairs are aligned
    #[arg(long, default_value_t, value_parser = choice!(AlignMethod))]
    method: AlignMethod,
    /// Use the mean of this decoder layer's heads, counted from 1, with att-input or att-output
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    layer: Option<u16>,
    #[command(flatten)]
    model: model::Args,
}

/// A model, and perhaps another for the way back.
pub struct Aligner {
    pub forward: Translator,
    reverse: Option<Translator>,
}

impl Aligner {
    pub fn load(forward: &model::Args, reverse_model: Option<String>) -> Result<Self> {
        let model::Args { from, to, running, .. } = forward.clone();
        let reverse =
            reverse_model.map(|model| model::Args { from: to, to: from, model: Some(model), running });
        Ok(Self {
            forward: forward.load()?,
            reverse: reverse.map(|args| args.load().context("the reverse model")).transpose()?,
        })
    }

    pub fn links(&self, pairs: &[SentencePair]) -> Vec<termweave::Result<Links>> {
        match &self.reverse {
            Some(reverse) => self.forward.symmetric_links(reverse, pairs),
            None => self.forward.word_links(pairs),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let lines = lines::in_parallel(&[&args.source_file, &args.target_file])?;
    let aligner = Aligner::load(&args.model, args.reverse_model)?;
    let pair = |line: &Vec<String>| {
        let pair = SentencePair::new(&args.model.from, &args.model.to, &line[0], &line[1]);
        pair.method(args.method).spaced_words(true).layer(args.layer.map(|layer| usize::from(layer) - 1))
    };
    let print = |links: Links| Vec::from_iter(links.iter().map(|(i, j)| format!("{i}-{j}"))).join(" ");
    lines::answer_each(lines, |lines| {
        let pairs = Vec::from_iter(lines.into_iter().map(pair));
        aligner.links(&pairs).into_iter().map(|links| links.map(print)).collect()
    })
}
