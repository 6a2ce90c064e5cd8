//! Status numbers, the last error's message, and the guard around every call.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::error;
use crate::{ErrorKind, Result};

/// The outcome of a call. Later releases may add numbers, so treat every one but `TW_OK` as a failure.
pub type tw_status = i32;

/// Success.
pub const TW_OK: tw_status = 0;
/// NULL, invalid UTF-8, an index out of range, an empty term, a contradiction.
pub const TW_INVALID_ARGUMENT: tw_status = 1;
/// A documented limit was passed.
pub const TW_LIMIT_EXCEEDED: tw_status = 2;
/// A file could not be read or written.
pub const TW_IO: tw_status = 3;
/// A file or text is truncated, corrupt or malformed.
pub const TW_INVALID_DATA: tw_status = 4;
/// A file was written by a later release.
pub const TW_NEWER_FORMAT: tw_status = 5;
/// A language pair, architecture or method that is not offered.
pub const TW_UNSUPPORTED: tw_status = 6;
/// ONNX Runtime is missing or too old.
pub const TW_RUNTIME_UNAVAILABLE: tw_status = 7;
/// The device that was asked for cannot be used.
pub const TW_DEVICE_UNAVAILABLE: tw_status = 8;
/// ONNX Runtime failed while it ran a graph.
pub const TW_INFERENCE: tw_status = 9;
/// The host cancelled the request.
pub const TW_CANCELLED: tw_status = 10;
/// The request's timeout passed.
pub const TW_TIMED_OUT: tw_status = 11;
/// A fault in termweave itself. Please report it.
pub const TW_INTERNAL: tw_status = 12;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Why this thread's last failed call failed: UTF-8, never NULL, and valid until its next failure.
#[unsafe(no_mangle)]
pub extern "C" fn tw_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a call, and turns its error or panic into a status and a message.
pub fn guard(body: impl FnOnce() -> Result<()>) -> tw_status {
    silence_our_panics();
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text =
            payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Err(error!(Internal, "termweave met a fault of its own: {}", text.unwrap_or("no details")))
    });
    IS_GUARDED.set(was_guarded);
    let Err(error) = outcome else { return TW_OK };
    let message = CString::new(error.to_string().replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has no place for a message, but still gets the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    match error.kind() {
        ErrorKind::InvalidArgument => TW_INVALID_ARGUMENT,
        ErrorKind::LimitExceeded => TW_LIMIT_EXCEEDED,
        ErrorKind::Io => TW_IO,
        ErrorKind::InvalidData => TW_INVALID_DATA,
        ErrorKind::NewerFormat => TW_NEWER_FORMAT,
        ErrorKind::Unsupported => TW_UNSUPPORTED,
        ErrorKind::RuntimeUnavailable => TW_RUNTIME_UNAVAILABLE,
        ErrorKind::DeviceUnavailable => TW_DEVICE_UNAVAILABLE,
        ErrorKind::Inference => TW_INFERENCE,
        ErrorKind::Cancelled => TW_CANCELLED,
        ErrorKind::TimedOut => TW_TIMED_OUT,
        ErrorKind::Internal => TW_INTERNAL,
    }
}

/// Rust prints a panic before it can be caught. Those of other code in the process are left alone.
fn silence_our_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() && std::thread::current().name() != Some("termweave") {
                usual(info);
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("row {}", 7)), TW_INTERNAL);
        assert!(LAST_ERROR.with_borrow(|message| message.to_string_lossy().ends_with("row 7")));
    }
}
