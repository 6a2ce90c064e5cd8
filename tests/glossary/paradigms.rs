//! The genders and forms of targets, from rules and from a lexicon.

use termweave::Gender::{self, Feminine, Masculine, Neuter};
use termweave::PartOfSpeech::{self, Adjective, Noun, Verb};
use termweave::language::features::Number::Plural;
use termweave::language::grammar::Grammar;
use termweave::language::lexicon::{Lexicon, LexiconWriter, NO_FORM, Tag};
use termweave::language::morphology::Paradigm;
use termweave::{ErrorKind, language};

pub fn paradigm(
    tag: &str,
    text: &str,
    class: PartOfSpeech,
    grammar: &Grammar,
    lexicon: Option<&Lexicon>,
) -> Paradigm {
    language::of(tag).morphology().unwrap().paradigm(text, class, grammar, false, lexicon).unwrap()
}

fn given(gender: Gender, plural: &str) -> Grammar {
    Grammar { gender: Some(gender), forms: vec![("plural".into(), plural.into())], ..Grammar::default() }
}

#[track_caller]
pub fn assert_has(paradigm: &Paradigm, wanted: &str) {
    for (name, text) in wanted.split("; ").map(|cell| cell.split_once(": ").unwrap()) {
        let found = Vec::from_iter(
            paradigm.cells.iter().filter(|cell| cell.features.name() == name).map(|cell| &*cell.text.value),
        );
        assert!(found.contains(&text), "{name}: {text} is not in {found:?}");
    }
}

#[test]
fn a_gender_and_a_plural_give_the_other_forms() {
    for (tag, text, gender, plural, wanted) in [
        ("de", "Pult", Neuter, "Pulte", "genitive: Pults; dative plural: Pulten"),
        ("de", "Fass", Neuter, "Fässer", "genitive: Fasses; dative plural: Fässern"),
        ("de", "Bote", Masculine, "Boten", "accusative: Boten; genitive: Boten; dative plural: Boten"),
        (
            "de",
            "optischer Melder",
            Masculine,
            "optische Melder",
            "genitive: optischen Melders; singular: optische Melder",
        ),
        (
            "de",
            "Ventil zur Entlastung",
            Neuter,
            "Ventile zur Entlastung",
            "dative plural: Ventilen zur Entlastung",
        ),
        (
            "ro",
            "supapă",
            Feminine,
            "supape",
            "definite: supapa; genitive: supapei; genitive plural: supapelor",
        ),
        (
            "ro",
            "filtru",
            Neuter,
            "filtre",
            "definite: filtrul; genitive: filtrului; definite plural: filtrele",
        ),
        ("ro", "senzor optic", Masculine, "senzori optici", "definite plural: senzorii optici"),
        ("ro", "pompă electrică", Feminine, "pompe electrice", "genitive: pompei electrice"),
    ] {
        assert_has(&paradigm(tag, text, Noun, &given(gender, plural), None), wanted);
    }
}

#[test]
fn rules_guess_a_noun_without_a_lexicon() {
    for (tag, text, gender, wanted) in [
        ("de", "Dichtung", Feminine, "plural: Dichtungen; compound: Dichtungs"),
        ("de", "Standrohr", Neuter, "plural: Standrohre"),
        ("fr", "canal principal", Masculine, "plural: canaux principaux"),
        ("fr", "portail", Masculine, "plural: portails"),
        ("fr", "carte d'accès", Feminine, "plural: cartes d'accès"),
        ("ro", "garnitură", Feminine, "plural: garnituri; genitive: garniturii"),
    ] {
        let found = paradigm(tag, text, Noun, Grammar::NONE, None);
        assert_has(&found, wanted);
        assert!(found.gender.as_ref().unwrap().is_guessed);
        assert_eq!(found.gender(), Some(gender), "{text}");
    }
}

#[test]
fn verbs_and_adjectives_have_their_regular_forms() {
    for (tag, text, class, wanted) in [
        ("de", "einreichen", Verb, "present: einreicht; participle: eingereicht"),
        ("de", "verwerfen", Verb, "present: verwirft; past: verwarf; participle: verworfen"),
        ("de", "entlüften", Verb, "present: entlüftet; participle: entlüftet"),
        ("de", "flexibel", Adjective, "predicative: flexibel; declined: flexiblen"),
        (
            "fr",
            "effacer",
            Verb,
            "first person plural: effaçons; second person: effacez; participle: effacées",
        ),
        ("fr", "défectueux", Adjective, "plural: défectueux; feminine plural: défectueuses"),
        (
            "ro",
            "a înregistra",
            Verb,
            "present: înregistrează; second person: înregistrați; participle: înregistrată",
        ),
        ("ro", "avariat", Adjective, "plural: avariați; feminine: avariată"),
    ] {
        assert_has(&paradigm(tag, text, class, Grammar::NONE, None), wanted);
    }
}

fn lexicon_text() -> String {
    let mut writer = LexiconWriter::default();
    writer.add("Hahn", Tag::Noun(Masculine), &["Hähne", "Hahns", "Hahn", ""]);
    writer.add("Obst", Tag::Noun(Neuter), &[NO_FORM, "Obstes", "Obst", "Obst"]);
    writer.add("Leiter", Tag::Noun(Masculine), &["Leiter", "Leiters", "Leiter", ""]);
    writer.add("Leiter", Tag::Noun(Feminine), &["Leitern", "Leiter", "Leiter", ""]);
    writer.finish("Written for this test.")
}

#[test]
fn a_lexicon_knows_its_words_and_guesses_by_their_endings() {
    let lexicon = Lexicon::parse(lexicon_text().into_bytes()).unwrap();
    let noun = |text, grammar: &Grammar| paradigm("de", text, Noun, grammar, Some(&lexicon));
    let is_guessed = |text| noun(text, Grammar::NONE).gender.unwrap().is_guessed;
    assert_eq!(["Hahn", "Absperrhahn", "Leiter"].map(is_guessed), [false, true, true]);
    assert_has(&noun("Absperrhahn", Grammar::NONE), "plural: Absperrhähne; dative plural: Absperrhähnen");
    assert_eq!(noun("Obst", Grammar::NONE).text(Plural), None);
    // The user's word counts for more than the lexicon's.
    assert_has(&noun("Leiter", &Grammar { gender: Some(Feminine), ..Grammar::default() }), "plural: Leitern");
    assert_has(&noun("Hahn", &given(Masculine, "Hahnen")), "plural: Hahnen");
}

#[test]
fn a_damaged_or_newer_lexicon_is_refused() {
    for (text, kind, cause) in [
        (lexicon_text().replace("obst", "obsd"), ErrorKind::InvalidData, "checksum"),
        (lexicon_text().replace("lexicon 1", "lexicon 2"), ErrorKind::Unsupported, "newer"),
        ("hahn\tm".to_owned(), ErrorKind::InvalidData, "not a lexicon"),
    ] {
        let error = Lexicon::parse(text.into_bytes()).err().unwrap();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_lexicon_of_format_1_still_opens() {
    let lexicon = Lexicon::parse(include_bytes!("../data/stored/1/lexicon.de.tsv").to_vec()).unwrap();
    assert_has(
        &paradigm("de", "Hahn", Noun, Grammar::NONE, Some(&lexicon)),
        "plural: Hähne; genitive: Hahns",
    );
}
