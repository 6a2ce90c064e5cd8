//! Fetches a tarball through npm, so that the user's mirror and proxy settings hold.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::messages::tell;

fn npm() -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.stdin(Stdio::null());
    command
}

pub fn is_installed() -> bool {
    npm().arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Returns the path of the tarball in an empty `folder`. `credit` is shown with its name.
pub fn download(package: &str, credit: &str, folder: &Path) -> Result<PathBuf> {
    tell!("Fetching {package} with npm. {credit}");
    // It runs where the user is, since a project's `.npmrc` may name the mirror.
    let flags = ["pack", "--ignore-scripts", "--loglevel=error", "--pack-destination"];
    let output = npm().args(flags).arg(folder).arg(package).output()?;
    if !output.status.success() {
        tell!("{}", String::from_utf8_lossy(&output.stderr).trim_end());
        bail!("npm could not fetch {package}; check the network and try again");
    }
    Ok(fs::read_dir(folder)?.next().context("npm fetched no tarball")??.path())
}
