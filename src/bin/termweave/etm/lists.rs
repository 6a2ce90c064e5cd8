//! The arguments that name n-best lists.

use std::path::PathBuf;

use termweave::etm::Etm;
use termweave::etm::tools::{NBestLists, TextFile};

use super::aligner;

#[derive(clap::Args)]
pub struct ListArgs {
    /// The sentences that were translated, one a line
    #[arg(index = 1)]
    source_file: PathBuf,
    /// Moses n-best lists with word links, or the output of `translate --n-best N --output jsonl`
    #[arg(index = 2)]
    n_best_file: PathBuf,
    /// The model that `etm train` wrote. Leave it out for lists that have its features from a decoder
    #[arg(long)]
    etm: Option<PathBuf>,
    #[command(flatten)]
    aligner: aligner::Args,
}

impl ListArgs {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.source_file, &self.n_best_file].into_iter().chain(&self.etm)
    }

    pub fn read(self) -> anyhow::Result<(TextFile, NBestLists)> {
        let source = TextFile::read(&self.source_file)?;
        let lists = NBestLists::read(
            self.etm.map(Etm::open).transpose()?.as_ref(),
            &source,
            &self.n_best_file,
            &mut aligner::Aligner::new(self.aligner),
        )?;
        Ok((source, lists))
    }
}
