//! Language tags as people write them: `en`, `en-US`, `en_GB`, `eng`, `English`.

use icu_locale::subtags::{Script, language, script};
use icu_locale::{LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander};

/// The two-letter codes of common languages, each with the names that head their columns, in lower case.
const NAMES: &[&str] = &[
    "ar arabic",
    "bg bulgarian",
    "ca catalan",
    "cs czech",
    "da danish dansk",
    "de german deutsch allemand",
    "el greek",
    "en english englisch anglais",
    "es spanish español spanisch espagnol",
    "et estonian",
    "fa persian",
    "fi finnish suomi",
    "fr french français französisch",
    "ga irish",
    "he hebrew",
    "hi hindi",
    "hr croatian",
    "hu hungarian magyar",
    "id indonesian",
    "it italian italiano italienisch italien",
    "ja japanese 日本語",
    "ko korean",
    "lt lithuanian",
    "lv latvian",
    "mt maltese",
    "nl dutch nederlands",
    "no norwegian norsk",
    "pl polish polski",
    "pt portuguese português",
    "ro romanian română",
    "ru russian русский",
    "sk slovak",
    "sl slovenian",
    "sr serbian",
    "sv swedish svenska",
    "ta tamil",
    "th thai",
    "tr turkish türkçe",
    "uk ukrainian",
    "vi vietnamese",
    "zh chinese 中文",
];

/// Codes that models use for a language, and that CLDR does not count as that language.
const MODEL_CODES: [(&str, &str); 6] =
    [("fuv", "ff"), ("nb", "no"), ("ns", "nso"), ("pbt", "ps"), ("pob", "pt-BR"), ("quy", "qu")];

/// The tag in CLDR's canonical form, without the subtags that are neither script nor region.
fn parse(tag: &str) -> Option<LanguageIdentifier> {
    let first = first_subtag(tag);
    let named = NAMES.iter().find(|names| names.split(' ').any(|name| name == first));
    let mut locale: Locale = named.map_or(&*first, |names| &names[..2]).parse().ok()?;
    LocaleCanonicalizer::new_common().canonicalize(&mut locale);
    let renamed = MODEL_CODES.iter().find(|(code, _)| *code == locale.id.language.as_str());
    let mut id = renamed.map_or(Ok(locale.id), |(_, standard)| standard.parse()).ok()?;
    let subtags = || tag.trim().split(['-', '_']).skip(1);
    id.script = subtags().find_map(|subtag| subtag.parse().ok()).or(id.script);
    id.region = subtags().find_map(|subtag| subtag.parse().ok()).or(id.region);
    // Chinese is asked for by region, but models name its script.
    if id.language == language!("zh") && id.region.is_some() {
        LocaleExpander::new_common().maximize(&mut id);
    }
    Some(id)
}

/// The language of a tag without its region or script, in lower case and two letters where it has them.
pub fn primary(tag: &str) -> String {
    parse(tag).map_or_else(|| first_subtag(tag), |id| id.language.as_str().to_owned())
}

/// Whether a tag or name is that of a common language.
pub fn is_common(tag: &str) -> bool {
    let code = primary(tag);
    NAMES.iter().any(|names| names[..2] == code)
}

/// Whether a tag is the code of one language, and not of a group. CLDR knows the script of each.
pub fn is_code(tag: &str) -> bool {
    let is_known = |id: LanguageIdentifier| {
        let mut alone = LanguageIdentifier::from(id.language);
        LocaleExpander::new_extended().maximize(&mut alone);
        !id.language.is_unknown() && alone.script.is_some()
    };
    tag.bytes().all(|c| c.is_ascii_alphabetic() || b"_-".contains(&c)) && parse(tag).is_some_and(is_known)
}

/// How well a model's language serves for a `wanted` one, if at all: `pt-BR` is better served by
/// `pt_BR` than by `pt`, and `sr-Latn` not by `srp_Cyrl`.
pub fn closeness(offered: &str, wanted: &str) -> Option<u8> {
    const USUAL_SCRIPTS: [Script; 2] = [script!("Hans"), script!("Latn")];
    if same_tag(offered, wanted) {
        return Some(6);
    }
    let is_serbo_croatian = matches!(&*first_subtag(offered), "sh" | "hbs");
    let (offered, mut wanted) = (parse(offered)?, parse(wanted)?);
    // CLDR reads these codes as Serbian alone, but a model's stand for all four standards.
    if is_serbo_croatian && matches!(wanted.language.as_str(), "bs" | "hr" | "sr") {
        return (wanted.script.is_none() || wanted.script == offered.script).then_some(1);
    }
    // A model's bare `cmn` is what was left after sorting by script, and has seen little text.
    if wanted.language == language!("zh")
        && wanted.script.is_none()
        && offered.script == Some(script!("Hans"))
    {
        wanted.script = offered.script;
    }
    (offered.language == wanted.language).then_some(())?;
    let same_script = offered.script.zip(wanted.script).map(|(a, b)| a == b);
    let same_region = offered.region.zip(wanted.region).map(|(a, b)| a == b);
    match (same_script, same_region) {
        (Some(false), _) => None,
        (_, Some(true)) => Some(5),
        (Some(true), _) => Some(4),
        _ if offered.script.is_none() && offered.region.is_none() => Some(3),
        _ => Some(1 + u8::from(offered.script.is_some_and(|script| USUAL_SCRIPTS.contains(&script)))),
    }
}

/// Whether two tags are the same but for case and separators.
pub fn same_tag(a: &str, b: &str) -> bool {
    a.trim().replace('_', "-").eq_ignore_ascii_case(&b.trim().replace('_', "-"))
}

/// Whether what has the tag `own` may be in the language `wanted`, in any region.
pub fn may_be(own: &str, wanted: &str) -> bool {
    is_undetermined(own) || primary(own) == primary(wanted)
}

/// A tag as BCP 47 writes it, for a file to name its language: `pt-BR` for `pt_BR`, and `de` for `German`.
pub fn hyphenated(tag: &str) -> String {
    let own = tag.trim().replace('_', "-");
    let is_standard = first_subtag(tag).len() == 2 && own.parse::<LanguageIdentifier>().is_ok();
    if is_standard { own } else { primary(tag) }
}

/// Whether the tag leaves the language open.
pub fn is_undetermined(tag: &str) -> bool {
    tag.is_empty() || tag.eq_ignore_ascii_case("und")
}

fn first_subtag(tag: &str) -> String {
    tag.trim().split(['-', '_', ' ', '(']).next().unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_codes_find_each_familys_own() {
        let cases = [
            ("de", "deu_Latn eng_Latn", Some("deu_Latn")),
            ("deu_Latn", "en_XX de_DE", Some("de_DE")),
            ("pt-BR", "por pob", Some("pob")),
            ("pt-PT", "por pob", Some("por")),
            ("pt-BR", "pt pt_br pt_PT", Some("pt_br")),
            ("pt-BR", "por_Latn", Some("por_Latn")),
            ("zh", "zho_Hans zho_Hant", Some("zho_Hans")),
            ("zh-TW", "cmn_Hans cmn_Hant cmn", Some("cmn_Hant")),
            ("zh", "cmn cmn_Hans cmn_Hant yue", Some("cmn_Hans")),
            ("zh", "cmn cmn_Hant", Some("cmn")),
            ("hr", "sh", Some("sh")),
            ("bs", "hbs", Some("hbs")),
            ("hr", "sh hrv", Some("hrv")),
            ("sr-Latn", "sh", Some("sh")),
            ("sr-Cyrl", "sh", None),
            ("ar", "acm_Arab arb_Arab ary_Arab", Some("arb_Arab")),
            ("sw", "swh_Latn swe_Latn", Some("swh_Latn")),
            ("km", "khm_Khmr", Some("khm_Khmr")),
            ("sr-Latn", "srp_Cyrl", None),
            ("fr", "fry fur", None),
            ("German", "ger fra", Some("ger")),
            ("no", "nno_Latn nob_Latn", Some("nob_Latn")),
            ("ko-KR", "kor_Hang", Some("kor_Hang")),
            ("tl", "tgl_Latn", Some("tgl_Latn")),
        ];
        for (wanted, offered, expected) in cases {
            let ranked = offered.split(' ').filter_map(|code| Some((closeness(code, wanted)?, code)));
            assert_eq!(ranked.max().map(|(_, code)| code), expected, "{wanted}");
        }
    }

    #[test]
    fn a_group_of_languages_has_no_code() {
        assert!(["de", "deu", "pt_BR", "ceb", "bcl", "tpi"].into_iter().all(is_code));
        assert!(!["ROMANCE", "gmw", "sla", "NORTH_EU", "und", ""].into_iter().any(is_code));
    }
}
