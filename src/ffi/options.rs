//! `tw_options`.

use std::mem::MaybeUninit;

use super::boundary::{chosen, give_new, given, tw_text};
use super::status::{guard, tw_status};
use crate::{Device, Options, Precision, Quality, Result};

/// How a model is loaded and run.
/// One thread may change it at a time; any number may read it while none changes it.
pub struct tw_options(pub Options);

/// Where a model runs.
pub type tw_device = u32;
/// The CPU until there is work that pays for starting CUDA, and then CUDA for as long as it works. The default.
pub const TW_DEVICE_AUTO: tw_device = 0;
/// The CPU.
pub const TW_DEVICE_CPU: tw_device = 1;
/// An NVIDIA GPU. Loading fails, and says why, if there is no working one.
pub const TW_DEVICE_CUDA: tw_device = 2;

/// The number format of the weight multiplications.
pub type tw_precision = u32;
/// The default on the CPU. CUDA has no kernels for it.
pub const TW_PRECISION_INT8: tw_precision = 0;
/// The default on CUDA, where it passes the probe on loading.
pub const TW_PRECISION_F16: tw_precision = 1;
/// The checkpoint's own results.
pub const TW_PRECISION_F32: tw_precision = 2;

/// How much time to spend on a better translation.
pub type tw_quality = u32;
/// The smallest model. The default.
pub const TW_QUALITY_FAST: tw_quality = 0;
/// The larger model, with a narrow search where no term has to be placed.
pub const TW_QUALITY_BALANCED: tw_quality = 1;
/// The larger model, with the whole search.
pub const TW_QUALITY_BEST: tw_quality = 2;

fn change(options: Option<&mut tw_options>, edit: impl FnOnce(Options) -> Result<Options>) -> Result<()> {
    let options = given(options, "options")?;
    let changed = edit(options.0.clone())?;
    changed.check()?;
    options.0 = changed;
    Ok(())
}

/// Makes the default options.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_new(out: Option<&mut MaybeUninit<*mut tw_options>>) -> tw_status {
    guard(|| give_new(out, || Ok(tw_options(Options::new()))))
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_free(options: Option<Box<tw_options>>) {
    drop(options);
}

/// Chooses where the model runs.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_device(options: Option<&mut tw_options>, device: tw_device) -> tw_status {
    guard(|| change(options, |options| Ok(options.device(chosen(Device::ALL, device, "tw_device")?))))
}

/// Chooses the GPU. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_device_id(options: Option<&mut tw_options>, id: u32) -> tw_status {
    guard(|| change(options, |options| Ok(options.device_id(id))))
}

/// Limits the bytes that the model may take on a GPU, besides CUDA's own. Batches are made small enough for that.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_device_memory_limit(
    options: Option<&mut tw_options>,
    bytes: usize,
) -> tw_status {
    guard(|| change(options, |options| Ok(options.device_memory_limit(bytes))))
}

/// Chooses the number format.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_precision(
    options: Option<&mut tw_options>,
    precision: tw_precision,
) -> tw_status {
    guard(|| {
        change(options, |options| Ok(options.precision(chosen(Precision::ALL, precision, "tw_precision")?)))
    })
}

/// Chooses which model `tw_model_load_cached` takes, and how widely a large one is searched.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_quality(options: Option<&mut tw_options>, quality: tw_quality) -> tw_status {
    guard(|| change(options, |options| Ok(options.quality(chosen(Quality::ALL, quality, "tw_quality")?))))
}

/// Turns off every shortcut that can change the output: the shortlist, pruning and early stopping.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_exact(options: Option<&mut tw_options>, exact: bool) -> tw_status {
    guard(|| change(options, |options| Ok(options.exact(exact))))
}

/// Sets how many threads one call may use, up to 1,024. The default, 0, is one for each core, up to 8.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_threads(options: Option<&mut tw_options>, threads: usize) -> tw_status {
    guard(|| change(options, |options| Ok(options.threads(threads))))
}

/// Sets the most sentences that a thread translates together, up to 4,096. The default, 0, is 32 on the CPU
/// and 256 on a GPU. At 1, the threads share each multiplication instead.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_batch_size(options: Option<&mut tw_options>, sentences: usize) -> tw_status {
    guard(|| change(options, |options| Ok(options.batch_size(sentences))))
}

/// Names the ONNX Runtime library. Otherwise it is looked for at `ORT_DYLIB_PATH`, beside this library, in
/// the user's cache and, except on Windows, on the system. A process keeps the first one that it loads.
#[unsafe(no_mangle)]
pub extern "C" fn tw_options_set_runtime(options: Option<&mut tw_options>, path: tw_text) -> tw_status {
    guard(|| change(options, |options| Ok(options.runtime(path.read("path")?))))
}
