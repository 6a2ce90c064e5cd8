//! Turns a checkpoint's tokenizer into one for plain text.

use std::path::Path;

use serde_json::{Value, json};

use super::checkpoint::read_json;
use crate::Result;
use crate::error::{ensure, error};
use crate::subwords::CONTROL_MARK;

/// Returns a `tokenizer.json` in which no text is a special token, so that a user's `</s>` stays text.
pub fn for_plain_text(checkpoint: &Path) -> Result<Vec<u8>> {
    let mut tokenizer: Value = read_json(checkpoint, "tokenizer.json")?;
    ensure!(tokenizer.is_object(), InvalidData, "tokenizer.json is not a tokenizer");
    let added = tokenizer["added_tokens"].take();
    let pieces = tokenizer.pointer_mut("/model/vocab").and_then(Value::as_array_mut);
    let pieces = pieces.ok_or_else(|| error!(Unsupported, "tokenizer.json does not hold a unigram model"))?;
    for token in added.as_array().into_iter().flatten() {
        if let Some(piece) = token["id"].as_u64().and_then(|id| pieces.get_mut(id as usize)) {
            *piece = json!([format!("{CONTROL_MARK}{}", token["content"].as_str().unwrap_or_default()), 0.0]);
        }
    }
    tokenizer["added_tokens"] = json!([]);
    tokenizer["model"]["type"] = json!("Unigram");
    for unused in ["post_processor", "truncation", "padding"] {
        tokenizer[unused] = Value::Null;
    }
    Ok(tokenizer.to_string().into_bytes())
}
