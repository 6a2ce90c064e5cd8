//! Writes a checkpoint's graphs and weights in each precision, and fits what needs the running model.

use ndarray::{Array2, s};
use prost::Message;

use super::checkpoint::Checkpoint;
use super::families::{self, Description};
use super::layers::Layers;
use super::shortlist::{self, Shortlist};
use super::weights::{self, WeightFile};
use crate::align::probe::find_heads;
use crate::error::error;
use crate::model::Tokenizers;
use crate::model::graph::Builder;
use crate::model::{self, Folder};
use crate::runtime::Engine;
use crate::{Options, Precision, Result};

pub struct Graphs<'a> {
    pub model: &'a Description,
    pub checkpoint: &'a Checkpoint,
    pub tokenizers: &'a Tokenizers,
    pub folder: &'a mut Folder,
}

impl Graphs<'_> {
    pub fn write(&mut self, options: &Options) -> Result<()> {
        let mut floats = WeightFile::create(&self.folder.path, model::weights_file(Precision::F32))?;
        self.write_stacks(&mut floats, Precision::F32, None)?;
        self.write_stacks(&mut floats, Precision::F16, None)?;
        let mut bytes = WeightFile::create(&self.folder.path, model::weights_file(Precision::Int8))?;
        self.write_stacks(&mut bytes, Precision::Int8, None)?;

        let manifest = &self.folder.manifest;
        let engine = Engine::load(self.folder, options)?;
        let heads = find_heads(&engine, manifest, self.tokenizers)?;
        let sample = || shortlist::sample_states(&engine, manifest, self.tokenizers.source.vocabulary());
        let states = Shortlist::pays(manifest).then(sample).transpose()?;
        drop(engine);
        if let Some(states) = states {
            let layers = self.layers(&mut bytes, Precision::Int8);
            let table = layers.read_token_table(self.model.output, self.model.dimensions.vocabulary)?;
            self.write_stacks(&mut bytes, Precision::Int8, Some(&Shortlist::fit(&table, &states)))?;
        }
        self.folder.manifest.alignment = heads;
        floats.sync()?;
        bytes.sync()
    }

    fn layers<'a>(&'a self, weights: &'a mut WeightFile, precision: Precision) -> Layers<'a> {
        Layers { g: Builder::default(), model: self.model, checkpoint: self.checkpoint, weights, precision }
    }

    fn write_stacks(
        &mut self,
        weights: &mut WeightFile,
        precision: Precision,
        shortlist: Option<&Shortlist>,
    ) -> Result<()> {
        let vocabulary = self.tokenizers.target.vocabulary();
        let joins = Vec::from_iter(vocabulary.tokens().map(|token| f32::from(vocabulary.joins(token))));
        let encoder = self.layers(weights, precision).encoder()?;
        let decoder = self.layers(weights, precision).decoder(&joins, shortlist)?;
        self.folder.write(&model::graph_file("encoder", precision), &encoder.encode_to_vec())?;
        self.folder.write(&model::graph_file("decoder", precision), &decoder.encode_to_vec())?;
        self.folder.record(model::weights_file(precision))
    }
}

/// A decoder layer's cross-attention projections for queries and keys, each `[width, attention width]`.
pub fn cross_attention(folder: &Folder, layer: usize) -> Result<[Array2<f32>; 2]> {
    folder.verify(model::weights_file(Precision::F32))?;
    let description = families::describe(&folder.manifest.config)?;
    let cross = description.decoder.layers.get(layer).and_then(|layer| layer.cross_attention.as_ref());
    let cross = cross.ok_or_else(|| error!(InvalidData, "the decoder has no layer {layer}"))?;
    let queries = weights::read_matrix(folder, "decoder", &cross.query)?;
    let keys_and_values = weights::read_matrix(folder, "encoder", &format!("{}+{}", cross.key, cross.value))?;
    let keys = keys_and_values.slice(s![.., ..queries.ncols()]).to_owned();
    Ok([queries, keys])
}
