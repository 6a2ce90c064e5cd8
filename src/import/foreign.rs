//! Checks an ONNX export against the contract in docs/models.md, and copies it as it is.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use prost::Message;
use serde_json::Value;

use super::checkpoint::{map, sha256};
use super::files::is_file_name;
use crate::error::{ensure, error};
use crate::model::onnx::{self, ValueInfo};
use crate::model::{Dimensions, FOREIGN_GRAPHS, Folder};
use crate::{Error, Result};

const EXAMPLE: &str = "examples/export_onnx.py shows how";

pub fn is_export(folder: &Path) -> bool {
    folder.join(FOREIGN_GRAPHS[0]).exists()
}

fn read(folder: &Path, name: &str) -> Result<onnx::Graph> {
    let model = onnx::Model::decode(&map(&folder.join(name))?[..]);
    Ok(model.map_err(|cause| error!(InvalidData, "{name} is truncated or not an ONNX file ({cause})"))?.graph)
}

/// The graphs, and the files of their external data.
fn files(folder: &Path) -> Result<BTreeSet<String>> {
    let mut files = BTreeSet::from(FOREIGN_GRAPHS.map(str::to_owned));
    for name in FOREIGN_GRAPHS {
        let places = read(folder, name)?.initializer.into_iter().flat_map(|tensor| tensor.external_data);
        for place in places.filter(|entry| entry.key == "location") {
            ensure!(
                is_file_name(&place.value),
                InvalidData,
                "{name} keeps weights in `{}`, which is not a file beside it",
                place.value
            );
            files.insert(place.value);
        }
    }
    Ok(files)
}

fn find<'a>(values: &'a [ValueInfo], name: &str) -> Option<&'a ValueInfo> {
    values.iter().find(|value| value.name == name)
}

/// The model's sizes, and a hash of its files.
pub fn inspect(folder: &Path, config: &Value) -> Result<(Dimensions, String)> {
    let [encoder_file, decoder_file] = FOREIGN_GRAPHS;
    let (encoder, decoder) = (read(folder, encoder_file)?, read(folder, decoder_file)?);
    let past = |layer| find(&decoder.input, &format!("past_key_values.{layer}.decoder.key"));
    let layers = (0..).take_while(|&layer| past(layer).is_some()).count();
    let attention = (0..layers.max(1)).map(|layer| format!("cross_attentions.{layer}"));
    if let Some(missing) = attention.into_iter().find(|name| find(&decoder.output, name).is_none()) {
        return Err(error!(
            Unsupported,
            "{decoder_file} has no output `{missing}`, and terms are placed by cross-attention. Export it again \
             with eager attention and `output_attentions=True`, and name each layer's weights \
             `cross_attentions.N`; {EXAMPLE}"
        ));
    }
    let present =
        (0..layers).flat_map(|layer| ["key", "value"].map(|part| format!("present.{layer}.decoder.{part}")));
    for name in present.chain(["logits".to_owned()]) {
        ensure!(
            find(&decoder.output, &name).is_some(),
            Unsupported,
            "{decoder_file} has no output `{name}`; {EXAMPLE}"
        );
    }
    ensure!(
        find(&encoder.output, "last_hidden_state").is_some(),
        Unsupported,
        "{encoder_file} has no output `last_hidden_state`; {EXAMPLE}"
    );
    for (file, graph, mask) in
        [(encoder_file, &encoder, "attention_mask"), (decoder_file, &decoder, "encoder_attention_mask")]
    {
        for name in ["input_ids", mask] {
            ensure!(
                find(&graph.input, name).is_some(),
                Unsupported,
                "{file} has no input `{name}`; {EXAMPLE}"
            );
        }
    }
    for ValueInfo { name, .. } in decoder.input.iter().filter(|input| input.name.contains(".encoder.")) {
        let made = name.replace("past_key_values", "present");
        ensure!(
            find(&encoder.output, &made).is_some(),
            Unsupported,
            "{decoder_file} reads `{name}`, but {encoder_file} has no output `{made}`; {EXAMPLE}"
        );
    }

    let axis =
        |axis: usize| past(0)?.kind.tensor_type.shape.as_ref()?.dim.get(axis)?.dim_value?.try_into().ok();
    let (heads, head_width) = axis(1).zip(axis(3)).ok_or_else(|| {
        error!(Unsupported, "{decoder_file} needs an input `past_key_values.0.decoder.key` of the shape [batch, heads, past, head width], with fixed heads; {EXAMPLE}")
    })?;
    let setting = |key: &str| config[key].as_u64().map(|size| size as usize);
    let required = |key| setting(key).ok_or_else(|| error!(InvalidData, "config.json has no `{key}`"));
    let own_vocabulary =
        setting("decoder_vocab_size").filter(|_| config["share_encoder_decoder_embeddings"] == false);
    let vocabulary = required("vocab_size")?;
    let size = Dimensions {
        width: required("d_model")?,
        heads,
        head_width,
        decoder_layers: layers,
        vocabulary: own_vocabulary.unwrap_or(vocabulary),
        source_vocabulary: own_vocabulary.map(|_| vocabulary),
        positions: setting("max_position_embeddings").or(setting("n_positions")).unwrap_or(512),
    };
    ensure!(size.are_sane(), InvalidData, "the sizes in config.json are impossible");
    let contents = files(folder)?.iter().map(|name| map(&folder.join(name))).collect::<Result<Vec<_>>>()?;
    Ok((size, sha256(&contents)))
}

pub fn copy(source: &Path, folder: &mut Folder) -> Result<()> {
    for name in files(source)? {
        let path = source.join(&name);
        fs::copy(&path, folder.path.join(&name)).map_err(|cause| Error::io("copy", &path, cause))?;
        folder.record(&name)?;
    }
    Ok(())
}
