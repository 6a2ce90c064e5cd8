//! A project in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{MODEL, Ran, command, run};

pub const CONFIG: &str = r#"source = "en"
targets = ["de"]

[[files]]
source = "en.json"
target = "{lang}.json"
"#;

pub struct Project {
    /// It holds the project, a cache without models, and whatever is outside.
    pub outer: TempDir,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self { outer: tempfile::tempdir().unwrap() };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.outer.path().join("project").join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        assert_has(&self.read(name), &[old]);
        self.write(name, &self.read(name).replace(old, new));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command();
        command.current_dir(self.path("")).arg("--offline").args(arguments.split(' '));
        command
    }

    /// Where no model can be had.
    pub fn run(&self, arguments: &str) -> Ran {
        run(self.command(arguments).env("TERMWEAVE_HOME", self.outer.path().join("home")), b"")
    }

    pub fn run_with_model(&self, arguments: &str) -> Ran {
        LazyLock::force(&MODEL);
        run(&mut self.command(arguments), b"")
    }

    /// All its files.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path("")).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }
}

/// A language's row of a table, with one space between its cells.
pub fn row(table: &str, language: &str) -> String {
    let rows = table.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    rows.rev().find(|cells| cells.first() == Some(&language)).expect(table)[1..].join(" ")
}

/// Some fields of each line of JSON, with a space between them.
pub fn fields(lines: &str, names: &[&str]) -> Vec<String> {
    let of_line = |line: &str| {
        let object: Value = serde_json::from_str(line).unwrap();
        Vec::from_iter(names.iter().map(|name| object[name].as_str().unwrap())).join(" ")
    };
    lines.lines().map(of_line).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in\n{text}"));
}
