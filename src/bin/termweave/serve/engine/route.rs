//! The models that serve a pair of languages, with what they cost.

use std::path::PathBuf;
use std::sync::Arc;

use termweave::Precision;
use termweave::model::{Folder, weights_file};

/// What a model takes beside its weights: its tokenizer, its lexicons and its graphs.
const BYTES_BESIDE_WEIGHTS: u64 = 64 << 20;

#[derive(Clone, PartialEq)]
pub struct Model {
    pub folder: PathBuf,
    /// An estimate of its memory.
    pub bytes: u64,
}

impl Model {
    pub fn new(Folder { path, manifest }: &Folder, precision: Precision) -> Self {
        let all_files = || manifest.files.values().map(|file| file.bytes).sum();
        let weights = manifest.files.get(weights_file(precision)).map_or_else(all_files, |file| file.bytes);
        Self { folder: path.clone(), bytes: weights + BYTES_BESIDE_WEIGHTS }
    }
}

/// One model, or the two that lead through English.
#[derive(Clone, PartialEq)]
pub struct Route(Arc<[Model]>);

impl FromIterator<Model> for Route {
    fn from_iter<I: IntoIterator<Item = Model>>(models: I) -> Self {
        Self(models.into_iter().collect())
    }
}

impl Route {
    pub fn models(&self) -> &[Model] {
        &self.0
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|model| model.bytes).sum()
    }

    pub fn then(&self, next: &Self) -> Self {
        self.0.iter().chain(next.models()).cloned().collect()
    }
}
