//! Interface strings, and the context that is read before a text.

use termweave::{Markup, Request, TextKind, WarningCode};

use crate::support::*;

const COMMANDS: [&str; 8] = [
    "Add attachment",
    "Delete row",
    "Open folder",
    "Show details",
    "Select colour",
    "Create account",
    "Remove filter",
    "Change password",
];

fn texts(to: &str, sources: &[&str], kind: TextKind) -> Vec<String> {
    let requests = Vec::from_iter(sources.iter().map(|source| Request::new("en", to, *source).kind(kind)));
    TRANSLATOR.translate_batch(&requests).into_iter().map(|found| found.unwrap().text).collect()
}

#[test]
fn a_command_becomes_an_infinitive_and_nothing_of_the_list_comes_back() {
    let infinitives =
        |texts: &[String]| texts.iter().filter(|text| text.ends_with('n') && !text.contains("Sie")).count();
    let [usual, prose] = [TextKind::Auto, TextKind::Prose].map(|kind| texts("de", &COMMANDS, kind));
    assert!(infinitives(&usual) >= 6 && infinitives(&usual) > infinitives(&prose), "{usual:?} {prose:?}");
    for text in ["de", "fr", "ro"].into_iter().flat_map(|to| texts(to, &COMMANDS, TextKind::Interface)) {
        let words = text.split_whitespace().count();
        assert!(text.starts_with(char::is_uppercase) && !text.contains(';') && words <= 5, "{text}");
    }
}

#[test]
fn a_lone_verb_gets_no_object_from_the_list() {
    for to in ["de", "fr", "ro"] {
        for verb in ["Save", "Copy", "Rename", "Close", "Hide", "Show"] {
            let found = translate(request_to(to, verb, &[]));
            let is_warned = found.warning_details.iter().any(|own| own.code == WarningCode::Invented);
            assert!(found.text.split_whitespace().count() == 1 || verb == "Hide" && is_warned, "{found:?}");
        }
    }
}

#[test]
fn the_shortcut_of_a_menu_item_stays_without_a_warning() {
    let found = translate(request("Print\tCtrl+Shift+P", &[]));
    assert!(found.text.ends_with("\tCtrl+Shift+P") && found.warnings.is_empty(), "{found:?}");
}

#[test]
fn a_short_sentence_is_prose() {
    let sentences = ["Close the door.", "Is it open?", "\"Stop it!\"", "The pump is not running"];
    assert_eq!(texts("de", &sentences, TextKind::Auto), texts("de", &sentences, TextKind::Prose));
}

#[test]
fn an_interface_string_keeps_its_terms_placeholders_and_tags() {
    let found = translate(request("Start <b>pump</b> %d…", &[("pump", "Förderer")]).markup(Markup::Xml)).text;
    assert!(
        ["<b>Förderer</b>", "%d"].iter().all(|part| found.contains(part)) && found.ends_with('…'),
        "{found}"
    );
    let found = translate(request("Cut; paste", &[])).text;
    assert_eq!(found.matches(';').count(), 1, "{found}");
}

#[test]
fn a_label_that_stays_english_has_a_warning_unless_it_is_meant_to() {
    let outcome = |source: &str| {
        let found = translate(request(source, &[]));
        (found.text == source, found.warning_details.iter().any(|own| own.code == WarningCode::Untranslated))
    };
    let outcomes = ["Redo", "Ungroup", "Deinterlace", "Undock"].map(outcome);
    assert!(outcomes.iter().all(|(is_copied, is_warned)| is_copied == is_warned), "{outcomes:?}");
    assert!(outcomes.contains(&(true, true)));
    assert_eq!(outcome("/File/Open"), (true, true));
    assert_eq!(
        ["Filter", "GitHub", "PDF", "{UserName}", "https://example.com/help"].map(outcome),
        [(true, false); 5]
    );
    assert!(translate(request("Filter", &[("Filter", "Filter")])).warnings.is_empty());
}

#[test]
fn a_context_decides_a_pronoun_and_is_not_returned() {
    let after = |context: &str| {
        let request = request_to("fr", "It was too small.", &[]).context(context).alignment(true);
        let found = translate(request);
        assert!(found.alignment.iter().all(|link| link.target.end <= found.text.len()));
        assert!(found.text.split_whitespace().count() <= 5, "{}", found.text);
        found.text
    };
    assert!(after("The house was sold.").starts_with("Elle"));
    let long = "The roof leaks. ".repeat(2000) + "The house was sold.";
    assert_eq!(after(&long), after("The house was sold."));
    assert!(after("").starts_with("Il") && after(" \n") == after(""));
    assert_eq!(after("You have {n, plural, one {# house} other {# houses}}."), after(""));
}

#[test]
fn the_gpu_reads_a_lead_in_as_the_cpu_does() {
    let requests = [request("Stop pump", &[("pump", "Förderer")]), request("It is open.", &[]).context(PUMP)];
    assert_same_on_gpu(&MODEL, "lead-ins", &requests);
}

#[test]
fn the_command_takes_both_and_leaves_a_lines_own_fields_alone() {
    let lines = r#"{"source": "It was too small.", "to": "fr", "context": "The house was sold."}
{"source": "Add attachment", "kind": "prose"}
{"source": "Add attachment", "kind": "button", "context": {"file": "mail.c"}}"#;
    let out = run(en_de("translate").arg("--input=jsonl"), lines.as_bytes()).success();
    let expected = [TextKind::Prose, TextKind::Auto].map(|kind| texts("de", &COMMANDS[..1], kind).remove(0));
    assert!(out.starts_with("Elle"), "{out}");
    assert_eq!(Vec::from_iter(out.lines().skip(1)), expected);
}
