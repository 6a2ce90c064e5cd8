//! The function that each kernel replaces.

use ort::Result;

use super::fused::Context;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use super::int8;
use super::{attention, embedding, pick, recurrence, rows};
use crate::model::onnx::DataType::{self, Any, F32, I32, U8};

/// Where ONNX Runtime multiplies, these give way to their definitions. Each comes before those that it calls.
pub const PRODUCT_NAMES: [&str; 3] = ["Int8Shortlist", "Int8Product", "SparseInt8Product"];

pub struct Kernel {
    pub name: &'static str,
    pub inputs: usize,
    pub outputs: &'static [DataType],
    pub compute: fn(&Context) -> Result<()>,
}

#[rustfmt::skip]
pub static KERNELS: &[Kernel] = &[
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Kernel { name: "Int8Product", inputs: 7, outputs: &[F32], compute: int8::operators::multiply },
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Kernel { name: "Int8Shortlist", inputs: 7, outputs: &[I32], compute: int8::operators::shortlist },
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    Kernel { name: "SparseInt8Product", inputs: 7, outputs: &[F32], compute: int8::operators::multiply_sparse },
    Kernel { name: "Embed", inputs: 4, outputs: &[F32], compute: embedding::embed },
    Kernel { name: "AddPositions", inputs: 3, outputs: &[F32], compute: embedding::add_positions },
    Kernel { name: "PositionBias", inputs: 3, outputs: &[F32], compute: embedding::position_bias },
    Kernel { name: "RmsNorm", inputs: 3, outputs: &[F32], compute: rows::rms_norm },
    Kernel { name: "LayerNorm", inputs: 4, outputs: &[F32], compute: rows::layer_norm },
    Kernel { name: "QuantizeRows", inputs: 2, outputs: &[U8, F32], compute: rows::quantize },
    Kernel { name: "Rescale", inputs: 5, outputs: &[F32], compute: rows::rescale },
    Kernel { name: "WriteCells", inputs: 3, outputs: &[Any], compute: attention::write_cells },
    Kernel { name: "AttendToCells", inputs: 5, outputs: &[F32; 2], compute: attention::attend },
    Kernel { name: "AttentionWeights", inputs: 4, outputs: &[F32], compute: attention::weigh },
    Kernel { name: "Recur", inputs: 5, outputs: &[F32; 2], compute: recurrence::recur },
    Kernel { name: "Shortlist", inputs: 1, outputs: &[I32], compute: pick::shortlist },
    Kernel { name: "Pick", inputs: 5, outputs: &[F32, I32, F32], compute: pick::from_all },
    Kernel { name: "PickShortlisted", inputs: 10, outputs: &[F32, I32, F32], compute: pick::from_shortlist },
];
