//! No text is lost or damaged without a warning.

use termweave::{Request, WarningCode};

use crate::support::*;

const LANGUAGES: [&str; 3] = ["de", "fr", "ro"];

#[test]
fn a_long_sentence_keeps_its_last_clause() {
    let clauses = [
        "If the tenant does not return the keys on the day that was agreed in the contract,",
        "and if the landlord has sent a written reminder to the last known address of the tenant,",
        "the landlord may have the locks changed by a qualified craftsman,",
        "store the furniture and the personal belongings in a dry and secure place,",
        "deduct all reasonable costs from the deposit that was paid at the start of the tenancy,",
        "offer the apartment to other interested persons without further notice,",
    ];
    for (language, count) in LANGUAGES.into_iter().flat_map(|language| [(language, 4), (language, 6)]) {
        let text = format!("{} and inform the authorities in Toronto.", clauses[..count].join(" "));
        let found = translate(request_to(language, &text, &[])).text;
        assert!(found.contains("Toronto") && found.matches('.').count() == 1, "{found}");
    }
}

#[test]
fn sentences_in_lower_case_all_come_through() {
    for language in LANGUAGES {
        let found = translate(request_to(
            language,
            "call Anna tomorrow. the hotel is full. we take a taxi to Oslo.",
            &[],
        ));
        assert!(
            ["anna", "tel", "oslo"].iter().all(|word| found.text.to_lowercase().contains(word)),
            "{found:?}"
        );
    }
}

#[test]
fn a_sentence_does_not_end_at_a_term_that_lacks_its_ending() {
    for (text, source, target, rest) in [
        ("The owner of the car was not found.", "car", "vehicul", "găsit"),
        ("The name of the user is missing.", "user", "client", "lips"),
    ] {
        let found = translate(request_to("ro", text, &[(source, target)])).text;
        assert!(found.contains(rest), "{found}");
    }
}

#[test]
fn the_number_after_a_term_stays_as_it_is() {
    for number in [2, 7, 10, 18, 305] {
        let found = translate(request(&format!("Open valve {number} now."), &[("valve", "Hahn")])).text;
        assert!(found.contains(&format!("Hahn {number}")) && found.matches('.').count() == 1, "{found}");
    }
}

#[test]
fn terms_neither_trade_places_nor_spread() {
    let swapped =
        translate(request("The pump drives the motor.", &[("pump", "Motor"), ("motor", "Pumpe")])).text;
    assert!(swapped.find("Motor") < swapped.find("Pumpe"), "{swapped}");
    let terms = [("buyer", "Auftraggeber"), ("supplier", "Auftragnehmer")];
    let spread =
        translate(request("The buyer pays the supplier, and the supplier informs the customer.", &terms))
            .text;
    assert_eq!(spread.matches("Auftraggeber").count(), 1, "{spread}");
}

#[test]
fn a_copied_source_has_a_warning_with_its_spans_and_less_confidence() {
    let text = "The door is red.\nxyzzy plugh frobnicate quux.";
    let found = translate(request(text, &[]));
    let [warning] = &found.warning_details[..] else { panic!("{found:?}") };
    assert_eq!((warning.code, &warning.message), (WarningCode::Untranslated, &found.warnings[0]));
    assert_eq!(text[warning.source_span.clone()], text[17..]);
    assert!(found.text[warning.target_span.clone()].to_lowercase().starts_with("xyzzy"), "{found:?}");
    let sound = translate(request(PUMP, &[]));
    assert!(sound.warnings.is_empty() && found.confidence < sound.confidence && sound.confidence < 1.0);
}

#[test]
fn nothing_is_glued_to_a_term_that_the_model_cannot_read() {
    for (text, source, target) in [
        ("Open the settings of the printer.", "settings", "設定"),
        ("The area is large.", "area", "m²"),
        ("He is the managing director of the company.", "managing", "{0}"),
    ] {
        let found = translate(request(text, &[(source, target)])).text;
        assert!(!found.split_once(target).unwrap().1.starts_with(char::is_alphanumeric), "{found}");
    }
}

#[test]
fn a_name_with_letters_that_the_model_lacks_is_kept() {
    for name in ["Лими Розезу", "Miloš Łukasiewicz", "Ōsaka"] {
        let found = translate(request(&format!("We met {name} there."), &[])).text;
        assert!(found.contains(name), "{found}");
    }
}

#[test]
fn a_forbidden_word_is_not_misspelt_without_a_warning() {
    let cases = [
        ("de", "He was taken to a military prison.", "Militärgefängnis"),
        ("de", "The workers are on strike.", "Streik"),
        ("ro", "The country needs a new constitution.", "constituție"),
        ("fr", "There is no doubt.", "doute"),
        ("fr", "The cheese is old.", "fromage"),
    ];
    let outcomes = cases.map(|(to, source, word)| {
        let found = translate(request_to(to, source, &[]).forbid(word));
        let is_misspelt =
            found.text.contains(&String::from_iter(word.chars().take(word.chars().count() - 2)));
        let is_warned = found.warning_details.iter().any(|own| own.code == WarningCode::DoubtfulSynonym);
        // `raisons de douter` begins like the word too, and is no evasion.
        assert!(!found.warnings.is_empty() || !is_misspelt, "{found:?}");
        (is_misspelt, is_warned)
    });
    assert!(outcomes.contains(&(false, true)), "no second search has helped: {outcomes:?}");
    assert!(translate(request("The dog sleeps.", &[]).forbid("Hunger")).warnings.is_empty());
}

#[test]
fn a_ban_is_not_dodged_by_an_unknown_token_a_hyphen_or_a_cedilla() {
    let text = |request: Request| translate(request).text.to_lowercase();
    assert!(!text(request("It is a large and big dog.", &[]).forbid("groß")).contains(['\u{FFFD}', 'ß']));
    assert!(
        !text(request("Replace the air filter.", &[("air", "Luft")]).forbid("Luftfilter"))
            .contains("luft-filter")
    );
    let romanian = text(request_to("ro", "The city is large.", &[]).forbid("orașul"));
    assert!(!romanian.split(' ').any(|word| word.starts_with("ora") && word.ends_with("ul")), "{romanian}");
    let error = TRANSLATOR.translate(&request(PUMP, &[]).prefix("Die Pumpe").forbid("Pumpe")).unwrap_err();
    assert!(error.to_string().contains("prefix holds"), "{error}");
}

#[test]
fn many_symbols_all_come_through() {
    let symbols = Vec::from_iter(('☀'..).take(60).map(String::from));
    for separator in [" ", " or "] {
        let found = translate(request(&format!("Press {}.", symbols.join(separator)), &[])).text;
        assert!(symbols.iter().all(|symbol| found.matches(symbol).count() == 1), "{found}");
    }
}

#[test]
fn a_heading_keeps_its_number_and_french_has_no_cyrillic_letter() {
    for (language, number) in [("de", "4.2. "), ("fr", "1. "), ("ro", "3.1 ")] {
        let text = translate(request_to(language, &format!("{number}Getting started"), &[])).text;
        assert!(
            text.strip_prefix(number).is_some_and(|title| title.starts_with(char::is_uppercase)),
            "{text}"
        );
    }
    let text = translate(request_to("fr", "At present, the pump is not running.", &[])).text;
    assert!(text.starts_with("À l"), "{text}");
}
