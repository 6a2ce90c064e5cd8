//! T5 (Raffel et al. 2020).

use serde::Deserialize;
use serde_json::Value;

use super::{Attention, Description, FeedForward, Layer, RelativePositions, Stack};
use crate::Result;
use crate::error::{ensure, error};
use crate::model::{Dimensions, SpecialTokens};

#[derive(Deserialize)]
struct Config {
    d_model: usize,
    d_kv: usize,
    d_ff: usize,
    num_heads: usize,
    num_layers: usize,
    num_decoder_layers: Option<usize>,
    vocab_size: usize,
    n_positions: Option<usize>,
    layer_norm_epsilon: f32,
    relative_attention_num_buckets: usize,
    relative_attention_max_distance: Option<usize>,
    feed_forward_proj: Option<String>,
    decoder_start_token_id: Option<u32>,
    eos_token_id: u32,
}

pub fn describe(json: &Value) -> Result<Description> {
    let config = Config::deserialize(json).map_err(|cause| error!(InvalidData, "config.json: {cause}"))?;
    let activation = config.feed_forward_proj.as_deref().unwrap_or("relu");
    ensure!(activation == "relu", Unsupported, "T5 with `{activation}` layers is not supported, only `relu`");
    let decoder_layers = config.num_decoder_layers.unwrap_or(config.num_layers);
    Ok(Description {
        family: "t5",
        dimensions: Dimensions {
            width: config.d_model,
            heads: config.num_heads,
            head_width: config.d_kv,
            decoder_layers,
            vocabulary: config.vocab_size,
            positions: config.n_positions.unwrap_or(512),
        },
        tokens: SpecialTokens {
            start: config.decoder_start_token_id.unwrap_or(0),
            end: config.eos_token_id,
            unknown: 2,
        },
        tasks: tasks(json),
        norm_epsilon: config.layer_norm_epsilon,
        embedding: "shared".to_owned(),
        output: "shared".to_owned(),
        output_scale: (config.d_model as f32).sqrt().recip(),
        encoder: stack(&config, "encoder", config.num_layers),
        decoder: stack(&config, "decoder", decoder_layers),
    })
}

/// The configuration names each direction `translation_FROM_to_TO` and gives its prompt.
fn tasks(json: &Value) -> Vec<(String, String, String)> {
    let listed = json["task_specific_params"].as_object().into_iter().flatten();
    let translations = listed.filter_map(|(name, task)| {
        let (from, to) = name.strip_prefix("translation_")?.split_once("_to_")?;
        Some((from.to_owned(), to.to_owned(), task["prefix"].as_str().unwrap_or_default().to_owned()))
    });
    translations.collect()
}

fn stack(config: &Config, name: &str, layers: usize) -> Stack {
    let is_decoder = name == "decoder";
    let layer = |layer| {
        let block = format!("{name}.block.{layer}.layer");
        let attention = |nth: usize, kind: &str| {
            let [query, key, value, output] =
                ["q", "k", "v", "o"].map(|part| format!("{block}.{nth}.{kind}.{part}"));
            Attention { norm: format!("{block}.{nth}.layer_norm"), query, key, value, output }
        };
        let last = format!("{block}.{}", 1 + usize::from(is_decoder));
        Layer {
            attention: attention(0, "SelfAttention"),
            cross_attention: is_decoder.then(|| attention(1, "EncDecAttention")),
            feed_forward: FeedForward {
                norm: format!("{last}.layer_norm"),
                up: format!("{last}.DenseReluDense.wi"),
                down: format!("{last}.DenseReluDense.wo"),
                width: config.d_ff,
            },
        }
    };
    let buckets = config.relative_attention_num_buckets;
    let reach = config.relative_attention_max_distance.unwrap_or(128);
    let bucket_of = |distance: isize| match (is_decoder, distance > 0) {
        (true, true) => 0,
        (true, false) => bucket(distance.unsigned_abs(), buckets, reach),
        (false, ahead) => {
            usize::from(ahead) * (buckets / 2) + bucket(distance.unsigned_abs(), buckets / 2, reach)
        }
    };
    Stack {
        positions: RelativePositions {
            table: format!("{name}.block.0.layer.0.SelfAttention.relative_attention_bias"),
            buckets,
            bucket_by_distance: (-(reach as isize)..=reach as isize).map(bucket_of).collect(),
        },
        layers: (0..layers).map(layer).collect(),
        final_norm: format!("{name}.final_layer_norm"),
    }
}

/// Half of the buckets hold one distance each; the others grow logarithmically up to `reach`.
fn bucket(distance: usize, buckets: usize, reach: usize) -> usize {
    let exact = buckets / 2;
    if distance < exact {
        return distance;
    }
    let growth = (distance as f32 / exact as f32).ln() / (reach as f32 / exact as f32).ln();
    exact.saturating_add((growth * (buckets - exact) as f32) as usize).min(buckets.saturating_sub(1))
}
