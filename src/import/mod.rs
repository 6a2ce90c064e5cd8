//! Import: from a Hugging Face checkpoint, or a model that is in ONNX already, to a model folder.

pub mod checkpoint;
mod files;
mod foreign;
mod graphs;
mod languages;
mod shortlist;
mod store;
pub mod tokenizer;
mod weights;

use std::fs;
use std::path::Path;

use serde_json::Value;

use self::checkpoint::{Checkpoint, WEIGHT_FILES};
use self::graphs::Graphs;
pub(crate) use self::graphs::cross_attention;
use crate::align::probe::find_heads;
use crate::error::{ensure, error};
use crate::model::Tokenizers;
use crate::model::eam::Eam;
use crate::model::families;
use crate::model::{
    Dimensions, FOREIGN_FAMILY, FORMAT_VERSION, Folder, Heads, Manifest, SpecialTokens, TARGET_TOKENIZER,
    TOKENIZER,
};
use crate::runtime::Engine;
use crate::storage::make_folder;
use crate::subwords::Definition;
use crate::subwords::Token;
use crate::{Device, Error, Options, Result};

/// Makes a model folder at `out` from the Hugging Face checkpoint or the ONNX export in the folder `checkpoint`.
///
/// `out` must not exist, or be empty; it appears whole or not at all. The model is run to find its
/// alignment heads, so ONNX Runtime must be at hand. Of `options`, only its path and the threads count.
pub fn import(checkpoint: impl AsRef<Path>, out: impl AsRef<Path>, options: &Options) -> Result<()> {
    make_folder(out.as_ref(), |_, path| {
        fs::create_dir(path).map_err(|cause| Error::io("write", out.as_ref(), cause))?;
        fill(checkpoint.as_ref(), path, options)
    })
}

fn fill(source: &Path, path: &Path, options: &Options) -> Result<()> {
    let config = files::read_config(source)?;
    let mut options = options.clone().device(Device::Cpu).exact(true).batch_size(1);
    options.precision = None;
    let has_weights = WEIGHT_FILES.iter().any(|name| source.join(name).exists());
    let mut folder = if !has_weights && foreign::is_export(source) {
        let (dimensions, hash) = foreign::inspect(source, &config)?;
        let mut folder = start_folder(source, path, config, FOREIGN_FAMILY, dimensions, hash)?;
        foreign::copy(source, &mut folder)?;
        let tokenizers = Tokenizers::load(&folder)?;
        let engine = Engine::load(&folder, &tokenizers, &options)?;
        folder.manifest.alignment = find_heads(&engine, &folder.manifest, &tokenizers)?;
        folder
    } else {
        let (model, checkpoint) = (families::describe(&config)?, Checkpoint::open(source)?);
        let family = config["model_type"].as_str().unwrap_or_default().to_owned();
        let renormalises = config["renormalize_logits"] == true;
        let suppressed = &Vec::from_iter(banned(&config).filter(|_| renormalises));
        let mut folder = start_folder(source, path, config, &family, model.dimensions, checkpoint.sha256())?;
        let tokenizers = Tokenizers::load(&folder)?;
        let (model, checkpoint, tokenizers) = (&model, &checkpoint, &tokenizers);
        Graphs { model, checkpoint, tokenizers, suppressed, folder: &mut folder }.write(&options)?;
        folder
    };
    for eam in Eam::built_in(&folder.manifest)? {
        eam.save(&path.join(eam.file_name()))?;
        folder.manifest.eams.insert(eam.file_name());
    }
    folder.save_manifest()
}

/// Fails if `import` would refuse this checkpoint by its `config.json` alone.
pub fn check_architecture(checkpoint: &Path) -> Result<()> {
    families::describe(&files::read_config(checkpoint)?).map(drop)
}

/// Writes the tokenizers, and makes a manifest that lacks only the graphs and the alignment heads.
fn start_folder(
    source: &Path,
    path: &Path,
    config: Value,
    family: &str,
    dimensions: Dimensions,
    checkpoint: String,
) -> Result<Folder> {
    let model_type = config["model_type"].as_str().unwrap_or_default();
    let mut sides = tokenizer::read(source, model_type, dimensions.vocabularies())?;
    let settings = files::read_optional(source, "tokenizer_config.json")?;
    let directions = languages::find(&config, &settings, &mut sides)?;
    let token = |key: &str| tokens_in(&config[key]).next();
    let missing = |key| error!(InvalidData, "neither config.json nor generation_config.json has `{key}`");
    let tokens = SpecialTokens {
        start: token("decoder_start_token_id")
            .or(token("pad_token_id"))
            .ok_or_else(|| missing("decoder_start_token_id"))?,
        end: token("eos_token_id").ok_or_else(|| missing("eos_token_id"))?,
    };
    ban(&config, &mut sides[1]);
    let manifest = Manifest {
        format_version: FORMAT_VERSION,
        family: family.to_owned(),
        checkpoint,
        directions,
        pairs: Vec::new(),
        tokens,
        dimensions,
        alignment: Heads::default(),
        config,
        files: Default::default(),
        eams: Default::default(),
    };
    let mut folder = Folder { path: path.to_owned(), manifest: manifest.with_pairs() };
    ensure!(
        folder.manifest.is_coherent(),
        InvalidData,
        "config.json has special tokens or prompts that do not fit the model"
    );
    let [source, target] = sides.map(|side| serde_json::to_vec(&side).expect("a definition is plain data"));
    folder.write(TOKENIZER, &source)?;
    if target != source {
        folder.write(TARGET_TOKENIZER, &target)?;
    }
    Ok(folder)
}

/// A setting that is one token or a list of them.
fn tokens_in(setting: &Value) -> impl Iterator<Item = Token> {
    let listed = setting.as_array().map_or(std::slice::from_ref(setting), Vec::as_slice);
    listed.iter().filter_map(|token| token.as_u64()?.try_into().ok())
}

/// The single tokens that the checkpoint bans, such as Marian's padding.
fn banned(config: &Value) -> impl Iterator<Item = Token> {
    let words = config["bad_words_ids"].as_array().into_iter().flatten();
    let single = words.filter(|word| word.as_array().is_some_and(|tokens| tokens.len() == 1));
    single.chain([&config["suppress_tokens"]]).flat_map(tokens_in)
}

/// Keeps the search from those.
fn ban(config: &Value, target: &mut Definition) {
    let is_writable = |&token: &Token| token == target.unknown || !target.text(token as usize).is_empty();
    target.banned = banned(config).filter(is_writable).collect();
}
