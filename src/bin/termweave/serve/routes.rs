//! Each path with its handler and its rules, and what all answers have in common.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_LENGTH, CONTENT_SECURITY_POLICY, CONTENT_TYPE, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post, put};
use axum::{Json, Router};
use serde_json::json;

use super::app::{App, Shared};
use super::deepl::{documents, glossaries_v2, glossaries_v3, languages, translate};
use super::failure::{Failure, Outcome};
use super::http::access::check_origin;
use super::http::admit::{FILE_BYTES, Gate, Rules, TEXT_BYTES, admit};
use super::{libre, metrics, native};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Routes = Router<Arc<App>>;

pub fn router(app: &Arc<App>, gate: &Arc<Gate>) -> Router {
    let with_key = |routes: Routes, most_bytes, begins_work| {
        routes.route_layer(from_fn_with_state(Rules { gate: gate.clone(), most_bytes, begins_work }, admit))
    };
    let wrong_method = Failure::new(StatusCode::METHOD_NOT_ALLOWED, "this path does not take that method");
    public(gate.clone())
        .merge(with_key(texts(), TEXT_BYTES, true))
        .merge(with_key(files(), FILE_BYTES, true))
        .merge(with_key(results(), TEXT_BYTES, false))
        .method_not_allowed_fallback(wrong_method)
        .fallback(Failure::not_found("termweave has no such path"))
        .layer(from_fn_with_state((app.clone(), gate.clone()), answer))
        .with_state(app.clone())
}

/// Weblate asks LibreTranslate for its languages without a key.
fn public(gate: Arc<Gate>) -> Routes {
    Router::new()
        .route("/", asset("text/html; charset=utf-8", include_str!("page/index.html")))
        .route("/page.js", asset("text/javascript; charset=utf-8", include_str!("page/page.js")))
        .route("/page.css", asset("text/css; charset=utf-8", include_str!("page/page.css")))
        .route("/openapi.json", asset("application/json", include_str!("openapi.json")))
        .route("/health", get(async move || gate.check_open().map(|()| Json(json!({"status": "ok"})))))
        .route("/languages", get(libre::languages))
}

fn texts() -> Routes {
    Router::new()
        .route("/api/translate", post(native::translate))
        .route("/translate", post(libre::translate))
        .route("/detect", post(libre::detect))
        .route("/v2/translate", post(translate::translate))
        .route("/v2/usage", get(translate::usage).post(translate::usage))
        .route("/v2/languages", get(languages::v2).post(languages::v2))
        .route("/v2/glossary-language-pairs", get(languages::glossary_pairs))
        .route("/v3/languages", get(languages::v3))
        .route("/v3/languages/resources", get(languages::resources))
}

fn files() -> Routes {
    use {glossaries_v2 as v2, glossaries_v3 as v3};
    Router::new()
        .route("/v2/document", post(documents::upload))
        .route("/v2/glossaries", get(v2::list).post(v2::create))
        .route("/v2/glossaries/{id}", get(v2::show).delete(v3::delete))
        .route("/v2/glossaries/{id}/entries", get(v2::entries))
        .route("/v3/glossaries", get(v3::list).post(v3::create))
        .route("/v3/glossaries/{id}", get(v3::show).patch(v3::update).delete(v3::delete))
        .route("/v3/glossaries/{id}/entries", get(v3::entries))
        .route("/v3/glossaries/{id}/dictionaries", put(v3::replace_dictionary).delete(v3::delete_dictionary))
}

/// What can still be had while the server stops.
fn results() -> Routes {
    let metrics = async |State(app): Shared| ([(CONTENT_TYPE, metrics::CONTENT_TYPE)], app.metrics.text());
    Router::new()
        .route("/v2/document/{id}", post(documents::status))
        .route("/v2/document/{id}/result", post(documents::download))
        .route("/metrics", get(metrics))
}

fn asset(content_type: &'static str, content: &'static str) -> MethodRouter<Arc<App>> {
    get(([(CONTENT_TYPE, content_type)], content))
}

async fn answer(State((app, gate)): State<(Arc<App>, Arc<Gate>)>, request: Request, next: Next) -> Response {
    let (started, route) = (Instant::now(), request.extensions().get::<MatchedPath>().cloned());
    let is_deepl = ["/v2/", "/v3/"].iter().any(|prefix| request.uri().path().starts_with(prefix));
    let has_body = !axum::body::HttpBody::is_end_stream(request.body());
    let mut response = match check_sender(&gate, &request) {
        Ok(()) => next.run(request).await,
        Err(failure) => failure.into_response(),
    };
    let status = response.status();
    if status.is_client_error() || status.is_server_error() {
        // axum itself refuses a path that is not UTF-8.
        let failure = response.extensions_mut().remove::<Failure>();
        let message = failure.map_or_else(|| status.to_string(), |failure| failure.message);
        *response.body_mut() =
            json!({if is_deepl { "message" } else { "error" }: message}).to_string().into();
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        response.headers_mut().remove(CONTENT_LENGTH);
        // The body may be unread, and then the connection ends. A client that is not told would use it again.
        if has_body {
            response.headers_mut().insert(axum::http::header::CONNECTION, HeaderValue::from_static("close"));
        }
    }
    let is_passing = [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&status);
    let headers =
        [(CACHE_CONTROL, "no-store"), (CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    for (name, value) in headers.into_iter().chain(is_passing.then_some((RETRY_AFTER, "1"))) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    app.metrics.count_answer(
        route.as_ref().map_or("other", MatchedPath::as_str),
        status.as_u16(),
        started.elapsed(),
    );
    response
}

/// Another site may link to the page.
fn check_sender(gate: &Gate, request: &Request) -> Outcome<()> {
    gate.access.check_host(request.headers())?;
    if request.uri().path() == "/" { Ok(()) } else { check_origin(request.headers()) }
}
