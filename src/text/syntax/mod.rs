//! The syntaxes in which programs write their messages.

pub mod templates;
