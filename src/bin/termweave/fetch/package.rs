//! Fetches one pinned package of PyPI or npm, and reads files in it. None of its code runs.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};

use super::digest::hexadecimal;
use super::{mirror, npm, pip};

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

    /// The bytes of these `members`. `credit` is shown if the package has to be fetched.
    pub fn read(&self, members: &[&str], credit: &str, scratch: &Path) -> Result<Vec<Vec<u8>>> {
        let archive = self.fetch(credit, &scratch.join(self.label()))?;
        self.unpack(&archive, members).with_context(|| format!("cannot read {}", self.label()))
    }

    /// From a copy that the user has left in the cache, else by the registry's client, which knows the user's
    /// mirror and credentials, else straight from an index that the environment names.
    fn fetch(&self, credit: &str, scratch: &Path) -> Result<Vec<u8>> {
        let copies = super::home()?.join("packages");
        let mut files = fs::read_dir(&copies).into_iter().flatten().flatten();
        if let Some(own) = files.find_map(|file| fs::read(file.path()).ok().filter(|bytes| self.is(bytes))) {
            return Ok(own);
        }
        super::offline::ensure_allowed(&self.label())?;
        fs::create_dir_all(scratch)?;
        let (Self { name, version, .. }, variable) = (self, mirror::variable(self.registry));
        let (client, is_installed) = match self.registry {
            Registry::PyPi => ("pip", pip::is_installed()),
            Registry::Npm => ("npm", npm::is_installed()),
        };
        let path = match (self.registry, mirror::configured(self.registry)) {
            (Registry::PyPi, _) if is_installed => {
                pip::download(&format!("{name}=={version}"), credit, scratch)?
            }
            (Registry::Npm, _) if is_installed => {
                npm::download(&format!("{name}@{version}"), credit, scratch)?
            }
            (_, Some(index)) => mirror::download(self, &index, credit, scratch)?,
            (_, None) => bail!(
                "to fetch {name} {version}, install {client}, or set {variable} to the address of its registry, \
                 or put the package's file in {}",
                copies.display()
            ),
        };
        Ok(fs::read(path)?)
    }

    fn is(&self, archive: &[u8]) -> bool {
        hexadecimal(Sha256::new(), archive).is_ok_and(|found| found == self.sha256)
    }

    fn unpack(&self, archive: &[u8], members: &[&str]) -> Result<Vec<Vec<u8>>> {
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
