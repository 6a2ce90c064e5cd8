//! CPU kernels for the functions in `model::functions`, which run as a custom operator.
//!
//! They fuse many small operators into one, and read the caches in place where standard ones would copy.

#[cfg(target_arch = "aarch64")]
mod arm;
mod attention;
mod best;
mod dispatch;
mod embedding;
mod fused;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod int8;
mod lanes;
mod level;
mod logits;
mod pick;
mod recurrence;
mod rows;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ffi::CString;
use std::ptr;

use ort::session::builder::SessionBuilder;
use ort::sys::OrtCustomOpDomain;
use ort::{AsPointer, Result, ortsys};
use parking_lot::Mutex;

use self::fused::{Context, Operator};
pub use self::level::Level;
pub use self::vector::{Line, log_sum_exp};
use crate::model::onnx::DataType::{Any, F32, I32, U8};
use crate::model::onnx::{self, FUNCTION_DOMAIN};
use crate::options::Kernels;

/// Where ONNX Runtime multiplies, these give way to their definitions. Each comes before those that it calls.
const PRODUCT_NAMES: [&str; 3] = ["Int8Shortlist", "Int8Product", "SparseInt8Product"];

struct Kernel {
    name: &'static str,
    inputs: usize,
    outputs: &'static [onnx::DataType],
    compute: fn(&Context) -> Result<()>,
}

#[rustfmt::skip]
static KERNELS: &[Kernel] = &[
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

/// Makes a level's kernels known to a session, and puts them in the place of their definitions in its graph.
///
/// `ort`'s `Operator` takes `&mut self`, which concurrent runs would alias, so this uses the C API.
pub fn register(builder: &mut SessionBuilder, model: &mut onnx::Model, level: Level) -> Result<()> {
    struct Domain(Level, *mut OrtCustomOpDomain);
    // SAFETY: a domain is never changed or freed once it is built.
    unsafe impl Send for Domain {}
    static DOMAINS: Mutex<Vec<Domain>> = Mutex::new(Vec::new());

    if level.kernels() == Kernels::None {
        return Ok(());
    }
    let left_out: &[&str] = if level.kernels() == Kernels::Portable { &PRODUCT_NAMES } else { &[] };
    // ONNX Runtime cannot infer the types of a function whose body calls custom operators.
    left_out.iter().for_each(|product| model.inline(product));
    model.functions.retain(|function| KERNELS.iter().all(|kernel| kernel.name != function.name));
    fused::fuse(&mut model.graph);

    let mut domains = DOMAINS.lock();
    let mut domain =
        domains.iter().find(|domain| domain.0 == level).map_or(ptr::null_mut(), |domain| domain.1);
    if domain.is_null() {
        let name = CString::new(FUNCTION_DOMAIN)?;
        ortsys![unsafe CreateCustomOpDomain(name.as_ptr(), &mut domain)?];
        let operator = Box::leak(Box::new(Operator::new(level)));
        ortsys![unsafe CustomOpDomain_Add(domain, ptr::from_ref(operator).cast())?];
        domains.push(Domain(level, domain));
    }
    ortsys![unsafe AddCustomOpDomain(builder.ptr_mut(), domain)?];
    Ok(())
}
