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

#[test]
fn what_is_printed_is_no_command_for_a_terminal_or_a_spreadsheet_and_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let printed = |table: &[u8]| {
        let path = folder.path().join(if cfg!(unix) { "\x1b[2J.tsv" } else { "terms.tsv" });
        std::fs::write(&path, table).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_termweave"));
        let output = command.arg("glossary").arg(path).args(["--from=en", "--to=de"]).output().unwrap();
        assert!(output.status.success() && !output.stderr.contains(&0x1B));
        output.stdout
    };
    let table = printed(b"sum\t=1+1\n--force\t@x\nminus\t-\n");
    assert_eq!(String::from_utf8_lossy(&table), "sum\t'=1+1\n'--force\t'@x\nminus\t-\n");
    assert_eq!(printed(&table), table);
}
