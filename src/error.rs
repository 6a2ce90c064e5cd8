//! The one error type. Each kind has a status number in the C ABI.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// The result of every fallible call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs that react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value that makes no sense, such as an empty term or a beam of zero.
    InvalidArgument,
    /// A documented limit was passed.
    LimitExceeded,
    /// A file could not be read or written.
    Io,
    /// A file or text is truncated, corrupt or malformed.
    InvalidData,
    /// A file was written by a later release.
    NewerFormat,
    /// A language pair, architecture or method that the model does not offer.
    Unsupported,
    /// ONNX Runtime is missing or too old.
    RuntimeUnavailable,
    /// The device that was asked for cannot be used.
    DeviceUnavailable,
    /// ONNX Runtime failed while it ran a graph.
    Inference,
    /// The host cancelled the request.
    Cancelled,
    /// The request's timeout passed.
    TimedOut,
    /// A fault in termweave itself.
    Internal,
}

/// An error with a message that names the cause and, where there is one, the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// The kind of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", path.display()))
    }

    /// Says where the error arose, such as a file and line.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }
}

/// Makes an [`Error`] from the name of a kind and a format string.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))
    };
}

/// Returns an [`Error`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($kind, $($message)+));
        }
    };
}

pub(crate) use {ensure, error};
