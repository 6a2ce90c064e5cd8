//! `/v2/translate` and `/v2/usage`.

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};
use termweave::{Quality, Request};

use super::options::Options;
use super::tags::Reading;
use crate::serve::app::Shared;
use crate::serve::failure::{Outcome, require};
use crate::serve::http::fields::{Fields, missing};
use crate::serve::languages::code;
use crate::serve::texts::Texts;

/// What DeepL reports for an account without a limit.
const NO_LIMIT: u64 = 1_000_000_000_000;
/// Only its last sentence is read, and each text has a copy.
const CONTEXT_BYTES: usize = 2048;

pub async fn translate(State(app): Shared, mut fields: Fields) -> Outcome<Json<Value>> {
    let given =
        Some(fields.texts("text")?).filter(|texts| !texts.is_empty()).ok_or_else(|| missing("text"))?;
    let Options { from, to, glossaries, formality } = Options::read(&app, &mut fields).await?;
    let reading = Reading::read(&mut fields)?;
    let context = fields.setting("context")?.unwrap_or_default();
    let context = &context[context.ceil_char_boundary(context.len().saturating_sub(CONTEXT_BYTES))..];
    let shows_characters = fields.flag("show_billed_characters")?.unwrap_or(false);
    let model_type = model_type(&mut fields, app.quality)?;
    let tag_version = fields.choice("tag_handling_version", &[("v1", "v1"), ("v2", "v2")])?;
    // A translation always keeps its source's capitals and final marks, which both values allow.
    fields.flag("preserve_formatting")?;
    fields.finish()?;

    let texts = given.iter().map(|text| reading.prepare(text)).collect::<Outcome<_>>()?;
    let settings = |request: Request| formality.add_to(reading.add_to(request)).context(context);
    let results = Texts { texts, from, to, glossaries }.translate(&app, settings).await?;
    let rows = given.iter().zip(results).map(|(given, result)| {
        let language = code(&result.source.language).to_uppercase();
        let mut row = json!({"detected_source_language": language, "text": reading.restore(result.text)});
        let asked_for = [
            ("billed_characters", shows_characters.then(|| given.chars().count().into())),
            ("model_type_used", model_type.map(Value::from)),
            ("tag_handling_version", tag_version.map(Value::from)),
        ];
        for (name, value) in asked_for.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            row[name] = value;
        }
        row
    });
    Ok(Json(json!({"translations": Vec::from_iter(rows)})))
}

/// The type that is used, if the client names one. `--quality` has settled it.
fn model_type(fields: &mut Fields, quality: Quality) -> Outcome<Option<&'static str>> {
    let choices =
        [("quality_optimized", true), ("prefer_quality_optimized", false), ("latency_optimized", false)];
    let Some(needs_quality) = fields.choice("model_type", &choices)? else { return Ok(None) };
    require!(
        !needs_quality || quality != Quality::Fast,
        "this server runs with --quality fast; use the `model_type` prefer_quality_optimized"
    );
    Ok(Some(if quality == Quality::Fast { "latency_optimized" } else { "quality_optimized" }))
}

pub async fn usage(State(app): Shared, fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    Ok(Json(json!({"character_count": app.metrics.characters.get(), "character_limit": NO_LIMIT})))
}
