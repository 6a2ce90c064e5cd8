//! Reading glossary files.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use termweave::ErrorKind;
use termweave::glossary::{Glossary, GlossaryOptions, find_terms};

const TBX_V2: &str = include_str!("../data/glossary/pumps.v2.tbx");
const TBX_V3: &str = include_str!("../data/glossary/pumps.v3.tbx");

fn english_german() -> GlossaryOptions {
    GlossaryOptions::new("en", "de")
}

fn load(bytes: impl AsRef<[u8]>) -> Glossary {
    Glossary::from_bytes(bytes.as_ref(), &english_german()).unwrap()
}

fn failure(bytes: impl AsRef<[u8]>) -> String {
    Glossary::from_bytes(bytes.as_ref(), &english_german()).unwrap_err().to_string()
}

fn pairs(glossary: &Glossary) -> Vec<String> {
    glossary.pairs().map(|(source, target)| format!("{source}={target}")).collect()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[test]
fn tbx_gives_synonyms_preferred_first_and_no_deprecated_terms() {
    let legacy = latin1(&TBX_V2.replace("UTF-8", "ISO-8859-1"));
    for bytes in [TBX_V2.into(), utf16(&format!("\u{FEFF}{TBX_V2}"), u16::to_le_bytes), legacy] {
        let glossary = load(bytes);
        assert_eq!(
            pairs(&glossary),
            ["relief valve=Überdruckventil", "relief valve=Sicherheitsventil", "R&D=F&E"]
        );
        let report = glossary.report();
        assert_eq!((report.entries, report.skipped, report.deprecated), (2, 1, 1));
        assert_eq!(report.warnings, ["line 23: skipped: no target term"]);
    }
}

#[test]
fn a_file_gives_its_name_its_ids_and_on_request_its_forbidden_terms() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/glossary/pumps.v2.tbx");
    let glossary =
        Glossary::from_file(path, &english_german().forbid_deprecated(true).required(false)).unwrap();
    let found = &find_terms("Two relief valves", "en", &[], &[Arc::new(glossary)]).unwrap()[0];
    assert_eq!((found.origin.as_deref(), found.id.as_deref()), (Some("pumps.v2.tbx"), Some("c1")));
    assert_eq!(found.forbidden, ["Ablassventil"]);
    assert!(!found.required);
    assert_eq!(Glossary::from_file("no/such.tbx", &english_german()).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_region_narrows_the_language() {
    let read =
        |to| pairs(&Glossary::from_bytes(TBX_V3.as_bytes(), &GlossaryOptions::new("en-GB", to)).unwrap());
    assert_eq!(read("pt_br"), ["hose=mangueira"]);
    assert_eq!(read("pt"), ["hose=mangueira", "hose=tubo flexível"]);
    assert_eq!(failure(TBX_V3), "the file has no terms in de; it has en, pt-BR, pt-PT");
}

#[test]
fn tables_load_however_they_were_saved() {
    let clean = "door,Tür\nrelief valve,Überdruckventil\n";
    let mut files = vec![latin1(clean), utf16(clean, u16::to_le_bytes), utf16(clean, u16::to_be_bytes)];
    files.extend(
        [
            clean,
            "\u{FEFF}door;Tu\u{308}r\r\n;\r\n relief  valve ; \"Überdruckventil\"",
            "# \"Pumps\ndoor\tTür\t\"a, b\" or c\rrelief valve\tÜberdruckventil\r",
            "Our terms\nExported,2024\n\nNote,German,French,English term\n\"a\nb\",Tür,porte,door\n,Überdruckventil,,relief valve",
            "sep=;\nSource;Target\ndoor;Tür\nrelief valve;Überdruckventil\ndoor;Tür",
            "door,Tür,EN,DE\ndoor,porte,en,fr\nÜberdruckventil,relief valve,de,en",
            "id,sourceLang,targetLang,sourceString,targetString\n1,en,de_DE,door,Tür\n2,en,de_DE,relief valve,Überdruckventil",
            "1,door,Tür\n2,relief valve,Überdruckventil",
            "#source\ttarget\ndoor\tTür\nrelief valve\tÜberdruckventil",
        ]
        .map(Vec::from),
    );
    for file in files {
        assert_eq!(
            pairs(&load(&file)),
            ["door=Tür", "relief valve=Überdruckventil"],
            "{}",
            file.escape_ascii()
        );
    }
}

#[test]
fn entries_that_look_like_headers_or_quoting_stay_entries() {
    assert_eq!(
        pairs(&load("source,Quelle\nEnglish,Englisch\nit,es")),
        ["source=Quelle", "English=Englisch", "it=es"]
    );
    assert_eq!(
        pairs(&load("\"On\" key\tTaste \"Ein\"\n3\" pipe\tRohr")),
        ["\"On\" key=Taste \"Ein\"", "3\" pipe=Rohr"]
    );
}

#[test]
fn columns_set_the_rules_of_each_entry() {
    let table = "en,de,case sensitive,stemmed,required,do not translate,status\n\
                 Word,Word,yes,,,,\npump,Pumpe,,no,no,,\nQuick Start,,,,,x,\nhose,Hose,,,,,deprecated";
    let found = find_terms("word pumps pump Quick start hose", "en", &[], &[Arc::new(load(table))]).unwrap();
    let found: Vec<_> = found.iter().map(|term| (&*term.targets[0], term.required, term.verbatim)).collect();
    assert_eq!(found, [("Pumpe", false, false), ("Quick start", true, true)]);
}

#[test]
fn what_is_left_out_is_counted() {
    let glossary = load("door,Tür\nhose,\ndoor,Tür\n#old,alt");
    let report = glossary.report();
    assert_eq!((report.pairs, report.skipped, report.duplicates), (1, 1, 1));
    assert!(
        report.warnings[0].starts_with("line 2") && report.warnings[1].starts_with("line 4"),
        "{report:?}"
    );
}

#[test]
fn broken_files_name_the_line_and_the_cause() {
    let entity = "<!DOCTYPE tbx [<!ENTITY e SYSTEM 'secret.txt'>]>\n<tbx><conceptEntry><langSec xml:lang='en'><term>&e;";
    for (file, expected) in [
        (&b"a,b\n\"c,d\ne,f"[..], "line 2: a quotation mark"),
        (b"a\tb\n\"c\td\ne\"\tf", "line 2: a quotation mark"),
        (b"a b\nc d", "line 1: no tab, comma or semicolon"),
        (b"en,fr\na,b", "line 1: the file has no terms in de"),
        (b"en,de,required\na,b,maybe", "line 2: \"maybe\" is neither"),
        (b"a,\xC3\xA4\xC3\xB6\nb,\xFF", "line 2: bytes that are not UTF-8"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (format!("a,b\nc,{}", "d".repeat(1025)).as_bytes(), "line 2: the term's target has 1025 bytes"),
        (entity.as_bytes(), "line 2: the entity &e;"),
        (TBX_V2.split_once("</body>").unwrap().0.as_bytes(), "line 27: the XML is cut off"),
        (b"<tbx>\n<a></b>", "line 2: "),
        (b"<?xml version='1.0'?><tmx/>", "this is not TBX"),
    ] {
        assert!(failure(file).contains(expected), "{expected}: {}", failure(file));
    }
}

#[test]
fn too_many_pairs_or_bytes_pass_the_limit() {
    let synonyms =
        |language| format!("<langSec xml:lang='{language}'>{}</langSec>", "<term>a</term>".repeat(1415));
    let tbx = format!("<tbx><conceptEntry>{}{}</conceptEntry></tbx>", synonyms("en"), synonyms("de"));
    assert!(failure(tbx).contains("more than 2000000 entries"));

    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len((1 << 30) + 1).unwrap();
    assert_eq!(
        Glossary::from_file(sparse.path(), &english_german()).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_is_read_back(
        entries in prop::collection::btree_map("[a-cü設,;\"#&<]{1,5}( [a-c])?", "[a-cü設,;\"#&<]{1,5}", 1..8),
        delimiter in "[,;\t]",
        line_end in "\n|\r\n|\r",
        wide in any::<bool>(),
    ) {
        let mut table = format!("en{delimiter}de{line_end}");
        let mut tbx = String::from("<tbx>");
        for (source, target) in &entries {
            table += &([source, target].map(|term| format!("\"{}\"", term.replace('"', "\"\""))).join(&delimiter) + &line_end);
            let section = |language, term: &str| {
                let term = term.replace('&', "&amp;").replace('<', "&#60;");
                format!("<langSec xml:lang='{language}'><termSec><term>{term}</term></termSec></langSec>")
            };
            tbx += &format!("<conceptEntry>{}{line_end}{}</conceptEntry>", section("de", target), section("en", source));
        }
        let expected: Vec<String> = entries.iter().map(|(source, target)| format!("{source}={target}")).collect();
        for file in [table, tbx + "</tbx>"] {
            let bytes = if wide { utf16(&format!("\u{FEFF}{file}"), u16::to_be_bytes) } else { file.into_bytes() };
            prop_assert_eq!(&pairs(&load(bytes)), &expected);
        }
    }
}

#[test]
fn multiterm_gives_synonyms_by_their_status() {
    let term = |text: &str, status: &str| {
        format!(
            "<termGrp><term>{text}</term><descripGrp><descrip type='Status'>{status}</descrip></descripGrp></termGrp>"
        )
    };
    let german =
        [term("Drillbohrer", "Forbidden"), term("Bohrer", "Admitted"), term("Bohrmaschine", "Preferred")]
            .concat();
    let file = format!(
        "<?xml version='1.0' encoding='UTF-16'?><mtf><conceptGrp><concept>7</concept>\
         <languageGrp><language type='German' lang='DE-DE'/>{german}</languageGrp>\
         <languageGrp><language type='English'/>{}</languageGrp></conceptGrp></mtf>",
        term("drill", "")
    );
    for bytes in [utf16(&format!("\u{FEFF}{file}"), u16::to_le_bytes), file.into()] {
        assert_eq!(pairs(&load(bytes)), ["drill=Bohrmaschine", "drill=Bohrer"]);
    }
}

#[test]
fn a_termbase_that_was_saved_as_utf8_is_read_so_whatever_it_declares() {
    assert_eq!(pairs(&load(TBX_V2.replace("UTF-8", "windows-1252"))), pairs(&load(TBX_V2)));
}
