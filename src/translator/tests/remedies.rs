//! Each remedy mends its fault, and no other remedy is needed for that.

use std::sync::Arc;

use super::scripted::Scripted;
use crate::model::profile::Confidence;
use crate::{Gender, Memory, MemoryOptions, PartOfSpeech, Request, Term, TextKind, Translation};

pub fn request(text: &str) -> Request {
    Request::new("en", "de", text).kind(TextKind::Prose)
}

/// The text, and the code of each warning.
pub fn summary(found: &Translation) -> String {
    found.warning_details.iter().fold(found.text.clone(), |text, own| format!("{text} [{}]", own.code))
}

#[track_caller]
pub fn assert_gives(model: &Scripted, request: Request, expected: &str, searches: usize) {
    assert_eq!(
        (&*summary(&model.translate(request)), model.searches()),
        (expected, searches),
        "{:?}",
        model.read
    );
}

#[test]
fn a_sound_translation_is_searched_once() {
    assert_gives(&Scripted::preferring("", &[]), request("open the red door."), "öffne die rote Tür.", 1);
}

#[test]
fn a_term_that_the_draft_lacks_is_imposed_by_a_stand_in() {
    let model = Scripted::preferring("", &[]);
    let term = Term::new("valve", "Hahn").gender(Gender::Masculine);
    let found = model.translate(request("the valve leaks.").term(term));
    assert_eq!(found.terms[0].written.as_deref(), Some("Hahn"));
    let read = model.read.lock();
    assert!(read[0].contains("valve") && !read[1].contains("valve"), "{read:?}");
}

#[test]
fn an_omission_is_covered() {
    let model = Scripted::preferring("open the old heavy red door.", &[("öffne die Tür.", 2.0)]);
    assert_gives(&model, request("open the old heavy red door."), "öffne die alte schwere rote Tür.", 2);
}

#[test]
fn a_model_that_covers_an_omission_by_rambling_is_not_followed() {
    const RAMBLING: &str = "öffne die la la la la alte la la la la schwere la la la la rote la la la la Tür.";
    let model =
        Scripted::preferring("open the old heavy red door.", &[("öffne die Tür.", -6.0), (RAMBLING, -5.0)]);
    assert_gives(&model, request("open the old heavy red door."), "öffne die Tür. [omitted]", 2);
}

#[test]
fn a_number_that_was_changed_or_lost_is_kept() {
    let model = Scripted::preferring("give 1,200.50 now.", &[("gib 20.50 jetzt.", 0.0)]);
    assert_gives(&model, request("give 1,200.50 now."), "gib 1.200,50 jetzt.", 2);
    let model = Scripted::preferring("open door 7 now.", &[("öffne Tür jetzt.", 0.0)]);
    assert_gives(&model, request("open door 7 now."), "öffne Tür 7 jetzt.", 2);
    // Plain search imposes nothing.
    let (model, plain) = (Scripted::preferring("give 75.", &[("gib 57.", 0.0)]), crate::Method::None);
    assert_gives(&model, request("give 75.").method(plain), "gib 57. [number_mismatch]", 1);
}

#[test]
fn an_omitted_clause_is_cut_off() {
    const TEXT: &str = "open the red door, and then paint the old wall.";
    let model = Scripted::preferring(TEXT, &[("öffne die rote Tür.", -20.0)]);
    assert_gives(&model, request(TEXT), "öffne die rote Tür, und dann streiche die alte Wand.", 3);
}

#[test]
fn a_copied_fragment_gets_a_full_stop_only_if_the_profile_says_so() {
    let model = || Scripted::preferring("open door", &[("open door", -20.0)]);
    let helped = model().with(|profile| profile.workarounds.adds_full_stop = true);
    assert_gives(&helped, request("open door"), "öffne Tür", 2);
    assert_gives(&model(), request("open door"), "open door [untranslated]", 1);
}

#[test]
fn an_unknown_token_is_banned() {
    let model = Scripted::preferring("open the door.", &[("öffne die Tür§.", 0.0)]);
    assert_gives(&model, request("open the door."), "öffne die Tür.", 2);
}

#[test]
fn a_way_round_a_ban_is_avoided_and_stays_in_doubt() {
    const TARGETS: &[(&str, f32)] =
        &[("die Streiz endet.", 0.0), ("die Streik endet.", -4.0), ("die Ausstand endet.", -1.0)];
    let model = Scripted::preferring("the strike ends.", TARGETS);
    assert_gives(
        &model,
        request("the strike ends.").forbid("Streik"),
        "die Ausstand endet. [doubtful_synonym]",
        2,
    );
}

#[test]
fn a_term_that_no_alignment_ties_to_its_source_is_shown_as_its_target() {
    let model = Scripted::preferring("open the door now.", &[("öffne die Pforte jetzt Hahn.", -6.0)]);
    let term = Term::new("door", "Hahn").part_of_speech(PartOfSpeech::Other);
    let request = request("open the door now.").term(term).method(crate::Method::Vdba);
    assert_gives(&model, request, "öffne die Hahn jetzt.", 2);
    assert_eq!(model.read.lock()[1], "open the Hahn now.");
}

#[test]
fn a_mask_that_is_written_twice_is_curbed() {
    let model = Scripted::preferring("open X now.", &[("öffne X jetzt X.", 0.0)]);
    assert_gives(&model, request("open {name} now."), "öffne {name} jetzt.", 2);
}

#[test]
fn a_match_that_was_followed_too_far_is_doubted() {
    let memory = Memory::new(&MemoryOptions::new("en", "de")).unwrap();
    memory.add("open the old red door now.", "öffne die alte rote Tür jetzt.", "").unwrap();
    let request = request("open the old red door not now.").memory(Arc::new(memory));
    // The perceptron's last number is its output's bias, so every piece is rewarded far too much.
    let model =
        Scripted::preferring("open the old red door not now.", &[("öffne die alte rote Tür jetzt.", 4.0)])
            .with(|profile| profile.memory.perceptron.last_mut().unwrap()[0] += 9.0);
    assert_eq!(summary(&model.translate(request)), "öffne die alte rote Tür nicht jetzt.");
    let searches = model.read.lock().iter().filter(|read| read.contains("not")).count();
    assert!(searches > 2, "the first search and its contrast were all: {:?}", model.read);
}

#[test]
fn the_confidence_decides_only_if_it_was_fitted() {
    let model = || Scripted::preferring("open the old heavy red door.", &[("öffne die Tür.", 2.0)]);
    // It trusts nothing, and least of all what the search has had to pay for.
    let mut weights = [0.0; 13];
    weights[0] = 100.0;
    let fitted = |bias| {
        model()
            .with(|profile| profile.confidence = Some(Confidence { bias, weights, ..Confidence::default() }))
    };
    assert_gives(&fitted(10.0), request("open the old heavy red door."), "öffne die Tür. [omitted]", 2);
    assert_gives(&fitted(-10.0), request("open the door."), "öffne die Tür. [low_confidence]", 1);

    let unsure = Scripted::new(|_| (100..1000).map(|number| (format!("Tür {number}"), -9.0)).collect());
    let found = unsure.translate(request("door"));
    assert!(found.confidence < Confidence::default().low && found.warnings.is_empty(), "{found:?}");
}

#[test]
fn a_reused_or_prefixed_translation_meets_the_rules_too() {
    let memory = Arc::new(Memory::new(&MemoryOptions::new("en", "de")).unwrap());
    let model = Scripted::preferring("", &[]);
    for (source, target, code) in [
        ("give 75 now.", "gib 57 jetzt.", "number_mismatch"),
        ("open %s now.", "öffne jetzt.", "match_placeholder"),
    ] {
        memory.add(source, target, "").unwrap();
        assert_gives(&model, request(source).memory(memory.clone()), &format!("{target} [{code}]"), 0);
    }
    let found = model.translate(request("Give 75 now. Open the door.").prefix("Gib 57 jetzt. Open"));
    assert_eq!(summary(&found), "Gib 57 jetzt. Open die Tür. [number_mismatch]");
}

#[test]
fn a_number_may_be_written_another_way_but_not_change() {
    for (source, target, expected) in [
        ("the 1990s", "die 90er", ""),
        ("the '80s", "die 1980er", ""),
        ("the 1990s", "die 80er", " [number_mismatch]"),
        ("the 16th century", "das XVI. Jahrhundert", ""),
        ("the 16th century", "das XVII. Jahrhundert", " [number_mismatch]"),
        ("closed 6pm-6am", "zu von 18 bis 6 Uhr", ""),
    ] {
        let memory = Arc::new(Memory::new(&MemoryOptions::new("en", "de")).unwrap());
        memory.add(source, target, "").unwrap();
        assert_gives(
            &Scripted::preferring("", &[]),
            request(source).memory(memory),
            &format!("{target}{expected}"),
            0,
        );
    }
}
