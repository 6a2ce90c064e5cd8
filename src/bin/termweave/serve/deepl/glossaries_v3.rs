//! `/v3/glossaries`, which may have a dictionary for each pair of languages, and can be changed.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::entries;
use crate::serve::app::{App, Shared};
use crate::serve::failure::{Outcome, require};
use crate::serve::glossaries::{Dictionary, Head, MOST_DICTIONARIES};
use crate::serve::http::fields::Fields;

fn described(head: &Head) -> Value {
    json!({"glossary_id": head.id, "name": head.name, "creation_time": head.creation_time, "dictionaries": head.dictionaries})
}

fn dictionaries(app: &App, mut fields: Fields) -> Outcome<Vec<Dictionary>> {
    let given = fields.objects("dictionaries", MOST_DICTIONARIES)?;
    fields.finish()?;
    let mut read = Vec::<Dictionary>::new();
    for (fields, number) in given.into_iter().zip(1..) {
        let dictionary = entries::dictionary(app, fields)
            .map_err(|cause| cause.at(format_args!("dictionary {number}")))?;
        let is_new = read.iter().all(|earlier| earlier.languages != dictionary.languages);
        require!(is_new, "dictionary {number} has the languages of an earlier one");
        read.push(dictionary);
    }
    Ok(read)
}

pub async fn create(State(app): Shared, mut fields: Fields) -> Outcome<impl IntoResponse> {
    let name = fields.required("name")?;
    let head = app.aside(|app| {
        let dictionaries = dictionaries(app, fields)?;
        require!(!dictionaries.is_empty(), "`dictionaries` is missing or empty");
        app.glossaries.create(name, dictionaries)
    });
    Ok((StatusCode::CREATED, Json(described(&head.await?))))
}

pub async fn list(State(app): Shared, fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    let heads = app.aside(|app| app.glossaries.list()).await?;
    Ok(Json(json!({"glossaries": Vec::from_iter(heads.iter().map(described))})))
}

pub async fn show(State(app): Shared, Path(id): Path<String>, fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    Ok(Json(described(&app.aside(move |app| app.glossaries.head(&id)).await?)))
}

/// Renames it, or adds entries to those that it has.
pub async fn update(State(app): Shared, Path(id): Path<String>, mut fields: Fields) -> Outcome<Json<Value>> {
    let name = fields.text("name")?;
    let head = app.aside(move |app| {
        let dictionaries = dictionaries(app, fields)?;
        app.glossaries.change(&id, |stored| {
            if let Some(name) = name {
                stored.head.name = name;
            }
            dictionaries.into_iter().for_each(|dictionary| stored.merge(dictionary));
            Ok(())
        })
    });
    Ok(Json(described(&head.await?)))
}

pub async fn delete(State(app): Shared, Path(id): Path<String>, fields: Fields) -> Outcome<StatusCode> {
    fields.finish()?;
    app.aside(move |app| app.glossaries.delete(&id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// DeepL's description gives the dictionary alone, and its clients read a list, so the answer is both.
pub async fn entries(State(app): Shared, Path(id): Path<String>, mut fields: Fields) -> Outcome<Json<Value>> {
    let languages = entries::languages(&mut fields)?;
    fields.finish()?;
    let answer = app.aside(move |app| {
        let table = entries::as_tsv(&app.glossaries.read(&id)?.take(&languages)?.entries);
        let mut answer = json!(languages);
        (answer["entries"], answer["entries_format"]) = (table.into(), "tsv".into());
        answer["dictionaries"] = json!([answer]);
        Ok(answer)
    });
    answer.await.map(Json)
}

pub async fn replace_dictionary(
    State(app): Shared,
    Path(id): Path<String>,
    fields: Fields,
) -> Outcome<Json<Value>> {
    let summary = app.aside(move |app| {
        let dictionary = entries::dictionary(app, fields)?;
        let summary = dictionary.summary();
        app.glossaries.change(&id, |stored| {
            stored.replace(dictionary);
            Ok(())
        })?;
        Ok(json!(summary))
    });
    summary.await.map(Json)
}

pub async fn delete_dictionary(
    State(app): Shared,
    Path(id): Path<String>,
    mut fields: Fields,
) -> Outcome<StatusCode> {
    let languages = entries::languages(&mut fields)?;
    fields.finish()?;
    app.aside(move |app| app.glossaries.change(&id, |stored| stored.take(&languages).map(drop))).await?;
    Ok(StatusCode::NO_CONTENT)
}
