//! A graph loaded on a device.

use std::ffi::CString;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use ort::environment::Environment;
use ort::ep::CPU;
use ort::logging::LogLevel;
use ort::memory::{AllocationDevice, AllocatorType, MemoryInfo, MemoryType};
use ort::session::builder::{AutoDevicePolicy, GraphOptimizationLevel, SessionBuilder};
use ort::value::Outlet;
use ort::{Error, Result};
use prost::Message;
use rustc_hash::FxHashMap;

use super::cpu::kernels::{self, Level};
use super::cpu::weights;
use super::cuda::{Gpu, Purpose};
use super::process::Process;
use super::tensor::Tensor;
use crate::model::{WeightMap, onnx};

/// What all sessions of one model on one device have in common.
#[derive(Clone)]
pub struct Setup {
    pub environment: &'static Environment,
    /// Where the graphs' external data is.
    pub folder: PathBuf,
    pub weights: Option<Arc<WeightMap>>,
    pub gpu: Option<Gpu>,
    pub level: Level,
    pub threads: usize,
    /// The one that has loaded the model.
    pub process: Process,
}

impl Setup {
    /// Does what touches the device where that is safe.
    pub fn on_device<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.gpu {
            Some(gpu) => gpu.thread.run(work),
            None => work(),
        }
    }

    /// For graphs that are too small to be worth a thread pool.
    pub fn on_one_thread(&self) -> Self {
        Self { threads: 1, ..self.clone() }
    }
}

pub struct Session {
    pub(super) session: ManuallyDrop<ort::session::Session>,
    replays: bool,
    /// These two outlive the session.
    _lent: Vec<Tensor>,
    pub setup: Setup,
    inputs: FxHashMap<String, CString>,
    outputs: FxHashMap<String, CString>,
    pub host: MemoryInfo<'static>,
    pub device: MemoryInfo<'static>,
    pub runs: AtomicUsize,
}

// SAFETY: ONNX Runtime documents `Run` as safe to call from several threads, our kernels have no state,
// and a memory description is never changed.
unsafe impl Sync for Session {}
// SAFETY: nothing in a session is tied to a thread.
unsafe impl Send for Session {}

impl Drop for Session {
    fn drop(&mut self) {
        // Freeing a session waits for its threads.
        let has_threads = self.setup.threads > 1 || self.setup.gpu.is_some();
        if has_threads && self.setup.process.has_forked() {
            return;
        }
        if self.replays && self.setup.gpu.as_ref().is_some_and(Gpu::may_be_broken) {
            return;
        }
        // SAFETY: the session is not used again.
        let session = unsafe { ManuallyDrop::take(&mut self.session) };
        self.setup.on_device(|| drop(session));
    }
}

impl Session {
    /// Loads a graph whose functions our CPU kernels replace.
    pub fn with_kernels(setup: &Setup, mut model: onnx::Model) -> Result<Self> {
        let mut builder = Self::builder(setup, GraphOptimizationLevel::Level1, Purpose::Other)?;
        kernels::register(&mut builder, &mut model, setup.level)?;
        let lent =
            setup.weights.as_ref().map(|map| weights::lend(map, &mut builder, &model.graph)).transpose()?;
        Self::wrap(builder.commit_from_memory(&model.encode_to_vec())?, lent.unwrap_or_default(), setup)
    }

    /// Loads a graph for the GPU with no rewriting, which might bring in an operator that needs cuDNN.
    pub fn as_built(setup: &Setup, model: &onnx::Model, replays: bool) -> Result<Self> {
        setup.on_device(|| {
            let mut builder =
                Self::builder(setup, GraphOptimizationLevel::Disable, Purpose::Own { replays })?;
            let mut session =
                Self::wrap(builder.commit_from_memory(&model.encode_to_vec())?, Vec::new(), setup)?;
            session.replays = replays;
            Ok(session)
        })
    }

    /// Loads someone else's graph.
    pub fn open(setup: &Setup, path: &Path) -> Result<Self> {
        setup.on_device(|| {
            let mut builder = Self::builder(setup, GraphOptimizationLevel::Level2, Purpose::Other)?;
            Self::wrap(builder.commit_from_file(path)?, Vec::new(), setup)
        })
    }

    fn builder(setup: &Setup, level: GraphOptimizationLevel, purpose: Purpose) -> Result<SessionBuilder> {
        let providers = setup.gpu.iter().filter_map(|gpu| gpu.provider(purpose));
        let providers = Vec::from_iter(providers.chain([CPU::default().with_arena_allocator(true).build()]));
        Ok(SessionBuilder::new(setup.environment)?
            .with_log_level(LogLevel::Error)?
            .with_auto_device(AutoDevicePolicy::Default)?
            .with_optimization_level(level)?
            .with_intra_threads(setup.threads)?
            .with_config_entry("session.force_spinning_stop", "1")?
            .with_config_entry(
                "session.model_external_initializers_file_folder_path",
                setup.folder.to_string_lossy(),
            )?
            // On the CPU shapes change with every step, so a planned layout would never be used again.
            .with_memory_pattern(false)?
            .with_execution_providers(providers)?)
    }

    fn wrap(session: ort::session::Session, lent: Vec<Tensor>, setup: &Setup) -> Result<Self> {
        let names = |values: &[Outlet]| -> Result<_> {
            values.iter().map(|value| Ok((value.name().to_owned(), CString::new(value.name())?))).collect()
        };
        let memory = |device, id| MemoryInfo::new(device, id, AllocatorType::Device, MemoryType::Default);
        Ok(Self {
            inputs: names(session.inputs())?,
            outputs: names(session.outputs())?,
            session: ManuallyDrop::new(session),
            replays: false,
            _lent: lent,
            setup: setup.clone(),
            host: memory(AllocationDevice::CPU, 0)?,
            device: match setup.gpu.as_ref().and_then(|gpu| gpu.id) {
                Some(id) => memory(AllocationDevice::CUDA, id)?,
                None => memory(AllocationDevice::CPU, 0)?,
            },
            runs: AtomicUsize::new(0),
        })
    }

    pub fn has_input(&self, name: &str) -> bool {
        self.inputs.contains_key(name)
    }

    pub fn has_output(&self, name: &str) -> bool {
        self.outputs.contains_key(name)
    }

    pub(super) fn input_name(&self, name: &str) -> Option<&CString> {
        self.inputs.get(name)
    }

    pub(super) fn output_name(&self, name: &str) -> Result<&CString> {
        self.outputs.get(name).ok_or_else(|| Error::new(format!("the graph has no output `{name}`")))
    }
}
