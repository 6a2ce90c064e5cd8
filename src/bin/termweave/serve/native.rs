//! Our own endpoint, which takes and returns the JSON of `termweave translate`.

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use super::app::{App, Shared};
use super::engine::Job;
use super::failure::{Failure, Outcome, require};
use super::http::fields::Fields;
use crate::translate::json;

/// Each takes memory and time to compile.
const MOST_PATTERNS: usize = 16;

pub async fn translate(State(app): Shared, mut fields: Fields) -> Outcome<impl IntoResponse> {
    let id = fields.value("id");
    let job = app.aside(|app| job(app, fields)).await?;
    let translations = app.engine.translate(vec![job]).await?;
    Ok(([(CONTENT_TYPE, "application/json")], json::translation(id, &translations[0])))
}

fn job(app: &App, mut fields: Fields) -> Outcome<Job> {
    let (from, to) = (fields.required_language("from")?, fields.required_language("to")?);
    let has_alignment = fields.flag("alignment")?.unwrap_or(true);
    let line = fields.into_json();
    let patterns = line["keep"].as_array().map_or(0, Vec::len);
    require!(patterns <= MOST_PATTERNS, "`keep` has more than {MOST_PATTERNS} patterns");
    let Job { route, request } = app.pattern(&from, &to, &[])?;
    let request =
        json::strict_request(line, request.alignment(has_alignment)).map_err(Failure::bad_request)?;
    Ok(Job { route, request })
}
