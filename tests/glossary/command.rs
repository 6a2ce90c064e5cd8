//! `termweave glossary`.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

fn glossary(to: &str) -> Output {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/glossary/pumps.v2.tbx");
    let arguments = ["glossary", file, "--from", "en", "--to", to];
    Command::new(env!("CARGO_BIN_EXE_termweave")).args(arguments).output().unwrap()
}

#[test]
fn prints_pairs_and_reports_what_was_skipped() {
    let output = glossary("fr");
    assert!(output.status.success());
    assert_eq!(output.stdout, b"gasket\tjoint\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("skipped entries: 2"));
}

#[test]
fn a_missing_language_fails_and_lists_the_others() {
    let output = glossary("ja");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("it has de, en-US, fr"));
}
