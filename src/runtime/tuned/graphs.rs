//! The sessions that all threads share.

use std::sync::Arc;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::cache::CacheGraphs;
use super::workspace::Workspace;
use crate::model::{self, Dimensions, Folder, onnx};
use crate::runtime::cpu::Weights;
use crate::runtime::library::failed;
use crate::runtime::session::{Load, Session, Setup};
use crate::{Error, Precision, Result};

pub struct Graphs {
    /// Caches between calls. First, so that they are dropped before the sessions that allocated them.
    pub(super) idle: Mutex<Vec<Workspace>>,
    pub(super) caches: CacheGraphs,
    pub(super) encoder: Session,
    pub(super) decoder: Session,
    /// The names of the best scores, their tokens and the asked scores.
    pub(super) picks: [String; 3],
    /// The decoder up to each layer, without the output layer, loaded on first use.
    lower_decoders: Vec<OnceCell<Session>>,
    decoder_graph: onnx::Model,
    setup: Setup,
    pub(super) size: Dimensions,
}

impl Graphs {
    pub fn load(setup: &Setup, folder: &Folder, precision: Precision, exact: bool) -> Result<Self> {
        folder.verify(model::weights_file(precision))?;
        let path = folder.path.join(model::weights_file(precision));
        let weights = (precision == Precision::Int8).then(|| Weights::map(&path).map(Arc::new)).transpose();
        let setup =
            &Setup { weights: weights.map_err(|cause| Error::io("read", &path, cause))?, ..setup.clone() };
        let encoder = folder.read_graph(&model::graph_file("encoder", precision))?;
        let decoder = folder.read_graph(&model::graph_file("decoder", precision))?;
        let size = folder.manifest.dimensions;
        let has_shortlist = decoder.graph.output.iter().any(|output| output.name == "shortlisted_top_scores");
        let prefix = if has_shortlist && !exact { "shortlisted_" } else { "" };
        let picks = ["top_scores", "top_tokens", "asked_scores"].map(|name| format!("{prefix}{name}"));
        let mut outputs = layer_outputs(size.decoder_layers - 1);
        outputs.extend(picks.iter().cloned().chain(["hidden".to_owned()]));
        Ok(Self {
            idle: Mutex::default(),
            caches: CacheGraphs::new(setup).map_err(failed)?,
            decoder: Session::new(setup, decoder.part(&[], &outputs), Load::Heavy).map_err(failed)?,
            encoder: Session::new(setup, encoder, Load::Heavy).map_err(failed)?,
            picks,
            lower_decoders: (0..size.decoder_layers).map(|_| OnceCell::new()).collect(),
            decoder_graph: decoder,
            setup: setup.clone(),
            size,
        })
    }

    pub(super) fn decoder_up_to(&self, layer: usize) -> ort::Result<&Session> {
        self.lower_decoders[layer].get_or_try_init(|| {
            Session::new(&self.setup, self.decoder_graph.part(&[], &layer_outputs(layer)), Load::Heavy)
        })
    }
}

fn layer_outputs(last: usize) -> Vec<String> {
    let each = (0..=last).flat_map(|layer| [format!("new_target_cache.{layer}"), format!("states.{layer}")]);
    each.chain([format!("alignment.{last}")]).collect()
}
