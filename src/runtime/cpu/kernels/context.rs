//! What a kernel reads and writes.

use std::{ptr, slice};

use ort::sys::OrtKernelContext;
use ort::{Error, Result, ortsys};

use crate::model::onnx::Element;
use crate::runtime::tensor::{self, View};

/// The tensors of one kernel call.
pub struct Context(pub *mut OrtKernelContext);

impl Context {
    pub fn input<T: Element>(&self, index: usize) -> Result<View<'_, T>> {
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
    pub fn in_parallel(&self, count: usize, mut work: &(dyn Fn(usize) + Sync)) -> Result<()> {
        use std::ffi::c_void;

        extern "C" fn call(work: *mut c_void, number: usize) {
            // SAFETY: this is the pointer below, and that call returns only when all work is done.
            unsafe { (*work.cast::<&(dyn Fn(usize) + Sync)>())(number) }
        }
        ortsys![unsafe KernelContext_ParallelFor(self.0, call, count, 0, (&raw mut work).cast())?];
        Ok(())
    }

    /// Allocates an output. A kernel asks for each once, and writes all of it.
    #[expect(clippy::mut_from_ref, reason = "each output is a buffer of its own")]
    pub fn output<T: Element, const N: usize>(&self, index: usize, shape: [usize; N]) -> Result<&mut [T]> {
        let (shape, mut value) = (shape.map(|size| size as i64), ptr::null_mut());
        ortsys![unsafe KernelContext_GetOutput(self.0, index, shape.as_ptr(), N, &mut value)?];
        if value.is_null() {
            return Err(Error::new("a kernel lacks an output"));
        }
        // SAFETY: the buffer is on the host, aliases no input, and is borrowed once, for this call.
        unsafe { tensor::parts(value).map(|(_, data, length)| slice::from_raw_parts_mut(data, length)) }
    }
}
