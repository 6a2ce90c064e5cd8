//! How a model is loaded and run.

use std::path::PathBuf;

use crate::Result;
use crate::error::ensure;
use crate::named::named_enum;

const MAX_THREADS: usize = 1024;
const MAX_BATCH_SIZE: usize = 4096;
const CPU_BATCH_SIZE: usize = 32;
const GPU_BATCH_SIZE: usize = 256;

named_enum! {
    /// Where the model runs.
    #[derive(Default)]
    Device, "device" {
        /// The CPU until there is work that pays for starting CUDA. Then CUDA if it works, and for as long as it does.
        #[default]
        Auto = "auto",
        /// The CPU.
        Cpu = "cpu",
        /// An NVIDIA GPU. Loading fails, and says why, if there is no working one.
        Cuda = "cuda",
    }
}

named_enum! {
    /// The number format of the weight multiplications.
    Precision, "precision" {
        /// The default on the CPU. CUDA has no kernels for it.
        Int8 = "int8",
        /// The default on CUDA, where it passes the probe on loading. It runs on the CPU too, but slowly.
        F16 = "f16",
        /// The checkpoint's own results.
        F32 = "f32",
    }
}

named_enum! {
    /// How much time to spend on a better translation. It chooses the model, unless the host names one.
    #[derive(Default)]
    Quality, "quality" {
        /// The smallest model.
        #[default]
        Fast = "fast",
        /// The larger model, with a narrow search where no term has to be placed.
        Balanced = "balanced",
        /// The larger model, with the whole search.
        Best = "best",
    }
}

named_enum! {
    /// Which of our CPU kernels replace the graphs' standard definitions.
    #[derive(Default)]
    Kernels, "set of kernels" {
        /// The best that the processor can run.
        #[default]
        Best = "best",
        /// For Intel's matrix unit, and AVX-512 with VNNI.
        Amx = "amx",
        /// For AVX-512 with VNNI.
        Avx512 = "avx512-vnni",
        /// For AVX-VNNI.
        AvxVnni = "avx-vnni",
        /// For AVX2.
        Avx2 = "avx2",
        /// For 64-bit Arm with the dot-product instructions.
        NeonDot = "neon-dotprod",
        /// For any 64-bit Arm.
        Neon = "neon",
        /// For any processor. ONNX Runtime multiplies.
        Portable = "portable",
        /// The definitions themselves.
        None = "none",
    }
}

/// How a model is loaded and run. The defaults are the fast ones.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) device: Device,
    pub(crate) device_id: u32,
    pub(crate) device_memory_limit: Option<usize>,
    pub(crate) precision: Option<Precision>,
    pub(crate) quality: Quality,
    pub(crate) exact: bool,
    pub(crate) runtime: Option<PathBuf>,
    pub(crate) kernels: Kernels,
    pub(crate) simulates_gpu: bool,
    pub(crate) tries_gpu_at_once: bool,
    threads: usize,
    batch_size: usize,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the model runs.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Which GPU to use. The default is 0.
    pub fn device_id(self, device_id: u32) -> Self {
        Self { device_id, ..self }
    }

    /// The most bytes that the model may take on a GPU, besides CUDA's own. Batches are made small enough for that.
    pub fn device_memory_limit(self, bytes: usize) -> Self {
        Self { device_memory_limit: Some(bytes), ..self }
    }

    /// The number format. The default depends on the device.
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision: Some(precision), ..self }
    }

    /// Which model [`Translator::load_cached`](crate::Translator::load_cached) takes, and how widely a large one is
    /// searched.
    pub fn quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// Turns off every shortcut that can change the output: the shortlist, pruning and early stopping.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// How many threads one call may use. The default, 0, is one for each core, up to 8.
    ///
    /// They share a call's sentences out between them or, at batch size 1, each multiplication.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How many sentences a thread translates together, or fewer if they are long. The default, 0, is 32 on the
    /// CPU and 256 on a GPU.
    pub fn batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// The ONNX Runtime library to load. A process keeps the first one that it loads.
    pub fn runtime(self, library: impl Into<PathBuf>) -> Self {
        Self { runtime: Some(library.into()), ..self }
    }

    /// Takes ONNX Runtime's CPU provider for a GPU, so that all else on that path can be tested without one.
    #[doc(hidden)]
    pub fn simulate_gpu(self, simulates_gpu: bool) -> Self {
        Self { simulates_gpu, tries_gpu_at_once: simulates_gpu, ..self }
    }

    /// Has [`Device::Auto`] try the GPU on loading, whatever work there is. [`Self::simulate_gpu`] sets it too.
    #[doc(hidden)]
    pub fn tries_gpu_at_once(self, tries_gpu_at_once: bool) -> Self {
        Self { tries_gpu_at_once, ..self }
    }

    /// Runs the graphs as another kind of processor would, so that they can be tested on this one.
    #[doc(hidden)]
    pub fn kernels(self, kernels: Kernels) -> Self {
        Self { kernels, ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)),
            chosen => chosen,
        }
    }

    /// On the CPU.
    pub(crate) fn sentences_per_batch(&self) -> usize {
        self.batch_on(Device::Cpu)
    }

    /// The most sentences that a thread translates together on a device.
    #[doc(hidden)]
    pub fn batch_on(&self, device: Device) -> usize {
        match (self.batch_size, device) {
            (0, Device::Cpu) => CPU_BATCH_SIZE,
            (0, _) => GPU_BATCH_SIZE,
            (chosen, _) => chosen,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { threads, batch_size, device_id, .. } = *self;
        ensure!(threads <= MAX_THREADS, LimitExceeded, "{threads} threads are more than {MAX_THREADS}");
        ensure!(
            batch_size <= MAX_BATCH_SIZE,
            LimitExceeded,
            "a batch of {batch_size} is more than {MAX_BATCH_SIZE}"
        );
        ensure!(i32::try_from(device_id).is_ok(), InvalidArgument, "{device_id} is not a device id");
        Ok(())
    }
}
