//! Why a request got no answer.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use termweave::ErrorKind;

use crate::messages::tell;

pub type Outcome<T> = Result<T, Failure>;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub message: String,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: format!("{message:#}") }
    }

    pub fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn too_large(message: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }

    pub fn busy(message: impl Display) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, message)
    }

    pub fn stopping() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping")
    }

    /// The cause goes to the log, and so must hold none of a client's text. The client does not learn of paths.
    pub fn logged(what: &str, cause: impl Display) -> Self {
        tell!("termweave: {what}: {cause:#}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{what}; the server's log has the cause"))
    }

    /// A panic, whose place the hook has logged.
    pub fn fault() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "a fault in termweave; the server's log has its place")
    }

    /// Says which part of the request it concerns.
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<termweave::Error> for Failure {
    fn from(error: termweave::Error) -> Self {
        use ErrorKind::{Cancelled, InvalidArgument, InvalidData, LimitExceeded, Unsupported};
        match error.kind() {
            InvalidArgument | InvalidData | LimitExceeded | Unsupported | Cancelled => {
                Self::bad_request(error)
            }
            kind => {
                // Its message may quote the text, so only the client gets that.
                tell!("termweave: a translation failed with an error of the kind {kind:?}");
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, error)
            }
        }
    }
}

/// Each API has its own name for the message, so the outermost layer writes the body.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Returns a bad request unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::serve::failure::Failure::bad_request(format!($($message)+)));
        }
    };
}
pub(super) use require;
