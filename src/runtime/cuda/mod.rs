//! What only an NVIDIA GPU has. It runs the graphs' standard definitions, and none of our kernels.

use std::sync::Arc;

use ort::ep::{ArenaExtendStrategy, CUDA, ExecutionProvider, ExecutionProviderDispatch};
use parking_lot::Mutex;

use crate::error::error;
use crate::{Error, Options};

/// What the CUDA build of the runtime that the command fetches links.
const NEEDS: &str = "the runtime that `termweave setup --cuda` fetches, an NVIDIA driver, and CUDA 13's \
    libcudart, libcublas, libcublasLt and libcurand on the library path";

#[derive(Clone)]
pub struct Gpu {
    pub id: i32,
    memory_limit: Option<usize>,
    /// Concurrent runs are documented to be safe, but on CUDA they are known to crash.
    pub turn: Arc<Mutex<()>>,
}

impl Gpu {
    pub fn new(options: &Options) -> Self {
        Self { id: options.device_id as i32, memory_limit: options.device_memory_limit, turn: Arc::default() }
    }

    pub fn provider(&self) -> ExecutionProviderDispatch {
        CUDA::default()
            .with_device_id(self.id)
            .with_tf32(false)
            .with_arena_extend_strategy(ArenaExtendStrategy::SameAsRequested)
            .with_memory_limit(self.memory_limit.unwrap_or(usize::MAX))
            .build()
            .error_on_failure()
    }
}

/// Whether the library, which must be loaded, was built with CUDA.
pub fn is_built_in() -> bool {
    CUDA::is_available().unwrap_or(false)
}

/// The error for a GPU that failed its first session.
pub fn unavailable(cause: ort::Error) -> Error {
    // ONNX Runtime's message starts with its own file and function.
    let reason = cause.message().rsplit(" : ").next().unwrap_or_default().trim();
    error!(DeviceUnavailable, "CUDA cannot be used: {reason}. It needs {NEEDS}")
}
