//! `termweave glossary`: prints what a glossary file holds.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Context;
use termweave::glossary::{Glossary, GlossaryOptions};

/// Print the pairs read from a glossary, one `source<TAB>target` a line
#[derive(clap::Args)]
pub struct Args {
    /// A TBX, CSV or TSV file
    file: PathBuf,
    /// The source language, such as en or en-US
    #[arg(long, value_name = "LANGUAGE")]
    from: String,
    /// The target language
    #[arg(long, value_name = "LANGUAGE")]
    to: String,
    /// The file's encoding, such as windows-1250 [default: detected]
    #[arg(long)]
    encoding: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut options = GlossaryOptions::new(args.from, args.to);
    if let Some(encoding) = args.encoding {
        options = options.encoding(encoding);
    }
    let glossary = Glossary::from_file(&args.file, &options)?;
    match print_pairs(&glossary) {
        // A reader such as `head` has seen enough.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => return Ok(()),
        printed => printed.context("cannot write the pairs")?,
    }
    for warning in &glossary.report().warnings {
        eprintln!("{}: {warning}", args.file.display());
    }
    eprintln!("{}: {}", args.file.display(), glossary.report());
    Ok(())
}

fn print_pairs(glossary: &Glossary) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for (source, target) in glossary.pairs() {
        writeln!(output, "{source}\t{target}")?;
    }
    output.flush()
}
