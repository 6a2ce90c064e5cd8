//! Forms and spelling from a Hunspell dictionary.

use std::fs;

use termweave::model::{Lexicons, dictionary_files};
use termweave::{ErrorKind, FileFormat, FileOptions, Request, Term, TermStatus, check_file, language};

const AFFIXES: &str = "SET UTF-8\nPFX O Y 1\nPFX O 0 o .\nSFX A Y 2\nSFX A 0 en/S .\nSFX A 0 er .\n\
                       SFX B Y 2\nSFX B el lar el\nSFX B 0 n .\nSFX S Y 1\nSFX S 0 s .\n";
const STEMS: &str = "5\nfil/AO\nfilter\nnamn/A\nnyckel/B\ntext/A\n";

fn folder(language: &str, affixes: &[u8], stems: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in dictionary_files(language).iter().zip([affixes, stems]) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn a_check_without_a_model_accepts_a_terms_forms_and_compounds_and_no_other_word() {
    let folder = folder("sv", AFFIXES.as_bytes(), STEMS.as_bytes());
    for (target, word, is_there) in [
        ("nyckel", "nycklar", true),
        ("nycklar", "nyckeln", true),
        ("fil", "filens", true),
        ("fil", "textfiler", true),
        ("fil", "filnamnen", true),
        ("fil", "ofil", false),
        ("fil", "profil", false),
        ("fil", "filter", false),
    ] {
        let catalogue = format!("msgid \"Show the item.\"\nmsgstr \"Visa {word}.\"\n");
        let request = Request::new("en", "sv", "").term(Term::new("item", target));
        let options = FileOptions::new(FileFormat::Po).lexicons(folder.path());
        let checked = check_file(None, catalogue.as_bytes(), &request, &options).unwrap();
        assert_eq!(checked.units[0].translation.warnings.is_empty(), is_there, "{word}");
    }
}

#[test]
fn a_dictionary_finds_the_forms_of_a_term_in_a_source_and_no_other_word() {
    let affixes = "SET UTF-8\nSFX Z Y 3\nSFX Z a u a\nSFX Z ka ce ka\nSFX Z ka ek ka\nSFX Y Y 2\nSFX Y ý á ý\nSFX Y ý ou ý\n";
    let folder = folder("cs", affixes.as_bytes(), "3\nsložka/Z\nsložitý/Y\nsíťový/Y\n".as_bytes());
    for (source, is_stemmed, words, is_found) in [
        ("složka", true, "složku", true),
        ("složka", true, "Složek", true),
        ("síťová složka", true, "síťovou složku", true),
        ("složka", true, "složitou", false),
        ("složka", false, "složku", false),
    ] {
        let catalogue = format!("msgid \"Otevřete {words}.\"\nmsgstr \"Open it.\"\n");
        let request = Request::new("cs", "en", "").term(Term::new(source, "folder").stemmed(is_stemmed));
        let options = FileOptions::new(FileFormat::Po).lexicons(folder.path());
        let checked = check_file(None, catalogue.as_bytes(), &request, &options).unwrap();
        let mut terms = checked.units[0].translation.terms.iter();
        assert_eq!(terms.any(|term| term.status == TermStatus::Unmet), is_found, "{words}");
    }
}

#[test]
fn the_candidates_are_the_dictionarys_forms() {
    let folder = folder("sv", AFFIXES.as_bytes(), STEMS.as_bytes());
    let lexicon = Lexicons::in_folder(folder.path().into()).get("sv-FI").unwrap();
    assert_eq!(
        language::candidates::forms("sv", lexicon.as_deref(), "nyckel"),
        ["nyckel", "nyckeln", "nycklar"]
    );
    assert_eq!(language::candidates::forms("sv", lexicon.as_deref(), "okänd"), ["okänd"]);
}

#[test]
fn a_regions_dictionary_in_its_own_encoding_tells_which_words_exist() {
    let folder = folder("pt-PT", b"SET ISO8859-1\n", b"2\necr\xe3\nLisboa\n");
    let lexicons = Lexicons::in_folder(folder.path().into());
    let speller = lexicons.speller("pt_PT").unwrap().unwrap();
    assert_eq!(
        ["ecrã", "Ecrã", "lisboa", "ecrão"].map(|word| speller.is_word(word)),
        [true, true, true, false]
    );
    assert!(lexicons.speller("pt").unwrap().is_none());
}

#[test]
fn a_speller_finds_the_entries_behind_affixes_and_compounds() {
    let affixes = format!("{AFFIXES}SFX H Y 2\nSFX H 0 -me .\n# A remark\nSFX H 0 a .\nFORBIDDENWORD !\n");
    let stems = "6\r\nnyckel/BC\r\nfilter/H\r\ntext/AC\r\ntexter/!\r\nfil/AOC";
    for (more, has_compounds) in [("", false), ("COMPOUNDFLAG C\n", true)] {
        for (word, is_word) in [
            ("ofilens", true),
            ("Nycklar", true),
            ("filtera", true),
            ("texter", false),
            ("filt", false),
            ("nyckelfil", has_compounds),
        ] {
            let folder = folder("sv", format!("{affixes}{more}").as_bytes(), stems.as_bytes());
            let speller = Lexicons::in_folder(folder.path().into()).speller("sv").unwrap().unwrap();
            assert_eq!([speller.is_word("text"), speller.is_word(word)], [true, is_word], "{word}");
        }
    }
}

#[test]
fn a_flag_zero_and_an_unreadable_entry_are_borne_as_hunspell_bears_them() {
    let affixes = "FLAG num\nSFX 0 N 1\nSFX 0 0 ler .\nSFX 10 N 1\nSFX 10 0 de .\n";
    let folder = folder("tr", affixes.as_bytes(), b"3\nA/S\nev/10,0\ngece/10\n");
    let speller = Lexicons::in_folder(folder.path().into()).speller("tr").unwrap().unwrap();
    assert_eq!(["evler", "evde", "geceler"].map(|word| speller.is_word(word)), [true, true, false]);
}

#[test]
fn a_damaged_dictionary_is_refused_by_its_name() {
    for (affixes, kind) in
        [("SFX A Y many\n", ErrorKind::InvalidData), ("SET RUNES\n", ErrorKind::Unsupported)]
    {
        let folder = folder("sv", affixes.as_bytes(), STEMS.as_bytes());
        let error = Lexicons::in_folder(folder.path().into()).get("sv").err().unwrap();
        assert!(error.kind() == kind && error.to_string().contains("dictionary.sv"), "{error}");
    }
}
