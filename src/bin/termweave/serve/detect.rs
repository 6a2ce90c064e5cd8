//! Finds the language of a text that names none.

use std::sync::LazyLock;

use regex::Regex;
use termweave::model::catalogue::PIVOT;
use whatlang::{Detector, Info};

use super::languages::{self, DETECTABLE};

/// More of a text changes no guess.
const SAMPLE_BYTES: usize = 1024;

/// Tags, entities, placeholders and addresses are in no language.
static NO_PROSE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<[^<>]*>|&#?[0-9A-Za-z]+;|\{[^{}]*\}|[a-z]+://[!-~]+").expect("it is valid")
});

#[derive(Clone)]
pub struct Guess {
    pub language: String,
    /// From 0 to 1.
    pub confidence: f64,
}

impl From<Info> for Guess {
    fn from(info: Info) -> Self {
        Self { language: languages::code(info.lang().code()), confidence: info.confidence() }
    }
}

/// The language of each text. One that is too short to tell has that of all the texts together, and failing that the
/// likeliest of `expected`, which must not be empty.
pub fn languages_of(texts: &[String], expected: &[&str]) -> Vec<Guess> {
    let samples = Vec::from_iter(texts.iter().map(|text| sample(text)));
    let of_all = language_of(samples.iter().map(|sample| &**sample), expected);
    samples.iter().map(|sample| reliable(sample).unwrap_or_else(|| of_all.clone())).collect()
}

/// The language of some texts together.
pub fn language_of<'t>(texts: impl Iterator<Item = &'t str>, expected: &[&str]) -> Guess {
    let mut joined = String::new();
    for text in texts {
        if joined.len() < 4 * SAMPLE_BYTES {
            joined.extend([&sample(text), " "]);
        }
    }
    reliable(&joined).unwrap_or_else(|| likeliest(&joined, expected))
}

fn sample(text: &str) -> String {
    let mut prose = NO_PROSE.replace_all(text, " ").into_owned();
    prose.truncate(prose.floor_char_boundary(SAMPLE_BYTES));
    prose
}

fn reliable(sample: &str) -> Option<Guess> {
    whatlang::detect(sample).filter(Info::is_reliable).map(Guess::from)
}

/// Its confidence is 0, since the detector's own says nothing of the languages that were left out.
fn likeliest(sample: &str, expected: &[&str]) -> Guess {
    let allowed = Vec::from_iter(expected.iter().filter_map(|&code| DETECTABLE.get(code).copied()));
    let found = Detector::with_allowlist(allowed).detect(sample).map(|info| Guess::from(info).language);
    let usual = expected.iter().find(|&&code| code == PIVOT).or(expected.first());
    let language = found.filter(|code| expected.contains(&&**code));
    Guess { language: language.unwrap_or_else(|| (*usual.unwrap_or(&PIVOT)).to_owned()), confidence: 0.0 }
}
