//! Kinds of failure that users of other systems report.

use termweave::{Markup, Term};

use crate::support::*;

#[test]
fn the_candidate_that_fits_is_chosen() {
    let either = |source| Term::new(source, "Verzeichnis").or("Verzeichnisse");
    let written =
        |text, source| translate(request(text, &[]).term(either(source))).terms[0].written.clone().unwrap();
    assert_eq!(written("Delete both folders.", "folders"), "Verzeichnisse");
    assert_eq!(written("Delete this folder.", "folder"), "Verzeichnis");
}

#[test]
fn a_long_term_stands_once_inside_its_clause() {
    let text = translate(request(PUMP, &[("relief valve", "Ventil zur Druckentlastung")])).text;
    assert!(
        text.contains("das Ventil zur Druckentlastung ")
            && text.to_lowercase().matches("ventil").count() == 1,
        "{text}"
    );
}

#[test]
fn the_five_best_differ_and_all_have_the_term() {
    let found = translate(request("Save the file.", &[("file", "Akte")]).n_best(5));
    let texts = std::collections::HashSet::<&str>::from_iter(found.n_best.iter().map(|entry| &*entry.text));
    assert!(
        texts.len() == 5
            && found.n_best.iter().all(|entry| entry.terms[0].written.as_deref() == Some("Akte")),
        "{texts:?}"
    );
}

#[test]
fn a_term_and_a_forbidden_word_both_hold() {
    let text = translate(request("Close the window.", &[("window", "Dialog")]).forbid("Fenster")).text;
    assert!(text.ends_with(" Dialog.") && !text.contains("Fenster") && text.len() < 40, "{text}");
}

#[test]
fn the_order_of_a_batch_changes_nothing() {
    let mut requests = [request("Save the file.", &[("file", "Akte")]), request(PUMP, &[("pump", "Anlage")])];
    for _ in 0..2 {
        let together = Vec::from_iter(
            TRANSLATOR.translate_batch(&requests).into_iter().map(|found| found.unwrap().text),
        );
        assert_eq!(together, requests.clone().map(|request| translate(request).text));
        requests.reverse();
    }
}

#[test]
fn a_special_token_is_ordinary_text() {
    let text = translate(request("Type </s> to stop.", &[])).text;
    assert!(text.contains("</s>") && text.len() > 12, "{text}");
}

#[test]
fn text_without_words_is_returned_unchanged() {
    for text in ["", " ", "-", "42", "{name}", "✅"] {
        assert_eq!(translate(request(text, &[])).text, text);
    }
}

#[test]
fn characters_that_the_vocabulary_lacks_survive() {
    assert!(translate(request("Done ✅", &[])).text.ends_with(" ✅"));
    assert!(
        translate(request("Restart the module now.", &[("module", "Ω-Modul™")])).text.contains(" Ω-Modul™")
    );
    assert!(translate(request("Acme™ is ready.", &[])).text.starts_with("Acme™ "));
}

#[test]
fn a_repetition_loop_is_bounded_and_warned_of() {
    for count in [5, 11, 17] {
        let found = translate(request(&"no ".repeat(count), &[]).beam(1));
        let words = found.text.split([' ', '-']).count();
        assert!(words <= 8 * count && (words <= 2 * count || !found.warnings.is_empty()), "{found:?}");
    }
}

#[test]
fn a_term_applies_in_any_letter_case() {
    let found = translate(request(
        "The tenant pays. Tenant data is kept. Select a TENANT.",
        &[("tenant", "Mandant")],
    ));
    assert_eq!(statuses(&found), ["applied"; 3]);
}

#[test]
fn placeholders_and_addresses_are_intact() {
    let text = translate(request("Hello {name}, you have %d items.", &[])).text;
    assert!(text.starts_with("Hallo {name}, ") && text.contains(" haben %d "), "{text}");
    let text =
        translate(request("Write to help@example.org or see https://example.org/~a_b?q={x} today.", &[]))
            .text;
    assert!(
        text.contains(" help@example.org ") && text.contains(" https://example.org/~a_b?q={x}"),
        "{text}"
    );
    assert_eq!(translate(request("&File", &[("file", "Datei")])).text, "&Datei");
}

#[test]
fn tags_come_back_once_in_their_places() {
    let marked = |text| translate(request(text, &[]).markup(Markup::Xml)).text;
    let text = marked("Wait at least <x id=\"1\"/> minutes.");
    assert!(text.contains("<x id=\"1\"/> Minuten"), "{text}");
    let text = marked("<b>Re</b>start the <i><u>server</u></i>.");
    assert!(text.contains("<i><u>Server</u></i>") && text.matches("b>").count() == 2, "{text}");
    let text = marked("<g id=\"1\">Check the oil.</g>");
    assert!(text.starts_with("<g id=\"1\">") && text.ends_with(".</g>"), "{text}");
}

#[test]
fn small_letters_that_the_vocabulary_lacks_are_restored() {
    for (text, word) in [
        ("This is a work of art and an egg.", "œuvre"),
        ("They flew to Thailand.", "Thaïlande"),
        ("She lives in Israel.", "Israël"),
    ] {
        let found = translate(termweave::Request::new("en", "fr", text));
        assert!(found.text.contains(word) && found.warnings.is_empty(), "{found:?}");
    }
}

#[test]
fn paths_tabs_and_raised_text_come_through() {
    let text = |source: &str| translate(request(source, &[]).markup(termweave::Markup::Html)).text;
    assert_eq!(translate(request("Name\tSize", &[])).text, "Name\tGröße");
    for (source, kept) in [
        (r"Open C:\temp\readme.txt now.", r" C:\temp\readme.txt"),
        (r"Copy it to \\nas\reports first.", r" \\nas\reports"),
        ("The value is 10<sup>3</sup> units.", " 10<sup>3</sup> "),
        ("The area is 5 m².", " m²"),
        ("Water is H<sub>2</sub>O.", " H<sub>2</sub>O."),
        ("Add <b>H<sub>2</sub>SO<sub>4</sub></b> slowly.", " <b>H<sub>2</sub>SO<sub>4</sub></b> "),
        ("The <sup>14</sup>C isotope decays.", " <sup>14</sup>C"),
        ("<sup>1</sup>The house is new.", "<sup>1</sup>Das Haus"),
        ("The price was <b>100</b><i>¹</i> dollars.", " <b>100</b><i>¹</i> "),
    ] {
        assert!(text(source).contains(kept), "{}", text(source));
    }
}

#[test]
fn what_stands_beside_a_symbol_is_not_lost_with_it() {
    for (source, kept) in [
        ("He won 14½ points.", " 14½ "),
        ("He won 14½-13½.", " 14½-13½"),
        ("It holds 10³ litres.", " 10³ "),
        ("It costs 1,000¹ dollars.", " 1,000¹ "),
        ("H₂O₂ is a bleach.", "H₂O₂ "),
        ("The formula is x²y³ here.", " x²y³"),
        ("The resistor has 2½Ω.", "2½Ω"),
        ("Ask Miloš™ for it.", " Miloš™"),
        ("Use a 1-½ inch pipe.", " 1-½"),
        ("The flow is 20 m³/h.", " 20 m³/h"),
        ("Add Ca(NO₃)₂ to the water.", " Ca(NO₃)₂ "),
        ("There are 2ⁿ states.", " 2ⁿ "),
        ("Wait %ds before you retry.", " %ds"),
        ("The size is %dx%d pixels.", " %dx%d "),
        ("See ISO 9001.² It applies.", " 9001.² "),
        (r"First line\nSecond line", r"Erste Zeile\nZweite Zeile"),
        ("Use Ca²⁺ ions.", "Ca²⁺"),
        ("Buy the new A™ today.", " A™"),
    ] {
        let text = translate(request(source, &[])).text;
        assert!(text.contains(kept), "{text}");
    }
}

#[test]
fn a_mark_follows_a_term_without_a_space() {
    let with_term = |source| request(source, &[("carbon dioxide", "CO2")]);
    let text = translate(with_term("The plant emits carbon dioxide every day.")).text;
    assert!(text.contains("CO2") && text.ends_with('.') && !text.contains(" ."), "{text}");
    let rose = || with_term("Carbon dioxide emissions rose.");
    assert!(translate(rose()).text.contains("CO2-Emissionen"));
    assert!(!translate(rose().forbid("CO2-Emissionen")).text.contains("CO2-Emissionen"));
    assert!(translate(rose().prefix("CO2 -")).text.starts_with("CO2 -"));
}

#[test]
fn two_terms_in_one_compound_divide_it() {
    let terms = [("gold", "Gold"), ("medal", "Medaille")];
    let found = translate(request("She won the gold medal.", &terms).inflect(termweave::Inflect::Always));
    assert!(found.text.contains(" Goldmedaille"), "{}", found.text);
    let written = Vec::from_iter(found.terms.iter().map(|term| term.written.as_deref()));
    assert_eq!(written, [Some("Gold"), Some("medaille")]);
}

#[test]
fn a_symbol_in_the_prefix_is_not_written_again() {
    for (source, prefix, symbol) in [
        ("The area is 25 m².", "Die Fläche beträgt 25 m²", '²'),
        ("The CO₂ emissions rise.", "Die CO₂-Emissionen", '₂'),
        ("The note¹ is short.", "Die Notiz¹", '¹'),
    ] {
        let text = translate(request(source, &[]).prefix(prefix)).text;
        assert!(text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with([' ', '.'])), "{text}");
        assert_eq!(text.matches(symbol).count(), 1, "{text}");
    }
}

#[test]
fn a_term_is_found_before_a_footnote_and_in_a_unit_but_not_in_a_formula() {
    let found = |source, term| translate(request(source, &[term]));
    assert!(found("Check the pump¹ first.", ("pump", "Anlage")).text.contains(" Anlage¹"));
    assert!(found("The flow is 20 m³/h.", ("m³", "Kubikmeter")).text.contains(" Kubikmeter"));
    assert_eq!(statuses(&found("It emits CO₂.", ("CO", "Kohlenmonoxid"))), ["not_in_source"]);
}
