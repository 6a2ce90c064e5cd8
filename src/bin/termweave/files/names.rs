//! How the names of files and folders spell a language.

use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::LazyLock;

use icu_locale::{LanguageIdentifier, LocaleExpander};
use regex::Regex;
use termweave::language::tags::{is_code, is_common};

/// Stands for the language in a path.
pub const LANGUAGE: &str = "{lang}";
/// Android keeps the codes that these languages had in Java.
const JAVA_CODES: [(&str, &str); 3] = [("he", "iw"), ("id", "in"), ("yi", "ji")];
/// gettext writes a script as a modifier.
const MODIFIERS: [(&str, &str); 2] = [("Latn", "latin"), ("Cyrl", "cyrillic")];
/// Codes that are also everyday words in the name of a file.
const WORDS: [&str; 4] = ["hi", "id", "it", "no"];
const ANDROID_FOLDER: &str = "values-";
const APPLE_FOLDER: &str = ".lproj";

/// A language that a path names.
pub struct Mention {
    pub span: Range<usize>,
    /// As BCP 47 writes it.
    pub tag: String,
    /// Whether it can hardly be anything but a language.
    pub is_sure: bool,
}

impl Mention {
    /// Any code is sure to be a language if the file has a source beside it.
    pub fn is_sure_beside(&self, has_source: impl FnOnce() -> bool) -> bool {
        self.is_sure || has_source()
    }

    /// Its path with something else in its place.
    pub fn replaced(&self, path: &str, other: &str) -> String {
        format!("{}{other}{}", &path[..self.span.start], &path[self.span.end..])
    }

    /// Its path without it and without what sets it apart: `values/a.xml` for `values-de/a.xml`.
    pub fn removed(&self, path: &str) -> Option<String> {
        let (before, after) = (&path[..self.span.start], &path[self.span.end..]);
        match before.strip_suffix(['_', '-', '.']) {
            Some(before) => Some(format!("{before}{after}")),
            None if after.starts_with(APPLE_FOLDER) => Some(format!("{before}Base{after}")),
            None => Some(format!("{before}{}", after.strip_prefix('/')?)),
        }
    }
}

/// A path with slashes between its parts on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The languages in a path whose parts have slashes between them, from the last part to the first.
pub fn mentions(path: &str) -> Vec<Mention> {
    let (mut found, mut start) = (Vec::new(), 0);
    for part in path.split('/') {
        let is_file = start + part.len() == path.len();
        let own = if is_file { in_file_name(part) } else { in_folder_name(part) };
        found.extend(own.map(|own| Mention { span: start + own.span.start..start + own.span.end, ..own }));
        start += part.len() + 1;
    }
    found.reverse();
    found
}

fn in_folder_name(name: &str) -> Option<Mention> {
    let start = if name.starts_with(ANDROID_FOLDER) { ANDROID_FOLDER.len() } else { 0 };
    let end = name.strip_suffix(APPLE_FOLDER).unwrap_or(name).len();
    let Some(tag) = tag_of(name.get(start..end)?) else { return before_qualifiers(name) };
    Some(Mention { is_sure: is_common(&tag) || end - start < name.len(), span: start..end, tag })
}

/// Android's other qualifiers follow the language, as in `values-de-v29` and `values-pt-rBR-land`.
fn before_qualifiers(folder: &str) -> Option<Mention> {
    let (start, qualifiers) = (ANDROID_FOLDER.len(), folder.strip_prefix(ANDROID_FOLDER)?);
    let mut ends = qualifiers.rmatch_indices('-').map(|(end, _)| end);
    let (end, tag) = ends.find_map(|end| Some((end, tag_of(&qualifiers[..end])?)))?;
    is_common(&tag).then(|| Mention { span: start..start + end, tag, is_sure: true })
}

/// It is all of the stem, or its end.
fn in_file_name(name: &str) -> Option<Mention> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut starts = [0].into_iter().chain(stem.match_indices(['_', '-', '.']).map(|(at, _)| at + 1));
    let (start, tag) = starts.find_map(|start| Some((start, tag_of(&stem[start..])?)))?;
    let is_sure = is_common(&tag) && (start == 0 || !WORDS.contains(&&*tag));
    Some(Mention { span: start..stem.len(), tag, is_sure })
}

/// `pt-BR` for `pt_BR`, `pt-rBR`, `pt-br` and `b+pt+BR`.
fn tag_of(spelling: &str) -> Option<String> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let (script, region) = ("[A-Z][a-z]{3}|han[st]|latn|cyrl", "[A-Z]{2,3}|[a-z]{2}|[0-9]{3}");
        let pattern = format!(
            r"^(?:b\+)?([a-z]{{2,3}})(?:[-_+]({script}))?(?:[-_+]r??({region}))?(?:@([a-z]{{5,8}}))?$"
        );
        Regex::new(&pattern).expect("it is valid")
    });
    let parts = TAG.captures(spelling)?;
    let [script, region, modifier] = [2, 3, 4].map(|nth| parts.get(nth).map(|part| part.as_str()));
    let language = JAVA_CODES.iter().find(|(_, old)| *old == &parts[1]).map_or(&parts[1], |(new, _)| new);
    // `app_de` is not a region of a language called `app`.
    let is_plain_word = region.is_some_and(|region| region.starts_with(char::is_lowercase));
    if !is_language(language) || is_plain_word && (language.len() > 2 || !is_common(language)) {
        return None;
    }
    let of_modifier = MODIFIERS.iter().find(|(_, name)| Some(*name) == modifier).map(|(script, _)| *script);
    let script = script.or(of_modifier).map(|script| script[..1].to_uppercase() + &script[1..]);
    let variant = modifier.filter(|_| of_modifier.is_none()).map(str::to_owned);
    let subtags = [Some(language.to_owned()), script, region.map(str::to_uppercase), variant];
    Some(Vec::from_iter(subtags.into_iter().flatten()).join("-"))
}

/// Nearly any three letters are the code of some language, so of those only the ones that CLDR has data for count.
fn is_language(code: &str) -> bool {
    let has_data = |mut id: LanguageIdentifier| {
        LocaleExpander::new_common().maximize(&mut id);
        id.script.is_some()
    };
    is_code(code) && (code.len() == 2 || code.parse().is_ok_and(has_data))
}

/// A path with a language in the place of `{lang}`. It is spelled as a file or folder that `exists` has it, or else by
/// the habit of the platform.
pub fn with_language(pattern: &str, tag: &str, exists: impl Fn(&str) -> bool) -> String {
    let Some(last) = pattern.rfind(LANGUAGE) else { return pattern.to_owned() };
    let named_part = &pattern[..pattern[last..].find('/').map_or(pattern.len(), |end| last + end)];
    let all = spellings(pattern, tag);
    let existing = || all.iter().find(|own| exists(&named_part.replace(LANGUAGE, own)));
    pattern.replace(LANGUAGE, (all.len() > 1).then(existing).flatten().unwrap_or(&all[0]))
}

/// The same for a path on disk.
pub fn path_with_language(pattern: &Path, tag: &str) -> PathBuf {
    match slashed(pattern) {
        text if text.contains(LANGUAGE) => with_language(&text, tag, |path| Path::new(path).exists()).into(),
        _ => pattern.to_owned(),
    }
}

/// The platform's own is the first.
fn spellings(pattern: &str, tag: &str) -> Vec<String> {
    let (hyphenated, underscored) = (tag.replace('_', "-"), tag.replace('-', "_"));
    let subtags = Vec::from_iter(hyphenated.split('-'));
    let java = JAVA_CODES.iter().find(|(new, _)| *new == subtags[0]).map_or(subtags[0], |(_, old)| old);
    let in_java = [&[java], &subtags[1..]].concat();
    let extension = pattern.rsplit('.').next().unwrap_or_default();
    let mut all = match extension {
        _ if pattern.contains(&format!("{ANDROID_FOLDER}{LANGUAGE}")) => {
            vec![android(&in_java), android(&subtags), format!("b+{}", subtags.join("+"))]
        }
        "po" => vec![gettext(&subtags)],
        "arb" | "properties" | "ts" => vec![underscored.clone()],
        "json" if pattern.contains("_locales/") => vec![underscored.clone()],
        "strings" | "stringsdict" | "resx" => vec![hyphenated.clone()],
        _ => vec![tag.to_owned()],
    };
    let others =
        [hyphenated.to_lowercase(), underscored.to_lowercase(), gettext(&subtags), in_java.join("_")];
    for other in [hyphenated.clone(), underscored].into_iter().chain(others) {
        all.extend((!all.contains(&other)).then_some(other));
    }
    all
}

fn android(subtags: &[&str]) -> String {
    match subtags {
        [language] => (*language).to_owned(),
        [language, region] if region.len() == 2 => format!("{language}-r{}", region.to_uppercase()),
        _ => format!("b+{}", subtags.join("+")),
    }
}

fn gettext(subtags: &[&str]) -> String {
    let (mut name, mut modifier) = (Vec::new(), String::new());
    for &subtag in subtags {
        match MODIFIERS.iter().find(|(script, _)| *script == subtag) {
            Some((_, own)) => modifier = format!("@{own}"),
            None if subtag.len() > 4 => modifier = format!("@{subtag}"),
            None => name.push(subtag),
        }
    }
    name.join("_") + &modifier
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_has_its_spelling_and_it_is_read_back() {
        let cases = [
            ("res/values-{lang}/strings.xml", "pt-BR", "res/values-pt-rBR/strings.xml"),
            ("res/values-{lang}/strings.xml", "sr-Latn", "res/values-b+sr+Latn/strings.xml"),
            ("res/values-{lang}/strings.xml", "es-419", "res/values-b+es+419/strings.xml"),
            ("res/values-{lang}-land-v29/strings.xml", "pt-BR", "res/values-pt-rBR-land-v29/strings.xml"),
            ("res/values-{lang}/strings.xml", "he", "res/values-iw/strings.xml"),
            ("App/{lang}.lproj/Localizable.strings", "zh-Hans", "App/zh-Hans.lproj/Localizable.strings"),
            ("l10n/app_{lang}.arb", "de", "l10n/app_de.arb"),
            ("l10n/app_{lang}.arb", "pt-BR", "l10n/app_pt_BR.arb"),
            ("locale/{lang}/LC_MESSAGES/shop.po", "pt-BR", "locale/pt_BR/LC_MESSAGES/shop.po"),
            ("{lang}.po", "sr-Latn-RS", "sr_RS@latin.po"),
            ("{lang}.po", "ca-valencia", "ca@valencia.po"),
            ("_locales/{lang}/messages.json", "pt-BR", "_locales/pt_BR/messages.json"),
            ("Strings.{lang}.resx", "fil", "Strings.fil.resx"),
        ];
        for (pattern, tag, path) in cases {
            assert_eq!(with_language(pattern, tag, |_| false), path);
            assert_eq!(mentions(path)[0].tag, tag, "{path}");
        }
    }

    #[test]
    fn an_existing_name_beats_the_habit() {
        assert_eq!(
            with_language("docs/{lang}/new.md", "pt-BR", |own| own == "docs/pt-br"),
            "docs/pt-br/new.md"
        );
        assert_eq!(with_language("values-{lang}/a.xml", "he", |own| own == "values-he"), "values-he/a.xml");
    }

    #[test]
    fn an_ordinary_name_is_no_language() {
        for path in [
            "app/src/lib/api.json",
            "values-night/a.xml",
            "values-v21/a.xml",
            "values-car-v21/a.xml",
            "ui/how-to.md",
            "user_id.json",
        ] {
            assert!(mentions(path).iter().all(|own| !own.is_sure), "{path}");
        }
    }
}
