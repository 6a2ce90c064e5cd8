//! `termweave etm`: train, apply and tune extended translation models.

mod aligner;
mod lists;
mod output;
mod rescore;
mod score;
mod train;
mod tune;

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
