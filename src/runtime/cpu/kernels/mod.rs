//! CPU kernels for the functions in `model::functions`, registered as custom operators.
//!
//! They fuse many small operators into one, and read the caches in place where standard ones would copy.

mod attention;
mod context;
mod operator;
mod pick;
#[cfg(target_arch = "x86_64")]
mod product;
mod rows;
#[cfg(target_arch = "x86_64")]
mod sparse;
mod vector;

use std::ffi::{CStr, CString};
use std::ptr;

use once_cell::sync::OnceCell;
use ort::session::builder::SessionBuilder;
use ort::sys::OrtCustomOpDomain;
use ort::{AsPointer, Result, ortsys};

use self::operator::{Kernel, Operator};
pub use self::vector::log_sum_exp;
use crate::model::onnx::DataType::{F32, I8, I32, I64, U8};
use crate::model::onnx::{self, FUNCTION_DOMAIN};
use crate::options::Kernels;

const PRODUCTS: [&CStr; 2] = [c"Int8Product", c"SparseInt8Product"];

#[rustfmt::skip]
static KERNELS: &[Kernel] = &[
    #[cfg(target_arch = "x86_64")]
    Kernel { name: PRODUCTS[0], inputs: &[F32, F32, I8, F32, F32, F32], outputs: &[F32], compute: product::multiply },
    #[cfg(target_arch = "x86_64")]
    Kernel { name: PRODUCTS[1], inputs: &[F32, F32, I8, F32, F32, F32], outputs: &[F32], compute: sparse::multiply },
    Kernel { name: c"RmsNorm", inputs: &[F32; 3], outputs: &[F32], compute: rows::rms_norm },
    Kernel { name: c"QuantizeRows", inputs: &[F32; 2], outputs: &[U8, F32], compute: rows::quantize },
    Kernel { name: c"Rescale", inputs: &[I32, F32, F32, F32, F32], outputs: &[F32], compute: rows::rescale },
    Kernel { name: c"AttentionWeights", inputs: &[F32, F32, I32, F32], outputs: &[F32], compute: attention::weights },
    Kernel { name: c"AttentionMix", inputs: &[F32, F32, I32], outputs: &[F32], compute: attention::mix },
    Kernel { name: c"Pick", inputs: &[I32, F32, F32, I64, F32], outputs: &[F32, I32, F32], compute: pick::from_all },
    Kernel {
        name: c"PickShortlisted",
        inputs: &[I32, F32, F32, I64, F32, I32, F32, I8, F32, F32],
        outputs: &[F32, I32, F32],
        compute: pick::from_shortlist,
    },
];

/// Makes the kernels known to a session, and takes their definitions out of its graph.
///
/// `ort`'s `Operator` takes `&mut self`, which concurrent runs would alias, so this uses the C API.
pub fn register(builder: &mut SessionBuilder, model: &mut onnx::Model, kernels: Kernels) -> Result<()> {
    struct Domain(*mut OrtCustomOpDomain);
    // SAFETY: a domain is never changed or freed once it is built.
    unsafe impl Send for Domain {}
    // SAFETY: as above.
    unsafe impl Sync for Domain {}
    static DOMAINS: [OnceCell<Domain>; 2] = [const { OnceCell::new() }; 2];
    static OPERATORS: OnceCell<Vec<Operator>> = OnceCell::new();

    if kernels == Kernels::None {
        return Ok(());
    }
    #[cfg(target_arch = "x86_64")]
    let multiplies = kernels == Kernels::All && product::is_best();
    #[cfg(not(target_arch = "x86_64"))]
    let multiplies = false;
    let operators = OPERATORS.get_or_init(|| KERNELS.iter().map(Operator::new).collect());
    let chosen =
        || operators.iter().filter(|operator| multiplies || !PRODUCTS.contains(&operator.kernel.name));
    if !multiplies {
        // ONNX Runtime cannot infer the types of a function whose body calls custom operators.
        PRODUCTS.iter().for_each(|product| model.inline(&product.to_string_lossy()));
    }
    model.functions.retain(|function| {
        chosen().all(|operator| operator.kernel.name.to_bytes() != function.name.as_bytes())
    });
    let domain = DOMAINS[usize::from(multiplies)].get_or_try_init(|| -> Result<Domain> {
        let (name, mut domain) = (CString::new(FUNCTION_DOMAIN)?, ptr::null_mut());
        ortsys![unsafe CreateCustomOpDomain(name.as_ptr(), &mut domain)?];
        for operator in chosen() {
            ortsys![unsafe CustomOpDomain_Add(domain, ptr::from_ref(operator).cast())?];
        }
        Ok(Domain(domain))
    })?;
    ortsys![unsafe AddCustomOpDomain(builder.ptr_mut(), domain.0)?];
    Ok(())
}
