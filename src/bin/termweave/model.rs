//! The options that choose and load a model.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use termweave::model::catalogue::{self, Route};
use termweave::{Device, Kernels, Options, Precision, Quality, Translator};

use crate::choice::choice;
use crate::fetch::{self, hub};
use crate::messages::tell;

#[derive(clap::Args, Clone)]
#[group(skip)]
pub struct Args {
    /// The source language, such as `en`
    #[arg(long, value_name = "LANGUAGE")]
    pub from: String,
    /// The target language, such as `de`
    #[arg(long, value_name = "LANGUAGE")]
    pub to: String,
    /// A model folder, a name on the Hugging Face hub, or one from `model pairs`; two with a comma go through English [default: by the languages and the quality]
    #[arg(long, value_name = "NAME|DIR")]
    pub model: Option<String>,
    #[command(flatten)]
    pub running: Running,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Running the model")]
pub struct Running {
    /// How much time to spend on a better translation; it chooses the model unless one is named
    #[arg(long, default_value_t, value_parser = choice!(Quality))]
    pub quality: Quality,
    /// Sentences that a thread translates together, or fewer if they are long [default: 32 on the CPU, 256 on a GPU]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    batch_size: Option<u16>,
    /// Threads to use [default: one for each core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Where the model runs; `auto` starts on the CPU, and takes a GPU once there is enough work
    #[arg(long, default_value_t, value_parser = choice!(Device))]
    device: Device,
    /// Which GPU to use
    #[arg(long, value_name = "N", default_value_t = 0)]
    device_id: u16,
    /// The most GPU memory that the model may take; batches are made small enough for that
    #[arg(long, value_name = "MIB")]
    device_memory: Option<u32>,
    /// The number format [default: int8 on the CPU, f16 on CUDA if it passes the probe]
    #[arg(long, value_parser = choice!(Precision))]
    pub precision: Option<Precision>,
    /// Turn off every shortcut that can change the output
    #[arg(long)]
    exact: bool,
    /// Run the kernels of another kind of processor
    #[arg(long, hide = true, default_value_t, value_parser = choice!(Kernels))]
    kernels: Kernels,
    /// Take the GPU's path on ONNX Runtime's CPU provider
    #[arg(long, hide = true)]
    simulate_gpu: bool,
}

impl Args {
    /// Whether a default model for its languages is in the cache.
    pub fn is_fetched(&self) -> bool {
        let cached = |home: PathBuf| catalogue::find_route(&home, &self.from, &self.to, self.running.quality);
        fetch::home().ok().and_then(cached).is_some()
    }

    /// Its model folders, which are fetched if need be.
    pub fn route(&self) -> Result<Route> {
        route(self.model.as_deref(), &self.from, &self.to, self.running.quality)
    }

    pub fn load(&self) -> Result<Translator> {
        self.load_route(&self.route()?)
    }

    pub fn load_route(&self, route: &Route) -> Result<Translator> {
        fetch::runtime::ensure_any()?;
        let translator = Translator::load_route(route, &self.running.options())?;
        translator.check_languages(&self.from, &self.to)?;
        // Someone who has the CUDA build expects the GPU, and should hear why it is not used.
        if let Some(reason) = translator.cuda_failure().filter(|_| termweave::runtime_library::has_cuda()) {
            tell!("termweave: using the CPU. {reason}");
        } else if let probes @ [_, _, ..] = translator.probes() {
            tell!("termweave: {}", probes.join("; "));
        }
        Ok(translator)
    }
}

impl Running {
    /// The most sentences that a thread may come to translate together.
    pub fn largest_batch(&self) -> usize {
        let may_have_gpu =
            self.device != Device::Cpu && (self.simulate_gpu || termweave::runtime_library::has_cuda());
        self.options().batch_on(if may_have_gpu { Device::Cuda } else { Device::Cpu })
    }

    pub fn options(&self) -> Options {
        let mut options = Options::new()
            .quality(self.quality)
            .device(self.device)
            .device_id(self.device_id.into())
            .exact(self.exact)
            .kernels(self.kernels)
            .simulate_gpu(self.simulate_gpu)
            .batch_size(self.batch_size.unwrap_or(0).into())
            .threads(self.threads.unwrap_or(0).into());
        if let Some(precision) = self.precision {
            options = options.precision(precision);
        }
        self.device_memory
            .into_iter()
            .fold(options, |options, mebibytes| options.device_memory_limit((mebibytes as usize) << 20))
    }
}

/// The folders of the models that are named, or else of the default ones for the languages.
pub fn route(model: Option<&str>, from: &str, to: &str, quality: Quality) -> Result<Route> {
    match model.map(named_models) {
        Some((first, last)) => {
            Ok(Route { into_english: first.map(locate).transpose()?, last: locate(last)? })
        }
        None => catalogue::find_route(&fetch::home()?, from, to, quality)
            .map_or_else(|| fetch::models::best_route(from, to, quality), Ok),
    }
}

/// Of those, the one that writes the target language.
pub fn choose(model: Option<&str>, from: &str, to: &str, quality: Quality) -> Result<PathBuf> {
    Ok(route(model, from, to, quality)?.last)
}

/// The model that translates into English, if two are named, and the last. A folder's own name may have a comma.
pub fn named_models(model: &str) -> (Option<&str>, &str) {
    let two = model.split_once(',').filter(|_| !Path::new(model).exists());
    two.map_or((None, model), |(first, last)| (Some(first), last))
}

/// The model that is named, or else the T5 for English to German, French and Romanian at this quality.
pub fn named_or_usual(model: Option<String>, quality: Quality) -> Result<String> {
    Ok(model.map_or_else(|| catalogue::model_for("en", "de", quality), Ok)?)
}

/// Where a model is or would be, and whether that is in the cache because it is a name.
pub fn folder_of(model: &str) -> Result<(PathBuf, bool)> {
    let path = Path::new(model);
    if path.join("config.json").exists() && !path.join(termweave::model::MANIFEST).exists() {
        bail!("{model} is a checkpoint; make a model folder of it with `termweave import {model} --out DIR`");
    }
    if path.exists() || !hub::is_model_name(model) {
        return Ok((path.to_owned(), false));
    }
    Ok((catalogue::cached(&fetch::home()?, model), true))
}

/// The folder of a model, which is fetched and imported into the cache if it is a name.
pub fn locate(model: &str) -> Result<PathBuf> {
    let (folder, is_named) = folder_of(model)?;
    if is_named { fetch::models::named(model) } else { Ok(folder) }
}
