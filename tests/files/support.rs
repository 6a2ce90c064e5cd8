use std::path::Path;

use termweave::{FileFormat, FileOptions, FileResult, Request, Result};

use crate::pseudo::{translate_with, with_suffix};

pub const SAMPLES: [&str; 16] = [
    "shop.pot",
    "shop.xlf",
    "shop2.xlf",
    "strings.xml",
    "shop.json",
    "shop.arb",
    "shop.properties",
    "shop.md",
    "shop.html",
    "shop.strings",
    "shop.stringsdict",
    "shop.xcstrings",
    "shop.resx",
    "shop.ts",
    "shop.yml",
    "shop.ftl",
];

pub fn sample(name: &str) -> (String, FileFormat) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/files").join(name);
    (std::fs::read_to_string(path).unwrap(), FileFormat::from_path(name).unwrap())
}

pub fn into(language: &str) -> Request {
    Request::new("en", language, "")
}

/// Each text gets ` NEW` after it.
pub fn marked(bytes: impl AsRef<[u8]>, language: &str, options: &FileOptions) -> Result<FileResult> {
    translate_with(bytes.as_ref(), &into(language), options, |text, markup| {
        Some(with_suffix(text, markup, "NEW"))
    })
}

pub fn text(result: Result<FileResult>) -> String {
    String::from_utf8(result.unwrap().bytes).unwrap()
}

pub fn marked_sample(name: &str, language: &str) -> String {
    let (source, format) = sample(name);
    text(marked(source, language, &FileOptions::new(format)))
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in\n{text}"));
}
