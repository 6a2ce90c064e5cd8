//! ONNX Runtime: the only code that names `ort`.

mod cache;
mod decoder;
mod engine;
mod kernels;
pub mod library;
mod session;
mod tensor;

pub use self::decoder::{Aligner, Decoder, Focus};
pub use self::engine::{EamGraphs, Engine};
use crate::Error;
use crate::error::error;

/// Not a `From`, which would put `ort` into the public API.
fn failed<R>(cause: ort::Error<R>) -> Error {
    error!(Inference, "ONNX Runtime failed: {cause}")
}
