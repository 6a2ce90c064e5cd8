//! Glossaries: entries, file readers and matching.
