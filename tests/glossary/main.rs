//! Glossaries: files, matching and forms. No model is needed.

mod command;
mod concord;
mod files;
mod grammar;
mod hunspell;
mod inflect;
mod matching;
mod paradigms;
mod romance;
mod slavic;
