//! The words around a term, in each language of the model.

use termweave::text::words::find_whole;
use termweave::{PartOfSpeech, Term};

use crate::support::*;

#[test]
fn the_words_before_a_term_agree_with_it_and_not_with_the_models_own_word() {
    let cases = [
        ("Cancel the order.", "order", "Vorgang", " den Vorgang"),
        ("Share the link.", "link", "Verknüpfung", " die Verknüpfung"),
        ("Select a folder and press OK.", "folder", "Ablage", " eine Ablage"),
        ("Open a new window.", "window", "Ansicht", " eine neue Ansicht"),
        ("Replace the engine.", "engine", "Triebwerk", " das Triebwerk"),
        ("Delete the file.", "file", "Dokument", " das Dokument"),
        ("Clean the filter.", "filter", "Filterpatrone", " die Filterpatrone"),
    ];
    for (text, source, target, wanted) in cases {
        let found = translate(request(text, &[(source, target)])).text;
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn a_costly_term_neither_pads_the_sentence_nor_ends_it() {
    let found = translate(request("Enter your password.", &[("password", "Zugang")])).text;
    assert!(found.contains("Zugang ") && found.split(' ').count() <= 6, "{found}");
    let found = translate(request("Replace the filter every month.", &[("filter", "Sieb")])).text;
    assert!(found.matches("Sieb").count() == 1 && found.split(' ').count() <= 6, "{found}");
}

#[test]
fn a_word_that_begins_like_a_term_is_not_bent_into_it() {
    let found = translate(request("Replace the filter every month.", &[("filter", "Sieb")]).beam(20)).text;
    assert!(!found.contains("Filter"), "{found}");
}

#[test]
fn a_term_in_a_compound_is_tied_to_the_other_part_and_neither_is_lost() {
    let cases: [(_, &[_], _); 8] = [
        ("The oil filter is dirty.", &[("oil", "Öl"), ("filter", "Filter")], "Öl-Filter"),
        ("The user account is locked.", &[("user", "Benutzer"), ("account", "Konto")], "Benutzer-Konto"),
        ("Replace the air filter every year.", &[("air", "Luft")], "Luft-Filter"),
        ("You can watch the press conference live.", &[("press", "Presse")], "Presse-Konferenz"),
        ("You can watch the press conference live.", &[("conference", "Konferenz")], "Presse-Konferenz"),
        ("They joined a coalition government.", &[("government", "Regierung")], " Koalitions-Regierung"),
        ("This is a sugar-free drink.", &[("sugar", "Zucker")], "Zucker-frei"),
        ("The world population is growing.", &[("world", "Welt")], "Welt-Bevölkerung"),
    ];
    for (text, terms, wanted) in cases {
        let found = translate(request(text, terms));
        assert!(found.text.contains(wanted), "{}", found.text);
        assert!(found.terms.iter().zip(terms).all(|(row, term)| row.written.as_deref() == Some(term.1)));
    }
}

#[test]
fn a_barred_ending_or_an_adjective_makes_no_compound() {
    let cases = [
        ("It is valued only by hunters and fishermen.", "hunters", "Jäger", "Fischer"),
        ("They would drop the legal action.", "action", "Vorgehen", "lich"),
        ("She gave the dog water.", "dog", "Hund", "Wasser"),
    ];
    for (text, source, target, neighbour) in cases {
        // A stand-in may make a compound where the term would not, so the search writes these itself.
        let term = Term::new(source, target).part_of_speech(PartOfSpeech::Other);
        let found = translate(request(text, &[]).term(term)).text;
        assert!(!found.contains('-') && found.contains(target) && found.contains(neighbour), "{found}");
    }
}

#[test]
fn an_ending_that_a_term_may_not_take_does_not_cost_the_rest_of_the_sentence() {
    let cases = [
        ("On the front of the backpack there is a pocket.", "backpack", "Rucksack", "Tasche"),
        ("Part of the house was used as an office.", "house", "Haus", "Büro"),
        ("It rained in the north of Bavaria.", "north", "Nord", "Bayern"),
    ];
    for (text, source, target, rest) in cases {
        let found = translate(request(text, &[(source, target)]));
        assert!(found.text.find(target) < found.text.find(rest), "{}", found.text);
        assert_eq!(found.terms[0].written.as_deref(), Some(target));
    }
}

#[test]
fn a_name_or_a_plural_does_not_lose_its_ending() {
    let cases = [
        ("Obama's speech was long.", "Obama", "Obama", " von Obama"),
        ("The engines were replaced last year.", "engines", "Motor", " wurde "),
    ];
    for (text, source, target, wanted) in cases {
        let found = translate(request(text, &[(source, target)])).text;
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn a_preferred_term_leaves_the_models_compound_closed() {
    let text = "You can watch the press conference live.";
    let found = translate(request(text, &[]).term(Term::new("conference", "Konferenz").required(false))).text;
    assert!(found.contains(" Pressekonferenz "), "{found}");
}

#[test]
fn a_french_or_romanian_term_replaces_the_models_word_inside_its_clause() {
    // The last two are the model's own word, and one that must follow the term.
    let cases = [
        ("fr", "Close the window before you leave.", "window", "lucarne", "fenêtre", "avant"),
        ("fr", "The file is too large.", "file", "document", "fichier", "trop"),
        ("fr", "The password must be changed today.", "password", "code d’accès", "passe", "aujourd"),
        ("ro", "Close the window before you leave.", "window", "geamul", "fereastr", "înainte"),
        ("ro", "The car is too large.", "car", "Autovehiculul", "maşin", "prea"),
        ("ro", "We bought a new house last year.", "house", "locuință", "casă", "anul"),
    ];
    for (language, text, source, target, own, later) in cases {
        let found = translate(request_to(language, text, &[(source, target)])).text;
        assert_eq!(find_whole(&found, target).count(), 1, "{found}");
        assert!(!found.to_lowercase().contains(own) && found.find(target) < found.rfind(later), "{found}");
    }
}

#[test]
fn a_french_or_romanian_article_agrees_with_the_term() {
    for (language, text, source, target, wanted) in [
        ("fr", "Open the file.", "file", "page", " la page"),
        ("fr", "Close the window.", "window", "dialogue", " le dialogue"),
        ("ro", "We need a car.", "car", "vehicul", " un vehicul"),
    ] {
        let found = translate(request_to(language, text, &[(source, target)])).text;
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn a_romanian_capital_that_the_model_lacks_is_restored() {
    for (text, start) in [
        ("And that is a risk.", "Și "),
        ("The countries are small.", "Țările "),
        ("The country is small.", "Țara "),
    ] {
        let found = translate(request_to("ro", text, &[])).text;
        assert!(found.starts_with(start), "{found}");
    }
}
