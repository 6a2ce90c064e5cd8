//! `termweave glossary extract`: proposes terms from a translation memory.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use termweave::MemoryOptions;
use termweave::memory::{Extractor, Proposal};

use crate::messages::cell;
use crate::{memory, model};

#[derive(clap::Args)]
pub struct Args {
    /// TMX, PO, MO, XLIFF, two columns or termweave's own format; or a source file, or a folder
    memory: PathBuf,
    /// The translation of a source file, or a folder of them
    translation: Option<PathBuf>,
    /// Leave out terms that fewer units have
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_count: usize,
    /// Leave out terms that a smaller share of those units translate alike
    #[arg(long, value_name = "PERCENT", default_value_t = 60, value_parser = clap::value_parser!(u8).range(0..=100))]
    min_consistency: u8,
    #[command(flatten)]
    model: model::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let model::Args { from, to, .. } = &args.model;
    let options = MemoryOptions::new(from, to);
    let pairs = memory::pairs(&match &args.translation {
        Some(translation) => memory::load_translations(&args.memory, Some(translation), &options),
        None => memory::load(&args.memory, &options),
    }?);
    let (links, mut extractor) =
        (memory::align(&args.model.load()?, &args.model, &pairs), Extractor::new(from, to));
    for ([source, target], links) in pairs.iter().zip(&links) {
        links.iter().for_each(|links| extractor.add(source, target, links));
    }
    let mut output = BufWriter::new(io::stdout().lock());
    writeln!(output, "source\ttarget\tcount\tconsistency\trival")?;
    for Proposal { source, target, count, consistency, rival } in extractor.proposals(args.min_count) {
        let percent = (100.0 * consistency).round();
        if percent >= args.min_consistency.into() {
            let [source, target, rival] = [source, target, rival.unwrap_or_default()].map(|own| cell(&own));
            writeln!(output, "{source}\t{target}\t{count}\t{percent}%\t{rival}")?;
        }
    }
    Ok(output.flush()?)
}
