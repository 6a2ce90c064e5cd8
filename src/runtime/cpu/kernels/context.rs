//! What a kernel reads and writes.

use std::{ptr, slice};

use ort::sys::{OrtKernelContext, OrtValue};
use ort::{Error, Result, ortsys};

use super::level::Level;
use crate::model::onnx::Element;
use crate::runtime::tensor::{self, View};

/// The tensors of one kernel call.
pub struct Context {
    pub call: *mut OrtKernelContext,
    pub level: Level,
}

impl Context {
    fn value(&self, index: usize) -> Result<*const OrtValue> {
        let mut value = ptr::null();
        ortsys![unsafe KernelContext_GetInput(self.call, index, &mut value)?];
        if value.is_null() { Err(Error::new("a kernel lacks an input")) } else { Ok(value) }
    }

    pub fn input<T: Element>(&self, index: usize) -> Result<View<'_, T>> {
        // SAFETY: a CPU kernel's inputs are on the host, and stay as they are during the call.
        unsafe { tensor::view(self.value(index)?) }
    }

    pub fn holds<T: Element>(&self, index: usize) -> bool {
        // SAFETY: the value lives during the call, and its elements are not touched.
        self.value(index).is_ok_and(|value| unsafe { tensor::parts::<T>(value) }.is_ok())
    }

    /// The first output with the contents and the shape of the first input, which is often the very same buffer.
    /// So a kernel that calls this does not ask for that input.
    #[expect(clippy::mut_from_ref, reason = "a kernel asks for its output once")]
    pub fn updated<T: Element>(&self) -> Result<(&mut [T], [usize; 2])> {
        // SAFETY: the value lives during the call, and no reference to its elements is made.
        let (shape, before, length) = unsafe { tensor::parts::<T>(self.value(0)?) }?;
        let &[rows, columns] = shape else { return Err(Error::new("a cache is no matrix")) };
        let shape = [rows as usize, columns as usize];
        let after = self.output::<T, 2>(0, shape)?;
        if !ptr::eq(before, after.as_ptr()) {
            // SAFETY: these are two buffers, each of `length` elements.
            after.copy_from_slice(unsafe { slice::from_raw_parts(before, length) });
        }
        Ok((after, shape))
    }

    /// Calls `work` with each number below `count`, on the session's threads.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub fn in_parallel(&self, count: usize, mut work: &(dyn Fn(usize) + Sync)) -> Result<()> {
        use std::ffi::c_void;

        extern "C" fn call(work: *mut c_void, number: usize) {
            // SAFETY: this is the pointer below, and that call returns only when all work is done.
            unsafe { (*work.cast::<&(dyn Fn(usize) + Sync)>())(number) }
        }
        ortsys![unsafe KernelContext_ParallelFor(self.call, call, count, 0, (&raw mut work).cast())?];
        Ok(())
    }

    /// Allocates an output. A kernel asks for each once, and writes all of it.
    #[expect(clippy::mut_from_ref, reason = "each output is a buffer of its own")]
    pub fn output<T: Element, const N: usize>(&self, index: usize, shape: [usize; N]) -> Result<&mut [T]> {
        let (shape, mut value) = (shape.map(|size| size as i64), ptr::null_mut());
        ortsys![unsafe KernelContext_GetOutput(self.call, index, shape.as_ptr(), N, &mut value)?];
        if value.is_null() {
            return Err(Error::new("a kernel lacks an output"));
        }
        // SAFETY: the buffer is on the host, aliases no borrowed input, and is borrowed once, for this call.
        unsafe { tensor::parts(value).map(|(_, data, length)| slice::from_raw_parts_mut(data, length)) }
    }
}
