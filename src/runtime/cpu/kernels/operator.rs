//! A kernel as a custom operator of ONNX Runtime's C API.

use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use ort::sys::{
    ONNXTensorElementDataType, OrtApi, OrtCustomOp, OrtCustomOpInputOutputCharacteristic, OrtErrorCode,
    OrtKernelContext, OrtKernelInfo, OrtMemType, OrtStatusPtr,
};
use ort::{Result, ortsys};

use super::context::Context;
use super::level::Level;
use crate::model::onnx::DataType;
use crate::runtime::tensor::element_type;

pub struct Kernel {
    pub name: &'static CStr,
    pub inputs: &'static [DataType],
    pub outputs: &'static [DataType],
    pub compute: fn(&Context) -> Result<()>,
}

/// ONNX Runtime passes a pointer to `table` back to us, which leads to `kernel`.
#[repr(C)]
pub struct Operator {
    table: OrtCustomOp,
    kernel: &'static Kernel,
    level: Level,
}

type Op = *const OrtCustomOp;

impl Operator {
    pub fn new(kernel: &'static Kernel, level: Level) -> Self {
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
            unsafe { *out = op.cast_mut().cast() };
            OrtStatusPtr(ptr::null_mut())
        }
        extern "system" fn destroy(_: *mut c_void) {}
        extern "system" fn compute(op: *mut c_void, call: *mut OrtKernelContext) -> OrtStatusPtr {
            // SAFETY: this is the pointer that `create` gave out.
            let &Operator { kernel, level, .. } = unsafe { &*op.cast() };
            let message = match catch_unwind(AssertUnwindSafe(|| (kernel.compute)(&Context { call, level })))
            {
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
        Self { table, kernel, level }
    }
}
