//! ONNX Runtime behind the search's model trait: the only code that names `ort`.
//!
//! A [`Decoder`] runs an [`Engine`] through one of two back ends: `tuned` for the graphs that import builds,
//! and `foreign` for those that someone else exported. What is particular to a device is in `cpu` and `cuda`.

mod backend;
mod cpu;
mod cuda;
mod decoder;
mod eam;
mod engine;
mod focus;
mod foreign;
pub mod library;
mod session;
mod state;
mod tensor;
mod tuned;

pub use self::decoder::Decoder;
pub use self::eam::EamGraphs;
pub use self::engine::Engine;
pub use self::focus::{Aligner, Focus};
