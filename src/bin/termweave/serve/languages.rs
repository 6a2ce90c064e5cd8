//! Languages as clients name them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use termweave::language::tags::{closeness, is_code, primary};
use whatlang::Lang;

use super::failure::{Outcome, require};

const MOST_TAG_BYTES: usize = 35;
pub const TRADITIONAL_CHINESE: &str = "zh-Hant";

/// The languages that can be detected, by their codes.
pub static DETECTABLE: LazyLock<BTreeMap<String, Lang>> =
    LazyLock::new(|| Lang::all().iter().map(|&lang| (code(lang.code()), lang)).collect());

/// The code under which a language is listed. It has no region, and only Chinese has a script.
pub fn code(tag: &str) -> String {
    match primary(tag) {
        language if language == "zh" && closeness("zh-Hans", tag).is_none() => TRADITIONAL_CHINESE.to_owned(),
        // Both APIs name Norwegian by its usual standard.
        language if language == "no" => "nb".to_owned(),
        language => language,
    }
}

/// Its English name, or else its code.
pub fn name(code: &str) -> &str {
    match code {
        "zh" => "Chinese",
        TRADITIONAL_CHINESE => "Chinese (traditional)",
        "nb" => "Norwegian (Bokmål)",
        _ => DETECTABLE.get(code).map_or(code, |lang| lang.eng_name()),
    }
}

/// The tag that a client gave in a field, in the usual letter case: `pt-BR` for `PT_br`.
pub fn tag(field: &str, given: &str) -> Outcome<String> {
    let given = given.trim();
    let mut subtags = given.split(['-', '_']);
    let language = subtags.next().unwrap_or_default().to_lowercase();
    let is_tag = given.len() <= MOST_TAG_BYTES
        && subtags
            .clone()
            .all(|subtag| !subtag.is_empty() && subtag.bytes().all(|c| c.is_ascii_alphanumeric()));
    require!(is_tag && is_code(&language), "`{given:.40}` in `{field}` is not the code of a language");
    let cased = subtags.map(|subtag| match subtag.len() {
        4 => subtag[..1].to_uppercase() + &subtag[1..].to_lowercase(),
        _ => subtag.to_uppercase(),
    });
    Ok(Vec::from_iter([language].into_iter().chain(cased)).join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_language_has_one_code() {
        let cases =
            [("PT_br", "pt-BR", "pt"), ("ZH-HANT", "zh-Hant", "zh-Hant"), ("zh-tw", "zh-TW", "zh-Hant")];
        for (given, cased, listed) in
            cases.into_iter().chain([("ES-419", "es-419", "es"), ("NO", "no", "nb")])
        {
            let tag = tag("to", given).unwrap();
            assert_eq!((&*tag, &*code(&tag)), (cased, listed));
        }
        assert!(["", "xx", "de-", "de-üü", "auto"].iter().all(|given| tag("to", given).is_err()));
        assert_eq!(["de", "zh", "fa"].map(|code| DETECTABLE[code]), [Lang::Deu, Lang::Cmn, Lang::Pes]);
    }
}
