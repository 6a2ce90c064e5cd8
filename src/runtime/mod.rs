//! ONNX Runtime: the only code that names `ort`.

mod cache;
mod decoder;
mod engine;
mod focus;
mod kernels;
pub mod library;
mod plain;
mod session;
mod state;
mod tensor;
mod tuned;
mod weights;

pub use self::decoder::Decoder;
pub use self::engine::{EamGraphs, Engine};
pub use self::focus::{Aligner, Focus};
use crate::Error;
use crate::error::error;

/// Not a `From`, which would put `ort` into the public API.
fn failed<R>(cause: ort::Error<R>) -> Error {
    error!(Inference, "ONNX Runtime failed: {cause}")
}
