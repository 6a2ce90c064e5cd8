//! `termweave memory`.

mod evidence;
mod files;
mod train;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use termweave::{Memory, MemoryOptions};

use crate::files::destination::Destinations;
use crate::messages::tell;

pub use self::files::{align, load, load_translations, pairs};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the units of a file in TMX, PO, MO, XLIFF, two columns or termweave's own format
    Show(ShowArgs),
    /// Add a pair to a memory of termweave's own format, which is made if there is none
    Add(AddArgs),
    /// Save a memory in termweave's own format
    Save(SaveArgs),
    /// Train an extended translation model on a memory, and tune its weights for the search
    Train(train::Args),
    /// Write what the rewards of pieces are fitted to, for benches/memories
    #[command(hide = true)]
    Evidence(evidence::Args),
}

#[derive(clap::Args)]
pub struct ShowArgs {
    /// The memory
    file: PathBuf,
    /// The source language, such as en or en-US
    #[arg(long, value_name = "LANGUAGE")]
    from: String,
    /// The target language
    #[arg(long, value_name = "LANGUAGE")]
    to: String,
    /// The file's encoding, such as windows-1250 [default: declared or detected]
    #[arg(long)]
    encoding: Option<String>,
}

#[derive(clap::Args)]
pub struct AddArgs {
    #[command(flatten)]
    memory: ShowArgs,
    source: String,
    /// Its approved translation
    target: String,
    /// The id that matches report
    #[arg(long, default_value = "", hide_default_value = true)]
    id: String,
}

#[derive(clap::Args)]
pub struct SaveArgs {
    #[command(flatten)]
    memory: ShowArgs,
    /// The file to write. What has been added to it stays
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace all that it holds
    #[arg(long)]
    overwrite: bool,
}

impl ShowArgs {
    fn options(&self) -> MemoryOptions {
        self.encoding.iter().fold(MemoryOptions::new(&self.from, &self.to), MemoryOptions::encoding)
    }
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Show(args) => show(&args),
        Command::Add(args) => add(&args),
        Command::Save(args) => save(&args),
        Command::Train(args) => train::run(&args),
        Command::Evidence(args) => evidence::run(&args),
    }
}

fn show(args: &ShowArgs) -> Result<()> {
    let memory = load(&args.file, &args.options())?;
    let (mut output, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    memory.for_each_unit(|unit| {
        let id = Some(unit.id).filter(|id| !id.is_empty());
        let mut line =
            serde_json::json!({"source": unit.source.native(), "target": unit.target.native(), "id": id});
        unit.scope.count.into_iter().for_each(|count| line["count"] = count.into());
        if written.is_ok() {
            written = writeln!(output, "{line}");
        }
    });
    written.and_then(|()| output.flush())?;
    let report = memory.report();
    tell!(
        "{}: units: {}, skipped: {}, unapproved: {}",
        args.file.display(),
        memory.len(),
        report.skipped,
        report.unapproved
    );
    Ok(())
}

fn save(SaveArgs { memory, out, overwrite }: &SaveArgs) -> Result<()> {
    // Saving itself refuses any other file than a memory.
    Destinations::new([&memory.file], *overwrite).claim(out, |_| true)?;
    Ok(load(&memory.file, &memory.options())?.save_with(out, *overwrite)?)
}

fn add(AddArgs { memory: args, source, target, id }: &AddArgs) -> Result<()> {
    let name = args.file.file_name().unwrap_or_default().to_string_lossy();
    let memory = if args.file.exists() {
        load(&args.file, &args.options())?
    } else {
        Memory::new(&args.options().name(name))?
    };
    memory.add(source, target, id)?;
    Ok(memory.save(&args.file)?)
}
