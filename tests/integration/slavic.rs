//! The real lexicons of Polish and Russian, and a real dictionary, as the command fetches and uses them.

use std::fs;
use std::path::PathBuf;

use termweave::PartOfSpeech::Noun;
use termweave::language;
use termweave::language::grammar::Grammar;
use termweave::language::morphology::Paradigm;
use termweave::model::Lexicons;

use crate::support::{command, run};

fn fetched(language: &str) -> PathBuf {
    let said = run(command().args(["setup", "--lexicons", language]), b"").success();
    said.trim_end().split_once(": ").unwrap().1.into()
}

fn texts(paradigm: &Paradigm) -> Vec<&str> {
    paradigm.cells.iter().map(|cell| cell.text.value.as_str()).collect()
}

#[test]
fn the_lexicons_have_irregular_forms_and_agree_with_the_rules_on_every_stand_in() {
    for (tag, irregular) in [
        (
            "pl",
            [
                ("pies", "psa"),
                ("imię", "imion"),
                ("zmienna lokalna", "zmiennej lokalnej"),
                ("dane", "danych"),
            ],
        ),
        (
            "ru",
            [
                ("путь", "пути"),
                ("человек", "людей"),
                ("переменная среды", "переменной среды"),
                ("данные", "данных"),
            ],
        ),
    ] {
        let lexicon = Lexicons::in_folder(fetched(tag)).get(tag).unwrap();
        let morphology = language::of(tag).morphology().unwrap();
        let listed =
            |text: &str| morphology.paradigm(text, Noun, Grammar::NONE, false, lexicon.as_deref()).unwrap();
        for (text, form) in irregular {
            assert!(texts(&listed(text)).contains(&form), "{:?}", texts(&listed(text)));
        }
        for by_rule in
            morphology.stand_ins().iter().map(|own| &own.paradigm).filter(|own| own.part_of_speech == Noun)
        {
            assert_eq!(texts(by_rule), texts(&listed(texts(by_rule)[0])));
        }
    }
}

#[test]
fn a_check_uses_what_has_been_fetched_for_a_language_without_a_model() {
    for (language, term, right, wrong) in
        [("pl", "pies", "Brak psów.", "Brak pieców."), ("cs", "klíč", "O klíčích.", "O klice.")]
    {
        fetched(language);
        let folder = tempfile::tempdir().unwrap();
        for (translation, status) in [(right, 0), (wrong, 1)] {
            let path = folder.path().join("units.po");
            fs::write(&path, format!("msgid \"On the item.\"\nmsgstr \"{translation}\"\n")).unwrap();
            let mut check = command();
            check.arg("check").arg(&path).args([
                "--from=en",
                "--to",
                language,
                "--term",
                &format!("item={term}"),
            ]);
            assert_eq!(check.output().unwrap().status.code(), Some(status), "{translation}");
        }
    }
}

#[test]
fn without_a_client_or_an_index_the_error_names_each_way_to_fetch() {
    let home = tempfile::tempdir().unwrap();
    let mut setup = command();
    setup.args(["setup", "--lexicons=cs"]).env("TERMWEAVE_HOME", home.path()).env("PATH", "");
    setup.env_remove("NPM_CONFIG_REGISTRY").env_remove("npm_config_registry");
    run(&mut setup, b"").fails(1, &["install npm", "NPM_CONFIG_REGISTRY", "packages"]);
    run(command().args(["setup", "--lexicons=tlh"]), b"").fails(1, &["no lexicon and no dictionary"]);
}
