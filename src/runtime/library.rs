//! Finding and loading ONNX Runtime, once for the process.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use once_cell::sync::OnceCell;
use ort::environment::Environment;

use crate::error::error;
use crate::log::{LogLevel, log};
use crate::{Device, Options, Result};

/// The version that the command fetches: the last official build without telemetry on Linux.
pub const VERSION: &str = "1.28.0";
/// What the CUDA build of that version links.
pub const CUDA_NEEDS: &str = "the runtime that `termweave setup --cuda` fetches, an NVIDIA driver, and CUDA 13's \
    libcudart, libcublas, libcublasLt and libcurand on the library path";
const REMEDY: &str = "run `termweave setup`, or set ORT_DYLIB_PATH to ONNX Runtime 1.24 or later";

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

pub(super) fn environment(options: &Options) -> Result<&'static Environment> {
    ENVIRONMENT.get_or_try_init(|| {
        let path = locate(options).unwrap_or_else(|| file_name().into());
        let builder = ort::init_from(&path).map_err(|cause| {
            let path = path.display();
            match cause {
                ort::LoadDynamicError::BadVersion { version_str, .. } => {
                    error!(RuntimeUnavailable, "ONNX Runtime {version_str} at {path} is too old; {REMEDY}")
                }
                ort::LoadDynamicError::Dlopen { error, .. } => {
                    let reason = std::error::Error::source(&error).unwrap_or(&error);
                    error!(RuntimeUnavailable, "cannot load ONNX Runtime from {path} ({reason}); {REMEDY}")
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
        builder
            .with_name("termweave")
            .with_telemetry(false)
            .with_logger(logger)
            .build()
            .map_err(super::failed)
    })
}

/// Whether the loaded library was built with CUDA.
pub fn has_cuda() -> bool {
    use ort::ep::ExecutionProvider;
    ENVIRONMENT.get().is_some() && ort::ep::CUDA::is_available().unwrap_or(false)
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder of the shared library or program that holds this code.
fn own_folder() -> Option<PathBuf> {
    Some(own_file().or_else(|| env::current_exe().ok())?.parent()?.to_owned())
}

#[cfg(unix)]
fn own_file() -> Option<PathBuf> {
    use std::ffi::{CStr, OsStr};
    use std::os::unix::ffi::OsStrExt;

    // SAFETY: `Dl_info` is plain data that `dladdr` fills in, and the name that it gives lasts while this
    // code is loaded.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found =
            libc::dladdr(own_file as *const libc::c_void, &mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| CStr::from_ptr(info.dli_fname))?
    };
    // For a program the name is `argv[0]`, and a bare one must not make us load from the working folder.
    Some(PathBuf::from(OsStr::from_bytes(name.to_bytes()))).filter(|file| file.components().count() > 1)
}

#[cfg(windows)]
fn own_file() -> Option<PathBuf> {
    use std::ffi::{OsString, c_void};
    use std::os::windows::ffi::OsStringExt;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut *mut c_void) -> i32;
        fn GetModuleFileNameW(module: *mut c_void, name: *mut u16, size: u32) -> u32;
    }
    const BY_ADDRESS_WITHOUT_REFERENCE: u32 = 0x4 | 0x2;
    let (mut module, mut name) = (std::ptr::null_mut(), vec![0; 1 << 15]);
    // SAFETY: the address lies in this module, and `name` has the size that is passed.
    let length = unsafe {
        let found =
            GetModuleHandleExW(BY_ADDRESS_WITHOUT_REFERENCE, own_file as *const c_void, &mut module) != 0;
        found.then(|| GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32))?
    };
    (length > 0).then(|| OsString::from_wide(&name[..length as usize]).into())
}
