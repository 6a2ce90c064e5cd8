//! The grammar that entries carry: how it is read, and what it changes in matching.

use std::sync::Arc;

use termweave::glossary::{Glossary, GlossaryOptions, Term, find_terms};
use termweave::{ErrorKind, Gender, PartOfSpeech};

fn read(text: &str) -> Glossary {
    Glossary::from_bytes(text.as_bytes(), &GlossaryOptions::new("en", "de")).unwrap()
}

/// Each target with what is said of it.
fn grammars(text: &str) -> Vec<String> {
    let glossary = read(text);
    let described = glossary.pairs_with_grammar().map(|(_, target, grammar)| {
        let mut words = vec![target.to_owned()];
        words.extend(grammar.part_of_speech.map(|class| class.to_string()));
        words.extend(grammar.gender.map(|gender| gender.to_string()));
        words.extend(grammar.is_plural.then(|| "plural-only".to_owned()));
        words.extend(grammar.is_invariable.then(|| "invariable".to_owned()));
        words.extend(grammar.forms.iter().map(|(name, text)| format!("{name}={text}")));
        words.join(" ")
    });
    described.collect()
}

#[test]
fn a_gender_is_read_in_its_usual_spellings() {
    for (gender, labels) in [
        ("masculine", &["m", "M.", "masc", "Masculine", "der", "Maskulinum", "m/n"][..]),
        ("feminine", &["f", "fem.", "die", "féminin"]),
        ("neuter", &["n", "neut", "das", "Neutrum", "neutru"]),
    ] {
        for label in labels {
            assert_eq!(
                grammars(&format!("en\tde\tgender\nx\tY\t{label}\n")),
                [format!("Y {gender}")],
                "{label}"
            );
        }
    }
}

#[test]
fn a_column_of_grammar_finds_its_terms() {
    for table in [
        "en,de,gender,plural\ntap,Hahn,m,Hähne",
        "en;Artikel;de;Mehrzahl\ntap;der;Hahn;Hähne",
        "en,plural,fr,gender,de,gender,plural\ntap,taps,vanne,f,Hahn,m,Hähne",
        "en,de,fr,Gender (fr),Gender (de),Plural (de)\ntap,Hahn,vanne,f,m,Hähne",
        "source,target,source plural,target gender,target plural\ntap,Hahn,taps,m,Hähne",
    ] {
        assert_eq!(grammars(table), ["Hahn masculine plural=Hähne"], "{table}");
    }
    let table = "pos,en,de,invariable,number,genitive\nn.,costs,Kosten,,pl,\nname,Acme,Acme,yes,,\n,name,Name,,,Namens";
    assert_eq!(
        grammars(table),
        ["Kosten noun plural-only", "Acme proper_noun invariable", "Name genitive=Namens"]
    );
}

#[test]
fn what_is_not_understood_is_named_and_the_entry_stays() {
    let table = "en,de,gender,plural,Comment,empty\ntap,Hahn,big,-e,check this,\n";
    assert_eq!(grammars(table), ["Hahn"]);
    let report = read(table).report().clone();
    assert_eq!(report.ignored_columns, ["\"Comment\"", "\"empty\""]);
    let warnings = report.warnings.join("\n");
    assert!(warnings.contains("\"big\" is no gender") && warnings.contains("\"-e\""), "{warnings}");
}

#[test]
fn a_form_loses_its_article_and_a_remark_is_no_form() {
    let table = "en,de,plural\nscrew,Schraube,die Schrauben\noil,Öl,n/a\ndust,Staub,kein Plural\n";
    assert_eq!(grammars(table), ["Schraube plural=Schrauben", "Öl", "Staub"]);
    assert_eq!(read(table).report().warnings.len(), 2);
}

#[test]
fn tbx_gives_grammar_in_both_of_its_styles() {
    let notes = r#"<martif><text><body><termEntry>
        <langSet xml:lang="en"><tig><term>cost</term><termNote type="partOfSpeech">noun</termNote></tig></langSet>
        <langSet xml:lang="de">
          <tig><term>Aufwand</term><termNote type="grammaticalGender">masculine</termNote></tig>
          <ntig><termGrp><term>Kosten</term><termNote type="grammaticalNumber">plural</termNote></termGrp></ntig>
        </langSet></termEntry></body></text></martif>"#;
    let elements = r#"<tbx xmlns:min="m" xmlns:basic="b"><text><body><conceptEntry>
        <langSec xml:lang="en"><termSec><term>cost</term><min:partOfSpeech>noun</min:partOfSpeech></termSec></langSec>
        <langSec xml:lang="de">
          <termSec><term>Aufwand</term><basic:grammaticalGender>masculine</basic:grammaticalGender></termSec>
          <termSec><term>Kosten</term><grammaticalNumber>plural</grammaticalNumber></termSec>
        </langSec></conceptEntry></body></text></tbx>"#;
    for file in [notes, elements] {
        assert_eq!(grammars(file), ["Aufwand noun masculine", "Kosten noun plural-only"]);
    }
}

fn targets(text: &str, terms: &[Term]) -> Vec<String> {
    let glossary = Glossary::from_terms(terms.to_vec(), &GlossaryOptions::new("en", "de")).unwrap();
    let found = find_terms(text, "en", &[], &[Arc::new(glossary)]).unwrap();
    found.into_iter().map(|occurrence| occurrence.targets.join("|")).collect()
}

#[test]
fn a_noun_and_a_verb_of_one_spelling_each_match_their_own_use() {
    let terms = [
        Term::new("file", "Akte").part_of_speech(PartOfSpeech::Noun),
        Term::new("file", "einreichen").part_of_speech(PartOfSpeech::Verb),
    ];
    for text in
        ["They file a claim.", "You must file it.", "File the claim.", "She filed it.", "He files claims."]
    {
        assert_eq!(targets(text, &terms), ["einreichen"], "{text}");
    }
    for text in ["Open the file.", "Each file is read.", "Send us your files."] {
        assert_eq!(targets(text, &terms), ["Akte"], "{text}");
    }
}

#[test]
fn a_noun_is_not_taken_for_a_verb() {
    let terms = [Term::new("water", "Wasser").gender(Gender::Neuter)];
    for text in [
        "Can water get in?",
        "We give you water.",
        "It is close to water.",
        "Water is wet.",
        "Add oil and water.",
    ] {
        assert_eq!(targets(text, &terms), ["Wasser"], "{text}");
    }
}

#[test]
fn a_form_needs_a_known_name_and_a_text() {
    for (term, cause) in
        [(Term::new("a", "B").form("ablative", "Bo"), "genitive"), (Term::new("a", "B").plural(" "), "empty")]
    {
        let error = find_terms("a", "en", &[term], &[]).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidArgument && error.to_string().contains(cause), "{error}");
    }
}
