//! `termweave setup` and `termweave import`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use termweave::{Options, Translator, runtime_library, storage};

use crate::fetch::{self, hub};
use crate::model;

#[derive(clap::Args)]
pub struct Args {
    /// Fetch ONNX Runtime's CUDA build too
    #[arg(long)]
    cuda: bool,
    /// The model to fetch
    #[arg(long, value_name = "NAME|DIR", default_value = model::DEFAULT)]
    model: String,
}

pub fn run(args: Args) -> Result<()> {
    if args.cuda {
        fetch::runtime::fetch(true)?;
    }
    fetch::runtime::ensure_any()?;
    let folder = model::locate(&args.model)?;
    fetch::lexicons::add_missing(&folder)?;
    let options = Options::new();
    let translator = Translator::load(&folder, &options)?;
    println!("runtime: {}", runtime_library::locate(&options).unwrap_or_default().display());
    println!("model: {}", folder.display());
    println!("device: {}", translator.device());
    if let Some(reason) = translator.cuda_failure().filter(|_| args.cuda) {
        eprintln!("{reason}");
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A checkpoint's folder, or its name on the Hugging Face hub
    #[arg(value_name = "NAME|DIR")]
    checkpoint: String,
    /// The model folder to make
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn import(ImportArgs { checkpoint, out }: ImportArgs) -> Result<()> {
    if Path::new(&checkpoint).exists() {
        return model::import(&checkpoint, Path::new(&checkpoint), &out);
    }
    ensure!(hub::is_model_name(&checkpoint), "there is no folder {checkpoint}");
    storage::ensure_vacant(&out)?;
    // Beside the result and not in the system's temporary folder, which may be too small.
    let parent = storage::parent_of(&out);
    let scratch = std::fs::create_dir_all(parent).and_then(|()| storage::partial().tempdir_in(parent));
    let scratch = scratch.with_context(|| format!("cannot write to {}", parent.display()))?;
    hub::download(&checkpoint, scratch.path())?;
    model::import(&checkpoint, scratch.path(), &out)
}
