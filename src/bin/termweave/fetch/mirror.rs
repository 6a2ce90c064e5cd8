//! Fetches a package straight from the index that the environment names, for a user without the registry's client.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regex::Regex;

use super::client::{Client, read_once};
use super::digest::Digest;
use super::package::{Package, Registry};
use crate::messages::tell;

/// The client's own variable for its index.
pub fn variable(registry: Registry) -> &'static str {
    match registry {
        Registry::PyPi => "PIP_INDEX_URL",
        Registry::Npm => "NPM_CONFIG_REGISTRY",
    }
}

pub fn configured(registry: Registry) -> Option<String> {
    let index = env::var(variable(registry)).or_else(|_| env::var(variable(registry).to_lowercase())).ok()?;
    Some(index.trim().trim_end_matches('/').to_owned()).filter(|index| !index.is_empty())
}

pub fn download(package: &Package, index: &str, credit: &str, folder: &Path) -> Result<PathBuf> {
    let (Package { name, version, sha256, .. }, shown) = (package, without_credentials(index));
    tell!("{credit}");
    let lacks = || format!("{shown} has no {name} {version}");
    let address = match package.registry {
        Registry::Npm => format!("{index}/{name}/-/{name}-{version}.tgz"),
        Registry::PyPi => {
            let page = format!("{index}/{name}/");
            let links = read_once(&page, name).with_context(|| format!("cannot find {name} at {shown}"))?;
            resolved(&page, link_to(&String::from_utf8_lossy(&links), sha256).with_context(lacks)?)
        }
    };
    let pinned = Digest((*sha256).to_owned());
    let downloaded = Client::for_storage(&shown).download(
        &address,
        [name, &format!("version {version}")],
        Some(&pinned),
        folder,
    )?;
    Ok(downloaded.with_context(lacks)?.path)
}

fn without_credentials(address: &str) -> String {
    Regex::new("//[^/]*@").expect("it is valid").replace(address, "//").into_owned()
}

/// A simple index, as PEP 503 defines it, ends each link with its file's hash.
fn link_to<'p>(page: &'p str, sha256: &str) -> Option<&'p str> {
    page[..page.find(&format!("#sha256={sha256}"))?].rsplit(['"', '\'']).next()
}

/// A link on a `page` whose address ends in a slash.
fn resolved(page: &str, link: &str) -> String {
    const SCHEME_AND_HOST: usize = 3;
    if link.contains("://") {
        return link.to_owned();
    }
    let mut parts = Vec::from_iter(page.trim_end_matches('/').split('/'));
    if link.starts_with('/') {
        parts.truncate(SCHEME_AND_HOST);
    }
    for part in link.split('/') {
        match part {
            "" | "." => {}
            ".." => parts.truncate((parts.len() - 1).max(SCHEME_AND_HOST)),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_with_the_pinned_hash_is_followed_from_its_page() {
        for (link, expected) in [
            ("https://files.test/a.whl", "https://files.test/a.whl"),
            ("/files/a.whl", "https://index.test/files/a.whl"),
            ("../../files/a.whl", "https://index.test/py/files/a.whl"),
            ("a.whl", "https://index.test/py/simple/a/a.whl"),
        ] {
            let page = format!(r#"<a href="b.whl#sha256=12">b</a><a href="{link}#sha256=34">a</a>"#);
            assert_eq!(resolved("https://index.test/py/simple/a/", link_to(&page, "34").unwrap()), expected);
        }
    }

    #[test]
    fn no_message_shows_a_password() {
        assert_eq!(without_credentials("https://me:p@ss@index.test/a@b"), "https://index.test/a@b");
    }
}
