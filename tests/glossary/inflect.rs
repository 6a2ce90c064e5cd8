//! The inflected forms that are offered for a target.

use termweave::language;

fn forms(target: &str, tag: &str) -> Vec<String> {
    language::of(tag).forms(target)
}

#[test]
fn the_right_form_is_among_a_few() {
    for (language, target, wanted) in [
        ("de", "Ventil", "Ventile"),
        ("de", "Preisdumping", "Preisdumpings"),
        ("de", "Verzeichnis", "Verzeichnisse"),
        ("de", "Vertrag", "Verträgen"),
        ("de", "Richtlinie", "Richtlinien"),
        ("de", "geschütztes Leerzeichen", "geschützten Leerzeichen"),
        ("de", "Ventil zur Druckentlastung", "Ventile zur Druckentlastung"),
        ("de-AT", "API", "APIs"),
        ("fr", "canal principal", "canaux principaux"),
        ("fr", "clé d'API", "clés d'API"),
        ("ro", "supapă de siguranță", "supapele de siguranță"),
        ("es", "conexión segura", "conexiones seguras"),
        ("en", "privacy policy", "privacy policies"),
        ("en", "to do list", "to do lists"),
    ] {
        let offered = forms(target, language);
        assert_eq!(offered[0], target);
        assert!(offered.iter().any(|form| form == wanted) && offered.len() <= 32, "{wanted}: {offered:?}");
    }
}

#[test]
fn symbols_and_unknown_languages_take_no_ending() {
    assert_eq!(forms("Ω-Modul™", "de"), ["Ω-Modul™"]);
    assert_eq!(forms("設定", "ja"), ["設定"]);
}
