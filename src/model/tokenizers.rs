//! The tokenizers of a model folder.

use std::sync::Arc;

use super::folder::{Folder, TARGET_TOKENIZER, TOKENIZER};
use crate::Result;
use crate::error::error;
use crate::subwords::Subwords;

/// A model's tokenizers. Most families have one for both sides.
pub struct Tokenizers {
    pub source: Arc<Subwords>,
    pub target: Arc<Subwords>,
}

impl Tokenizers {
    pub fn load(folder: &Folder) -> Result<Self> {
        let load = |name| -> Result<_> {
            let definition = serde_json::from_slice(&folder.read(name)?)
                .map_err(|cause| error!(InvalidData, "{name} is corrupt: {cause}"))?;
            Ok(Arc::new(Subwords::new(definition, folder.manifest.tokens.end)?))
        };
        let source = load(TOKENIZER)?;
        let has_own = folder.manifest.files.contains_key(TARGET_TOKENIZER);
        Ok(Self { target: if has_own { load(TARGET_TOKENIZER)? } else { source.clone() }, source })
    }
}
