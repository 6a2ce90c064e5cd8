//! Which models serve a pair of languages, Firefox's and then one on the Hugging Face hub, and where the cache
//! keeps them.

use std::path::{Path, PathBuf};

use crate::error::error;
use crate::language::tags::{closeness, primary};
use crate::{Error, Quality, Result};

/// The language through which two others go if no model has both.
pub const PIVOT: &str = "en";
pub const T5_SMALL: &str = "google-t5/t5-small";
pub const T5_BASE: &str = "google-t5/t5-base";
/// Begins the names of Firefox's models, which come from Mozilla and not from the hub.
pub const FIREFOX: &str = "firefox-translations/";
const OPUS_MT: &str = "Helsinki-NLP/opus-mt-";
/// It translates between any two of 100 languages, but takes 2 GB, so it is only ever suggested.
const MANY_TO_MANY: &str = "facebook/m2m100_418M";

/// What serves a pair that has no model named `opus-mt-FROM-TO`, or a better one.
#[derive(Clone, Copy)]
enum Choice {
    T5,
    /// The end of an OPUS-MT model's name.
    OpusMt(&'static str),
    /// The same, of one whose users report that it writes nonsense.
    ReportedBroken(&'static str),
}

const PAIRS: [(&str, &str, Choice); 13] = [
    ("en", "de", Choice::T5),
    ("en", "fr", Choice::T5),
    ("en", "ro", Choice::T5),
    ("en", "ja", Choice::ReportedBroken("en-jap")),
    ("en", "ko", Choice::ReportedBroken("tc-big-en-ko")),
    ("en", "no", Choice::OpusMt("en-gmq")),
    ("en", "pl", Choice::OpusMt("en-sla")),
    ("en", "pt", Choice::OpusMt("tc-big-en-pt")),
    ("en", "tr", Choice::OpusMt("tc-big-en-tr")),
    ("el", "en", Choice::OpusMt("tc-big-el-en")),
    ("he", "en", Choice::ReportedBroken("tc-big-he-en")),
    ("pt", "en", Choice::OpusMt("ROMANCE-en")),
    ("ro", "en", Choice::OpusMt("ROMANCE-en")),
];

/// The pairs that do not go by the usual name.
pub fn listed_pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAIRS.into_iter().map(|(from, to, _)| (from, to))
}

/// The name of one of Firefox's models, however its languages are written.
pub fn firefox_name(from: &str, to: &str, size: &str) -> String {
    let code = |tag: &str| match primary(tag) {
        language if language == "zh" && closeness("zh-Hans", tag).is_none() => "zh_hant".to_owned(),
        language => language,
    };
    format!("{FIREFOX}{}-{}-{size}", code(from), code(to))
}

/// Those that Mozilla may have for two languages, the size that fits the quality first. All have English on one side.
pub fn firefox_models(from: &str, to: &str, quality: Quality) -> Vec<String> {
    let sizes = match quality {
        Quality::Fast => ["tiny", "base-memory", "base"],
        Quality::Balanced => ["base-memory", "base", "tiny"],
        Quality::Best => ["base", "base-memory", "tiny"],
    };
    let is_offered = (primary(from) == "en") != (primary(to) == "en");
    sizes.iter().filter(|_| is_offered).map(|size| firefox_name(from, to, size)).collect()
}

/// The folder of the first model for two languages that is in the cache.
pub fn find_cached(home: &Path, from: &str, to: &str, quality: Quality) -> Option<PathBuf> {
    let names = firefox_models(from, to, quality).into_iter().chain(model_for(from, to, quality).ok());
    names.map(|name| cached(home, &name)).find(|folder| folder.exists())
}

/// The model folders that translate between two languages.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub into_english: Option<PathBuf>,
    /// It writes the target language.
    pub last: PathBuf,
}

impl Route {
    pub fn direct(folder: PathBuf) -> Self {
        Self { into_english: None, last: folder }
    }

    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.into_english.iter().chain([&self.last])
    }
}

pub fn may_go_through_english(from: &str, to: &str) -> bool {
    let (from, to) = (primary(from), primary(to));
    from != PIVOT && to != PIVOT && from != to
}

/// The cache's model for two languages, or else its two through English.
pub fn find_route(home: &Path, from: &str, to: &str, quality: Quality) -> Option<Route> {
    find_cached(home, from, to, quality).map(Route::direct).or_else(|| {
        let first = find_cached(home, from, PIVOT, quality).filter(|_| may_go_through_english(from, to))?;
        Some(Route { into_english: Some(first), last: find_cached(home, PIVOT, to, quality)? })
    })
}

/// What to tell someone whose cache has no route.
pub fn not_cached(from: &str, to: &str, quality: Quality) -> Error {
    match model_for(from, to, quality)
        .or_else(|none| firefox_models(from, to, quality).into_iter().next().ok_or(none))
    {
        Ok(name) => error!(
            Io,
            "{name} is not in the cache; run `termweave setup --from {from} --to {to} --quality {quality}` for the \
             pair's first choice, or `termweave setup --model {name}`"
        ),
        Err(none) => none,
    }
}

/// The name of the hub's model for two languages. Only T5 comes in several sizes.
pub fn model_for(from: &str, to: &str, quality: Quality) -> Result<String> {
    let (from, to) = (primary(from), primary(to));
    match PAIRS.into_iter().find(|pair| (pair.0, pair.1) == (&*from, &*to)).map(|pair| pair.2) {
        Some(Choice::T5) => Ok(if quality == Quality::Fast { T5_SMALL } else { T5_BASE }.to_owned()),
        Some(Choice::OpusMt(name)) => Ok(format!("{OPUS_MT}{name}")),
        Some(Choice::ReportedBroken(name)) => Err(error!(
            Unsupported,
            "no model is the default from `{from}` to `{to}`, since {OPUS_MT}{name} is reported to write nonsense; {}",
            other_choices()
        )),
        None => Ok(format!("{OPUS_MT}{}-{}", opus_code(&from), opus_code(&to))),
    }
}

/// OPUS-MT names Tagalog and Twi by the codes that CLDR has replaced.
fn opus_code(language: &str) -> &str {
    match language {
        "fil" => "tl",
        "ak" => "tw",
        other => other,
    }
}

/// What to tell someone for whose languages no model was found.
pub fn other_choices() -> String {
    format!("name a model such as {MANY_TO_MANY}, or see `termweave model pairs`")
}

/// The folder of the cache that holds all models.
pub fn cache_folder(home: &Path) -> PathBuf {
    home.join("models")
}

pub fn cached(home: &Path, name: &str) -> PathBuf {
    cache_folder(home).join(name.replace('/', "--"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn firefox_has_one_name_for_each_language_and_script_of_chinese() {
        let first =
            |from, to, quality| firefox_models(from, to, quality).first().map(|own| own.replace(FIREFOX, ""));
        assert_eq!(first("en-GB", "pt-BR", Quality::Fast).unwrap(), "en-pt-tiny");
        assert_eq!(first("zh-CN", "eng", Quality::Best).unwrap(), "zh-en-base");
        assert_eq!(first("en", "zh-TW", Quality::Balanced).unwrap(), "en-zh_hant-base-memory");
        assert_eq!(firefox_name("en", "zh_hant", "base"), firefox_name("en", "zh-Hant", "base"));
        assert_eq!(first("de", "fr", Quality::Fast), None);
    }

    #[test]
    fn each_pair_has_a_model_or_says_why_not() {
        let name = |from, to, quality| model_for(from, to, quality).map_err(|error| error.to_string());
        assert_eq!(name("en-US", "de-CH", Quality::Fast).unwrap(), T5_SMALL);
        assert_eq!(name("en", "ro", Quality::Balanced).unwrap(), T5_BASE);
        assert_eq!(name("en", "pt-BR", Quality::Best).unwrap(), "Helsinki-NLP/opus-mt-tc-big-en-pt");
        assert_eq!(name("en", "nb", Quality::Fast).unwrap(), "Helsinki-NLP/opus-mt-en-gmq");
        assert_eq!(name("de", "fi", Quality::Fast).unwrap(), "Helsinki-NLP/opus-mt-de-fi");
        for code in ["tl", "tw", "he", "id", "ms", "sw", "rw", "zh"] {
            assert_eq!(name("fi", code, Quality::Fast).unwrap(), format!("Helsinki-NLP/opus-mt-fi-{code}"));
        }
        assert_eq!(name("fil", "en", Quality::Fast).unwrap(), "Helsinki-NLP/opus-mt-tl-en");
        let error = name("en", "ko", Quality::Fast).unwrap_err();
        assert!(error.contains("tc-big-en-ko") && error.contains(MANY_TO_MANY), "{error}");
    }
}
