//! The lists of languages.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::State;
use serde_json::{Map, Value, json};
use termweave::Formality;

use crate::serve::app::Shared;
use crate::serve::failure::Outcome;
use crate::serve::http::fields::{Fields, missing};
use crate::serve::languages::{DETECTABLE, TRADITIONAL_CHINESE, name};

/// DeepL's clients refuse `EN` and `PT` as targets, and Weblate asks for `PT-PT`.
const VARIANTS: [(&str, &str, &str); 5] = [
    ("en", "en-GB", "English (British)"),
    ("en", "en-US", "English (American)"),
    ("pt", "pt-BR", "Portuguese (Brazilian)"),
    ("pt", "pt-PT", "Portuguese (European)"),
    ("zh", "zh-Hans", "Chinese (simplified)"),
];

/// Each with its features, unless we lack it.
const RESOURCES: [(&str, Option<&[&str]>); 7] = [
    ("translate_text", Some(&["auto_detection", "formality", "glossary", "tag_handling"])),
    ("translate_document", Some(&["auto_detection", "formality", "glossary"])),
    ("glossary", Some(&[])),
    ("voice", None),
    ("write", None),
    ("style_rules", None),
    ("translation_memory", None),
];

/// The tags and names under which a target is listed.
fn as_target(code: &str) -> Vec<(&str, &str)> {
    let variants = VARIANTS.iter().filter(|(own, ..)| *own == code).map(|&(_, tag, name)| (tag, name));
    let plain = Some((code, name(code))).filter(|_| !["en", "pt"].contains(&code));
    plain.into_iter().chain(variants).collect()
}

pub async fn v2(State(app): Shared, mut fields: Fields) -> Outcome<Json<Value>> {
    let wants_targets = fields.choice("type", &[("source", false), ("target", true)])?.unwrap_or(false);
    fields.flag("enable_beta_languages")?;
    fields.finish()?;
    let source = |code: &str| json!({"language": code.to_uppercase(), "name": name(code)});
    let target = |(tag, name): (&str, &str)| json!({"language": tag.to_uppercase(), "name": name, "supports_formality": Formality::applies_to(tag)});
    let offer = &app.engine.offer;
    Ok(Json(match wants_targets {
        true => offer.targets().into_iter().flat_map(as_target).map(target).collect(),
        false => offer.sources().into_iter().map(source).collect(),
    }))
}

pub async fn glossary_pairs(State(app): Shared, fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    let pairs = app
        .engine
        .offer
        .pairs()
        .map(|pair| pair.map(|code| if code == TRADITIONAL_CHINESE { "zh" } else { code }));
    let pairs = BTreeSet::from_iter(pairs);
    let rows = pairs.iter().map(|[from, to]| json!({"source_lang": from, "target_lang": to}));
    Ok(Json(json!({"supported_languages": Vec::from_iter(rows)})))
}

pub async fn v3(State(app): Shared, mut fields: Fields) -> Outcome<Json<Value>> {
    let features = fields.choice("resource", &RESOURCES)?.ok_or_else(|| missing("resource"))?;
    // All our languages are stable and our own, so there are none to add.
    fields.names("include")?;
    fields.finish()?;
    let Some(features) = features else { return Ok(Json(json!([]))) };
    let (sources, targets) = (app.engine.offer.sources(), app.engine.offer.targets());
    let row = |tag: &str, name: &str, is_source: bool, is_target: bool| {
        let has = |feature: &&&str| match **feature {
            "formality" => is_target && Formality::applies_to(tag),
            "auto_detection" => is_source && DETECTABLE.contains_key(tag),
            _ => true,
        };
        let own =
            features.iter().filter(has).map(|&feature| (feature.to_owned(), json!({"status": "stable"})));
        json!({
            "lang": tag, "name": name, "usable_as_source": is_source, "usable_as_target": is_target,
            "status": "stable", "features": Map::from_iter(own),
        })
    };
    let mut rows = Vec::new();
    for code in &sources | &targets {
        // A glossary is for a language in all its variants.
        let listed = if features.is_empty() { vec![(code, name(code))] } else { as_target(code) };
        let (plain, variants): (Vec<_>, Vec<_>) =
            listed.into_iter().filter(|_| targets.contains(code)).partition(|(tag, _)| *tag == code);
        if sources.contains(code) || !plain.is_empty() {
            rows.push(row(code, name(code), sources.contains(code), !plain.is_empty()));
        }
        rows.extend(variants.into_iter().map(|(tag, name)| row(tag, name, false, true)));
    }
    Ok(Json(rows.into()))
}

pub async fn resources(fields: Fields) -> Outcome<Json<Value>> {
    fields.finish()?;
    let feature = |&name: &&str| json!({"name": name, "needs_source_support": name != "formality", "needs_target_support": name != "auto_detection"});
    let resource = |(name, features): (&str, Option<&[&str]>)| {
        Some(json!({"name": name, "features": Vec::from_iter(features?.iter().map(feature))}))
    };
    Ok(Json(RESOURCES.into_iter().filter_map(resource).collect()))
}
