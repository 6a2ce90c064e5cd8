use std::path::PathBuf;

use termweave::etm::tools::{TextFile, TuningOptions, Weights, tune};

use crate::files::destination::Destinations;
use crate::messages::tell;

#[derive(clap::Args)]
pub struct Args {
    /// A good translation of each source line
    #[arg(index = 3)]
    reference_file: PathBuf,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace a file that is not an earlier result
    #[arg(long)]
    overwrite: bool,
    /// Weigh only these features [default: all]
    #[arg(long, value_delimiter = ',', value_name = "NAME,...")]
    features: Vec<String>,
    /// Weights to start from [default: the list's own score]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Further searches, each from a random point
    #[arg(long, default_value_t = 20)]
    restarts: usize,
    /// The same seed gives the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    lists: super::lists::ListArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The weights to start from may be tuned further in their place.
    let inputs = args.lists.files().chain([&args.reference_file]);
    Destinations::new(inputs, args.overwrite).claim_in_existing_folder(&args.out, Weights::are_in)?;
    let (source, lists) = args.lists.read()?;
    let references = TextFile::read(&args.reference_file)?;
    source.check_same_length(&references)?;
    let start = match &args.start {
        Some(path) => Weights::read(path, &lists.features)?,
        None => Weights::new([("score", 1.0)]).in_order(&lists.features)?,
    };
    let options =
        TuningOptions { features: &args.features, start: &start, restarts: args.restarts, seed: args.seed };
    let tuned = tune(&lists, &Vec::from_iter(references.lines()), &options)?;
    tuned.weights.write(&args.out)?;
    tell!("BLEU on the tuning set: {:.2} before, {:.2} after", tuned.bleu_before, tuned.bleu_after);
    Ok(())
}
