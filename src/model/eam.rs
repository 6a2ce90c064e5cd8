//! The explicit alignment module as an ONNX file of its own: equation 2 of Chen et al. with trained
//! query and key projections.

use std::fs;
use std::path::Path;

use half::f16;
use ndarray::Array2;
use prost::Message;
use serde::{Deserialize, Serialize};

use super::functions;
use super::graph::Builder;
use super::onnx::{self, DataType::F32, DataType::I32};
use super::{Dimensions, Folder, Manifest, Pair};
use crate::error::{ensure, error};
use crate::{Error, Result};

const FORMAT_VERSION: u64 = 1;
const METADATA_KEY: &str = "termweave.eam";

/// The EAMs that ship with the library: those of t5-small for each direction, and two for all of t5-base's.
const BUILT_IN: &[&[u8]] = &[
    include_bytes!("../../assets/eam.en-de.output.onnx"),
    include_bytes!("../../assets/eam.en-de.input.onnx"),
    include_bytes!("../../assets/eam.en-fr.output.onnx"),
    include_bytes!("../../assets/eam.en-fr.input.onnx"),
    include_bytes!("../../assets/eam.en-ro.output.onnx"),
    include_bytes!("../../assets/eam.en-ro.input.onnx"),
    include_bytes!("../../assets/t5-base/eam.en-de.output.onnx"),
    include_bytes!("../../assets/t5-base/eam.en-de.input.onnx"),
];

/// Which target token an alignment row is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The token that the decoder has just read.
    Input,
    /// The token that it is about to write.
    Output,
}

impl Side {
    pub fn name(self) -> &'static str {
        if self == Self::Input { "input" } else { "output" }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct About {
    pub format_version: u64,
    pub checkpoint: String,
    pub from: String,
    pub to: String,
    pub side: Side,
    /// The decoder layer whose cross-attention input is the query, counted from 0.
    pub layer: usize,
    weights_crc32: u32,
}

pub struct Eam {
    pub about: About,
    pub graph: onnx::Model,
}

impl Eam {
    /// Wraps trained projections, each `[width, heads * head_width]`. They are stored in f16.
    pub fn new(
        manifest: &Manifest,
        pair: &Pair,
        side: Side,
        layer: usize,
        weights: &[Array2<f32>; 2],
    ) -> Self {
        let size = manifest.dimensions;
        let mut g = Builder::default();
        let states = g.input("states", F32, &format!("rows, {}", size.width));
        let encoded = g.input("encoded", F32, &format!("tokens, {}", size.width));
        let cells = g.input("source_cells", I32, "rows, source");
        let [queries, keys] =
            [("query", &states, &weights[0]), ("key", &encoded, &weights[1])].map(|(name, input, matrix)| {
                let halves = Vec::from_iter(matrix.iter().copied().map(f16::from_f32));
                let matrix = g.weight(onnx::Tensor::inline(name, matrix.shape(), &halves));
                let matrix = g.cast(&matrix, F32);
                g.op("MatMul", &[input, &matrix])
            });
        let keys = g.output(&keys, "keys", F32, &format!("tokens, {}", size.attention_width()));
        let queries = g.op_listed("Reshape", &queries, &[0, size.heads as i64, -1]);
        let no_bias = g.constant(&[1], &[0.0_f32]);
        let [by_head] = g.call("AttentionWeights", &[&queries, &keys, &cells, &no_bias]);
        let mean = g.op_listed("ReduceMean", &by_head, &[1]);
        g.output(&mean, "alignment", F32, "rows, 1, source");

        let graph = g.into_model("eam", functions::all());
        let about = About {
            format_version: FORMAT_VERSION,
            checkpoint: manifest.checkpoint.clone(),
            from: pair.from.clone(),
            to: pair.to.clone(),
            side,
            layer,
            weights_crc32: weights_crc32(&graph),
        };
        Self::described(graph, about)
    }

    /// The matrix `query` or `key`, as `[width, heads * head_width]`.
    pub(crate) fn projection(&self, name: &str, size: Dimensions) -> Result<Vec<f32>> {
        let found = self.graph.graph.initializer.iter().find(|tensor| tensor.name == name);
        let fitting = found.filter(|tensor| tensor.raw_data.len() == 2 * size.width * size.attention_width());
        let tensor =
            fitting.ok_or_else(|| error!(InvalidData, "the EAM's `{name}` does not fit the model"))?;
        Ok(tensor.raw_data.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32()).collect())
    }

    /// Tells this EAM from the others of its model.
    pub(crate) fn identity(&self) -> (usize, u32) {
        (self.about.layer, self.about.weights_crc32)
    }

    /// The name under which a model folder finds it.
    pub fn file_name(&self) -> String {
        file_name(&self.about.from, &self.about.to, self.about.side)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        crate::storage::write_atomically(path, |file| file.write_all(&self.graph.encode_to_vec()))
    }

    /// The folder's EAM for a direction, if it has one.
    pub fn load(folder: &Folder, pair: &Pair, side: Side) -> Result<Option<Self>> {
        let path = folder.path.join(file_name(&pair.from, &pair.to, side));
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|cause| Error::io("read", &path, cause))?,
        };
        let checked = Self::parse(&bytes).and_then(|eam| {
            let About { checkpoint, from, to, layer, .. } = &eam.about;
            ensure!(
                *checkpoint == folder.manifest.checkpoint
                    && *layer < folder.manifest.dimensions.decoder_layers,
                InvalidData,
                "this EAM was trained for another checkpoint; delete it or run `termweave train-eam`"
            );
            ensure!(
                (from, to, eam.about.side) == (&pair.from, &pair.to, side),
                InvalidData,
                "this is the {} EAM for {from} to {to}; give the file that name",
                eam.about.side.name()
            );
            Ok(eam)
        });
        checked.map(Some).map_err(|error| error.at(path.display()))
    }

    /// The shipped EAMs for each direction of a model. One without its own shares another's.
    pub fn built_in(manifest: &Manifest) -> Result<Vec<Self>> {
        let mut own = BUILT_IN.iter().map(|bytes| Self::parse(bytes)).collect::<Result<Vec<_>>>()?;
        own.retain(|eam| eam.about.checkpoint == manifest.checkpoint);
        let best = |pair: &Pair, side: Side| {
            let fitting = own.iter().filter(|eam| eam.about.side == side);
            let best = fitting.max_by_key(|eam| (&eam.about.from, &eam.about.to) == (&pair.from, &pair.to));
            best.map(|eam| eam.for_pair(pair))
        };
        let wanted =
            manifest.pairs.iter().flat_map(|pair| [Side::Output, Side::Input].map(|side| (pair, side)));
        Ok(wanted.filter_map(|(pair, side)| best(pair, side)).collect())
    }

    /// The same weights, for another direction of their model.
    pub fn for_pair(&self, pair: &Pair) -> Self {
        let about = About { from: pair.from.clone(), to: pair.to.clone(), ..self.about.clone() };
        Self::described(self.graph.clone(), about)
    }

    fn described(mut graph: onnx::Model, about: About) -> Self {
        graph.metadata_props = vec![onnx::Entry::new(METADATA_KEY, serde_json::json!(about))];
        Self { about, graph }
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let corrupt = || error!(InvalidData, "the EAM is truncated or corrupt; import or train it again");
        let graph = onnx::Model::decode(bytes).map_err(|_| corrupt())?;
        let entry =
            graph.metadata_props.iter().find(|entry| entry.key == METADATA_KEY).ok_or_else(corrupt)?;
        let about: serde_json::Value = serde_json::from_str(&entry.value).map_err(|_| corrupt())?;
        let version = about["format_version"].as_u64().ok_or_else(corrupt)?;
        ensure!(
            version <= FORMAT_VERSION,
            NewerFormat,
            "the EAM has format version {version}, newer than the {FORMAT_VERSION} that this release reads; \
             upgrade termweave"
        );
        let about: About = serde_json::from_value(about).map_err(|_| corrupt())?;
        if about.weights_crc32 == weights_crc32(&graph) { Ok(Self { about, graph }) } else { Err(corrupt()) }
    }
}

fn file_name(from: &str, to: &str, side: Side) -> String {
    format!("eam.{from}-{to}.{}.onnx", side.name())
}

fn weights_crc32(model: &onnx::Model) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    model.graph.initializer.iter().for_each(|tensor| hasher.update(&tensor.raw_data));
    hasher.finalize()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_direction_of_both_t5_models_gets_two_eams() {
        let mut manifest =
            Manifest::parse(include_bytes!("../../tests/data/stored/2/marian/termweave.json")).unwrap();
        assert!(Eam::built_in(&manifest).unwrap().is_empty());
        let pair = |to: &str| Pair { to: to.to_owned(), ..manifest.pairs[0].clone() };
        manifest.pairs = ["de", "fr", "ro"].map(pair).into();
        for (example, different_weights) in [(BUILT_IN[0], 6), (BUILT_IN[BUILT_IN.len() - 1], 2)] {
            manifest.checkpoint = Eam::parse(example).unwrap().about.checkpoint;
            let saved = Eam::built_in(&manifest).unwrap().into_iter().map(|eam| eam.graph.encode_to_vec());
            let eams = Vec::from_iter(saved.map(|bytes| Eam::parse(&bytes).unwrap()));
            assert_eq!(BTreeSet::from_iter(eams.iter().map(Eam::file_name)).len(), 6);
            assert_eq!(BTreeSet::from_iter(eams.iter().map(Eam::identity)).len(), different_weights);
        }
    }
}
