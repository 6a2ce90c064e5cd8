//! Fetches a wheel through pip, so that the user's mirror and proxy settings hold.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::messages::tell;

fn command(words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::null());
    command
}

/// The words that start pip.
fn installed() -> Option<&'static [&'static str]> {
    let ways: [&[&str]; 5] =
        [&["python3", "-m", "pip"], &["pip3"], &["pip"], &["python", "-m", "pip"], &["py", "-m", "pip"]];
    ways.into_iter()
        .find(|words| command(words).arg("--version").output().is_ok_and(|output| output.status.success()))
}

pub fn is_installed() -> bool {
    installed().is_some()
}

/// Returns the path of the wheel in `folder`. pip times out and retries, and checks it against the index's hash.
/// `credit` is shown with its name.
pub fn download(package: &str, credit: &str, folder: &Path) -> Result<PathBuf> {
    super::offline::ensure_allowed(package)?;
    tell!("{}", format!("Fetching {package} with pip. {credit}").trim_end());
    let Some(pip) = installed() else { bail!("pip is needed to fetch {package}; install it") };
    // No Python code of it runs, so the wheel need not suit the user's Python.
    let flags = [
        "download",
        "--no-deps",
        "--only-binary=:all:",
        "--python-version=3.12",
        "--disable-pip-version-check",
    ];
    let output = command(pip).args(flags).arg("--dest").arg(folder).arg(package).output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        tell!("{}", said.trim_end());
        // pip ends with the same words when it has reached no index.
        let has_answer =
            !["Retrying", "Could not fetch URL", "HTTP error"].iter().any(|sign| said.contains(sign));
        ensure!(
            !(has_answer && said.contains("No matching distribution")),
            "pip's index has no {package} for this system ({OS} on {ARCH})"
        );
        bail!("pip could not fetch {package}; check the network and try again");
    }
    let mut files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    files
        .find(|file| file.extension().is_some_and(|extension| extension == "whl"))
        .context("pip fetched no wheel")
}
