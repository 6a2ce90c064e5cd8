//! One pinned package of PyPI or npm, and the files in it. None of its code runs.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};

use super::digest::hexadecimal;

#[derive(Clone, Copy, PartialEq)]
pub enum Registry {
    PyPi,
    Npm,
}

#[derive(Clone, Copy)]
pub struct Package {
    pub registry: Registry,
    pub name: &'static str,
    pub version: &'static str,
    /// Of the wheel or the tarball.
    pub sha256: &'static str,
}

impl Package {
    pub const fn pypi(name: &'static str, version: &'static str, sha256: &'static str) -> Self {
        Self { registry: Registry::PyPi, name, version, sha256 }
    }

    pub const fn npm(name: &'static str, version: &'static str, sha256: &'static str) -> Self {
        Self { registry: Registry::Npm, name, version, sha256 }
    }

    /// Its name and version, fit for a folder's name.
    pub fn label(&self) -> String {
        format!("{}-{}", self.name, self.version)
    }

    pub(super) fn is(&self, archive: &[u8]) -> bool {
        hexadecimal(Sha256::new(), archive).is_ok_and(|found| found == self.sha256)
    }

    pub(super) fn unpack(&self, archive: &[u8], members: &[&str]) -> Result<Vec<Vec<u8>>> {
        ensure!(self.is(archive), "its SHA-256 is not {}", self.sha256);
        if self.registry == Registry::Npm {
            let tar = all_of(GzDecoder::new(archive))?;
            let read = |member: &&str| {
                let found = in_tar(&tar, &format!("package/{member}"));
                found.map(<[u8]>::to_vec).with_context(|| format!("it has no {member}"))
            };
            return members.iter().map(read).collect();
        }
        let mut wheel = zip::ZipArchive::new(Cursor::new(archive))?;
        members.iter().map(|member| all_of(wheel.by_name(member)?)).collect()
    }
}

fn all_of(mut reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file with a short name. The archives are pinned, so none of the format's extensions can turn up.
fn in_tar<'t>(mut tar: &'t [u8], name: &str) -> Option<&'t [u8]> {
    const BLOCK: usize = 512;
    fn field(bytes: &[u8]) -> Option<&str> {
        Some(str::from_utf8(bytes).ok()?.trim_matches(['\0', ' ']))
    }
    loop {
        let header = tar.split_off(..BLOCK)?;
        let length = usize::from_str_radix(field(&header[124..136])?, 8).ok()?;
        let blocks = tar.split_off(..length.next_multiple_of(BLOCK))?;
        if field(&header[..100]) == Some(name) {
            return Some(&blocks[..length]);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_archive_with_other_bytes_is_refused() {
        let error = super::Package::pypi("any", "1", "00").unpack(b"PK", &[]).unwrap_err();
        assert!(error.to_string().contains("SHA-256"), "{error}");
    }
}
