//! `termweave setup` and `termweave import`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use termweave::model::Folder;
use termweave::model::catalogue::Route;
use termweave::{Options, Precision, Quality, Translator, runtime_library, storage};

use crate::choice::choice;
use crate::fetch::{self, hub};
use crate::messages::tell;
use crate::model;

#[derive(clap::Args)]
pub struct Args {
    /// Fetch ONNX Runtime's CUDA build too
    #[arg(long)]
    cuda: bool,
    /// The model to fetch [default: by the quality]
    #[arg(long, value_name = "NAME|DIR")]
    model: Option<String>,
    /// With --to, fetch the best model for these languages, even if another is in the cache
    #[arg(long, value_name = "LANGUAGE", requires = "to", conflicts_with = "model")]
    from: Option<String>,
    /// The target language
    #[arg(long, value_name = "LANGUAGE", requires = "from")]
    to: Option<String>,
    /// It chooses the model's size. Without languages, that is T5 from English to German, French and Romanian
    #[arg(long, default_value_t, value_parser = choice!(Quality))]
    quality: Quality,
    /// Fetch only the lexicons and dictionaries of these languages, which `check` uses without a model
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', conflicts_with_all = ["cuda", "model", "from", "to"])]
    lexicons: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    if !args.lexicons.is_empty() {
        for language in &args.lexicons {
            writeln!(io::stdout(), "{language}: {}", fetch::lexicons::fetch(language)?.display())?;
        }
        return Ok(());
    }
    if args.cuda {
        fetch::runtime::fetch(true)?;
    }
    fetch::runtime::ensure_any()?;
    let route = match args.from.zip(args.to) {
        Some((from, to)) => fetch::models::best_route(&from, &to, args.quality)?,
        None => Route::direct(model::locate(&model::named_or_usual(args.model, args.quality)?)?),
    };
    route.folders().try_for_each(|folder| fetch::lexicons::add_missing(folder))?;
    let options = Options::new().tries_gpu_at_once(args.cuda);
    let translator = Translator::load_route(&route, &options)?;
    writeln!(io::stdout(), "runtime: {}", runtime_library::locate(&options).unwrap_or_default().display())?;
    route.folders().try_for_each(|folder| writeln!(io::stdout(), "model: {}", folder.display()))?;
    writeln!(io::stdout(), "device: {}", translator.device())?;
    if let Some(reason) = translator.cuda_failure().filter(|_| args.cuda) {
        tell!("{reason}");
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// The folder of a checkpoint or of one of Firefox's models, or a name as for --model
    #[arg(value_name = "NAME|DIR")]
    checkpoint: String,
    /// The model folder to make
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep only the weights for these number formats; a GPU and `train-eam` need f32 [default: all]
    #[arg(long, value_delimiter = ',', value_parser = choice!(Precision))]
    precision: Vec<Precision>,
}

pub fn import(ImportArgs { checkpoint, out, precision }: ImportArgs) -> Result<()> {
    let is_folder = Path::new(&checkpoint).exists();
    ensure!(is_folder || hub::is_model_name(&checkpoint), "there is no folder {checkpoint}");
    // The folder appears only with its lexicons.
    storage::make_folder(&out, |scratch, made| {
        match is_folder {
            true => fetch::models::import(&checkpoint, Path::new(&checkpoint), made),
            false => fetch::models::fetch_and_import(&checkpoint, scratch, made),
        }?;
        if !precision.is_empty() {
            Folder::open(made)?.keep_only(&precision)?;
        }
        Ok(())
    })
}
