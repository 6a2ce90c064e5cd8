//! Localization files, without a model.

mod apps;
mod archive;
mod changed_sources;
mod check;
mod encodings;
mod exercise;
mod fluent;
mod formats;
mod history;
mod icu;
mod pages;
mod pseudo;
mod records;
mod round_trips;
mod second_run;
mod subtitles;
mod support;
mod syntaxes;
mod word;
