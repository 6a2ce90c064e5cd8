//! The formats of Apple's, .NET's, Qt's and Rails' apps.

use termweave::{FileFormat, FileOptions, UnitStatus, WarningCode, check_file};

use crate::pseudo::translate_with;
use crate::support::{assert_has, into, marked, marked_sample, sample, text};

fn second_run(format: FileFormat, source: &str, output: &str, to: &str) -> String {
    text(marked(source, to, &FileOptions::new(format).translated(output)))
}

#[test]
fn strings_keep_their_comments_and_escapes() {
    assert_has(
        &marked_sample("shop.strings", "de"),
        &[
            "*/\n\"cart.title\" = \"Your cart NEW\";\n\n",
            r#"items.\nThey are \"new\". NEW";"#,
            "pay = \"Pay now … NEW\"; // A button\n",
            "\"Sign in\" = \"Sign in NEW\";",
        ],
    );
    let source = "/* Head */\n\n/* A */\n\"a\" = \"Open\";\n\n/* B */\n\"b\" = \"Shut\";\n";
    assert_eq!(
        second_run(FileFormat::Strings, source, "/* Kopf */\n\n\"b\" = \"Zu\"; // gut", "de"),
        "/* Kopf */\n\n/* A */\n\"a\" = \"Open NEW\";\n\"b\" = \"Zu\"; // gut"
    );
}

#[test]
fn strings_in_utf16_stay_so() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let result = marked(utf16("\u{FEFF}a = \"Café\";\r\n"), "de", &FileOptions::new(FileFormat::Strings));
    assert_eq!(result.unwrap().bytes, utf16("\u{FEFF}a = \"Café NEW\";\r\n"));
}

#[test]
fn a_dictionary_gets_the_forms_of_its_language() {
    let romanian = marked_sample("shop.stringsdict", "ro");
    assert_has(
        &romanian,
        &[
            "<string>%#@pages@</string>",
            "<string>d</string>",
            "<string>No pages NEW</string>",
            "\n\t\t\t<key>few</key>\n\t\t\t<string>%d pages NEW</string>\n\t\t\t<key>other</key>",
            "<string>Pay &amp; go NEW</string>",
        ],
    );
    assert!(!romanian.contains("many") && !marked_sample("shop.stringsdict", "fr").contains("many"));
}

#[test]
fn a_catalog_gets_a_language_as_xcode_would_write_it() {
    let output = marked_sample("shop.xcstrings", "ro");
    let catalog: serde_json::Value = serde_json::from_str(&output).unwrap();
    let of =
        |key: &str, path: &str| catalog.pointer(&format!("/strings/{key}/localizations/{path}")).cloned();
    for (key, path, expected) in [
        ("%lld pages", "ro/variations/plural/one/stringUnit/value", "%lld page NEW"),
        ("%lld pages", "ro/variations/plural/few/stringUnit/value", "%lld pages NEW"),
        ("Your cart", "ro/stringUnit/state", "needs_review"),
        ("left", "ro/stringUnit/value", "%#@items@ left NEW"),
        ("left", "ro/substitutions/items/formatSpecifier", "lld"),
        ("left", "ro/substitutions/items/variations/plural/few/stringUnit/value", "%arg items NEW"),
        ("pay", "ro/variations/device/mac/stringUnit/value", "Click to pay NEW"),
    ] {
        assert_eq!(of(key, path), Some(expected.into()), "{key} {path}\n{output}");
    }
    assert_eq!([of("Acme", "ro"), of("Gone", "ro")], [None, None]);
    let new = "    \"Your cart\" : {\n      \"localizations\" : {\n        \"ro\" : {\n          \"stringUnit\" : {\n";
    assert_has(&output, &[new, "        },\n        \"sv\" : {"]);
    // A person has not varied this one.
    let german = marked_sample("shop.xcstrings", "de");
    assert!(german.contains("Bezahlen") && !german.contains("pay NEW"), "{german}");
}

#[test]
fn a_catalog_in_place_notices_a_changed_source_and_keeps_the_old_text() {
    let (source, format) = sample("shop.xcstrings");
    let options = FileOptions::new(format).in_place(true);
    let first = marked(source, "de", &options).unwrap();
    let changed = String::from_utf8(first.bytes).unwrap().replace("Tap to pay", "Tap to order");
    let second = marked(changed, "de", &options.record(first.record)).unwrap();
    assert_has(&String::from_utf8_lossy(&second.bytes), &["Tap to order NEW", "Betala"]);
    assert_has(&String::from_utf8_lossy(&second.record), &[r#""was":"Bezahlen""#]);
}

#[test]
fn only_the_texts_of_dotnets_resources_are_translated() {
    let (source, _) = sample("shop.resx");
    let expected = source.replace("Your cart<", "Your cart NEW<").replace("paid.", "paid. NEW");
    assert_eq!(marked_sample("shop.resx", "de"), expected);
    let output = second_run(FileFormat::Resx, &source, "<root>\n</root>", "de");
    assert!(output.contains("paid. NEW") && !output.contains("pay."), "{output}");
}

#[test]
fn qt_gets_unfinished_translations_in_its_own_plural_forms() {
    let forms = "<numerusform>%n page NEW</numerusform>\n            <numerusform>%n pages NEW</numerusform>";
    assert_has(
        &marked_sample("shop.ts", "pt-BR"),
        &[
            r#"<TS version="2.1" language="pt_BR">"#,
            r#"<translation type="unfinished">%1 has ordered &quot;%2&quot;. NEW</translation>"#,
            &format!("\">\n            {forms}\n        </translation>"),
            r#"<translation type="vanished"></translation>"#,
        ],
    );
    let counts = ["tr", "fr", "ru", "cy", "ar"]
        .map(|to| marked_sample("shop.ts", to).matches("<numerusform>").count());
    assert_eq!(counts, [1, 2, 3, 5, 6]);
}

#[test]
fn a_qt_template_in_english_brings_no_english_along_and_a_vanished_message_returns() {
    let file = |language: &str, messages: &str| {
        format!("<TS language=\"{language}\"><context><name>A</name>{messages}</context></TS>")
    };
    let plural = "<message numerus=\"yes\"><source>%n page(s)</source><translation>\
                  <numerusform>A sheet</numerusform><numerusform>Sheets</numerusform></translation></message>";
    let source = file("en_US", &format!("<message><source>Open</source><translation/></message>{plural}"));
    let output = file(
        "de",
        "<message><source>Open</source><translation type=\"vanished\">Auf</translation></message>",
    );
    let merged = second_run(FileFormat::Qt, &source, &output, "de");
    assert_has(&merged, &["<translation>Auf</translation>", "%n pages NEW"]);
    let fails_plurals = |text: &str, _| (text == "Open").then(|| "Auf".to_owned());
    let first = text(translate_with(
        source.as_bytes(),
        &into("de"),
        &FileOptions::new(FileFormat::Qt),
        fails_plurals,
    ));
    assert!(!merged.contains("heet") && !first.contains("heet"), "{merged}\n{first}");
}

#[test]
fn a_message_that_a_whole_qt_source_has_lost_vanishes() {
    let kept = "<message><source>Wait</source><translation >Warten</translation></message>";
    let file = |messages: &str| {
        format!("<TS language=\"de\"><context><name>A</name>{kept}{messages}</context></TS>")
    };
    let output = file(
        "<message><source>Open</source><translation>Auf</translation></message>\
         <message><source>Shut</source><translation type=\"unfinished\">Zu</translation></message>",
    );
    let options = FileOptions::new(FileFormat::Qt).translated(&*output).whole(true);
    let expected =
        output.replace("<translation>", "<translation type=\"vanished\">").replace("unfinished", "obsolete");
    assert_eq!(text(marked(file(""), "de", &options)), expected);
}

#[test]
fn a_locale_keeps_its_styles_and_settings() {
    assert_has(
        &marked_sample("shop.yml", "ro"),
        &[
            "---\nro:\n",
            "title: &title Your cart NEW # Short\n    heading: *title\n",
            "shop''s answers</a>. NEW'\n",
            "terms: |\n      Read the terms.\n      Then pay. NEW\n",
            "note: >-\n      Goods come by post, and on any day. NEW\n",
            "      few: \"%{count} pages NEW\"\n      other:",
            "[~, Monday NEW, \"Tuesday NEW\"]",
            "- :year\n",
            "\"%B %d at %H:%M\"",
            "- name: Pay NEW\n      required: yes\n",
        ],
    );
}

#[test]
fn what_ruby_would_read_as_something_else_is_quoted() {
    for (translation, spelled) in
        [("No", "\"No\""), ("a: b", "\"a: b\""), ("%{n} x", "\"%{n} x\""), ("C #1", "\"C #1\""), ("Nu", "Nu")]
    {
        let source = if translation.contains('%') { "en:\n  a: x %{n}" } else { "en:\n  a: Not" };
        let options = FileOptions::new(FileFormat::Rails);
        let output =
            translate_with(source.as_bytes(), &into("no"), &options, |_, _| Some(translation.into()));
        assert_eq!(text(output), format!("\"no\":\n  a: {spelled}"));
    }
}

#[test]
fn new_entries_of_a_locale_take_its_indentation() {
    let source = "en:\n  a:\n    # First\n    b:\n      c: Open\n    d: Shut\n    e: Wait\n  f:\n    one: Page\n    other: Pages\n";
    let output = "ja:\n    a:\n        d: 閉 # 良\n        e:\n    f:\n        other: 頁\n";
    let expected = "ja:\n    a:\n        # First\n        b:\n          c: Open NEW\n        d: 閉 # 良\n        e: Wait NEW\n    f:\n        other: 頁\n";
    assert_eq!(second_run(FileFormat::Rails, source, output, "ja"), expected);
    assert_has(&second_run(FileFormat::Rails, source, "de:\n", "de"), &["de:\n  a:\n", "Pages NEW"]);
}

#[test]
fn a_person_may_give_a_plural_one_text_and_one_text_a_plural() {
    let source = "en:\n  user:\n    one: User\n    other: Users\n  page: Pages\n";
    let output = "fr:\n  user: Utilisateur\n  page:\n    one: Page\n    other: Pages\n";
    let options = FileOptions::new(FileFormat::Rails).translated(output);
    let first = marked(source, "fr", &options).unwrap();
    assert!(first.units.iter().all(|unit| unit.status == UnitStatus::Kept));
    let checked = check_file(None, source.as_bytes(), &into("fr"), &options).unwrap();
    assert!(checked.units.iter().all(|unit| unit.translation.warnings.is_empty()));
    assert_eq!(text(marked(source, "fr", &options.record(first.record))), output);
}

#[test]
fn a_plural_may_lack_zero_but_not_a_name() {
    let source = "en:\n  a:\n    zero: No page\n    one: Page of %{title}\n    other: Pages of %{title}\n";
    let output = "de:\n  a:\n    one: Seite\n    other: Seiten von %{title}\n";
    let options = FileOptions::new(FileFormat::Rails).translated(output);
    let checked = check_file(None, source.as_bytes(), &into("de"), &options).unwrap();
    let faulty = checked.units.iter().filter(|unit| !unit.translation.warnings.is_empty());
    assert_eq!(Vec::from_iter(faulty.map(|unit| &unit.id)), ["a.one"]);
}

#[test]
fn a_check_finds_a_lost_placeholder_and_a_missing_form() {
    for (name, placeholder) in [
        ("shop.strings", "%lld"),
        ("shop.stringsdict", "%d"),
        ("shop.resx", "{1:N0}"),
        ("shop.yml", "%{item}"),
    ] {
        let (source, format) = sample(name);
        let options =
            FileOptions::new(format).translated(marked_sample(name, "de").replace(placeholder, "x"));
        let checked = check_file(None, source.as_bytes(), &into("de"), &options).unwrap();
        let mut findings = checked.units.iter().flat_map(|unit| &unit.translation.warning_details);
        assert!(findings.any(|own| own.code == WarningCode::PlaceholderMismatch), "{name}");
    }
    let (source, format) = sample("shop.yml");
    let options = FileOptions::new(format).translated(marked_sample("shop.yml", "de").replace("de:", "ro:"));
    let checked = check_file(None, source.as_bytes(), &into("ro"), &options).unwrap();
    let few = checked.units.iter().find(|unit| unit.id == "cart.pages.few").unwrap();
    assert_eq!(
        (few.status, few.translation.warning_details[0].code),
        (UnitStatus::Kept, WarningCode::PluralMissing)
    );
}

#[test]
fn another_kind_of_file_with_the_same_extension_is_refused() {
    for (name, content) in [
        ("a.ts", "export const title = <TS>'Your cart';\n"),
        ("a.yml", "name: Build\non: push\n"),
        ("a.yml", "env:\n  GREETING: Good morning\n"),
        ("a.yml", "en:\n  a: Open\nde:\n  a: Auf\n"),
        ("a.strings", "bplist00"),
    ] {
        let format = FileFormat::from_path(name).unwrap();
        assert!(!format.recognizes(content.as_bytes()), "{content}");
        assert!(marked(content, "de", &FileOptions::new(format)).is_err(), "{content}");
    }
    for (source, format) in crate::support::SAMPLES.map(sample) {
        assert!(format.recognizes(source.as_bytes()), "{format}");
    }
}
