//! mBART-50 (Tang et al. 2020): BART with its norms before the blocks, and one after each stack.

use serde_json::Value;

use super::{Description, bart};
use crate::Result;

pub fn describe(json: &Value) -> Result<Description> {
    let mut model = Description { norm_first: true, ..bart::describe(json)? };
    model.encoder.final_norm = Some("model.encoder.layer_norm".to_owned());
    model.decoder.final_norm = Some("model.decoder.layer_norm".to_owned());
    Ok(model)
}
