//! What the graph builder needs to know of a model, and one small file per family that says it.

mod t5;

use serde_json::Value;

use crate::Result;
use crate::error::error;
use crate::model::{Dimensions, SpecialTokens};

/// Reads a checkpoint's `config.json`.
pub fn describe(config: &Value) -> Result<Description> {
    match config["model_type"].as_str().unwrap_or("unnamed") {
        "t5" => t5::describe(config),
        other => {
            Err(error!(Unsupported, "the architecture `{other}` is not supported; termweave imports `t5`"))
        }
    }
}

/// An encoder-decoder Transformer. Its parts go by their module names in the checkpoint.
pub struct Description {
    pub family: &'static str,
    pub dimensions: Dimensions,
    pub tokens: SpecialTokens,
    /// Each direction as source language, target language and the text that asks for it.
    pub tasks: Vec<(String, String, String)>,
    pub norm_epsilon: f32,
    pub embedding: String,
    pub output: String,
    /// Multiplies the decoder's last state before the output layer.
    pub output_scale: f32,
    pub encoder: Stack,
    pub decoder: Stack,
}

pub struct Stack {
    pub positions: RelativePositions,
    pub layers: Vec<Layer>,
    pub final_norm: String,
}

/// T5's learned attention bias for each bucket of distances.
pub struct RelativePositions {
    pub table: String,
    pub buckets: usize,
    /// The bucket of each distance from query to key, from `-n` to `n`. Greater distances share the ends.
    pub bucket_by_distance: Vec<usize>,
}

pub struct Layer {
    pub attention: Attention,
    pub cross_attention: Option<Attention>,
    pub feed_forward: FeedForward,
}

pub struct Attention {
    pub norm: String,
    pub query: String,
    pub key: String,
    pub value: String,
    pub output: String,
}

pub struct FeedForward {
    pub norm: String,
    pub up: String,
    pub down: String,
    pub width: usize,
}
