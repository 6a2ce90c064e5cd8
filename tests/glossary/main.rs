//! Glossaries: files, matching and forms. No model is needed.

mod command;
mod files;
mod grammar;
mod inflect;
mod matching;
mod paradigms;
