//! `/v2/document`, for each format that the library reads.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde_json::{Value, json};
use termweave::{
    Cancel, FileFormat, FileOptions, FileResult, Request, Translation, UnitStatus, translate_file,
    translate_file_with,
};

use super::options::Options;
use crate::files::results::counted;
use crate::serve::app::{App, Shared};
use crate::serve::detect::language_of;
use crate::serve::documents::{Finished, Stage};
use crate::serve::failure::{Failure, Outcome, require};
use crate::serve::http::fields::{Fields, missing};
use crate::serve::texts::expected_sources;

/// A question waits so long for the end, since DeepL's clients sleep for five seconds after any other answer.
const WAIT_FOR_END: Duration = Duration::from_secs(2);
const UNDETERMINED: &str = "und";

pub async fn upload(State(app): Shared, mut fields: Fields) -> Outcome<Json<Value>> {
    let file = fields.file.take().ok_or_else(|| missing("file"))?;
    let name = fields.setting("filename")?.unwrap_or(file.name);
    let format = FileFormat::from_path(&name).ok_or_else(|| {
        let formats = Vec::from_iter(FileFormat::ALL.iter().map(|format| format.name())).join(", ");
        Failure::bad_request(format!(
            "the extension of `{name:.80}` is that of none of these formats: {formats}"
        ))
    })?;
    if let Some(extension) = fields.setting("output_format")? {
        let is_same = FileFormat::from_path(format!("output.{extension}")) == Some(format);
        require!(
            is_same,
            "a translation has the format of its source, so `output_format` cannot be `{extension:.20}`"
        );
    }
    let options = Options::read(&app, &mut fields).await?;
    fields.finish()?;
    match &options.from {
        Some(from) => app.engine.offer.route(from, &options.to).map(drop)?,
        None => expected_sources(&app, &options.to).map(drop)?,
    }
    let own = app.clone();
    let [id, key] =
        app.documents.add(move |cancel| translate(&own, &file.bytes, format, &options, cancel))?;
    Ok(Json(json!({"document_id": id, "document_key": key})))
}

fn translate(
    app: &App,
    bytes: &[u8],
    format: FileFormat,
    options: &Options,
    cancel: &Cancel,
) -> Outcome<Finished> {
    let file = FileOptions::new(format);
    let from = options.from.clone().map_or_else(|| detect(app, bytes, &file, &options.to), Ok)?;
    let job = app.pattern(&from, &options.to, &options.glossaries)?;
    let request = options.formality.add_to(job.request).cancel(cancel);
    let lease = app.engine.models.get(&job.route)?;
    let FileResult { bytes, units, .. } =
        lease.with(|translator| translate_file(translator, bytes, &request, &file))?;
    // The API has no way to say that only a part was translated.
    let failed = Vec::from_iter(units.iter().filter(|unit| unit.status == UnitStatus::Failed));
    if let [first, ..] = &failed[..] {
        let (count, cause) = (counted(failed.len(), "unit"), first.translation.warnings.join("; "));
        return Err(Failure::bad_request(format!(
            "{count} cannot be translated; in line {}: {cause}",
            first.line
        )));
    }
    let translated = units.iter().filter(|unit| unit.status == UnitStatus::Translated);
    let characters = translated.map(|unit| unit.source.chars().count()).sum();
    app.metrics.characters.inc_by(characters as u64);
    Ok(Finished { bytes: bytes.into(), characters })
}

/// The file's syntax would mislead the detector, so it gets the units of a run that copies each.
fn detect(app: &App, bytes: &[u8], file: &FileOptions, to: &str) -> Outcome<String> {
    let copy = |request: &Request| {
        let mut translation = Translation::default();
        translation.text = request.source().0.to_owned();
        Ok(translation)
    };
    let copy_all = |requests: &[Request]| requests.iter().map(copy).collect();
    let read_as = |from: &str| translate_file_with(bytes, &Request::new(from, to, ""), file, &copy_all);
    let expected = expected_sources(app, to)?;
    match read_as(UNDETERMINED) {
        Ok(copied) => Ok(language_of(copied.units.iter().map(|unit| &*unit.source), &expected).language),
        // A file that states its language refuses any other.
        Err(cause) => Ok(expected.into_iter().find(|from| read_as(from).is_ok()).ok_or(cause)?.to_owned()),
    }
}

async fn stage(app: &App, id: &str, mut fields: Fields) -> Outcome<Stage> {
    let key = fields.required("document_key")?;
    fields.finish()?;
    let mut stage = app.documents.stage(id, &key)?;
    let _ =
        tokio::time::timeout(WAIT_FOR_END, stage.wait_for(|stage| matches!(stage, Stage::Ended(..)))).await;
    Ok(stage.borrow().clone())
}

pub async fn status(State(app): Shared, Path(id): Path<String>, fields: Fields) -> Outcome<Json<Value>> {
    let mut answer = match stage(&app, &id, fields).await? {
        Stage::Queued => json!({"status": "queued"}),
        Stage::Translating => json!({"status": "translating"}),
        Stage::Ended(Ok(finished), _) => json!({"status": "done", "billed_characters": finished.characters}),
        Stage::Ended(Err(failure), _) => json!({"status": "error", "error_message": failure.message}),
    };
    answer["document_id"] = id.into();
    Ok(Json(answer))
}

pub async fn download(
    State(app): Shared,
    Path(id): Path<String>,
    fields: Fields,
) -> Outcome<impl IntoResponse> {
    let Stage::Ended(outcome, _) = stage(&app, &id, fields).await? else {
        return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the document is not ready"));
    };
    app.documents.remove(&id);
    Ok(([(CONTENT_TYPE, "application/octet-stream")], outcome?.bytes))
}
