//! CPU kernels for the functions in `model::functions`, registered as custom operators.
//!
//! They fuse many small operators into one, and read the caches in place where standard ones would copy.

mod attention;
mod pick;
#[cfg(target_arch = "x86_64")]
mod product;
mod rows;
#[cfg(target_arch = "x86_64")]
mod sparse;
mod vector;

use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use once_cell::sync::OnceCell;
use ort::session::builder::SessionBuilder;
use ort::sys::{
    ONNXTensorElementDataType, OrtApi, OrtCustomOp, OrtCustomOpDomain, OrtCustomOpInputOutputCharacteristic,
    OrtErrorCode, OrtKernelContext, OrtKernelInfo, OrtMemType, OrtStatusPtr,
};
use ort::{AsPointer, Error, Result, ortsys};

pub use self::vector::log_sum_exp;
use super::tensor::{self, View, element_type};
use crate::model::onnx::DataType::{self, F32, I8, I32, I64, U8};
use crate::model::onnx::{self, Element, FUNCTION_DOMAIN};
use crate::options::Kernels;

struct Kernel {
    name: &'static CStr,
    inputs: &'static [DataType],
    outputs: &'static [DataType],
    compute: fn(&Context) -> Result<()>,
}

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

/// The tensors of one kernel call.
struct Context(*mut OrtKernelContext);

impl Context {
    fn input<T: Element>(&self, index: usize) -> Result<View<'_, T>> {
        let mut value = ptr::null();
        ortsys![unsafe KernelContext_GetInput(self.0, index, &mut value)?];
        if value.is_null() {
            return Err(Error::new("a kernel lacks an input"));
        }
        // SAFETY: a CPU kernel's inputs are on the host, and stay as they are during the call.
        unsafe { tensor::view(value) }
    }

    /// Calls `work` with each number below `count`, on the session's threads.
    #[cfg(target_arch = "x86_64")]
    fn in_parallel(&self, count: usize, mut work: &(dyn Fn(usize) + Sync)) -> Result<()> {
        extern "C" fn call(work: *mut c_void, number: usize) {
            // SAFETY: this is the pointer below, and that call returns only when all work is done.
            unsafe { (*work.cast::<&(dyn Fn(usize) + Sync)>())(number) }
        }
        ortsys![unsafe KernelContext_ParallelFor(self.0, call, count, 0, (&raw mut work).cast())?];
        Ok(())
    }

    /// Allocates an output. A kernel asks for each once, and writes all of it.
    #[expect(clippy::mut_from_ref, reason = "each output is a buffer of its own")]
    fn output<T: Element, const N: usize>(&self, index: usize, shape: [usize; N]) -> Result<&mut [T]> {
        let (shape, mut value) = (shape.map(|size| size as i64), ptr::null_mut());
        ortsys![unsafe KernelContext_GetOutput(self.0, index, shape.as_ptr(), N, &mut value)?];
        if value.is_null() {
            return Err(Error::new("a kernel lacks an output"));
        }
        // SAFETY: the buffer is on the host, aliases no input, and is borrowed once, for this call.
        unsafe { tensor::parts(value).map(|(_, data, length)| slice::from_raw_parts_mut(data, length)) }
    }
}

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

/// ONNX Runtime passes a pointer to `table` back to us, which leads to `kernel`.
#[repr(C)]
struct Operator {
    table: OrtCustomOp,
    kernel: &'static Kernel,
}

type Op = *const OrtCustomOp;

impl Operator {
    fn new(kernel: &'static Kernel) -> Self {
        fn of(op: Op) -> &'static Kernel {
            // SAFETY: these callbacks are only ever installed in the table of an `Operator` that is never freed.
            unsafe { (*op.cast::<Operator>()).kernel }
        }
        extern "system" fn name(op: Op) -> *const c_char {
            of(op).name.as_ptr()
        }
        extern "system" fn on_cpu(_: Op) -> *const c_char {
            ptr::null()
        }
        extern "system" fn input_count(op: Op) -> usize {
            of(op).inputs.len()
        }
        extern "system" fn output_count(op: Op) -> usize {
            of(op).outputs.len()
        }
        extern "system" fn input_type(op: Op, index: usize) -> ONNXTensorElementDataType {
            element_type(of(op).inputs[index])
        }
        extern "system" fn output_type(op: Op, index: usize) -> ONNXTensorElementDataType {
            element_type(of(op).outputs[index])
        }
        extern "system" fn required(_: Op, _: usize) -> OrtCustomOpInputOutputCharacteristic {
            OrtCustomOpInputOutputCharacteristic::INPUT_OUTPUT_REQUIRED
        }
        extern "system" fn memory(_: Op, _: usize) -> OrtMemType {
            OrtMemType::OrtMemTypeDefault
        }
        extern "system" fn create(
            op: Op,
            _: *const OrtApi,
            _: *const OrtKernelInfo,
            out: *mut *mut c_void,
        ) -> OrtStatusPtr {
            // SAFETY: ONNX Runtime passes a place for the kernel's pointer.
            unsafe { *out = ptr::from_ref(of(op)).cast_mut().cast() };
            OrtStatusPtr(ptr::null_mut())
        }
        extern "system" fn destroy(_: *mut c_void) {}
        extern "system" fn compute(kernel: *mut c_void, context: *mut OrtKernelContext) -> OrtStatusPtr {
            // SAFETY: this is the pointer that `create` gave out.
            let kernel = unsafe { &*kernel.cast::<Kernel>() };
            let message = match catch_unwind(AssertUnwindSafe(|| (kernel.compute)(&Context(context)))) {
                Ok(Ok(())) => return OrtStatusPtr(ptr::null_mut()),
                Ok(Err(error)) => CString::new(error.message()).unwrap_or_default(),
                Err(_) => c"a kernel's inputs do not fit together".to_owned(),
            };
            ortsys![unsafe CreateStatus(OrtErrorCode::ORT_FAIL, message.as_ptr())]
        }
        let table = OrtCustomOp {
            // The first version whose kernels can return an error.
            version: 16,
            GetName: Some(name),
            GetExecutionProviderType: Some(on_cpu),
            GetInputTypeCount: Some(input_count),
            GetOutputTypeCount: Some(output_count),
            GetInputType: Some(input_type),
            GetOutputType: Some(output_type),
            GetInputCharacteristic: Some(required),
            GetOutputCharacteristic: Some(required),
            GetInputMemoryType: Some(memory),
            CreateKernelV2: Some(create),
            KernelComputeV2: Some(compute),
            KernelDestroy: Some(destroy),
            // SAFETY: the other fields are optional functions, for which zero is `None`.
            ..unsafe { std::mem::zeroed() }
        };
        Self { table, kernel }
    }
}
