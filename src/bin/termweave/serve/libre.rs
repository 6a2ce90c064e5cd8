//! LibreTranslate's API.

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};
use termweave::Markup;

use super::app::Shared;
use super::detect::{Guess, language_of};
use super::failure::Outcome;
use super::http::fields::{Fields, missing};
use super::languages::{name, tag};
use super::texts::{Texts, Translated};

const MOST_ALTERNATIVES: usize = 10;

pub async fn languages(State(app): Shared) -> Json<Value> {
    let offer = &app.engine.offer;
    let row = |code: &str| {
        let targets = Vec::from_iter(offer.pairs().filter(|[from, _]| *from == code).map(|[_, to]| to));
        json!({"code": code, "name": name(code), "targets": targets})
    };
    Json(offer.languages().into_iter().map(row).collect())
}

pub async fn translate(State(app): Shared, mut fields: Fields) -> Outcome<Json<Value>> {
    let (is_list, texts) = (fields.is_list("q"), texts(&mut fields)?);
    let source = Some(fields.required("source")?).filter(|source| source != "auto");
    let (from, to) =
        (source.map(|given| tag("source", &given)).transpose()?, fields.required_language("target")?);
    let markup =
        fields.choice("format", &[("text", Markup::None), ("html", Markup::Html)])?.unwrap_or(Markup::None);
    let alternatives = fields.number("alternatives", MOST_ALTERNATIVES)?.unwrap_or(0);
    // Clients of a public LibreTranslate send this beside their key.
    fields.value("secret");
    fields.finish()?;

    let (is_detected, texts) = (from.is_none(), Texts { texts, from, to, glossaries: Vec::new() });
    let results = texts.translate(&app, |request| request.markup(markup).n_best(alternatives + 1)).await?;
    let column = |cell: fn(&Translated) -> Value| {
        if is_list { results.iter().map(cell).collect() } else { cell(&results[0]) }
    };
    let mut answer = json!({"translatedText": column(|result| json!(result.text))});
    if is_detected {
        answer["detectedLanguage"] = column(|result| detection(&result.source));
    }
    if alternatives > 0 {
        answer["alternatives"] = column(|result| json!(result.alternatives));
    }
    Ok(Json(answer))
}

pub async fn detect(State(app): Shared, mut fields: Fields) -> Outcome<Json<Value>> {
    let texts = texts(&mut fields)?;
    fields.finish()?;
    let guess = app.aside(move |app| {
        let known = app.engine.offer.languages();
        Ok(language_of(texts.iter().map(|text| &**text), &Vec::from_iter(known)))
    });
    Ok(Json(json!([detection(&guess.await?)])))
}

fn texts(fields: &mut Fields) -> Outcome<Vec<String>> {
    Some(fields.texts("q")?).filter(|texts| !texts.is_empty()).ok_or_else(|| missing("q"))
}

fn detection(guess: &Guess) -> Value {
    json!({"language": guess.language, "confidence": (guess.confidence * 100.0).round()})
}
