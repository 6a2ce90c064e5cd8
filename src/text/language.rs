//! Language tags as people write them: `en`, `en-US`, `en_GB`, `eng`, `English`.

use isolang::Language;

/// Each language's two-letter code, then its other names in lower case.
const NAMES: &[&str] = &[
    "ar ara arabic",
    "bg bul bulgarian",
    "ca cat catalan",
    "cs ces cze czech",
    "da dan danish dansk",
    "de deu ger german deutsch allemand",
    "el ell gre greek",
    "en eng english englisch anglais",
    "es spa spanish español spanisch espagnol",
    "et est estonian",
    "fa fas persian",
    "fi fin finnish suomi",
    "fr fra fre french français französisch",
    "ga gle irish",
    "he heb hebrew iw",
    "hi hin hindi",
    "hr hrv croatian",
    "hu hun hungarian magyar",
    "id ind indonesian",
    "it ita italian italiano italienisch italien",
    "ja jpn japanese 日本語",
    "ko kor korean",
    "lt lit lithuanian",
    "lv lav latvian",
    "mt mlt maltese",
    "nl nld dut dutch nederlands",
    "no nor norwegian norsk nb nob",
    "pl pol polish polski",
    "pt por portuguese português",
    "ro ron rum romanian română",
    "ru rus russian русский",
    "sk slk slovak",
    "sl slv slovenian",
    "sr srp serbian",
    "sv swe swedish svenska",
    "ta tam tamil",
    "th tha thai",
    "tr tur turkish türkçe",
    "uk ukr ukrainian",
    "vi vie vietnamese",
    "zh zho chi chinese 中文",
];

/// The two-letter code of a tag or name, if the language is a common one.
pub fn known(tag: &str) -> Option<&'static str> {
    let name = first_subtag(tag);
    NAMES.iter().find(|names| names.split(' ').any(|other| other == name)).map(|names| &names[..2])
}

/// The standard form of each language that ISO 639-3 counts as several, which models name instead.
const STANDARD_FORMS: &str = "als:sq arb:ar ayr:ay azj:az cmn:zh ekk:et fil:tl fuv:ff gaz:om khk:mn kmr:ku \
    knc:kr lvs:lv npi:ne ns:nso ory:or pbt:ps pes:fa plt:mg pob:pt quy:qu swh:sw uzn:uz ydd:yi zsm:ms";

/// The language of a tag without its region or script, in lower case and two letters where it has them.
pub fn primary(tag: &str) -> String {
    let name = first_subtag(tag);
    let standard =
        || STANDARD_FORMS.split(' ').find_map(|entry| entry.strip_prefix(&name)?.strip_prefix(':'));
    let short = known(tag).or_else(standard).or_else(|| Language::from_639_3(&name)?.to_639_1());
    short.map_or(name, str::to_owned)
}

/// Whether a tag is the code of one language, and not of a group.
pub fn is_code(tag: &str) -> bool {
    let code = primary(tag);
    tag.bytes().all(|c| c.is_ascii_alphabetic() || b"_-".contains(&c))
        && Language::from_639_1(&code).or(Language::from_639_3(&code)).is_some()
}

/// How well a model's language serves for a `wanted` one, if at all: `pt-BR` is better served by
/// `pt_BR` than by `pt`, and `sr-Latn` not by `srp_Cyrl`.
pub fn closeness(offered: &str, wanted: &str) -> Option<u8> {
    (primary(offered) == primary(wanted)).then_some(())?;
    let same = |a: Option<String>, b: Option<String>| Some(a? == b?);
    match (same(script(offered), script(wanted)), same(region(offered), region(wanted))) {
        _ if same_tag(offered, wanted) => Some(6),
        (Some(false), _) => None,
        (_, Some(true)) => Some(5),
        (Some(true), _) => Some(4),
        _ if script(offered).or(region(offered)).is_none() => Some(3),
        // Of two scripts, these are the usual ones.
        _ => Some(1 + u8::from(matches!(script(offered).as_deref(), Some("hans" | "latn")))),
    }
}

fn subtag(tag: &str, length: usize) -> Option<String> {
    tag.trim().split(['-', '_']).skip(1).find(|subtag| subtag.len() == length).map(str::to_lowercase)
}

fn region(tag: &str) -> Option<String> {
    // OPUS calls Brazilian Portuguese `pob`.
    subtag(tag, 2).or_else(|| (tag == "pob").then(|| "br".to_owned()))
}

fn script(tag: &str) -> Option<String> {
    let chinese =
        |region: String| if matches!(&*region, "tw" | "hk" | "mo") { "hant" } else { "hans" }.to_owned();
    subtag(tag, 4).or_else(|| region(tag).filter(|_| primary(tag) == "zh").map(chinese))
}

/// Whether two tags are the same but for case and separators.
pub fn same_tag(a: &str, b: &str) -> bool {
    a.trim().replace('_', "-").eq_ignore_ascii_case(&b.trim().replace('_', "-"))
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
            ("ar", "acm_Arab arb_Arab ary_Arab", Some("arb_Arab")),
            ("sw", "swh_Latn swe_Latn", Some("swh_Latn")),
            ("km", "khm_Khmr", Some("khm_Khmr")),
            ("sr-Latn", "srp_Cyrl", None),
            ("fr", "fry fur", None),
        ];
        for (wanted, offered, expected) in cases {
            let ranked = offered.split(' ').filter_map(|code| Some((closeness(code, wanted)?, code)));
            assert_eq!(ranked.max().map(|(_, code)| code), expected, "{wanted}");
        }
    }
}
