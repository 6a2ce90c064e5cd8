use std::path::PathBuf;

use termweave::etm::tools::{CorpusScorer, for_each_linked_pair};
use termweave::etm::{Etm, Scores};

#[derive(clap::Args)]
pub struct Args {
    /// Source sentences, one a line
    source_file: PathBuf,
    /// Their translations
    target_file: PathBuf,
    /// Pharaoh links between white-space words, such as `0-0 2-1`, source first
    #[arg(long, value_name = "FILE")]
    links: PathBuf,
    /// The model that `etm train` wrote
    #[arg(long)]
    etm: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let etm = Etm::open(&args.etm)?;
    // Nothing is printed until every line has passed, so a redirected output is never partial.
    let mut scorer = CorpusScorer::new(&etm);
    for_each_linked_pair([&args.source_file, &args.target_file, &args.links], |source, target, links| {
        scorer.add(source, target, links)
    })?;
    let mut lines = scorer.finish().into_iter().map(Scores::to_array);
    super::output::print(|output| {
        lines.try_for_each(|[a, b, c, d]| writeln!(output, "{a:.6} {b:.6} {c:.6} {d:.6}"))
    })
}
