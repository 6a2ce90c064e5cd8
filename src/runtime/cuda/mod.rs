//! What only an NVIDIA GPU has.

mod devices;
mod thread;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ort::ep::{ArenaExtendStrategy, CUDA, ExecutionProvider, ExecutionProviderDispatch};

use self::thread::DeviceThread;
use crate::error::{ensure, error};
use crate::{Error, Options, Result};

/// What the CUDA build of the runtime that the command fetches links, the driver first.
#[cfg(not(windows))]
const LIBRARIES: [&str; 5] =
    ["libcuda.so.1", "libcudart.so.13", "libcublasLt.so.13", "libcublas.so.13", "libcurand.so.10"];
#[cfg(windows)]
const LIBRARIES: [&str; 4] = ["nvcuda.dll", "cudart64_13.dll", "cublasLt64_13.dll", "cublas64_13.dll"];

/// Some of CUDA's errors last for the rest of the process.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Which graph a session is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// One that we have built for the GPU, which keeps to the limit of memory by its budget.
    Own {
        replays: bool,
    },
    Other,
}

#[derive(Clone)]
pub struct Gpu {
    /// `None` where the CPU provider stands in for it.
    pub id: Option<i32>,
    memory_limit: Option<usize>,
    pub thread: Arc<DeviceThread>,
}

impl Gpu {
    pub fn new(options: &Options) -> Result<Self> {
        let simulated = || Some(vec!["simulated".to_owned()]);
        if let Some(all) = if options.simulates_gpu { simulated() } else { devices::list(LIBRARIES[0]) } {
            ensure!(!all.is_empty(), DeviceUnavailable, "CUDA cannot be used: NVIDIA's driver finds no GPU");
            ensure!(
                (options.device_id as usize) < all.len(),
                DeviceUnavailable,
                "there is no GPU with the id {}; this machine has {}",
                options.device_id,
                devices::enumerated(&all)
            );
        }
        Ok(Self {
            id: (!options.simulates_gpu).then_some(options.device_id as i32),
            memory_limit: options.device_memory_limit,
            thread: Arc::new(DeviceThread::start()?),
        })
    }

    pub fn note_failure(&self) {
        HAS_FAILED.fetch_or(self.id.is_some(), Ordering::Relaxed);
    }

    /// Then a session with CUDA graphs must be leaked: freeing them would throw in a destructor, which ends the process.
    pub fn may_be_broken(&self) -> bool {
        self.id.is_some() && HAS_FAILED.load(Ordering::Relaxed)
    }

    pub fn provider(&self, purpose: Purpose) -> Option<ExecutionProviderDispatch> {
        let replays = purpose == Purpose::Own { replays: true };
        // A capture fails if the arena grows during it, so a replayed graph's has room to spare.
        let growth =
            if replays { ArenaExtendStrategy::NextPowerOfTwo } else { ArenaExtendStrategy::SameAsRequested };
        let cuda = CUDA::default()
            .with_device_id(self.id?)
            .with_cuda_graph(replays)
            .with_tf32(false)
            // Otherwise some versions sum a norm's squares in f16.
            .with_skip_layer_norm_strict_mode(true)
            .with_arena_extend_strategy(growth)
            .with_memory_limit(self.memory_limit.filter(|_| purpose == Purpose::Other).unwrap_or(usize::MAX));
        Some(cuda.build().error_on_failure())
    }
}

/// Whether the library, which must be loaded, was built with CUDA.
pub fn is_built_in() -> bool {
    CUDA::is_available().unwrap_or(false)
}

/// Those of NVIDIA's libraries that the system cannot load.
pub fn missing_libraries() -> Vec<&'static str> {
    // SAFETY: ONNX Runtime loads the same libraries. They stay loaded, since CUDA's do not survive unloading.
    let loads = |name: &&str| unsafe { libloading::Library::new(*name) }.map(std::mem::forget).is_ok();
    LIBRARIES.into_iter().filter(|name| !loads(name)).collect()
}

/// The GPUs of this machine with their ids, if the driver says.
pub fn gpus() -> Option<String> {
    devices::list(LIBRARIES[0]).filter(|all| !all.is_empty()).map(|all| devices::enumerated(&all))
}

/// The error for a GPU that failed its first session.
pub fn unavailable(cause: &str) -> Error {
    // ONNX Runtime's message starts with its own file and function.
    let reason = cause.rsplit(" : ").next().unwrap_or_default().trim();
    error!(
        DeviceUnavailable,
        "CUDA cannot be used: {reason}. It needs the runtime that `termweave setup --cuda` fetches, an NVIDIA \
         driver, and {} on the library path",
        LIBRARIES[1..].join(", ")
    )
}
