//! Import: from a Hugging Face checkpoint to a model folder.

mod checkpoint;
mod families;
mod layers;
mod shortlist;
mod stacks;
mod tokenizer;
mod weights;

use std::fs;
use std::path::Path;

use ndarray::{Array2, s};
use prost::Message;

use self::checkpoint::{Checkpoint, read_json};
use self::families::Description;
use self::layers::Layers;
use self::shortlist::Shortlist;
use self::weights::WeightFile;
use crate::error::{ensure, error};
use crate::model::eam::Eam;
use crate::model::graph::Builder;
use crate::model::{self, FORMAT_VERSION, Folder, Heads, MANIFEST, Manifest, Pair, TOKENIZER};
use crate::runtime::Engine;
use crate::storage::{ensure_vacant, parent_of, partial, write_atomically};
use crate::subwords::Subwords;
use crate::{Device, Error, Options, Precision, Result};

/// Makes a model folder at `out` from the Hugging Face checkpoint in the folder `checkpoint`.
///
/// `out` must not exist, or be empty; it appears whole or not at all. The model is run to find its
/// alignment heads, so ONNX Runtime must be at hand. Of `options`, only its path and the threads count.
pub fn import(checkpoint: impl AsRef<Path>, out: impl AsRef<Path>, options: &Options) -> Result<()> {
    let (source, out) = (checkpoint.as_ref(), out.as_ref());
    ensure_vacant(out)?;
    let (config, description) = describe(source)?;
    let checkpoint = Checkpoint::open(source)?;
    let tokenizer = tokenizer::for_plain_text(source)?;
    let subwords = Subwords::new(&tokenizer, &description.tokens, description.dimensions.vocabulary)?;
    let pairs = description.tasks.iter().map(|(from, to, prompt)| {
        Ok(Pair { from: from.clone(), to: to.clone(), source_prefix: subwords.encode(prompt)?.tokens })
    });
    let manifest = Manifest {
        format_version: FORMAT_VERSION,
        family: description.family.to_owned(),
        checkpoint: checkpoint.sha256(),
        pairs: pairs.collect::<Result<_>>()?,
        tokens: description.tokens.clone(),
        dimensions: description.dimensions,
        alignment: Heads::default(),
        config,
        files: Default::default(),
    };

    let unwritable = |cause| Error::io("write", out, cause);
    let parent = std::path::absolute(parent_of(out)).map_err(unwritable)?;
    let scratch =
        fs::create_dir_all(&parent).and_then(|()| partial().tempdir_in(&parent)).map_err(unwritable)?;
    // A folder inside the private temporary one gets the usual permissions.
    let folder = Folder { path: scratch.path().join("model"), manifest };
    fs::create_dir(&folder.path).map_err(unwritable)?;
    let mut export =
        Export { description: &description, checkpoint: &checkpoint, subwords: &subwords, folder };
    export.write(TOKENIZER, &tokenizer)?;
    export.run(options)?;
    if out.exists() {
        fs::remove_dir(out).map_err(unwritable)?;
    }
    fs::rename(&export.folder.path, out).map_err(unwritable)
}

/// Fails if `import` would refuse this checkpoint by its `config.json` alone.
pub fn check_architecture(checkpoint: &Path) -> Result<()> {
    describe(checkpoint).map(drop)
}

fn describe(checkpoint: &Path) -> Result<(serde_json::Value, Description)> {
    let config = read_json(checkpoint, "config.json")?;
    let description = families::describe(&config)?;
    ensure!(
        !description.tasks.is_empty(),
        Unsupported,
        "config.json names no language pair; add `translation_FROM_to_TO` with its `prefix` to its \
         `task_specific_params`"
    );
    Ok((config, description))
}

/// A decoder layer's cross-attention projections for queries and keys, each `[width, attention width]`.
pub(crate) fn cross_attention(folder: &Folder, layer: usize) -> Result<[Array2<f32>; 2]> {
    folder.verify(model::weights_file(Precision::F32))?;
    let description = families::describe(&folder.manifest.config)?;
    let cross = description.decoder.layers.get(layer).and_then(|layer| layer.cross_attention.as_ref());
    let cross = cross.ok_or_else(|| error!(InvalidData, "the decoder has no layer {layer}"))?;
    let queries = weights::read_matrix(folder, "decoder", &cross.query)?;
    let keys_and_values = weights::read_matrix(folder, "encoder", &format!("{}+{}", cross.key, cross.value))?;
    let keys = keys_and_values.slice(s![.., ..queries.ncols()]).to_owned();
    Ok([queries, keys])
}

struct Export<'a> {
    description: &'a Description,
    checkpoint: &'a Checkpoint,
    subwords: &'a Subwords,
    folder: Folder,
}

impl Export<'_> {
    fn run(&mut self, options: &Options) -> Result<()> {
        let mut floats = WeightFile::create(&self.folder.path, model::weights_file(Precision::F32))?;
        self.write_graphs(&mut floats, Precision::F32, None)?;
        self.write_graphs(&mut floats, Precision::F16, None)?;
        let mut bytes = WeightFile::create(&self.folder.path, model::weights_file(Precision::Int8))?;
        self.write_graphs(&mut bytes, Precision::Int8, None)?;

        let manifest = &self.folder.manifest;
        let options =
            options.clone().device(Device::Cpu).precision(Precision::Int8).exact(true).batch_size(1);
        let engine = Engine::load(&self.folder, &options)?;
        let heads = crate::align::probe::find_heads(&engine, manifest, self.subwords)?;
        let sample = || shortlist::sample_states(&engine, manifest, self.subwords.vocabulary());
        let states = Shortlist::pays(manifest).then(sample).transpose()?;
        drop(engine);
        if let Some(states) = states {
            let table =
                self.layers(&mut bytes, Precision::Int8).read_token_table(&self.description.output)?;
            self.write_graphs(&mut bytes, Precision::Int8, Some(&Shortlist::fit(&table, &states)))?;
        }
        floats.sync()?;
        bytes.sync()?;

        self.folder.manifest.alignment = heads;
        let manifest = &self.folder.manifest;
        for eam in Eam::built_in(&manifest.checkpoint)? {
            eam.save(&self.folder.path.join(eam.file_name()))?;
        }
        write_atomically(&self.folder.path.join(MANIFEST), |file| {
            Ok(serde_json::to_writer_pretty(file, manifest)?)
        })
    }

    fn layers<'a>(&'a self, weights: &'a mut WeightFile, precision: Precision) -> Layers<'a> {
        Layers {
            g: Builder::default(),
            model: self.description,
            checkpoint: self.checkpoint,
            weights,
            precision,
        }
    }

    fn write_graphs(
        &mut self,
        weights: &mut WeightFile,
        precision: Precision,
        shortlist: Option<&Shortlist>,
    ) -> Result<()> {
        let vocabulary = self.subwords.vocabulary();
        let joins = Vec::from_iter(vocabulary.tokens().map(|token| f32::from(vocabulary.joins(token))));
        let encoder = self.layers(weights, precision).encoder()?;
        let decoder = self.layers(weights, precision).decoder(&joins, shortlist)?;
        self.write(&model::graph_file("encoder", precision), &encoder.encode_to_vec())?;
        self.write(&model::graph_file("decoder", precision), &decoder.encode_to_vec())?;
        self.record(model::weights_file(precision))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.folder.path.join(name), |file| file.write_all(bytes))?;
        self.record(name)
    }

    fn record(&mut self, name: &str) -> Result<()> {
        let path = self.folder.path.join(name);
        let checksum = model::checksum(&path).map_err(|cause| Error::io("read", &path, cause))?;
        self.folder.manifest.files.insert(name.to_owned(), checksum);
        Ok(())
    }
}
