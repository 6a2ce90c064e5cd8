//! The sessions that all threads share.

use crate::model::{Dimensions, FOREIGN_GRAPHS, Folder, Tokenizers};
use crate::runtime::library::failed;
use crate::runtime::session::{Session, Setup};

pub struct Graphs {
    pub(super) encoder: Session,
    pub(super) decoder: Session,
    pub(super) size: Dimensions,
    /// Whether each token would go on with a word.
    pub(super) joins: Vec<bool>,
}

impl Graphs {
    pub fn load(setup: &Setup, folder: &Folder) -> crate::Result<Self> {
        folder.manifest.files.keys().try_for_each(|name| folder.verify(name))?;
        let [encoder, decoder] =
            FOREIGN_GRAPHS.map(|name| Session::open(setup, &folder.path.join(name)).map_err(failed));
        let target = Tokenizers::load(folder)?.target;
        let joins = target.vocabulary().tokens().map(|token| target.vocabulary().joins(token)).collect();
        Ok(Self { encoder: encoder?, decoder: decoder?, size: folder.manifest.dimensions, joins })
    }

    pub fn has_states(&self) -> bool {
        (0..self.size.decoder_layers).all(|layer| self.decoder.has_output(&states_of(layer)))
    }
}

/// As in transformers, the first hidden state is the embedding.
pub fn states_of(layer: usize) -> String {
    format!("decoder_hidden_states.{}", layer + 1)
}
