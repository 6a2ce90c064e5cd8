//! The buffers of a session's inputs and outputs, which can be run any number of times.

use std::ops::Deref;
use std::ptr;
use std::sync::atomic::Ordering;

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
}

impl<S: Deref<Target = Session>> Drop for Binding<S> {
    fn drop(&mut self) {
        ortsys![unsafe ReleaseIoBinding(self.raw)];
    }
}
