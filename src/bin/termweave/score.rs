//! `termweave score`.

use std::path::PathBuf;

use anyhow::Result;
use termweave::SentencePair;

use crate::translate::Format;
use crate::{lines, model};

#[derive(clap::Args)]
pub struct Args {
    source_file: PathBuf,
    target_file: PathBuf,
    /// A pair's mean log-probability, or JSON that adds the tokens and each one's own
    #[arg(long, value_enum, default_value_t = Format::Text)]
    output: Format,
    #[command(flatten)]
    model: model::Args,
}

pub fn run(args: Args) -> Result<()> {
    let lines = lines::in_parallel(&[&args.source_file, &args.target_file])?;
    let translator = args.model.load()?;
    let pair = |line: &Vec<String>| SentencePair::new(&args.model.from, &args.model.to, &line[0], &line[1]);
    let print = |pair: &SentencePair, scores: Vec<f32>| {
        let score = scores.iter().sum::<f32>() / scores.len() as f32;
        if args.output == Format::Text {
            return Ok(score.to_string());
        }
        let [source, target] = translator.tokens(pair)?;
        let line = serde_json::json!({"score": score, "log_probabilities": scores, "source_tokens": source, "target_tokens": target});
        Ok(line.to_string())
    };
    lines::answer_each(lines, |lines| {
        let pairs = Vec::from_iter(lines.into_iter().map(pair));
        pairs.iter().zip(translator.score(&pairs)).map(|(pair, scores)| print(pair, scores?)).collect()
    })
}
