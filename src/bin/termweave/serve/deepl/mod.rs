//! DeepL's API, as its OpenAPI description and its clients have it.

pub mod documents;
mod entries;
pub mod glossaries_v2;
pub mod glossaries_v3;
pub mod languages;
mod options;
mod tags;
pub mod translate;
