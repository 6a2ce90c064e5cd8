//! Finding terms in text.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use termweave::ErrorKind;
use termweave::glossary::{Glossary, GlossaryOptions, Term, find_terms};

fn glossary(name: &str, language: &str, pairs: &[(&str, &str)]) -> Arc<Glossary> {
    let terms = pairs.iter().map(|&(source, target)| Term::new(source, target));
    Arc::new(Glossary::from_terms(terms, &GlossaryOptions::new(language, "de").name(name)).unwrap())
}

/// Each occurrence as `found=target|target`, in brackets if overlapped, with `?` for no place.
fn report(text: &str, language: &str, terms: &[Term], glossaries: &[Arc<Glossary>]) -> Vec<String> {
    let occurrences = find_terms(text, language, terms, glossaries).unwrap().into_iter();
    occurrences
        .map(|term| {
            let row = format!("{}={}", term.span.map_or("?", |span| &text[span]), term.targets.join("|"));
            if term.overlapped { format!("[{row}]") } else { row }
        })
        .collect()
}

fn finds(language: &str, source: &str, text: &str) -> bool {
    !report(text, language, &[], &[glossary("g", language, &[(source, "x")])]).is_empty()
}

#[test]
fn matches_whole_words_in_any_script() {
    assert!(finds("ja", "設定", "設定画面を開く"));
    assert!(finds("en", "export", "_Export…"));
    assert!(finds("en", "C++", "in C++, too"));
    assert!(finds("en", "user's café", "the user’s \u{A0}cafe\u{301}"));
    assert!(!finds("en", "port", "export ported"));
    assert!(!finds("en", "relief valve", "relief\nvalve"));
}

#[test]
fn ignores_case_but_for_acronyms() {
    let terms = [Term::new("tenant", "Mandant"), Term::new("IT", "EDV")];
    assert_eq!(
        report("tenant Tenant TENANT it It IT", "en", &terms, &[]),
        ["tenant=Mandant", "Tenant=Mandant", "TENANT=Mandant", "IT=EDV"]
    );
    let terms =
        [Term::new("Word", "Word").case_sensitive(true), Term::new("IT", "EDV").case_sensitive(false)];
    assert_eq!(report("word Word it", "en", &terms, &[]), ["Word=Word", "it=EDV"]);
}

#[test]
fn finds_inflected_forms_without_false_friends() {
    for (language, source, text) in [
        ("en", "valve", "valves"),
        ("en", "policy", "Policies"),
        ("en", "analysis", "analyses"),
        ("en", "shelf", "shelves"),
        ("en", "child process", "child processes"),
        ("en", "index", "indices"),
        ("en", "API", "APIs"),
        ("ru", "папка", "Откройте папку."),
        ("de", "rotes Haus", "roten Häusern"),
        ("fr", "cheval", "chevaux"),
    ] {
        assert!(finds(language, source, text), "{source} in {text}");
    }
    for (language, source, text) in [
        ("en", "university", "universal"),
        ("en", "file", "they filed a claim"),
        ("en", "file", "she files a claim"),
        ("en", "new", "news"),
        ("en", "aid", "AIDS"),
        ("en", "plan", "planes"),
        ("de", "Freund", "freundlich"),
        ("fr", "université", "universel"),
    ] {
        assert!(!finds(language, source, text), "{source} in {text}");
    }
}

#[test]
fn request_terms_match_the_form_typed_unless_stemmed() {
    let valve = Term::new("valve", "Ventil");
    assert_eq!(report("valves", "en", std::slice::from_ref(&valve), &[]), ["?=Ventil"]);
    let found = find_terms("valves", "en", &[valve.stemmed(true).required(false).id("7")], &[]).unwrap();
    assert!(found[0].inflected && !found[0].required && found[0].id.as_deref() == Some("7"));
}

#[test]
fn equal_terms_merge_and_the_longest_wins() {
    let terms = [
        Term::new("valve", "Ventil"),
        Term::new("Valve", "Ventil"),
        Term::new("relief valve", "Überdruckventil"),
        Term::new("relief valve", "Sicherheitsventil").or("Überdruckventil"),
    ];
    assert_eq!(
        report("relief valve, valve", "en", &terms, &[]),
        ["relief valve=Überdruckventil|Sicherheitsventil", "[valve=Ventil]", "valve=Ventil"]
    );
}

#[test]
fn the_request_beats_glossaries_and_an_earlier_glossary_a_later_one() {
    let glossaries =
        [glossary("a", "en", &[("pump", "A")]), glossary("b", "en-US", &[("pump", "B"), ("oil pan", "C")])];
    let found = report("pump, oil pan", "en", &[Term::new("oil", "Öl")], &glossaries);
    assert_eq!(found, ["pump=A", "[pump=B]", "oil=Öl", "[oil pan=C]"]);
    assert_eq!(find_terms("pump", "en", &[], &glossaries).unwrap()[0].origin.as_deref(), Some("a"));
    assert_eq!(find_terms("pump", "fr", &[], &glossaries).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn a_pin_chooses_one_occurrence_and_do_not_translate_copies_the_text() {
    assert_eq!(report("bank bank", "en", &[Term::new("bank", "Ufer").at(5..9)], &[]), ["bank=Ufer"]);
    assert_eq!(
        report("QUICK START", "en", &[Term::do_not_translate("Quick Start")], &[]),
        ["QUICK START=QUICK START"]
    );
}

#[test]
fn bad_terms_and_limits_are_errors() {
    let kind = |terms: &[Term]| find_terms("café bank", "en", terms, &[]).unwrap_err().kind();
    let bank = || Term::new("bank", "Ufer");
    for term in [
        Term::new(" ", "x"),
        bank().or(""),
        bank().or("a\nb"),
        bank().at(0..4),
        bank().at(0..5),
        bank().at(6..99),
    ] {
        assert_eq!(kind(&[term]), ErrorKind::InvalidArgument);
    }
    assert_eq!(kind(&[Term::new("a".repeat(1025), "x")]), ErrorKind::LimitExceeded);
    assert_eq!(kind(&vec![bank(); 10_001]), ErrorKind::LimitExceeded);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn agrees_with_a_plain_search(
        text in "[aeü]( [aeü]){0,30}",
        sources in prop::collection::btree_set("[aeü]( [aeü]){0,5}", 1..12),
    ) {
        let pairs: Vec<(&str, &str)> = sources.iter().map(|source| (&**source, "x")).collect();
        let found = find_terms(&text, "en", &[], &[glossary("g", "en", &pairs)]).unwrap();
        let mut spans: Vec<_> = found.iter().flat_map(|term| term.span.clone()).map(|span| (span.start, span.end)).collect();
        spans.sort_unstable();
        let mut expected = Vec::new();
        for (at, _) in text.char_indices() {
            let here = sources.iter().filter(|source| text[at..].starts_with(*source));
            expected.extend(here.map(|source| (at, at + source.len())));
        }
        prop_assert_eq!(spans, expected);

        for term in &found {
            let span = term.span.clone().unwrap();
            let beaten = found.iter().filter(|other| *other != term && !other.overlapped).any(|other| {
                let rival = other.span.clone().unwrap();
                rival.start < span.end && span.start < rival.end && other.source.chars().count() >= term.source.chars().count()
            });
            prop_assert_eq!(term.overlapped, beaten);
        }
    }
}
