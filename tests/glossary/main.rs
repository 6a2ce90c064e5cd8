//! Glossaries: files, matching and forms. No model is needed.

mod command;
mod files;
mod inflect;
mod matching;
