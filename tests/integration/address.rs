//! The form of address, with real models. The rules of each language have tests of their own.

use std::sync::Arc;

use regex::Regex;
use termweave::Formality::{Auto, Formal, Informal};
use termweave::{
    ErrorKind, FileFormat, FileOptions, Formality, Glossary, GlossaryOptions, Markup, Memory, MemoryOptions,
    Request, Translation, Translator, WarningCode, check_file, translate_file,
};

use crate::support::*;

const INFORMAL: [(&str, &str); 4] = [
    ("You can change this later.", "Du kannst das später ändern."),
    ("You have no messages.", "Du hast keine Nachrichten."),
    ("Your list is empty.", "Deine Liste ist leer."),
    ("We sent you a code.", "Wir haben dir einen Code geschickt."),
];

fn assert_has(found: &Translation, pattern: &str) {
    assert!(Regex::new(pattern).unwrap().is_match(&found.text) && !is_warned(found), "{pattern}: {found:?}");
}

fn is_warned(found: &Translation) -> bool {
    found.warning_details.iter().any(|own| own.code == WarningCode::WrongAddress)
}

fn memory(pairs: &[(&str, &str)]) -> Arc<Memory> {
    let memory = Memory::new(&MemoryOptions::new("en", "de")).unwrap();
    pairs.iter().for_each(|(source, target)| memory.add(source, target, "").unwrap());
    Arc::new(memory)
}

fn catalogue(pairs: &[(&str, &str)]) -> Vec<u8> {
    let entries = pairs.iter().map(|(source, target)| format!("msgid {source:?}\nmsgstr {target:?}\n\n"));
    String::from_iter(entries).into_bytes()
}

fn verbs(to: &str, source: &str, target: &str) -> Arc<Glossary> {
    let table = format!("en\t{to}\tpos\n{source}\t{target}\tverb\n");
    Arc::new(Glossary::from_bytes(table.as_bytes(), &GlossaryOptions::new("en", to)).unwrap())
}

/// The sources of the entries that `check` has a finding on.
fn faulted(request: &Request, pairs: &[(&str, &str)]) -> Vec<String> {
    let checked = check_file(None, &catalogue(pairs), request, &FileOptions::new(FileFormat::Po)).unwrap();
    let units = checked.units.into_iter().filter(|unit| !unit.translation.warning_details.is_empty());
    units.map(|unit| unit.source).collect()
}

#[test]
fn each_language_has_both_forms() {
    for (to, formal, informal) in [
        ("de", "^Sie können Ihr ", "^Du kannst dein "),
        ("fr", "^Vous pouvez .*votre ", "^Tu peux .*ton "),
        ("ro", "^(Vă p|P)uteți ", "^(Îți p|P)oți "),
    ] {
        let request = request_to(to, "You can delete your account.", &[]);
        assert_has(&translate(request.clone().formality(Formal)), formal);
        assert_has(&translate(request.formality(Informal)), informal);
    }
}

#[test]
fn portuguese_says_tu_but_not_in_brazil() {
    let folder = tempfile::tempdir().unwrap();
    termweave::import(firefox_files("enpt"), folder.path(), &options()).unwrap();
    let translator = Translator::load(folder.path(), &options()).unwrap();
    let informal =
        |to, text| translator.translate(&Request::new("en", to, text).formality(Informal)).unwrap();
    for to in ["pt", "pt-PT"] {
        assert_has(
            &informal(to, "Are you sure you want to delete your account?"),
            "^Tens .*(desejas|queres) .*tua ",
        );
    }
    assert_has(&informal("pt", "You cannot move an entry here."), "^Não (é possível|podes) ");
    assert_has(&informal("pt-BR", "You can delete your account."), "^Você pode .*sua ");
    assert_has(&informal("pt", "The app can delete its files."), " pode .*seus ");
}

#[test]
fn a_language_without_forms_is_refused() {
    assert_eq!(["de-AT", "pt_BR", "en"].map(Formality::applies_to), [true, true, false]);
    let request = Request::new("de", "en", "").formality(Formal);
    let refused = check_file(None, b"", &request, &FileOptions::new(FileFormat::Po)).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Unsupported);
}

#[test]
fn a_text_that_addresses_no_single_reader_stays() {
    for to in ["de", "fr", "ro"] {
        for source in ["They can open their files.", "Both of you can open it.", "Blocked users"] {
            let [auto, informal] =
                [Auto, Informal].map(|own| translate(request_to(to, source, &[]).formality(own)));
            assert_eq!(auto.text, informal.text);
        }
    }
}

#[test]
fn a_memory_decides_only_if_it_is_clear_and_nothing_is_stated() {
    let asked = request("You have no photos.", &[]);
    assert_has(&translate(asked.clone().memory(memory(&INFORMAL))), "^Du hast ");
    assert_has(&translate(asked.memory(memory(&INFORMAL)).formality(Formal)), "^Sie haben ");
    let unrelated = request("If you lose your phone, call your bank.", &[]);
    assert_has(&translate(unrelated.clone().memory(memory(&INFORMAL))), "^Wenn du dein .*st, rufe ");
    assert_has(&translate(unrelated.memory(memory(&INFORMAL[..2]))), "^Wenn Sie Ihr ");
}

#[test]
fn a_stored_translation_is_reused_as_it_is() {
    let found = translate(request(INFORMAL[0].0, &[]).memory(memory(&INFORMAL)).formality(Formal));
    assert!(found.text == INFORMAL[0].1 && is_warned(&found), "{found:?}");
}

#[test]
fn the_existing_translation_beats_another_memory() {
    let formal = [("You left.", "Sie gingen."), ("You won.", "Sie siegten."), ("Your turn", "Ihr Zug")];
    let file = catalogue(&[&INFORMAL[..], &[("Do you want to delete it?", "")]].concat());
    let request = request("", &[]).memory(memory(&formal));
    let translated = translate_file(&TRANSLATOR, &file, &request, &FileOptions::new(FileFormat::Po)).unwrap();
    assert_has(&translated.units.last().unwrap().translation, "st du ");
}

#[test]
fn terms_placeholders_and_tags_hold_and_a_verbs_term_agrees() {
    for (to, verb, pattern) in [
        ("de", "aktualisieren", "du .*aktualisierst"),
        ("fr", "actualiser", "tu actualises"),
        ("ro", "reîmprospăta", "reîmprospătezi"),
    ] {
        let request = request_to(to, "If you refresh <b>your</b> page, %s is lost.", &[]).markup(Markup::Xml);
        let found = translate(request.glossary(verbs(to, "refresh", verb)).formality(Informal));
        assert_has(&found, pattern);
        assert!(found.text.contains("%s") && found.text.contains("</b>"), "{found:?}");
        assert!(found.terms[0].written.as_ref().is_some_and(|own| pattern.ends_with(own)), "{found:?}");
    }
}

#[test]
fn a_ban_a_fixed_term_or_a_prefix_is_kept_with_a_warning() {
    let asked = request("You can refresh the page if you wait.", &[]);
    for request in [
        asked.clone().forbid("kannst"),
        request("You can refresh the page if you wait.", &[("wait", "warten")]),
        asked.prefix("Sie können"),
    ] {
        let found = translate(request.formality(Informal));
        assert!(found.text.starts_with("Sie können") && is_warned(&found), "{found:?}");
    }
}

#[test]
fn check_finds_the_minority_or_the_form_that_is_not_stated() {
    let others = [("Do you agree?", "Stimmen Sie zu?"), ("They are empty.", "Sie sind leer.")];
    let pairs = [&INFORMAL[..], &others].concat();
    assert_eq!(faulted(&request("", &[]), &pairs), ["Do you agree?"]);
    assert_eq!(faulted(&request("", &[]).formality(Formal), &pairs), INFORMAL.map(|(source, _)| source));
    assert!(faulted(&request("", &[]), &pairs[2..]).is_empty());
}

#[test]
fn check_accepts_a_verbs_term_in_the_informal_person() {
    for (to, verb, right, wrong) in [
        ("de", "aktualisieren", "Wenn du aktualisierst.", "Wenn du lädst."),
        ("de", "eingeben", "Gib es ein.", "Nimm es ein."),
        ("fr", "actualiser", "Si tu actualises.", "Si tu charges."),
        ("ro", "actualiza", "Dacă actualizezi.", "Dacă încarci."),
    ] {
        let request = request_to(to, "", &[]).glossary(verbs(to, "refresh", verb));
        assert_eq!(
            faulted(&request, &[("If you refresh.", right), ("When you refresh.", wrong)]),
            ["When you refresh."]
        );
    }
}
