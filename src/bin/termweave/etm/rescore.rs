use std::path::PathBuf;

use termweave::etm::tools::Weights;

#[derive(clap::Args)]
pub struct Args {
    /// The weights that `etm tune` wrote
    #[arg(long, value_name = "FILE")]
    weights: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    output: Output,
    #[command(flatten)]
    lists: super::lists::ListArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// The best translation of each sentence
    #[default]
    Text,
    /// Every candidate with its new score, best first, in the list's own format
    List,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (_, lists) = args.lists.read()?;
    let weights = Weights::read(&args.weights, &lists.features)?;
    super::output::print(|output| match args.output {
        Output::Text => lists
            .ranked(&weights)
            .try_for_each(|ranked| writeln!(output, "{}", ranked.first().map_or("", |(best, _)| &best.text))),
        Output::List => lists.write_ranked(&weights, output),
    })
}
