//! `termweave doctor`: what this machine has, and whether a model runs on it. It fetches nothing.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use termweave::model::catalogue;
use termweave::{Request, Translator, runtime_library};

use crate::fetch;
use crate::model::{self, Running};

#[derive(clap::Args)]
pub struct Args {
    /// The model to try [default: by the quality]
    #[arg(long, value_name = "NAME|DIR")]
    model: Option<String>,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Result<()> {
    let (options, mut out) = (args.running.options().tries_gpu_at_once(true), io::stdout().lock());
    writeln!(out, "termweave: {}", env!("CARGO_PKG_VERSION"))?;
    for (name, value) in runtime_library::diagnose(&options) {
        writeln!(out, "{name}: {value}")?;
    }
    let usual = |home: PathBuf| catalogue::find_cached(&home, "en", "de", args.running.quality);
    let cached = fetch::home().ok().filter(|_| args.model.is_none()).and_then(usual);
    let name = model::named_or_usual(args.model, args.running.quality)?;
    let (folder, is_named) = cached.map_or_else(|| model::folder_of(&name), |folder| Ok((folder, true)))?;
    writeln!(out, "model: {}", folder.display())?;
    ensure!(!is_named || folder.exists(), "the model is not here yet; run `termweave setup --model {name}`");
    let translator = Translator::load(&folder, &options)?;
    for probe in translator.probes() {
        writeln!(out, "probe: {probe}")?;
    }
    let pair = &termweave::model::Folder::open(&folder)?.manifest.pairs[0];
    let term = termweave::Term::new("Aquapress", "Aquapress");
    let translation =
        translator.translate(&Request::new(&pair.from, &pair.to, "Aquapress X200, Oslo").term(term))?;
    writeln!(out, "translation with a term: {}", translation.text)?;
    writeln!(out, "device: {} in {}", translator.device(), translator.precision())?;
    if let Some(reason) = translator.cuda_failure() {
        writeln!(out, "why not CUDA: {reason}")?;
    }
    Ok(())
}
