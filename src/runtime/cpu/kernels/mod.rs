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
mod table;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ffi::CString;
use std::ptr;

use ort::session::builder::SessionBuilder;
use ort::sys::OrtCustomOpDomain;
use ort::{AsPointer, Result, ortsys};
use parking_lot::Mutex;

use self::fused::Operator;
pub use self::level::Level;
use self::table::{KERNELS, PRODUCT_NAMES};
pub use self::vector::{Line, log_sum_exp};
use crate::model::onnx::{self, FUNCTION_DOMAIN};
use crate::options::Kernels;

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
