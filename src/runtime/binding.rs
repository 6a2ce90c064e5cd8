//! The buffers of a session's inputs and outputs, which can be run any number of times.

use std::ops::Deref;
use std::ptr;
use std::sync::atomic::Ordering;

use ort::memory::{Allocator, MemoryInfo};
use ort::session::RunOptions;
use ort::sys::OrtIoBinding;
use ort::{AsPointer, Result, ortsys};

use super::cuda::Gpu;
use super::session::Session;
use super::tensor::Tensor;

pub struct Binding<S: Deref<Target = Session>> {
    pub session: S,
    raw: *mut OrtIoBinding,
}

// SAFETY: a binding is not tied to a thread, and only `&mut self` changes or runs it.
unsafe impl<S: Deref<Target = Session> + Send> Send for Binding<S> {}

impl<S: Deref<Target = Session> + Send> Binding<S> {
    pub fn new(session: S) -> Result<Self> {
        let mut raw = ptr::null_mut();
        ortsys![unsafe CreateIoBinding(session.session.ptr().cast_mut(), &mut raw)?];
        Ok(Self { session, raw })
    }

    /// An input that this graph does not use is ignored. One that is not on its device is copied there now.
    pub fn input(&mut self, name: &str, tensor: &Tensor) -> Result<()> {
        let Some(name) = self.session.input_name(name) else { return Ok(()) };
        ortsys![unsafe BindInput(self.raw, name.as_ptr(), tensor.0.as_ptr())?];
        Ok(())
    }

    pub fn output(&mut self, name: &str, tensor: &Tensor) -> Result<()> {
        ortsys![unsafe BindOutput(self.raw, self.session.output_name(name)?.as_ptr(), tensor.0.as_ptr())?];
        Ok(())
    }

    /// Binds an input or an output.
    pub fn port(&mut self, name: &str, is_output: bool, tensor: &Tensor) -> Result<()> {
        if is_output { self.output(name, tensor) } else { self.input(name, tensor) }
    }

    /// Binds a cache as an input, and as the output `updated` if the graph has it. Returns whether it does.
    pub fn cache(&mut self, name: &str, updated: &str, tensor: &Tensor) -> Result<bool> {
        self.input(name, tensor)?;
        let is_updated = self.session.has_output(updated);
        if is_updated {
            self.output(updated, tensor)?;
        }
        Ok(is_updated)
    }

    /// Has the run allocate an output.
    pub fn output_in(&mut self, name: &str, memory: &MemoryInfo) -> Result<()> {
        ortsys![unsafe BindOutputToDevice(self.raw, self.session.output_name(name)?.as_ptr(), memory.ptr())?];
        Ok(())
    }

    /// Waits for the copies that binding inputs began.
    pub fn synchronize(&mut self) -> Result<()> {
        ortsys![unsafe SynchronizeBoundInputs(self.raw)?];
        Ok(())
    }

    pub fn run(&mut self, options: Option<&RunOptions>) -> Result<()> {
        self.session.runs.fetch_add(1, Ordering::Relaxed);
        let options = options.map_or(ptr::null(), RunOptions::ptr);
        let run = || {
            ortsys![unsafe RunWithBinding(self.session.session.ptr().cast_mut(), options, self.raw)?];
            Ok(())
        };
        run().inspect_err(|_| self.session.setup.gpu.iter().for_each(Gpu::note_failure))
    }

    /// The outputs of the last run, in the order in which they were bound.
    pub fn outputs(&mut self) -> Result<Vec<Tensor>> {
        let (allocator, mut values, mut count) = (Allocator::default(), ptr::null_mut(), 0);
        ortsys![unsafe GetBoundOutputValues(self.raw, allocator.ptr().cast_mut(), &mut values, &mut count)?];
        // SAFETY: `values` holds `count` tensors that are now ours, in an array from `allocator`.
        unsafe {
            let outputs = (0..count).map(|nth| Tensor::own(*values.add(nth))).collect();
            allocator.free(values);
            outputs
        }
    }
}

impl<S: Deref<Target = Session>> Drop for Binding<S> {
    fn drop(&mut self) {
        ortsys![unsafe ReleaseIoBinding(self.raw)];
    }
}
