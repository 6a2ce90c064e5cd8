//! The facts of a sentence, the capitals of a label, and what a memory may and may not do to them.

use std::sync::Arc;

use termweave::{Memory, MemoryOptions, Request, WarningCode};

use crate::support::*;

fn with_memory(request: Request, to: &str, units: &[(&str, &str)]) -> Request {
    let memory = Memory::new(&MemoryOptions::new("en", to)).unwrap();
    units.iter().for_each(|(source, target)| memory.add(source, target, "").unwrap());
    request.memory(Arc::new(memory))
}

fn guided(to: &str, source: &str, units: &[(&str, &str)]) -> String {
    translate(with_memory(request_to(to, source, &[]), to, units)).text
}

#[test]
fn a_match_takes_no_negation_away_and_adds_no_remark() {
    let text =
        guided("fr", "Cannot Import Annotations", &[("Import Annotations", "Importer les annotations")]);
    assert!(text.contains(" pas ") || text.contains("Impossible"), "{text}");
    let unit =
        ("The price for Umbrella is fixed.", "Der Preis für Umbrella (Rabatt 40 %, vertraulich) steht fest.");
    let text = guided("de", "The price for members is fixed.", &[unit]);
    assert!(text.contains("Mitglieder") && !text.contains("vertraulich"), "{text}");
}

#[test]
fn a_label_with_a_weak_match_is_still_read_as_a_label() {
    for (source, unit) in
        [("Copy URL", ("File URL", "Datei-URL")), ("Open menu", ("Close menu", "Menü schließen"))]
    {
        let text = guided("de", source, &[unit]);
        assert!(!text.contains("Sie"), "{text}");
    }
}

#[test]
fn a_noun_that_the_team_always_translates_in_one_way_is_followed_and_not_reported() {
    let mut units = vec![
        ("Clear the canvas", "Zeichenfläche löschen"),
        ("Find text on canvas", "Text auf Zeichenfläche suchen"),
        ("Canvas too big", "Zeichenfläche zu groß"),
    ];
    let found =
        |units: &[_]| translate(with_memory(request("Find a big image on the canvas.", &[]), "de", units));
    let agreed = found(&units);
    assert!(agreed.text.contains("Zeichenfläche") && agreed.terms.is_empty(), "{agreed:?}");
    units.extend([("Fill the canvas", "Leinwand füllen"), ("A white canvas", "Eine weiße Leinwand")]);
    assert!(found(&units).text.contains("Leinwand"));
}

#[test]
fn a_match_with_other_final_marks_gets_no_words_from_others() {
    let units = [("Search", "Suche"), ("Search %s", "Suche in %s"), ("Search in feeds…", "Suche in Feeds…")];
    assert_eq!(guided("de", "Search…", &units), "Suche…");
}

#[test]
fn a_teams_noun_is_not_imposed_in_a_phrase_that_the_memory_lacks() {
    let units = [
        ("Press the key", "Die Taste drücken"),
        ("The key is stuck.", "Die Taste klemmt."),
        (
            "The file is signed with the private password.",
            "Die Datei ist mit dem privaten Passwort signiert.",
        ),
        ("Hold a key", "Eine Taste halten"),
    ];
    let text = guided("de", "The file is signed with the private key.", &units);
    assert!(text.contains("Schlüssel"), "{text}");
}

#[test]
fn an_acronym_stays_and_a_stressed_word_is_translated() {
    assert!(translate(request("The project provides FUSE bindings for Windows.", &[])).text.contains("FUSE"));
    let text = translate(request("You must NEVER open this door.", &[])).text;
    assert!(!text.contains("NEVER") && text.to_lowercase().contains(" ni"), "{text}");
}

#[test]
fn a_label_keeps_the_case_of_its_first_letter() {
    let glossary = termweave::GlossaryOptions::new("en", "fr");
    let glossary =
        termweave::Glossary::from_terms([termweave::Term::new("sidebar", "barre latérale")], &glossary);
    let found = translate(request_to("fr", "Sidebar", &[]).glossary(Arc::new(glossary.unwrap())));
    assert_eq!((&*found.text, found.terms[0].written.as_deref()), ("Barre latérale", Some("Barre latérale")));
    assert!(translate(request_to("fr", "please", &[])).text.starts_with(char::is_lowercase));
    assert!(translate(request("shopping cart", &[])).text.starts_with(char::is_uppercase));
}

#[test]
fn a_percentage_gets_no_other_unit() {
    for source in ["The download is at %d%%.", "Your battery is at %lld%%."] {
        let text = translate(request(source, &[])).text;
        assert!(text.ends_with("%%."), "{text}");
    }
}

#[test]
fn a_limit_of_length_is_kept_or_warned_of() {
    let mut shortened = 0;
    for source in [
        "Show more information",
        "The file could not be opened.",
        "Please try again later.",
        "Save all settings",
    ] {
        let most = translate(request(source, &[])).text.chars().count() - 1;
        let found = translate(request(source, &[]).max_length(most));
        let is_warned = found.warning_details.iter().any(|own| own.code == WarningCode::TooLong);
        assert_eq!(is_warned, found.text.chars().count() > most, "{found:?}");
        shortened += usize::from(!is_warned);
    }
    assert!(shortened >= 2, "{shortened}");
}
