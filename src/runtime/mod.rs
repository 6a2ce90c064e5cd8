//! ONNX Runtime behind the search's model trait: the only code that names `ort`.
//!
//! An [`Engine`] gives each thread a [`Decoder`] with one of three back ends: `packed` for our graphs on the CPU,
//! `slotted` for ours on the GPU, and `foreign` for those that someone else exported. What is particular to a
//! device is in `cpu` and `cuda`.

mod backend;
mod binding;
mod call;
mod cpu;
mod cuda;
mod decoder;
mod eam;
mod engine;
mod focus;
mod foreign;
mod graphs;
pub mod library;
mod packed;
mod payoff;
mod probe;
mod process;
mod session;
mod slotted;
mod state;
mod tensor;
mod trial;

pub use self::decoder::Decoder;
pub use self::eam::EamGraphs;
pub use self::engine::Engine;
pub use self::focus::{Aligner, Focus};
pub use self::slotted::{Activity, Room};
