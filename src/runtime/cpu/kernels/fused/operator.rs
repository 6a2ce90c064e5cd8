//! A run of kernels as a custom operator of ONNX Runtime's C API.

use std::cell::{OnceCell, RefCell};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use ort::sys::{
    ONNXTensorElementDataType, OrtApi, OrtCustomOp, OrtCustomOpInputOutputCharacteristic, OrtErrorCode,
    OrtKernelContext, OrtKernelInfo, OrtMemType, OrtStatusPtr,
};
use ort::{Error, Result, ortsys};
use parking_lot::Mutex;

use super::context::{Context, Placed};
use super::program::Program;
use crate::runtime::cpu::kernels::level::Level;
use crate::runtime::cpu::kernels::table::KERNELS;
use crate::runtime::cpu::kernels::vector::Line;

pub const NAME: &CStr = c"Fused";
/// Its attributes, as [`Program::new`] takes them.
pub const CALLS: &CStr = c"calls";
pub const OUTPUTS: &CStr = c"outputs";

/// One node of a session.
struct Node {
    program: Program,
    level: Level,
    /// Of each value, where it lies if it is a weight.
    constants: Vec<Option<Placed>>,
    /// The buffers of past runs, a set for each thread that has run at the same time.
    idle: Mutex<Vec<Vec<Vec<Line>>>>,
}

impl Node {
    fn new(info: *const OrtKernelInfo, level: Level) -> Result<Self> {
        let numbers = |name: &CStr| -> Result<Vec<usize>> {
            let mut count = 0;
            ortsys![unsafe KernelInfoGetAttributeArray_int64(info, name.as_ptr(), ptr::null_mut(), &mut count)?];
            let mut numbers = vec![0; count];
            ortsys![unsafe KernelInfoGetAttributeArray_int64(info, name.as_ptr(), numbers.as_mut_ptr(), &mut count)?];
            Ok(numbers.into_iter().map(|number| number as usize).collect())
        };
        let mut inputs = 0;
        ortsys![unsafe KernelInfo_GetInputCount(info, &mut inputs)?];
        let arities = Vec::from_iter(KERNELS.iter().map(|kernel| [kernel.inputs, kernel.outputs.len()]));
        let program = Program::new(&arities, inputs, &numbers(CALLS)?, &numbers(OUTPUTS)?);
        let program = program.ok_or_else(|| Error::new("a fused operator's steps do not fit together"))?;
        let mut constants = vec![None; inputs + program.homes.len()];
        for (input, constant) in constants[..inputs].iter_mut().enumerate() {
            let (mut is_constant, mut value) = (0, ptr::null());
            ortsys![unsafe KernelInfoGetConstantInput_tensor(info, input, &mut is_constant, &mut value)?];
            // SAFETY: a weight is on the host, and stays where it is for as long as the session lives.
            *constant = (is_constant != 0).then(|| unsafe { Placed::of(value) }).transpose()?;
        }
        Ok(Self { program, level, constants, idle: Mutex::default() })
    }

    fn run(&self, call: *mut OrtKernelContext) -> Result<()> {
        let Self { program, level, .. } = self;
        let known = self.constants.iter().map(|constant| constant.map_or_else(OnceCell::new, OnceCell::from));
        let values = Vec::from_iter(known);
        let buffers =
            RefCell::new(self.idle.lock().pop().unwrap_or_else(|| vec![Vec::new(); program.buffers]));
        for step in &program.steps {
            let context = Context { level: *level, call, program, step, values: &values, buffers: &buffers };
            (KERNELS[step.kernel].compute)(&context)?;
        }
        self.idle.lock().push(buffers.into_inner());
        Ok(())
    }
}

/// No panic may unwind into ONNX Runtime.
fn status(work: impl FnOnce() -> Result<()>) -> OrtStatusPtr {
    let message = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return OrtStatusPtr(ptr::null_mut()),
        Ok(Err(error)) => CString::new(error.message()).unwrap_or_default(),
        Err(_) => c"a kernel's inputs do not fit together".to_owned(),
    };
    ortsys![unsafe CreateStatus(OrtErrorCode::ORT_FAIL, message.as_ptr())]
}

/// ONNX Runtime passes a pointer to `table` back to us, which leads to `level`.
#[repr(C)]
pub struct Operator {
    table: OrtCustomOp,
    level: Level,
}

type Op = *const OrtCustomOp;

impl Operator {
    /// It takes any number of tensors of any types, and gives the like.
    pub fn new(level: Level) -> Self {
        extern "system" fn name(_: Op) -> *const c_char {
            NAME.as_ptr()
        }
        extern "system" fn on_cpu(_: Op) -> *const c_char {
            ptr::null()
        }
        extern "system" fn one_list(_: Op) -> usize {
            1
        }
        extern "system" fn any_type(_: Op, _: usize) -> ONNXTensorElementDataType {
            ONNXTensorElementDataType::ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED
        }
        extern "system" fn variadic(_: Op, _: usize) -> OrtCustomOpInputOutputCharacteristic {
            OrtCustomOpInputOutputCharacteristic::INPUT_OUTPUT_VARIADIC
        }
        extern "system" fn at_least_one(_: Op) -> c_int {
            1
        }
        extern "system" fn of_mixed_types(_: Op) -> c_int {
            0
        }
        extern "system" fn memory(_: Op, _: usize) -> OrtMemType {
            OrtMemType::OrtMemTypeDefault
        }
        extern "system" fn create(
            op: Op,
            _: *const OrtApi,
            info: *const OrtKernelInfo,
            out: *mut *mut c_void,
        ) -> OrtStatusPtr {
            status(|| {
                // SAFETY: this callback is only ever installed in the table of an `Operator` that is never freed.
                let node = Node::new(info, unsafe { (*op.cast::<Operator>()).level })?;
                // SAFETY: ONNX Runtime passes a place for the node's pointer.
                unsafe { *out = Box::into_raw(Box::new(node)).cast() };
                Ok(())
            })
        }
        extern "system" fn destroy(node: *mut c_void) {
            // SAFETY: this is the pointer that `create` gave out, and it is not used again.
            drop(unsafe { Box::from_raw(node.cast::<Node>()) });
        }
        extern "system" fn compute(node: *mut c_void, call: *mut OrtKernelContext) -> OrtStatusPtr {
            // SAFETY: this is the pointer that `create` gave out. Runs on other threads only read the node too.
            status(|| unsafe { &*node.cast::<Node>() }.run(call))
        }
        let table = OrtCustomOp {
            // The first version whose kernels can return an error.
            version: 16,
            GetName: Some(name),
            GetExecutionProviderType: Some(on_cpu),
            GetInputTypeCount: Some(one_list),
            GetOutputTypeCount: Some(one_list),
            GetInputType: Some(any_type),
            GetOutputType: Some(any_type),
            GetInputCharacteristic: Some(variadic),
            GetOutputCharacteristic: Some(variadic),
            GetVariadicInputMinArity: Some(at_least_one),
            GetVariadicOutputMinArity: Some(at_least_one),
            GetVariadicInputHomogeneity: Some(of_mixed_types),
            GetVariadicOutputHomogeneity: Some(of_mixed_types),
            GetInputMemoryType: Some(memory),
            CreateKernelV2: Some(create),
            KernelComputeV2: Some(compute),
            KernelDestroy: Some(destroy),
            // SAFETY: the other fields are optional functions, for which zero is `None`.
            ..unsafe { std::mem::zeroed() }
        };
        Self { table, level }
    }
}
