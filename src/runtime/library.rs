//! Finding and loading ONNX Runtime, once for the process.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use once_cell::sync::OnceCell;
use ort::environment::Environment;

use super::cpu::kernels::Level;
use crate::error::error;
use crate::log::{LogLevel, log};
use crate::options::Kernels;
use crate::{Device, Error, Options, Result};

/// The version that the command fetches: the last official build without telemetry on Linux.
pub const VERSION: &str = "1.28.0";
const REMEDY: &str = "run `termweave setup`, or set ORT_DYLIB_PATH to ONNX Runtime 1.24 or later";
/// Windows says only that a module was not found, and not which.
const NEEDS: &str = if cfg!(windows) { ", which needs Microsoft's Visual C++ Redistributable" } else { "" };

/// Never released: `ort` allows one environment in the life of a process.
static ENVIRONMENT: OnceCell<Environment> = OnceCell::new();

/// The user's cache of runtimes and models.
pub fn home() -> Option<PathBuf> {
    variable("TERMWEAVE_HOME").or_else(|| Some(dirs::cache_dir()?.join("termweave")))
}

/// The cache's folder for the CPU or the CUDA build.
pub fn cache_folder(home: &Path, cuda: bool) -> PathBuf {
    home.join(format!("onnxruntime{}-{VERSION}", if cuda { "-gpu" } else { "" }))
}

/// The library's name on this platform.
pub fn file_name() -> String {
    format!("{}onnxruntime{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX)
}

/// The library to load, unless that is left to the system's search.
pub fn locate(options: &Options) -> Option<PathBuf> {
    let cached = |cuda| home().map(|home| cache_folder(&home, cuda));
    let for_cuda = options.device != Device::Cpu;
    let folders = [own_folder(), cached(for_cuda), cached(!for_cuda)].into_iter().flatten();
    let named = options.runtime.clone().or_else(|| variable("ORT_DYLIB_PATH"));
    let found =
        named.or_else(|| folders.map(|folder| folder.join(file_name())).find(|file| file.is_file()))?;
    Some(std::path::absolute(&found).unwrap_or(found))
}

/// Windows is not searched: it would offer its own old copy in System32, or one in the working folder.
fn on_the_system() -> Option<PathBuf> {
    (!cfg!(windows)).then(|| file_name().into())
}

pub(super) fn environment(options: &Options) -> Result<&'static Environment> {
    ENVIRONMENT.get_or_try_init(|| {
        let path = locate(options).or_else(on_the_system);
        let path = path.ok_or_else(|| error!(RuntimeUnavailable, "cannot find {}; {REMEDY}", file_name()))?;
        let builder = ort::init_from(&path).map_err(|cause| {
            let path = path.display();
            match cause {
                ort::LoadDynamicError::BadVersion { version_str, .. } => {
                    error!(RuntimeUnavailable, "ONNX Runtime {version_str} at {path} is too old; {REMEDY}")
                }
                ort::LoadDynamicError::Dlopen { error, .. } => {
                    let reason = std::error::Error::source(&error).unwrap_or(&error);
                    error!(
                        RuntimeUnavailable,
                        "cannot load ONNX Runtime from {path} ({reason}){NEEDS}; {REMEDY}"
                    )
                }
                _ => error!(RuntimeUnavailable, "{path} is not ONNX Runtime; {REMEDY}"),
            }
        })?;
        // Without a logger of ours, ONNX Runtime prints.
        let logger = Arc::new(|level, _: &str, _: &str, _: &str, message: &str| match level {
            ort::logging::LogLevel::Verbose | ort::logging::LogLevel::Info => {}
            ort::logging::LogLevel::Warning => log(LogLevel::Warning, message),
            _ => log(LogLevel::Error, message),
        });
        builder.with_name("termweave").with_telemetry(false).with_logger(logger).build().map_err(failed)
    })
}

/// Loads the library ahead of a model, whose own loading then reports any failure.
pub fn start_early(options: &Options) {
    let _ = environment(options);
}

/// Whether the loaded library was built with CUDA.
pub fn has_cuda() -> bool {
    ENVIRONMENT.get().is_some() && super::cuda::is_built_in()
}

/// What `termweave doctor` says of this machine before it loads a model, as names and values.
pub fn diagnose(options: &Options) -> Vec<(&'static str, String)> {
    let path = locate(options).map_or_else(file_name, |path| path.display().to_string());
    let mut lines = vec![("processor kernels", Level::best().kernels().to_string()), ("runtime", path)];
    match environment(options) {
        Ok(_) => lines.extend([
            ("runtime build", ort::info().to_owned()),
            ("providers", if has_cuda() { "CPU, CUDA" } else { "CPU" }.to_owned()),
        ]),
        Err(cause) => lines.push(("runtime error", cause.to_string())),
    }
    let missing = super::cuda::missing_libraries().join(", ");
    lines.push(("missing for CUDA", if missing.is_empty() { "nothing".to_owned() } else { missing }));
    lines.push(("GPUs", super::cuda::gpus().unwrap_or_else(|| "none".to_owned())));
    lines
}

/// The sets of CPU kernels that this processor can run, best first.
pub fn kernels() -> Vec<Kernels> {
    Level::all().map(Level::kernels).collect()
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder of the shared library or program that holds this code.
fn own_folder() -> Option<PathBuf> {
    // For a program the name is `argv[0]`, and a bare one must not make us load from the working folder.
    let library = process_path::get_dylib_path().filter(|file| file.components().count() > 1);
    Some(library.or_else(|| env::current_exe().ok())?.parent()?.to_owned())
}

/// Keeps this code mapped after `FreeLibrary`, as build.rs does elsewhere: ONNX Runtime and our threads point into it.
#[cfg(windows)]
#[used]
// SAFETY: the C runtime calls each function in this section once, with no arguments, when the library is loaded.
#[unsafe(link_section = ".CRT$XCU")]
static STAY_LOADED: extern "C" fn() = {
    extern "C" fn pin() {
        let own = process_path::get_dylib_path().map(libloading::os::windows::Library::open_already_loaded);
        let _ = own.map(|library| library?.pin());
    }
    pin
};

/// Not a `From`, which would put `ort` into the public API.
pub(super) fn failed<R>(cause: ort::Error<R>) -> Error {
    // Its own words for this come with its source files and the sizes of its arenas.
    if ["Failed to allocate memory", "out of memory", "Available memory of"]
        .iter()
        .any(|own| cause.message().contains(own))
    {
        return error!(
            Inference,
            "the device has run out of memory; choose a smaller batch, or limit the GPU's memory to what is free"
        );
    }
    error!(Inference, "ONNX Runtime failed: {cause}")
}
