use std::io::{self, Write};
use std::path::PathBuf;

use termweave::etm::tools::{Candidate, Weights};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lists: super::ListArgs,
    /// The weights that `etm tune` wrote
    #[arg(long, value_name = "FILE")]
    weights: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    output: Output,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// The best translation of each sentence
    #[default]
    Text,
    /// Every candidate, best first: `sentence ||| text ||| features ||| new score`
    List,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (_, lists) = args.lists.read()?;
    let weights = Weights::read(&args.weights, &lists.features)?;
    super::print(|output| {
        lists.ranked(&weights).enumerate().try_for_each(|(sentence, ranked)| match args.output {
            Output::Text => writeln!(output, "{}", ranked.first().map_or("", |(best, _)| &best.text)),
            Output::List => write_list(output, sentence, &ranked, &lists.features),
        })
    })
}

fn write_list(
    output: &mut dyn Write,
    sentence: usize,
    ranked: &[(&Candidate, f64)],
    names: &[String],
) -> io::Result<()> {
    for (candidate, score) in ranked {
        write!(output, "{sentence} ||| {} |||", candidate.text)?;
        for (name, value) in names.iter().zip(&candidate.features) {
            write!(output, " {name}= {value:.6}")?;
        }
        writeln!(output, " ||| {score:.6}")?;
    }
    Ok(())
}
