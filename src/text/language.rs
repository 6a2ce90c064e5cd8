//! Language tags as people write them: `en`, `en-US`, `en_GB`, `eng`, `English`.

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

/// The language of a tag without its region or script, in lower case.
pub fn primary(tag: &str) -> String {
    known(tag).map_or_else(|| first_subtag(tag), str::to_owned)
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
