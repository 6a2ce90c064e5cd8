//! The GPUs that NVIDIA's driver shows to this process.

use std::ffi::{CStr, c_char, c_int, c_uint};

use libloading::Library;

const SUCCESS: c_int = 0;
const NO_DEVICE: c_int = 100;

/// The name and the memory of each, in the order of their ids. `None` if the driver is missing or does not say.
pub fn list(driver: &str) -> Option<Vec<String>> {
    // SAFETY: ONNX Runtime loads the same library. It stays loaded, since it does not survive unloading.
    let driver: &Library = Box::leak(Box::new(unsafe { Library::new(driver) }.ok()?));
    // SAFETY: these are the signatures in `cuda.h`, and each pointer is to as much memory as its call is told.
    unsafe {
        let init = driver.get::<unsafe extern "system" fn(c_uint) -> c_int>(b"cuInit").ok()?;
        let count_of =
            driver.get::<unsafe extern "system" fn(*mut c_int) -> c_int>(b"cuDeviceGetCount").ok()?;
        let device_of =
            driver.get::<unsafe extern "system" fn(*mut c_int, c_int) -> c_int>(b"cuDeviceGet").ok()?;
        let name_of = driver
            .get::<unsafe extern "system" fn(*mut c_char, c_int, c_int) -> c_int>(b"cuDeviceGetName")
            .ok()?;
        let bytes_of = driver
            .get::<unsafe extern "system" fn(*mut usize, c_int) -> c_int>(b"cuDeviceTotalMem_v2")
            .ok()?;
        let mut count = 0;
        match init(0) {
            SUCCESS if count_of(&mut count) == SUCCESS => {}
            NO_DEVICE => {}
            _ => return None,
        }
        let describe = |id| {
            let (mut device, mut name, mut bytes) = (0, [0_u8; 256], 0);
            let is_known = device_of(&mut device, id) == SUCCESS
                && name_of(name.as_mut_ptr().cast(), name.len() as c_int, device) == SUCCESS
                && bytes_of(&mut bytes, device) == SUCCESS;
            let name = CStr::from_bytes_until_nul(&name).ok().filter(|_| is_known)?;
            Some(format!("{} with {} MiB", name.to_string_lossy(), bytes >> 20))
        };
        (0..count).map(describe).collect()
    }
}

/// Each with its id.
pub fn enumerated(devices: &[String]) -> String {
    Vec::from_iter(devices.iter().enumerate().map(|(id, device)| format!("{id} ({device})"))).join(", ")
}
