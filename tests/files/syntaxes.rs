//! What a file's format, flags and evidence say of its messages, and how plurals and keys are read.

use termweave::text::branches::Style;
use termweave::text::branches::counter::with_number;
use termweave::text::syntax::Syntax;
use termweave::{FileFormat, FileOptions, Markup, MessageFormat, Request, check_file};

use crate::support::{assert_has, into, marked, text};

type FileOfTexts<'f> = &'f dyn Fn(&[&str]) -> String;

/// The codes of the findings, but for copies.
fn findings(request: &Request, format: FileFormat, source: &str, translation: Option<&str>) -> String {
    let options = translation.into_iter().fold(FileOptions::new(format), FileOptions::translated);
    let units = check_file(None, source.as_bytes(), request, &options).unwrap().units;
    let all = units.iter().flat_map(|unit| &unit.translation.warning_details);
    Vec::from_iter(all.filter(|own| !own.message.contains("copy")).map(|own| own.code.name())).join(" ")
}

fn in_bundle(language: &str, source: &str, translation: &str) -> String {
    let [source, translation] = [source, translation].map(|text| format!("{{\"a\": {text:?}}}"));
    findings(&into(language), FileFormat::Json, &source, Some(&translation))
}

fn xliff(attributes: &str, units: &str) -> String {
    format!(
        "<xliff version=\"1.2\"><file source-language=\"en\" {attributes}><body>{units}</body></file></xliff>"
    )
}

/// The message with each form that `language` needs, and in each the number that the model would read.
fn expanded(text: &str, markup: Markup, language: &str) -> String {
    let syntax = Syntax::default().for_source(text);
    let style =
        if text.contains("plural,") { Some(Style::Icu) } else { Style::of(text, markup, &syntax, "en") };
    let Some(style) = style else { return "none".to_owned() };
    let message = style.read(text, markup, &syntax, "en").unwrap();
    let choices = message.choices_in(language).unwrap();
    let texts = Vec::from_iter(choices.iter().map(|cases| {
        let variant = message.source_variant(cases, &style.within(syntax.clone()));
        variant
            .counts
            .iter()
            .fold(variant.text, |text, count| text.replace(&count.placeholder, &count.value.to_string()))
    }));
    message.write(&choices, &Vec::from_iter(texts.iter().map(String::as_str))).unwrap().0
}

#[test]
fn each_kind_of_plural_gets_the_forms_and_the_counts_of_the_target() {
    for (text, language, expected) in [
        ("{n} file | {n} files", "ro", "1 file | 11 files"),
        ("no cat | one cat | {count} cats", "fr", "no cat | one cat | 11 cats"),
        ("{0} item | {0} items", "de", "1 item | 11 items"),
        ("{name} has a cat | {name} has cats", "de", "{name} has a cat | {name} has cats"),
        (":count file|:count files", "ro", "1 file|11 files|25 files"),
        ("One file|%count% files", "fr", "1 file|11 files"),
        ("one: One file|more: %count% files", "ja", "11 files"),
        ("{0} None|{1} :count day|[2,*] :count days", "ro", "{0} None|{1} 1 day|[2,*] 11 days"),
        ("{0} None|]0,1] %count% day|]1,Inf[ %count% days", "de", "{0} None|]0,1] 1 day|]1,Inf[ 11 days"),
        ("{0} person left|{0} people left", "de", "1 person left|11 people left"),
        ("Home | Contact us", "de", "none"),
        ("Usage: copy [file|files]", "de", "none"),
        ("Use {'|'} here", "de", "none"),
        (
            "See {{PLURAL:$1|one page|$1 pages}}.",
            "ro",
            "{{PLURAL:$1|See one page.|See 11 pages.|See 25 pages.}}",
        ),
        (
            "{{PLURAL:$1|0=None|A [[a|page]]|$1 [[a|pages]]}}",
            "de",
            "{{PLURAL:$1|0=None|A [[a|page]]|11 [[a|pages]]}}",
        ),
        (
            "{{GENDER:$2|He|She}} has {{PLURAL:$1|a cat|$1 cats}}",
            "fr",
            "{{GENDER:$2|{{PLURAL:$1|He has 1 cat|He has 11 cats}}|{{PLURAL:$1|She has 1 cat|She has 11 cats}}}}",
        ),
        (
            "{n, plural, one {A cat} other {# cats}}",
            "ru",
            "{n, plural, one {1 cat} few {32 cats} many {11 cats} other {11 cats}}",
        ),
        (
            "{n, plural, =0 {No} one {A cat} other {# cats}}",
            "pt",
            "{n, plural, =0 {No} one {A cat} many {11 cats} other {11 cats}}",
        ),
    ] {
        assert_eq!(expanded(text, Markup::None, language), expected);
    }
    let angular = "{VAR_PLURAL, plural, =1 {One page} other {<x id=\"INTERPOLATION\"/> pages}}";
    assert_eq!(
        expanded(angular, Markup::Xml, "ro"),
        "{VAR_PLURAL, plural, =1 {One page} few {11 pages} other {25 pages}}"
    );
}

#[test]
fn a_singular_gets_the_number_where_it_is_like_its_plural() {
    for (singular, plural, expected) in [
        ("One file was deleted.", "%d files were deleted.", "%d file was deleted."),
        ("There is a <b>box</b>", "There are %d <b>boxes</b>", "There is %d <b>box</b>"),
        ("Delete file?", "Delete %d files?", "Delete %d file?"),
        ("Yesterday", "%d days ago", "%d days ago"),
        ("Next week", "In %d weeks", "In %d weeks"),
    ] {
        assert_eq!(with_number([singular, plural], "%d"), expected);
    }
}

#[test]
fn the_forms_of_a_translation_are_checked_in_their_own_way() {
    for (language, source, translation, expected) in [
        ("de", "one car | {n} cars", "{n} Auto | {n} Autos", ""),
        ("de", "one car | {n} cars", "ein Auto | viele Autos", "placeholder_mismatch"),
        ("de", "one car | {n} cars", "{n} Autos", "plural_missing"),
        ("ru", "{n} cars", "{n} машин | {n} машина | {n} машины | {n} машин", ""),
        ("ro", ":count car|:count cars", ":count mașină|:count mașini", "plural_missing"),
        ("ru", "One car|:count cars", "Одна машина|:count машины|:count машин", "placeholder_mismatch"),
        ("de", "$1 {{PLURAL:$1|car|cars}}", "{{GENDER:$2|Sie|Er}}: {{PLURAL:$1|ein Auto|$1 Autos}}", ""),
        ("de", "$1 {{PLURAL:$1|car|cars}}", "$1 {{PLURAL:$2|Auto|Autos}}", "placeholder_mismatch"),
        ("de", "$1 {{PLURAL:$1|car|cars}}", "$1 {{PLURAL:$1|Auto|Autos", "placeholder_mismatch"),
        ("de", "{n, plural, one {a car} other {# cars}}", "{n, plural, one {# Auto} other {# Autos}}", ""),
    ] {
        assert_eq!(in_bundle(language, source, translation), expected, "{translation}");
    }
}

#[test]
fn a_date_is_free_and_the_other_placeholders_beside_it_are_not() {
    for (source, translation, expected) in [
        ("%s on %B %d, %Y", "%s am %d.%m.%Y", ""),
        ("%s on %B %d, %Y", "Am %d.%m.%Y", "placeholder_mismatch"),
        ("Year %Y of {name}", "Jahr %Y", "placeholder_mismatch"),
        ("On: %b", "An:", "placeholder_mismatch"),
    ] {
        assert_eq!(in_bundle("de", source, translation), expected, "{translation}");
    }
}

#[test]
fn a_translator_may_add_italics_and_code() {
    for (translation, expected) in [
        ("Ein *Socket* nimmt ``x``", ""),
        ("Ein Socket nimmt *x*", ""),
        ("Ein ``Socket`` *nimmt* ``x``", ""),
        ("Ein Socket **nimmt** ``x``", "tag_mismatch"),
        ("Ein Socket nimmt ``x`` ``x``", "tag_mismatch"),
        ("Ein Socket nimmt x", "tag_mismatch"),
    ] {
        assert_eq!(in_bundle("de", "A socket takes ``x``", translation), expected, "{translation}");
    }
}

#[test]
fn one_message_shows_the_syntax_of_the_others() {
    let check = |other: &str| {
        let files = [["Write to us", other], ["Schreib an a@b.org", other]]
            .map(|texts| serde_json::json!(texts).to_string());
        findings(&into("de"), FileFormat::Json, &files[0], Some(&files[1]))
    };
    assert_eq!(["@:home", "Home"].map(check), ["placeholder_mismatch", ""]);
}

#[test]
fn the_hosts_format_overrides_a_flag() {
    let entry = "#, c-format\nmsgid \"{0} of %d\"\nmsgstr \"d'{0} sur %d\"\n";
    let check = |format| findings(&into("fr").message_format(format), FileFormat::Po, entry, None);
    assert_eq!([MessageFormat::None, MessageFormat::Java].map(check), ["", "placeholder_mismatch"]);
}

#[test]
fn codes_that_may_not_be_reordered_keep_their_places() {
    let check = |attribute: &str| {
        let [a, b] = ["1", "2"].map(|id| format!("<ph id=\"{id}\" {attribute}/>"));
        let unit = format!(
            "<trans-unit id=\"1\"><source>Add {a} to {b}</source><target>Zu {b} kommt {a}</target></trans-unit>"
        );
        findings(&into("de"), FileFormat::Xliff, &xliff("", &unit), None)
    };
    assert_eq!(["canReorder=\"no\"", ""].map(check), ["tag_mismatch", ""]);
}

#[test]
fn i18nexts_older_keys_are_numbered_for_a_language_with_other_forms() {
    let source = r#"{"a": "{{count}} cat", "a_plural": "{{count}} cats", "step_0": "Go", "step_1": "Stop"}"#;
    let options = FileOptions::new(FileFormat::Json);
    let first = marked(source, "ro", &options).unwrap();
    let (written, record) = (String::from_utf8(first.bytes).unwrap(), first.record);
    assert_has(&written, &[r#""a_0": "{{count}} cat NEW""#, r#""a_2": "{{count}} cats NEW""#]);
    assert!(!written.contains("step_2") && !written.contains("a_3"));
    assert_eq!(text(marked(source, "ro", &options.clone().translated(&*written).record(record))), written);
    assert!(!text(marked(source, "de", &options)).contains("a_0"));
    let persons = r#"{"a_0": "o pisică", "a_1": "{{count}} pisici", "step_0": "Hai", "step_1": "Stai"}"#;
    assert!(!findings(&into("ro"), FileFormat::Json, source, Some(persons)).is_empty());
    let persons = persons.replace("\"step_0", "\"a_2\": \"{{count}} de pisici\", \"step_0");
    assert_eq!(findings(&into("ro"), FileFormat::Json, source, Some(&persons)), "");
}

#[test]
fn a_target_with_only_tags_or_a_copy_is_untranslated() {
    let source = "<seg-source><mrk mtype=\"seg\" mid=\"1\"><x id=\"1\"/>Stop it.</mrk></seg-source>";
    for (target, state) in [
        ("<mrk mtype=\"seg\" mid=\"1\"><x id=\"1\"/></mrk>", ""),
        ("<x id=\"1\"/><mrk mtype=\"seg\" mid=\"1\"/>", ""),
        ("<mrk mtype=\"seg\" mid=\"1\"><x id=\"1\"/>Stop it.</mrk>", ""),
        ("<mrk mtype=\"seg\" mid=\"1\"><x id=\"1\"/>Stop it.</mrk>", "conf=\"Draft\" origin=\"source\""),
    ] {
        let states = format!("<sdl:seg-defs><sdl:seg id=\"1\" {state}/></sdl:seg-defs>");
        let unit = format!(
            "<trans-unit id=\"a\"><source>S</source>{source}<target>{target}</target>{states}</trans-unit>"
        );
        let written =
            text(marked(xliff("xmlns:sdl=\"s\"", &unit), "de", &FileOptions::new(FileFormat::Xliff)));
        assert_has(&written, &["\"><mrk mtype=\"seg\" mid=\"1\"><x id=\"1\"/>Stop it. NEW</mrk></target>"]);
    }
}

#[test]
fn a_catalogue_with_keys_is_translated_from_its_texts_on_each_run() {
    let catalogue = |texts: &[&str]| {
        let entries = texts
            .iter()
            .enumerate()
            .map(|(nth, text)| format!("\nmsgid \"cart.k{nth}\"\nmsgstr \"{text}\"\n"));
        format!("msgid \"\"\nmsgstr \"Language: en\\n\"\n{}", String::from_iter(entries))
    };
    let units = |texts: &[&str]| {
        let unit = |(nth, text)| {
            format!(
                "<trans-unit id=\"{nth}\"><source>cart.k{nth}</source><target>{text}</target></trans-unit>"
            )
        };
        xliff("target-language=\"en\"", &String::from_iter(texts.iter().enumerate().map(unit)))
    };
    let files: [(FileOfTexts, _); 2] = [(&catalogue, FileFormat::Po), (&units, FileFormat::Xliff)];
    for (file, format) in files {
        let first = marked(file(&["It is empty.", "Pay {sum}"]), "de", &FileOptions::new(format)).unwrap();
        let written = String::from_utf8(first.bytes).unwrap().replace("Pay {sum} NEW", "Zahle");
        assert_has(&written, &["cart.k0", "It is empty. NEW"]);
        assert_eq!(
            findings(&into("de"), format, &file(&["It is empty.", "Pay {sum}"]), Some(&written)),
            "placeholder_mismatch"
        );
        let options = FileOptions::new(format).translated(written).record(first.record);
        let second = text(marked(file(&["It is full.", "Pay {sum}", "Add more"]), "de", &options));
        assert_has(&second, &["It is full. NEW", "Zahle", "Add more NEW"]);
    }
}
