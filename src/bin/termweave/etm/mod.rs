//! `termweave etm`: train, apply and tune extended translation models.

mod aligner;
mod rescore;
mod score;
mod train;
mod tune;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use termweave::etm::Etm;
use termweave::etm::tools::{NBestLists, TextFile};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Estimate a model from parallel text
    Train(train::Args),
    /// Print the four log scores of each sentence pair: EiTM, EdTM, and both with the languages swapped
    Score(score::Args),
    /// Choose the best translation of each n-best list under tuned weights
    Rescore(rescore::Args),
    /// Find the weights that give n-best lists the highest BLEU (MERT)
    Tune(tune::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Train(args) => train::run(args),
        Command::Score(args) => score::run(args),
        Command::Rescore(args) => rescore::run(args),
        Command::Tune(args) => tune::run(args),
    }
}

#[derive(clap::Args)]
struct ListArgs {
    /// The sentences that were translated, one a line
    #[arg(index = 1)]
    source_file: PathBuf,
    /// Moses n-best lists with word links, or the output of `translate --n-best N --output jsonl`
    #[arg(index = 2)]
    n_best_file: PathBuf,
    /// The model that `etm train` wrote
    #[arg(long)]
    etm: PathBuf,
    #[command(flatten)]
    aligner: aligner::Args,
}

impl ListArgs {
    fn read(self) -> anyhow::Result<(TextFile, NBestLists)> {
        let source = TextFile::read(&self.source_file)?;
        let lists = NBestLists::read(
            &Etm::open(&self.etm)?,
            &source,
            &self.n_best_file,
            &mut aligner::Aligner::new(self.aligner),
        )?;
        Ok((source, lists))
    }
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    write(&mut output)?;
    Ok(output.flush()?)
}
