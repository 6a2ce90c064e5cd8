//! Lets a request in: checks its key, and reads its body within the limits of size and time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::Semaphore;

use super::access::{self, Access};
use super::fields::Fields;
use crate::serve::failure::{Failure, Outcome};

/// DeepL's own limit for texts.
pub const TEXT_BYTES: usize = 128 << 10;
pub const FILE_BYTES: usize = 10 << 20;
/// So many larger bodies than texts are in memory at once.
const MOST_UPLOADS: usize = 8;
/// LibreTranslate's clients and DeepL's older ones send their key among the fields.
const KEY_FIELDS: [&str; 2] = ["api_key", "auth_key"];

pub struct Gate {
    pub access: Access,
    /// How long a client may take.
    pub patience: Duration,
    uploads: Semaphore,
    is_closed: AtomicBool,
}

/// What holds for some routes.
#[derive(Clone)]
pub struct Rules {
    pub gate: Arc<Gate>,
    pub most_bytes: usize,
    /// Whether they are refused once the server is stopping.
    pub begins_work: bool,
}

impl Gate {
    pub fn new(access: Access, patience: Duration) -> Self {
        Self { access, patience, uploads: Semaphore::new(MOST_UPLOADS), is_closed: AtomicBool::new(false) }
    }

    pub fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub fn check_open(&self) -> Outcome<()> {
        (!self.is_closed.load(Ordering::Relaxed)).then_some(()).ok_or_else(Failure::stopping)
    }

    async fn read(&self, body: Body, most_bytes: usize) -> Outcome<Bytes> {
        let too_large = || Failure::too_large(format!("the body has more than {} KiB", most_bytes >> 10));
        if body.size_hint().lower() > most_bytes as u64 {
            return Err(too_large());
        }
        let mut request = Request::new(body);
        DefaultBodyLimit::max(most_bytes).apply(&mut request);
        match tokio::time::timeout(self.patience, Bytes::from_request(request, &())).await {
            Ok(Ok(bytes)) => Ok(bytes),
            Ok(Err(refusal)) if refusal.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
            Ok(Err(_)) => Err(Failure::bad_request("the body is broken off or malformed")),
            Err(_) => Err(Failure::new(
                StatusCode::REQUEST_TIMEOUT,
                format!("the body took more than {} seconds", self.patience.as_secs()),
            )),
        }
    }
}

/// The handler gets the body as [`Fields`].
pub async fn admit(State(rules): State<Rules>, request: Request, next: Next) -> Outcome<Response> {
    let (Rules { gate, most_bytes, begins_work }, (mut head, body)) = (rules, request.into_parts());
    if begins_work {
        gate.check_open()?;
    }
    let is_known = gate.access.accepts(key_in(&head.headers));
    // Of a stranger only so much is read as it takes to find a key.
    let most_bytes = if is_known { most_bytes } else { TEXT_BYTES };
    let is_upload = body.size_hint().upper().unwrap_or(u64::MAX).min(most_bytes as u64) > TEXT_BYTES as u64;
    let _turn = if is_upload { gate.uploads.acquire().await.ok() } else { None };
    let mut fields = async { Fields::parse(&head, gate.read(body, most_bytes).await?).await }.await;
    let keys = KEY_FIELDS.map(|name| fields.as_mut().ok()?.text(name).ok()?);
    if !is_known && !keys.iter().any(|key| gate.access.accepts(key.as_deref())) {
        return Err(access::forbidden(
            "the key is missing or wrong; send `Authorization: DeepL-Auth-Key KEY`",
        ));
    }
    head.extensions.insert(fields?);
    Ok(next.run(Request::from_parts(head, Body::empty())).await)
}

fn key_in(headers: &HeaderMap) -> Option<&str> {
    let (scheme, key) = access::text(headers, AUTHORIZATION.as_str())?.split_once(' ')?;
    ["DeepL-Auth-Key", "Bearer"].iter().any(|known| known.eq_ignore_ascii_case(scheme)).then_some(key)
}
