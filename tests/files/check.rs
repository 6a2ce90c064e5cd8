//! What the check finds, and what it lets pass.

use std::sync::Arc;
use std::time::Duration;

use termweave::{
    ErrorKind, FileFormat, FileOptions, Glossary, GlossaryOptions, Request, Warning, check_file,
};

use crate::support::into;

fn findings(request: &Request, format: FileFormat, source: &str, translation: Option<&str>) -> Vec<Warning> {
    let options = translation.into_iter().fold(FileOptions::new(format), FileOptions::translated);
    let units = check_file(None, source.as_bytes(), request, &options).unwrap().units;
    units.into_iter().flat_map(|unit| unit.translation.warning_details).collect()
}

fn codes(findings: Vec<Warning>) -> String {
    Vec::from_iter(findings.iter().map(|finding| finding.code.name())).join(" ")
}

fn in_catalogue(request: &Request, flag: &str, source: &str, translation: &str) -> Vec<Warning> {
    findings(request, FileFormat::Po, &format!("#, {flag}\nmsgid {source:?}\nmsgstr {translation:?}\n"), None)
}

fn in_bundle(language: &str, source: &str, translation: &str) -> String {
    let [source, translation] = [source, translation].map(|text| format!("{{\"a\": {text:?}}}"));
    codes(findings(&into(language), FileFormat::Json, &source, Some(&translation)))
}

#[test]
fn a_term_counts_in_any_form_and_a_deprecated_one_is_named() {
    let table = "en,de,status\nvalve,Ventil,preferred\nvalve,Klappe,deprecated\nfile,Datei,\ncolor,Farbe,\npump,Förderer,forbidden\n";
    let glossary =
        Glossary::from_bytes(table.as_bytes(), &GlossaryOptions::new("en", "de").forbid_deprecated(true));
    let request = into("de").glossary(Arc::new(glossary.unwrap())).forbid("Ding");
    for (source, translation, expected) in [
        ("Check the valves.", "Mit den Ventilen.", ""),
        ("The valve of the valve.", "Sein Sicherheitsventil.", ""),
        ("The _file name", "Der Da_teiname", ""),
        ("Name the file.", "Nenne die DATEI.", ""),
        ("The color profile", "Das Farbprofil", ""),
        ("Valves 11 is a program.", "Valves 11 ist ein Programm.", ""),
        ("Open valve.conf now.", "Öffne valve.conf jetzt.", ""),
        ("Open the valve.", "Öffne den Hahn.", "term_missing"),
        ("Open the valves.", "Öffne die Klappen.", "term_deprecated"),
        ("Stop the pump.", "Halte den Förderer an.", "term_deprecated"),
        ("Open the lid.", "Öffne die Klappe.", ""),
        ("Open it.", "Öffne die Dinge.", "term_forbidden"),
    ] {
        assert_eq!(codes(in_catalogue(&request, "", source, translation)), expected, "{translation}");
        // A long text is searched through an index.
        let [source, long] = [("It rains. ", source), ("Es regnet. ", translation)]
            .map(|(filler, text)| format!("{0}{text} {0}", filler.repeat(150)));
        assert_eq!(
            codes(in_catalogue(&request, "", &source, &long)),
            expected,
            "{translation} in a long text"
        );
    }
    let finding = &in_catalogue(&request, "", "Open the valves.", "Die Klappen auf.")[0];
    assert_eq!((finding.source_span.clone(), finding.target_span.clone()), (9..15, 4..11));
}

#[test]
fn the_flag_says_which_placeholders_must_agree() {
    for (flag, source, translation, is_broken) in [
        ("c-format", "%s has %d", "%2$i hat %1$-9s", false),
        ("c-format", "%s has %d", "%d hat %s", true),
        ("c-format", "%s of %s", "%2$s von %s", true),
        ("c-format", "%ld left", "noch %d", true),
        ("c-format", "%d%% done", "%d% fertig", true),
        ("c-format", "Use {file} at %s", "{Datei} bei %s", false),
        ("python-format", "%(a)s and %(b)s", "%(b)s und %(a)s", false),
        ("python-format", "Hi %(name)s", "Hallo %(Name)s", true),
        ("python-brace-format", "Hi {name}", "Hallo {name} }", true),
        ("no-c-format", "100%safe", "100% sicher", false),
        ("qt-format", "%1 of %2", "%1 von %1", true),
        ("java-format", "User {0}", "L'utilisateur {0}", true),
        ("java-format", "User {0}", "L''utilisateur {0}", false),
        ("", "See http://a.org/%s now", "Siehe http://a.org/ jetzt", true),
        ("", "On %b %d, %Y", "Am %d.%m.%Y", false),
        ("", "Hi {{ name }}", "Hallo {{name}}", false),
    ] {
        let found = codes(in_catalogue(&into("de"), flag, source, translation));
        assert_eq!(found, if is_broken { "placeholder_mismatch" } else { "" }, "{translation}");
    }
}

#[test]
fn tags_numbers_and_copies_are_found() {
    for (source, translation, expected) in [
        ("A <b>b</b> <a href=\"/en\">c</a>", "<a href=\"/de\">C</a> <b>b</b>", ""),
        ("A <b>b</b>", "A b", "tag_mismatch"),
        ("A <b>b</b>", "A <b>b</i>", "tag_mismatch"),
        ("A <a href=\"x\">b</a>", "A & <a href=x hidden>b</a>", ""),
        ("Copy <file> there", "<Datei> kopieren", ""),
        ("Pay 1,200.50 in 2 days", "Zahle 1 200,50 in zwei Tagen", ""),
        ("Wait 30 seconds", "Warte 60 Sekunden", "number_mismatch"),
        ("Wait 3 seconds", "Warte 5 Sekunden", "number_mismatch"),
        ("Take 2.5 mg", "Nimm 25 mg", "number_mismatch"),
        ("Take 0.5 mg", "Nimm 5 mg", "number_mismatch"),
        ("At -20 degrees", "Bei 20 Grad", "number_mismatch"),
        ("At 3:00 PM, 10-20 left", "Um 15:00 Uhr, noch 10 bis 20", ""),
        ("Save the changes", "Save the changes", "untranslated"),
        ("Google Maps", "Google Maps", ""),
        ("Save", "", "untranslated"),
    ] {
        assert_eq!(in_bundle("de", source, translation), expected, "{translation}");
    }
}

#[test]
fn a_singular_may_leave_out_its_number_and_a_plural_may_not() {
    let entry = |forms: [&str; 2]| {
        let text = format!(
            "#, c-format\nmsgid \"One file\"\nmsgid_plural \"%d files\"\nmsgstr[0] {:?}\nmsgstr[1] {:?}",
            forms[0], forms[1]
        );
        codes(findings(&into("de"), FileFormat::Po, &text, None))
    };
    assert_eq!([["Eine Datei", "%d Dateien"], ["%d Datei", "%d Dateien"]].map(entry), ["", ""]);
    assert_eq!(
        [["%s Datei", "%d Dateien"], ["Eine Datei", "Dateien"]].map(entry),
        ["placeholder_mismatch"; 2]
    );
}

#[test]
fn each_branch_of_a_message_is_checked() {
    let source = "{user} has {n, plural, one {# file} other {# files}}";
    for (language, translation, expected) in [
        ("fr", "{n, plural, one {{user} a un fichier} other {{user} a # fichiers}}", ""),
        ("ro", "{user} are {n, plural, one {# fișier} other {# fișiere}}", "plural_missing"),
        ("de", "{n, plural, one {{user} hat # Datei} other {Er hat # Dateien}}", "placeholder_mismatch"),
        ("de", "{user} hat {n, plural, one {# Datei} other {{n} Dateien}}", ""),
        ("de", "{user} hat {n, plural, eins {# Datei} andere {# Dateien}}", "placeholder_mismatch"),
        ("de", "{user} hat {n, plural, one {# Datei}}", "placeholder_mismatch"),
    ] {
        assert_eq!(in_bundle(language, source, translation), expected, "{translation}");
    }
}

#[test]
fn parallel_files_are_paired_by_key_or_else_by_place() {
    let source = r#"{"a": "Open", "b_one": "{{count}} file", "b_other": "{{count}} files"}"#;
    let translation = r#"{"b_other": "{{count}} de fișiere", "b_one": "un fișier"}"#;
    assert_eq!(
        codes(findings(&into("ro"), FileFormat::Json, source, Some(translation))),
        "untranslated plural_missing"
    );
    assert_eq!(codes(findings(&into("fr"), FileFormat::Json, source, Some(translation))), "untranslated");
    assert_eq!(
        codes(findings(&into("de"), FileFormat::Markdown, "A\n\n*B* c", Some("A\n\nB c d"))),
        "tag_mismatch"
    );
    let options = FileOptions::new(FileFormat::Text).translated("Eins\n");
    assert!(
        check_file(None, b"One\nTwo\n", &into("de"), &options)
            .unwrap_err()
            .to_string()
            .contains("cannot be paired")
    );
}

#[test]
fn what_a_formats_tools_reject_is_found() {
    assert_eq!(codes(in_catalogue(&into("de"), "", "Line one\n", "Zeile eins")), "malformed");
    let resources = |text: &str| format!("<resources><string name=\"a\">{text}</string></resources>");
    for (text, expected) in [("L'image", "malformed"), ("L\\'image", ""), ("\"L'image\"", "")] {
        assert_eq!(
            codes(findings(&into("fr"), FileFormat::Android, &resources("Image"), Some(&resources(text)))),
            expected
        );
    }
    let (source, target) = (r#"{"a": "The file of {name}"}"#, Some(r#"{"a": "Le fichier d'{name}"}"#));
    let requests = [into("fr"), into("fr").message_format(termweave::MessageFormat::Icu)];
    assert_eq!(
        requests.map(|request| codes(findings(&request, FileFormat::Json, source, target))),
        ["", "placeholder_mismatch"]
    );
}

#[test]
fn a_check_stops_at_its_timeout() {
    let catalogue = "msgid \"Open\"\nmsgstr \"Auf\"\n".as_bytes();
    let check = |timeout| {
        check_file(None, catalogue, &into("de").timeout(timeout), &FileOptions::new(FileFormat::Po))
    };
    assert_eq!(check(Duration::ZERO).unwrap_err().kind(), ErrorKind::TimedOut);
    assert!(check(Duration::from_secs(3600)).is_ok());
}
