//! The rules and remedies that keep a sentence's meaning, and its limit of length.

use std::sync::Arc;

use super::remedies::{assert_gives, request, summary};
use super::scripted::Scripted;
use crate::model::Lexicons;
use crate::model::profile::Doubt;
use crate::{Memory, MemoryOptions, TextKind};

#[test]
fn a_negation_is_neither_lost_nor_added() {
    let model = Scripted::preferring("open the door not now.", &[("öffne die Tür jetzt.", 1.0)]);
    assert_gives(&model, request("open the door not now."), "öffne die Tür nicht jetzt.", 2);
    let model = Scripted::preferring("open now.", &[("öffne nicht jetzt.", 0.0)]);
    assert_gives(&model, request("open now."), "öffne jetzt.", 2);
}

#[test]
fn a_negation_may_be_in_a_word_on_either_side() {
    let model = Scripted::preferring("not open.", &[("ungeöffnet.", -9.0)]);
    assert!(!summary(&model.translate(request("not open."))).contains("negation"));
    let model = Scripted::preferring("unable.", &[("nicht.", -9.0)]);
    assert!(!summary(&model.translate(request("unable."))).contains("negation"));
}

#[test]
fn a_lone_nor_and_the_second_of_two_negations_count_too() {
    for (source, target, is_lost) in [
        ("nor open the door.", "öffne die Tür.", true),
        ("not open nor close.", "nicht öffne und schließe.", false),
        ("door not unavailable.", "Tür nicht la.", true),
        ("door not unavailable.", "Tür nicht unerreichbar.", false),
        ("door not unavailable.", "Tür la.", false),
        ("not open the old red heavy wall door now.", "öffne die alte rote schwere Wand Tür jetzt.", true),
    ] {
        assert_eq!(warns(source, target, "negation"), is_lost, "{source} {target}");
    }
}

/// Whether a model that insists on a `target` gets a warning or a second search.
fn warns(source: &'static str, target: &'static str, code: &str) -> bool {
    let model = Scripted::new(move |_| vec![(target.to_owned(), -20.0)]).with(|profile| {
        (profile.review.least_coverage, profile.review.least_attention) = (0.0, 0.0);
    });
    let found = model.translate(request(source));
    found.text != target || summary(&found).contains(code)
}

#[test]
fn a_time_of_the_afternoon_stays_one() {
    let model = Scripted::preferring("open 3:30 p.m. now.", &[("öffne 3:30 jetzt.", 0.0)]);
    assert_gives(&model, request("open 3:30 p.m. now."), "öffne 15:30 jetzt.", 2);
    for (target, is_changed) in
        [("öffne 15 Uhr.", false), ("öffne 3 nachmittags.", false), ("öffne 13 Uhr.", true)]
    {
        assert_eq!(warns("open 3 pm.", target, "number"), is_changed, "{target}");
    }
}

#[test]
fn a_pound_of_weight_is_no_money() {
    for (source, target, is_changed) in [
        ("door weighs 20 pounds.", "Tür la 20 GBP.", true),
        ("door weighs 20 pounds.", "Tür la 20 Pfund.", false),
        ("give 20 lb.", "gib 20 GBP.", true),
        ("give 20 pounds.", "gib 20 GBP.", false),
    ] {
        assert_eq!(warns(source, target, "number"), is_changed, "{source} {target}");
    }
}

#[test]
fn a_currency_or_a_unit_stays_what_it_is() {
    let model = Scripted::preferring("give $75 now.", &[("gib 75 Euro jetzt.", 0.0)]);
    assert_gives(&model, request("give $75 now."), "gib $75 jetzt.", 2);
    let model = Scripted::preferring("give 2.5 mg now.", &[("gib 2.5 kg jetzt.", 0.0)]);
    assert_gives(&model, request("give 2.5 mg now."), "gib 2,5 mg jetzt.", 2);
    let model = Scripted::preferring("give $75 now.", &[("gib 75 Dollar jetzt.", 0.0)]);
    assert_gives(&model, request("give $75 now."), "gib 75 Dollar jetzt.", 1);
}

#[test]
fn a_copied_amount_gets_the_targets_marks_and_a_version_does_not() {
    let found = |text| Scripted::preferring("", &[]).translate(request(text)).text;
    assert_eq!(found("give 1,200 km and 2.5 kg."), "gib 1.200 km und 2,5 kg.");
    assert_eq!(found("open 3.11 now."), "öffne 3.11 jetzt.");
    for same in ["la(255,255,255)", "80,443", "22.04 la euro", "2.5 la $10", "2.10 kg, 2.10"] {
        assert_eq!(found(same), same);
    }
}

#[test]
fn an_acronym_is_kept_unless_the_model_is_sure_of_its_translation() {
    const GUESSES: &[(&str, f32)] = &[
        ("öffne BA jetzt.", 0.0),
        ("öffne CA jetzt.", 0.0),
        ("öffne DA jetzt.", 0.0),
        ("öffne EA jetzt.", 0.0),
    ];
    assert_gives(
        &Scripted::preferring("open AB now.", GUESSES),
        request("open AB now."),
        "öffne AB jetzt.",
        2,
    );
    assert_gives(
        &Scripted::preferring("open AB now.", &GUESSES[..1]),
        request("open AB now."),
        "öffne BA jetzt.",
        1,
    );
}

#[test]
fn a_doubled_word_is_tried_again() {
    let model =
        Scripted::preferring("search and find.", &[("suche und suche.", 0.0), ("suche und finde.", 0.5)]);
    assert_gives(&model, request("search and find."), "suche und finde.", 2);
}

#[test]
fn a_word_that_does_not_exist_gives_way_only_to_one_that_is_nearly_as_likely() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("dictionary.de.aff"), "SET UTF-8\n").unwrap();
    std::fs::write(folder.path().join("dictionary.de.dic"), "2\nAusstand\nendet\n").unwrap();
    for (cost, expected) in [(-2.0, "die Ausstand endet."), (9.0, "die Streiz endet. [doubtful_word]")] {
        let script =
            move |_: &str| vec![("die Streiz endet.".into(), -3.0), ("die Ausstand endet.".into(), cost)];
        let mut model = Scripted::new(script).with(|profile| profile.review.least_guess_cost = 0.0);
        model.lexicons = Lexicons::in_folder(folder.path().to_owned());
        assert_gives(&model, request("the strike ends."), expected, 2);
    }
}

#[test]
fn a_long_sentence_keeps_its_doubtful_word_and_the_warning() {
    let model = Scripted::preferring("search and find.", &[("suche und suche.", 0.0)])
        .with(|profile| profile.review.longest_to_reword = 3);
    assert_gives(&model, request("search and find."), "suche und suche. [doubtful_word]", 1);
}

#[test]
fn a_word_that_the_team_translates_otherwise_raises_a_doubt() {
    for (teams, is_doubted) in [("Tür", false), ("Luke", true)] {
        let memory = Memory::new(&MemoryOptions::new("en", "de")).unwrap();
        memory.add("close the red door.", &format!("schließe die rote {teams}."), "").unwrap();
        let doubt = Doubt { bias: -1.0, weights: [0.0, 0.0, 0.0, 0.0, 0.0, 9.0], most: 0.5, longest: 20 };
        let model = Scripted::preferring("open the red door.", &[("öffne die rote Tür.", -20.0)])
            .with(|profile| profile.doubt = Some(doubt));
        let found = model.translate(request("open the red door.").memory(Arc::new(memory)));
        assert_eq!(found.text, "öffne die rote Tür.");
        assert_eq!(found.warnings.concat().contains("see `Tür`"), is_doubted, "{:?}", found.warnings);
    }
}

#[test]
fn a_label_may_be_a_name_without_an_article_or_a_value_with_its_unit() {
    let label = |source: &'static str, target: &'static str| {
        let model = Scripted::new(move |_| vec![(target.to_owned(), -20.0)]);
        summary(&model.translate(request(source).kind(TextKind::Interface)))
    };
    assert_eq!(label("GitHub", "die GitHub"), "GitHub");
    assert_eq!(label("30 min", "30 min"), "30 min");
}

#[test]
fn an_aside_of_a_match_is_not_copied() {
    let memory = Memory::new(&MemoryOptions::new("en", "de")).unwrap();
    memory.add("open the old red door now.", "öffne die alte rote Tür (la la) jetzt.", "").unwrap();
    let model = Scripted::preferring(
        "open the heavy red door now.",
        &[("öffne die schwere rote Tür (la la) jetzt.", 4.0)],
    )
    .with(|profile| profile.memory.perceptron.last_mut().unwrap()[0] += 9.0);
    let found = model.translate(request("open the heavy red door now.").memory(Arc::new(memory)));
    assert_eq!(summary(&found), "öffne die schwere rote Tür jetzt.");
    assert!(model.searches() > 2, "the first search was all: {:?}", model.read);
}

#[test]
fn a_translation_fits_its_limit_only_if_it_loses_nothing() {
    let model = || Scripted::preferring("open the door.", &[("öffne die Pforte.", 1.0)]);
    assert_gives(&model(), request("open the door.").max_length(17), "öffne die Pforte.", 1);
    assert_gives(&model(), request("open the door.").max_length(16), "öffne die Tür.", 2);
    assert_gives(&model(), request("open the door.").max_length(9), "öffne die Pforte. [too_long]", 2);
}
