//! The commands for a project, and folders in several languages.

mod check;
mod config;
mod folders;
mod init;
mod project;
mod review;
#[allow(dead_code, reason = "most of it serves the integration tests")]
#[path = "../integration/support.rs"]
mod support;
mod sync;
