//! Terms between English and Portuguese on Firefox's models, without a lexicon, and the revision of a draft.

use std::path::Path;
use std::sync::LazyLock;

use termweave::{Gender, PartOfSpeech, Request, Term, Translator};

use crate::support::*;

fn load(pair: &str) -> Translator {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("romance").join(pair);
    let _ = std::fs::remove_dir_all(&folder);
    termweave::import(firefox_files(pair), &folder, &options()).unwrap();
    Translator::load(&folder, &options()).unwrap()
}

static EN_PT: LazyLock<Translator> = LazyLock::new(|| load("enpt"));
static PT_EN: LazyLock<Translator> = LazyLock::new(|| load("pten"));

fn entry(source: &str, target: &str) -> Term {
    Term::new(source, target).stemmed(true)
}

fn into_portuguese(text: &str, term: Term) -> String {
    EN_PT.translate(&Request::new("en", "pt", text).term(term)).unwrap().text
}

#[test]
fn a_portuguese_sentence_agrees_with_its_term_and_loses_the_models_own_word() {
    for (text, source, target, wanted) in [
        ("Close the valve now.", "valve", "comporta", " a comporta agora"),
        ("Clean the window.", "window", "postigo", " o postigo"),
        ("Water flows through the pipe.", "pipe", "tubulação", "a tubulação"),
        ("The size of these files is unknown.", "file", "gravação", "as gravações"),
        ("The key that we ordered is broken.", "key", "botão giratório", "O botão giratório que"),
        ("The keys are broken.", "key", "botão giratório", "Os botões giratórios estão quebrados"),
        ("Write the number in the book.", "book", "folha de controle", " na folha de controle"),
    ] {
        let found = into_portuguese(text, entry(source, target));
        assert!(found.contains(wanted), "{found}");
    }
    let found = into_portuguese("Open the book.", entry("book", "cura").gender(Gender::Masculine));
    assert!(found.contains(" o cura"), "{found}");
}

#[test]
fn a_portuguese_verb_and_adjective_take_their_forms() {
    let verb = entry("delete", "expurgar").part_of_speech(PartOfSpeech::Verb);
    let found = into_portuguese("The pages were deleted.", verb);
    assert!(found.contains("foram expurgadas"), "{found}");
    let adjective = entry("red", "rubro").part_of_speech(PartOfSpeech::Adjective);
    let found = into_portuguese("We sell red doors.", adjective);
    assert!(found.contains("portas rubras"), "{found}");
}

#[test]
fn an_english_term_has_its_number_and_its_article() {
    for (text, source, target, wanted) in [
        ("Limpe a janela agora.", "janela", "porthole", " the porthole"),
        ("Precisamos de um relógio.", "relógio", "hourglass", " an hourglass"),
        ("Precisamos de uma imagem.", "imagem", "unit diagram", " a unit diagram"),
        ("Apague as imagens.", "imagem", "sketch", " the sketches"),
        ("Os papéis estão aqui.", "papel", "letter of credit", "The letters of credit are"),
    ] {
        let found =
            PT_EN.translate(&Request::new("pt", "en", text).term(entry(source, target))).unwrap().text;
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn a_term_changes_nothing_in_a_draft_but_what_agrees_with_it() {
    let text = "Adults should make their own decision about the matter, as the minister said on Monday.";
    let free = translate(Request::new("en", "de", text)).text;
    let found = translate(Request::new("en", "de", text).term(entry("decision", "Entschluss"))).text;
    assert_eq!(found, free.replace("ihre eigene Entscheidung", "ihren eigenen Entschluss"));
    assert_ne!(found, free);
}

#[test]
fn a_term_takes_the_place_of_a_compounds_part_and_of_an_adjective_and_a_pronoun_follows_it() {
    for (to, text, source, target, wanted) in [
        ("de", "We welcome the price reductions.", "price", "Entgelt", " Entgeltsenkungen"),
        ("fr", "The new election laws are strict.", "election", "scrutin", "nouvelles lois de scrutin"),
        ("fr", "They set up a high level group.", "level", "palier", "de haut palier"),
        ("de", "The pump is sitting lower than the water level.", "level", "Stufe", " Wasserstufe"),
        ("de", "Such a game can be lost easily.", "game", "Partie", "ine solche Partie"),
        ("de", "Although the village is small, it is well known.", "village", "Ortschaft", " sie "),
    ] {
        let found = translate(Request::new("en", to, text).term(entry(source, target))).text;
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn a_term_gets_its_own_preposition() {
    let text = "Our hope for peace is strong.";
    assert!(translate(Request::new("en", "de", text)).text.contains(" auf "));
    let found = translate(Request::new("en", "de", text).term(entry("hope", "Wunsch"))).text;
    assert!(found.contains("Wunsch nach"), "{found}");
}

#[test]
fn a_fixed_term_keeps_the_capital_of_a_polite_possessive_and_a_gerund_becomes_a_noun() {
    let found = translate(request("Enter the title of your list:", &[("list", "Register")])).text;
    assert!(found.contains(" von Ihrem Register"), "{found}");
    let verb = entry("mount", "einhängen").part_of_speech(PartOfSpeech::Verb);
    let found = translate(Request::new("en", "de", "This mounting of a drive is slow.").term(verb)).text;
    assert!(found.contains("Dieses Einhängen "), "{found}");
}
