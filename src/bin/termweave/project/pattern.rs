//! The path of a source or a target, with wildcards. Each wildcard of a target repeats what that of its source has met.

use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use regex::Regex;

use crate::files::names::LANGUAGE;

/// Any number of folders.
const FOLDERS: &str = "**/";
/// Any part of one name.
const NAME: &str = "*";

#[derive(Clone)]
pub struct Pattern {
    text: String,
    regex: Regex,
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches("./");
        let is_relative = text.split('/').all(|part| !["", ".", ".."].contains(&part));
        ensure!(
            is_relative && !text.contains(['\\', ':']) && !text.contains(char::is_control),
            "`{}` must be a file's path within the project, with `/` between its parts and no `..`",
            text.escape_debug()
        );
        ensure!(
            text.split('/')
                .rev()
                .enumerate()
                .all(|(nth, part)| !part.contains("**") || part == "**" && nth > 0),
            "`**` stands for folders, as in `docs/**/*.md`"
        );
        ensure!(
            !text.replace(LANGUAGE, "").contains(['{', '}']),
            "the only placeholder in a path is {LANGUAGE}"
        );
        let expression = pieces(text).map(|piece| match piece {
            FOLDERS => "((?:[^/]+/)*)".to_owned(),
            NAME => "([^/]*)".to_owned(),
            literal => regex::escape(literal),
        });
        Ok(Self {
            text: text.to_owned(),
            regex: Regex::new(&format!("^{}$", String::from_iter(expression)))?,
        })
    }
}

/// Its wildcards, and what is between them.
fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match rest.find(NAME) {
            Some(0) if rest.starts_with(FOLDERS) => FOLDERS.len(),
            Some(0) => NAME.len(),
            next => next.unwrap_or(rest.len()),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

impl Pattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn wildcards(&self) -> Vec<&str> {
        pieces(&self.text).filter(|piece| piece.starts_with(NAME)).collect()
    }

    pub fn has_language(&self) -> bool {
        self.text.contains(LANGUAGE)
    }

    /// The folder that has all its matches, and how far below that they can be.
    pub fn reach(&self) -> (&str, Option<usize>) {
        let fixed = &self.text[..self.text.find(['*', '{']).unwrap_or(self.text.len())];
        let (folder, rest) = self.text.split_at(fixed.rfind('/').map_or(0, |slash| slash + 1));
        (folder, (!rest.contains(FOLDERS)).then(|| rest.split('/').count()))
    }

    pub fn matches(&self, path: &str) -> bool {
        self.regex.is_match(path)
    }

    /// The `other` pattern, with what this one's wildcards meet in a path.
    pub fn carry(&self, path: &str, other: &Self) -> Option<String> {
        let captures = self.regex.captures(path)?;
        let mut met = captures.iter().skip(1);
        let filled = pieces(&other.text)
            .map(|piece| if piece.starts_with(NAME) { Some(met.next()??.as_str()) } else { Some(piece) });
        filled.collect()
    }
}
