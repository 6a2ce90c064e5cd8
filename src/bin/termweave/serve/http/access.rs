//! Who may use the server: keys, host names and origins.

use std::net::IpAddr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use crate::serve::failure::{Failure, Outcome};

const KEY_VARIABLE: &str = "TERMWEAVE_API_KEY";

/// Compares in a time that tells nothing of its content or its length.
pub struct Secret([u8; 32]);

impl Secret {
    pub fn new(text: &str) -> Self {
        Self(Sha256::digest(text).into())
    }

    pub fn is_among<'s>(&self, others: impl IntoIterator<Item = &'s Self>) -> bool {
        others.into_iter().fold(Choice::from(0), |found, other| found | self.0.ct_eq(&other.0)).into()
    }
}

pub struct Access {
    keys: Vec<Secret>,
    /// The names that `Host` may have beside the loopback's own, unless it may have any.
    hosts: Option<Vec<String>>,
}

impl Access {
    pub fn new(address: IpAddr, key_file: Option<&Path>, hosts: &[String]) -> Result<Self> {
        let mut keys = key_file.map(read_keys).transpose()?.unwrap_or_default();
        if let Some(key) = std::env::var_os(KEY_VARIABLE) {
            // An empty one mostly stands for a secret that failed to arrive.
            let key = key.to_str().map(str::trim).filter(|key| is_key(key));
            keys.push(Secret::new(key.with_context(|| format!("{KEY_VARIABLE} is set, but holds no key"))?));
        }
        let is_local = address.to_canonical().is_loopback();
        ensure!(
            is_local || !keys.is_empty(),
            "other machines can reach {address}, so it needs a key; give one in --key-file or {KEY_VARIABLE}"
        );
        let names =
            hosts.iter().map(|host| name_of(host).with_context(|| format!("`{host}` is no host name")));
        let names = names.collect::<Result<Vec<_>>>()?;
        Ok(Self { keys, hosts: (is_local || !names.is_empty()).then_some(names) })
    }

    /// A server without keys takes any, since DeepL's clients insist on sending one.
    pub fn accepts(&self, key: Option<&str>) -> bool {
        self.keys.is_empty() || key.is_some_and(|key| Secret::new(key.trim()).is_among(&self.keys))
    }

    /// A web page can have its own name lead to the loopback address, but the browser still sends that name.
    pub fn check_host(&self, headers: &HeaderMap) -> Outcome<()> {
        let Some(allowed) = &self.hosts else { return Ok(()) };
        let name = text(headers, HOST.as_str()).and_then(name_of).unwrap_or_default();
        let is_loopback =
            name.trim_matches(['[', ']']).parse().is_ok_and(|own: IpAddr| own.to_canonical().is_loopback());
        if is_loopback || name == "localhost" || allowed.contains(&name) {
            return Ok(());
        }
        Err(forbidden(format!("this server is not known as `{name:.80}`; its --allow-host adds a name")))
    }
}

/// A browser sends a form to any site without asking, and only says where it comes from.
pub fn check_origin(headers: &HeaderMap) -> Outcome<()> {
    let is_own = match text(headers, "sec-fetch-site") {
        // The browser's own verdict holds behind a proxy that changes `Host` too.
        Some(site) => ["same-origin", "none"].contains(&site),
        None if headers.contains_key(ORIGIN) => {
            let origin = text(headers, ORIGIN.as_str()).and_then(|origin| origin.split_once("://"));
            origin
                .zip(text(headers, HOST.as_str()))
                .is_some_and(|((_, own), host)| own.eq_ignore_ascii_case(host))
        }
        None => true,
    };
    is_own.then_some(()).ok_or_else(|| forbidden("a web page of another origin may not use this server"))
}

pub fn forbidden(message: impl std::fmt::Display) -> Failure {
    Failure::new(StatusCode::FORBIDDEN, message)
}

pub fn text<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name)?.to_str().ok()
}

/// Without its port.
fn name_of(host: &str) -> Option<String> {
    Some(host.parse::<Authority>().ok().filter(|_| !host.contains('@'))?.host().to_ascii_lowercase())
}

/// Whether a header can carry it.
fn is_key(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic())
}

fn read_keys(path: &Path) -> Result<Vec<Secret>> {
    let (name, mut keys) = (path.display(), Vec::new());
    for (line, number) in crate::lines::of_file(path)?.zip(1..) {
        let line = line?;
        let key = line.trim();
        if !key.is_empty() && !key.starts_with('#') {
            ensure!(is_key(key), "{name}, line {number}: a key is ASCII without spaces");
            keys.push(Secret::new(key));
        }
    }
    ensure!(!keys.is_empty(), "{name} holds no key");
    Ok(keys)
}
