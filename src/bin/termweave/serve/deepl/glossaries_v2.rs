//! `/v2/glossaries`, which knows only those with one dictionary.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::entries;
use crate::serve::app::Shared;
use crate::serve::failure::{Failure, Outcome};
use crate::serve::glossaries::Head;
use crate::serve::http::fields::Fields;

fn described(head: &Head) -> Outcome<Value> {
    let [summary] = &head.dictionaries[..] else {
        return Err(Failure::not_found("only /v3/glossaries has a glossary without exactly one dictionary"));
    };
    Ok(json!({
        "glossary_id": head.id, "name": head.name, "ready": true, "creation_time": head.creation_time,
        "source_lang": summary.languages.source_lang, "target_lang": summary.languages.target_lang,
        "entry_count": summary.entry_count,
    }))
}

pub async fn create(State(app): Shared, mut fields: Fields) -> Outcome<impl IntoResponse> {
    let name = fields.required("name")?;
    let head = app.aside(|app| app.glossaries.create(name, vec![entries::dictionary(app, fields)?])).await?;
    Ok((StatusCode::CREATED, Json(described(&head)?)))
}

pub async fn list(State(app): Shared, fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    let heads = app.aside(|app| app.glossaries.list()).await?;
    Ok(Json(json!({"glossaries": Vec::from_iter(heads.iter().flat_map(described))})))
}

pub async fn show(State(app): Shared, Path(id): Path<String>, fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    described(&app.aside(move |app| app.glossaries.head(&id)).await?).map(Json)
}

pub async fn entries(
    State(app): Shared,
    Path(id): Path<String>,
    fields: Fields,
) -> Outcome<impl IntoResponse> {
    fields.finish()?;
    let table = app.aside(move |app| {
        let stored = app.glossaries.read(&id)?;
        described(&stored.head)?;
        Ok(entries::as_tsv(&stored.dictionaries[0].entries))
    });
    Ok(([(CONTENT_TYPE, "text/tab-separated-values; charset=utf-8")], table.await?))
}
