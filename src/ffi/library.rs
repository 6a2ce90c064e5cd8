//! What concerns the whole process.

use std::ffi::{c_char, c_void};

use super::boundary::{OwnedText, UserData, number_of, tw_text};
use super::status::{guard, tw_status};
use crate::{LogLevel, Logger};

/// The major version of the ABI, which is also the shared library's. No release breaks it.
pub const TW_ABI_VERSION: u32 = 1;

/// The release of the loaded library, such as `0.1.0`. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn tw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The `TW_ABI_VERSION` of the loaded library.
#[unsafe(no_mangle)]
pub extern "C" fn tw_abi_version() -> u32 {
    TW_ABI_VERSION
}

/// How much a log message matters.
pub type tw_log_level = u32;
/// What was loaded, and where it runs.
pub const TW_LOG_INFO: tw_log_level = 0;
/// Something that works less well than it could.
pub const TW_LOG_WARNING: tw_log_level = 1;
/// A failure. The call that met it returns a status too.
pub const TW_LOG_ERROR: tw_log_level = 2;

/// Receives a log message, which is valid during the call. It runs on any thread, perhaps on several at
/// once, and must not call the library.
pub type tw_log_callback =
    Option<extern "C" fn(user_data: *mut c_void, level: tw_log_level, message: tw_text)>;

/// Sets the process's log callback, or with NULL removes it. Once this returns, the previous one is no
/// longer called.
#[unsafe(no_mangle)]
pub extern "C" fn tw_set_log_callback(callback: tw_log_callback, user_data: *mut c_void) -> tw_status {
    guard(|| {
        let user_data = UserData::new(user_data);
        crate::set_logger(callback.map(|callback| -> Logger {
            Box::new(move |level, message| {
                callback(user_data.pointer(), number_of(LogLevel::ALL, level), OwnedText::new(message).lend())
            })
        }));
        Ok(())
    })
}
