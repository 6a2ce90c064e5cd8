//! A graph loaded on a device, and one run of it through an I/O binding.

use std::ffi::{CStr, CString};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::Arc;

use ort::environment::Environment;
use ort::ep::CPU;
use ort::logging::LogLevel;
use ort::memory::{AllocationDevice, Allocator, AllocatorType, MemoryInfo, MemoryType};
use ort::session::builder::{AutoDevicePolicy, GraphOptimizationLevel, SessionBuilder};
use ort::sys::OrtIoBinding;
use ort::value::Outlet;
use ort::{AsPointer, Error, Result, ortsys};
use prost::Message;
use rustc_hash::FxHashMap;

use super::cpu::{Weights, kernels};
use super::cuda::Gpu;
use super::tensor::{Tensor, element_type, view};
use crate::model::onnx::{self, Element};
use crate::options::Kernels;

/// What all sessions of one model have in common.
#[derive(Clone)]
pub struct Setup {
    pub environment: &'static Environment,
    /// Where the graphs' external data is.
    pub folder: PathBuf,
    pub weights: Option<Arc<Weights>>,
    pub gpu: Option<Gpu>,
    pub kernels: Kernels,
    pub threads: usize,
}

/// How a session uses threads and memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    /// Transformer layers: worth a thread pool.
    Heavy,
    Light,
    /// Its outputs are caches, whose memory must go back to the system when they are replaced.
    Allocating,
}

pub struct Session {
    session: ort::session::Session,
    /// After the session, so that they are dropped after it.
    _lent: (Vec<Tensor>, Option<Arc<Weights>>),
    inputs: FxHashMap<String, CString>,
    outputs: FxHashMap<String, CString>,
    host: MemoryInfo<'static>,
    device: MemoryInfo<'static>,
    gpu: Option<Gpu>,
}

// SAFETY: ONNX Runtime documents `Run` as safe to call from several threads, our kernels have no state,
// and a memory description is never changed.
unsafe impl Sync for Session {}
// SAFETY: nothing in a session is tied to a thread.
unsafe impl Send for Session {}

impl Session {
    /// Loads one of our own graphs.
    pub fn new(setup: &Setup, mut model: onnx::Model, load: Load) -> Result<Self> {
        let mut builder = Self::builder(setup, load, GraphOptimizationLevel::Level1)?;
        kernels::register(&mut builder, &mut model, setup.kernels)?;
        let lent =
            setup.weights.as_ref().map(|weights| weights.lend(&mut builder, &model.graph)).transpose()?;
        Self::wrap(builder.commit_from_memory(&model.encode_to_vec())?, lent.unwrap_or_default(), setup)
    }

    /// Loads someone else's graph, as it is.
    pub fn open(setup: &Setup, path: &Path) -> Result<Self> {
        Self::wrap(
            Self::builder(setup, Load::Heavy, GraphOptimizationLevel::Level2)?.commit_from_file(path)?,
            Vec::new(),
            setup,
        )
    }

    fn builder(setup: &Setup, load: Load, level: GraphOptimizationLevel) -> Result<SessionBuilder> {
        let mut builder = SessionBuilder::new(setup.environment)?
            .with_log_level(LogLevel::Error)?
            .with_auto_device(AutoDevicePolicy::Default)?
            .with_optimization_level(level)?
            .with_intra_threads(if load == Load::Heavy { setup.threads } else { 1 })?
            .with_config_entry("session.force_spinning_stop", "1")?
            .with_config_entry(
                "session.model_external_initializers_file_folder_path",
                setup.folder.to_string_lossy(),
            )?
            // Shapes change with every step, so a planned layout would never be used again.
            .with_memory_pattern(false)?;
        if let Some(gpu) = &setup.gpu {
            builder = builder.with_execution_providers([gpu.provider()])?;
        }
        Ok(builder.with_execution_providers([CPU::default()
            .with_arena_allocator(load != Load::Allocating)
            .build()])?)
    }

    fn wrap(session: ort::session::Session, lent: Vec<Tensor>, setup: &Setup) -> Result<Self> {
        let names = |values: &[Outlet]| -> Result<_> {
            values.iter().map(|value| Ok((value.name().to_owned(), CString::new(value.name())?))).collect()
        };
        let memory = |device, id| MemoryInfo::new(device, id, AllocatorType::Device, MemoryType::Default);
        Ok(Self {
            inputs: names(session.inputs())?,
            outputs: names(session.outputs())?,
            session,
            _lent: (lent, setup.weights.clone()),
            host: memory(AllocationDevice::CPU, 0)?,
            device: setup.gpu.as_ref().map_or_else(
                || memory(AllocationDevice::CPU, 0),
                |gpu| memory(AllocationDevice::CUDA, gpu.id),
            )?,
            gpu: setup.gpu.clone(),
        })
    }

    pub fn has_input(&self, name: &str) -> bool {
        self.inputs.contains_key(name)
    }

    pub fn has_output(&self, name: &str) -> bool {
        self.outputs.contains_key(name)
    }

    pub fn call(&self) -> Result<Call<'_>> {
        let mut binding = ptr::null_mut();
        ortsys![unsafe CreateIoBinding(self.session.ptr().cast_mut(), &mut binding)?];
        Ok(Call { session: self, binding, bound: Vec::new(), borrowed: PhantomData })
    }
}

/// A run that is being prepared. Inputs that this part of the graph does not use are ignored.
pub struct Call<'a> {
    session: &'a Session,
    binding: *mut OrtIoBinding,
    /// The outputs, in the order in which they come back.
    bound: Vec<&'a CStr>,
    /// Bound inputs are not copied, so they stay borrowed until the run is over.
    borrowed: PhantomData<&'a mut &'a ()>,
}

/// Claims a result from [`Results`].
pub struct OnHost(usize);
pub struct OnDevice(usize);

impl<'a> Call<'a> {
    pub fn input<T: Element, const N: usize>(
        &mut self,
        name: &str,
        shape: [usize; N],
        values: &'a [T],
    ) -> Result<()> {
        let Some(name) = self.session.inputs.get(name) else { return Ok(()) };
        let (shape, mut value) = (shape.map(|size| size as i64), ptr::null_mut());
        let (host, data, bytes) =
            (self.session.host.ptr(), values.as_ptr().cast_mut().cast(), size_of_val(values));
        ortsys![unsafe CreateTensorWithDataAsOrtValue(host, data, bytes, shape.as_ptr(), N, element_type(T::TYPE), &mut value)?];
        let value = Tensor::own(value)?;
        ortsys![unsafe BindInput(self.binding, name.as_ptr(), value.0.as_ptr())?];
        Ok(())
    }

    pub fn tensor(&mut self, name: &str, tensor: &'a Tensor) -> Result<()> {
        let Some(name) = self.session.inputs.get(name) else { return Ok(()) };
        ortsys![unsafe BindInput(self.binding, name.as_ptr(), tensor.0.as_ptr())?];
        Ok(())
    }

    /// Binds one buffer as an input and as the output that updates it.
    pub fn in_place(&mut self, input: &str, output: &str, tensor: &'a mut Tensor) -> Result<()> {
        if self.session.outputs.contains_key(output) {
            let name = self.output_name(output)?;
            ortsys![unsafe BindOutput(self.binding, name.as_ptr(), tensor.0.as_ptr())?];
            self.bound.push(name);
        }
        self.tensor(input, tensor)
    }

    pub fn want_on_host(&mut self, name: &str) -> Result<OnHost> {
        self.fetch(name, &self.session.host).map(OnHost)
    }

    pub fn want_on_device(&mut self, name: &str) -> Result<OnDevice> {
        self.fetch(name, &self.session.device).map(OnDevice)
    }

    fn fetch(&mut self, name: &str, place: &MemoryInfo) -> Result<usize> {
        let name = self.output_name(name)?;
        if let Some(earlier) = self.bound.iter().position(|bound| ptr::eq(*bound, name)) {
            return Ok(earlier);
        }
        ortsys![unsafe BindOutputToDevice(self.binding, name.as_ptr(), place.ptr())?];
        self.bound.push(name);
        Ok(self.bound.len() - 1)
    }

    fn output_name(&self, name: &str) -> Result<&'a CStr> {
        let found = self.session.outputs.get(name).map(CString::as_c_str);
        found.ok_or_else(|| Error::new(format!("the graph has no output `{name}`")))
    }

    pub fn run(self) -> Result<Results> {
        let turn = self.session.gpu.as_ref().map(|gpu| gpu.turn.lock());
        if turn.is_some() {
            ortsys![unsafe SynchronizeBoundInputs(self.binding)?];
        }
        ortsys![unsafe RunWithBinding(self.session.session.ptr().cast_mut(), ptr::null(), self.binding)?];
        drop(turn);
        let (allocator, mut values, mut count) = (Allocator::default(), ptr::null_mut(), 0);
        ortsys![unsafe GetBoundOutputValues(self.binding, allocator.ptr().cast_mut(), &mut values, &mut count)?];
        // SAFETY: `values` holds `count` tensors that are now ours, in an array from `allocator`.
        let results = unsafe {
            let results = (0..count).map(|nth| Tensor::own(*values.add(nth))).collect::<Result<_>>();
            allocator.free(values);
            results
        };
        results.map(Results)
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        ortsys![unsafe ReleaseIoBinding(self.binding)];
    }
}

pub struct Results(Vec<Tensor>);

impl Results {
    pub fn host<T: Element>(&self, claim: OnHost) -> Result<&[T]> {
        // SAFETY: the claim shows that the tensor was bound to the host, and it lives as long as `self`.
        unsafe { view(self.0[claim.0].0.as_ptr()) }.map(|view| view.values)
    }

    pub fn device(&self, claim: OnDevice) -> &Tensor {
        &self.0[claim.0]
    }

    pub fn keep(mut self, claim: OnDevice) -> Tensor {
        self.0.swap_remove(claim.0)
    }
}
