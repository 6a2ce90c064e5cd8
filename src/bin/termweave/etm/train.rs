use std::path::PathBuf;

use termweave::etm::tools::{Links, Tokenization, Trainer, for_each_linked_pair};

#[derive(clap::Args)]
pub struct Args {
    /// Source sentences, one a line
    source_file: PathBuf,
    /// Their translations
    target_file: PathBuf,
    /// Pharaoh links between white-space words, such as `0-0 2-1`, source first
    #[arg(long, value_name = "FILE")]
    links: PathBuf,
    /// The text is not tokenised: split off punctuation and ignore case, now and whenever the model is used
    #[arg(long)]
    raw: bool,
    /// The model file to write
    #[arg(long, value_name = "ETM")]
    out: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut trainer = Trainer::new(if args.raw { Tokenization::Raw } else { Tokenization::WhiteSpace });
    for_each_linked_pair([&args.source_file, &args.target_file, &args.links], |source, target, links| {
        trainer.add(source, target, Links::Words(links))
    })?;
    Ok(trainer.write(&args.out)?)
}
