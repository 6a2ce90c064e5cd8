//! Terms that take the form which their sentence needs, and sentences that agree with them.

use std::sync::Arc;

use termweave::{
    Gender, Glossary, GlossaryOptions, Inflect, Markup, PartOfSpeech, Request, Term, Translator,
};

use crate::support::*;

fn with_entry(to: &str, text: &str, term: Term) -> Request {
    let glossary = Glossary::from_terms([term], &GlossaryOptions::new("en", to)).unwrap();
    Request::new("en", to, text).glossary(Arc::new(glossary))
}

/// Each case is a sentence and a part of its translation.
#[track_caller]
fn check(to: &str, term: Term, cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        let found = translate(with_entry(to, text, term.clone()));
        assert!(
            found.text.contains(wanted) && statuses(&found) == ["applied"],
            "{wanted} is not in {}",
            found.text
        );
    }
}

#[test]
fn a_german_noun_is_declined_and_its_words_agree() {
    let cases = [
        ("The desk is damaged.", "Das Pult ist "),
        ("We need a new desk.", "ein neues Pult"),
        ("The price of the desk is high.", "des Pult"),
        ("We work with two desks.", "zwei Pulten"),
        ("The desk that we bought is small.", "Pult, das "),
    ];
    check("de", Term::new("desk", "Pult"), &cases);
    let cases = [
        ("The price of the detector is high.", "des optischen Melders"),
        ("The detector is new.", "Der optische Melder "),
    ];
    check("de", Term::new("detector", "optischer Melder"), &cases);
}

#[test]
fn french_elides_contracts_and_agrees() {
    let cases = [("The price of the nut is high.", "de l'écrou"), ("This nut is new.", "Cet écrou")];
    check("fr", Term::new("nut", "écrou"), &cases);
    check(
        "fr",
        Term::new("filter", "crépine"),
        &[("The filter was replaced.", "La crépine a été remplacée")],
    );
    check(
        "fr",
        Term::new("door", "portail"),
        &[("The price of the door is high.", "du portail"), ("The doors are new.", "portails")],
    );
    check("fr", Term::new("pipe", "tuyau"), &[("He is satisfied with the new pipes.", "nouveaux tuyaux")]);
    check(
        "fr",
        Term::new("system", "machine"),
        &[("He is in favour of such a system.", "une telle machine")],
    );
    check("fr", Term::new("hut", "hangar"), &[("The hut is new.", "Le hangar")]);
}

#[test]
fn romanian_has_its_definite_and_genitive_forms() {
    let cases = [
        ("The filter is new.", "Sita este nouă"),
        ("The price of the filter is high.", " sitei "),
        ("The filters are new.", "Sitele "),
    ];
    check("ro", Term::new("filter", "sită"), &cases);
    check("ro", Term::new("filter", "cheie"), &[("The price of the filter is high.", " cheii ")]);
    check("ro", Term::new("plan", "cheie"), &[("He works according to a precise plan.", "unei chei ")]);
    check("ro", Term::new("game", "partidă"), &[("We have never seen such a game.", "o astfel de partidă")]);
    check("ro", Term::new("website", "site web"), &[("The website is new.", "Site-ul web este")]);
    check("ro", Term::new("pump", "pompă centrifugă"), &[("The pumps are new.", "Pompele centrifuge")]);
    check("ro", Term::new("detector", "senzor optic"), &[("The detectors are new.", "Senzorii optici")]);
}

#[test]
fn a_given_gender_overrules_the_lexicon() {
    check(
        "de",
        Term::new("steps", "Leiter").gender(Gender::Feminine).stemmed(false),
        &[("Take the steps.", " die Leiter")],
    );
    check("de", Term::new("wire", "Leiter").gender(Gender::Masculine), &[("Check the wire.", " den Leiter")]);
    check("fr", Term::new("mast", "tour").gender(Gender::Feminine), &[("The mast is new.", "La tour")]);
}

#[test]
fn a_word_that_the_model_knows_takes_the_given_gender_too() {
    check(
        "de",
        Term::new("filter", "Filter").gender(Gender::Neuter),
        &[("The filter is new.", "Das Filter")],
    );
    check(
        "de",
        Term::new("filter", "Filter").gender(Gender::Masculine),
        &[("The filter is new.", "Der Filter")],
    );
    check("fr", Term::new("space", "espace").gender(Gender::Feminine), &[("Insert a space.", "une espace")]);
}

#[test]
fn a_french_homograph_has_its_usual_gender() {
    for (target, wanted) in [("page", "La page"), ("vapeur", "La vapeur"), ("mode", "Le mode")] {
        check("fr", Term::new("thing", target), &[("The thing is hot.", wanted)]);
    }
}

#[test]
fn a_fixed_german_noun_stands_after_von_in_place_of_a_genitive() {
    for (text, source, target, wanted) in [
        ("The price of the filter is high.", "filter", "Sieb", " vom Sieb "),
        ("The roof of a house is expensive.", "house", "Haus", " von einem Haus "),
    ] {
        let found = translate(request(text, &[(source, target)])).text;
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn no_word_takes_the_endings_of_another_class() {
    for (text, source, target) in [
        ("This is a generally accepted rule.", "generally", "generell"),
        ("Press the stop button.", "stop", "stoppen"),
    ] {
        let found = translate(with_entry("de", text, Term::new(source, target)));
        let written = found.terms[0].written.as_deref().unwrap().to_lowercase();
        assert!(!written.starts_with(&format!("{target}e")), "{}", found.text);
    }
    check("de", Term::new("broken", "gebrochen"), &[("The rule was broken.", " gebrochen")]);
    assert!(translate(with_entry("de", "There is a cure.", Term::new("cure", "heilen"))).terms.is_empty());
}

#[test]
fn a_german_compound_is_closed_with_its_link() {
    check("de", Term::new("page", "Seite"), &[("Select the page types.", "Seitentypen")]);
    check("de", Term::new("tank", "Behälter"), &[("Check the tank pressure.", "Behälterdruck")]);
    check("de", Term::new("seal", "Dichtung"), &[("The seal material is new.", "Dichtungsmaterial")]);
}

#[test]
fn a_translation_that_has_the_term_is_left_as_it_is() {
    for (to, text, source, target) in [
        ("de", "You can watch the press conference live.", "conference", "Konferenz"),
        ("de", "He is a human rights activist.", "human rights", "Menschenrechte"),
        ("de", "The roofs of the houses are red.", "house", "Haus"),
        ("fr", "The windows of the house are open.", "window", "fenêtre"),
        ("ro", "The price of the system is high.", "system", "sistem"),
    ] {
        let found = translate(with_entry(to, text, Term::new(source, target)));
        assert_eq!(
            (&found.text, statuses(&found)),
            (&translate(Request::new("en", to, text)).text, vec!["applied"])
        );
    }
}

#[test]
fn verbs_and_adjectives_take_the_form_of_their_place() {
    let cases = [
        ("Please submit the form.", "reichen Sie das Formular ein"),
        ("The form has been submitted.", " eingereicht"),
        ("You must submit the form.", " einreichen"),
    ];
    check("de", Term::new("submit", "einreichen").part_of_speech(PartOfSpeech::Verb), &cases);
    let verb = |target| Term::new("delete", target).part_of_speech(PartOfSpeech::Verb);
    check("fr", verb("effacer"), &[("The user deletes the file.", " efface ")]);
    check("ro", verb("elimina"), &[("The user deletes the file.", " elimină ")]);
    let adjective = |target| Term::new("faulty", target).part_of_speech(PartOfSpeech::Adjective);
    check("de", adjective("schadhaft"), &[("He works with a faulty machine.", "einer schadhaften ")]);
    check("fr", adjective("défaillant"), &[("He works with a faulty machine.", "machine défaillante")]);
    check("ro", adjective("avariat"), &[("He works with a faulty machine.", " avariată")]);
}

#[test]
fn reflexive_phrasal_and_irregular_verbs_are_conjugated() {
    for (to, source, target, text, wanted) in [
        ("de", "restart", "neu starten", "The server was restarted.", "neu gestartet"),
        ("de", "start", "in Betrieb nehmen", "Start the pump.", "Nehmen Sie die Pumpe in Betrieb"),
        ("de", "restore", "wiederherstellen", "The file was restored.", "wiederhergestellt"),
        ("de", "log in", "sich anmelden", "I logged in yesterday.", " angemeldet"),
        ("fr", "log in", "se connecter", "The user logs in.", "se connecte"),
        ("fr", "solve", "résoudre", "The problem was solved.", "résolu"),
        ("ro", "send", "a trimite", "The message was sent.", "trimis"),
        ("ro", "delete", "distruge", "The file was deleted.", "distrus"),
    ] {
        let found = TRANSLATOR.translate(&with_entry(
            to,
            text,
            Term::new(source, target).part_of_speech(PartOfSpeech::Verb),
        ));
        let found = found.unwrap();
        assert!(found.text.contains(wanted) && statuses(&found) == ["applied"], "{}", found.text);
    }
    let update = Term::new("update", "aktualisieren").part_of_speech(PartOfSpeech::Verb);
    assert!(translate(with_entry("de", "Updates are available.", update)).terms.is_empty());
}

#[test]
fn an_adjective_keeps_its_degree_and_is_not_taken_for_its_noun() {
    let cases = [
        ("This is a more reliable method.", "betriebssicherere"),
        ("It is the most reliable pump.", "betriebssicherste"),
    ];
    check("de", Term::new("reliable", "betriebssicher"), &cases);
    check("fr", Term::new("new", "nouvelle"), &[("They bought a new engine.", "nouveau")]);
    check("fr", Term::new("wide", "large"), &[("They dug a wide tunnel.", "tunnel large")]);
}

#[test]
fn a_fixed_term_keeps_its_bytes_and_its_article_agrees() {
    let text = "The price of the filter is high.";
    let entry = Term::new("filter", "Sieb");
    for request in [
        request(text, &[("filter", "Sieb")]),
        with_entry("de", text, entry.clone()).inflect(Inflect::Never),
        with_entry("de", text, entry.invariable(true)),
    ] {
        let found = translate(request);
        assert_eq!(found.terms[0].written.as_deref(), Some("Sieb"), "{}", found.text);
    }
    assert!(
        translate(request("The filter is damaged.", &[("filter", "Sieb")])).text.starts_with("Das Sieb ist ")
    );
    assert!(
        translate(request_to("fr", "Check the aerial.", &[("aerial", "antenne")])).text.contains("l'antenne")
    );
}

#[test]
fn always_inflects_a_plain_term_and_invents_no_compound() {
    let written = |text| {
        translate(request(text, &[("filter", "Sieb")]).inflect(Inflect::Always)).terms.remove(0).written
    };
    assert_eq!(written("The filter is damaged.").as_deref(), Some("Sieb"));
    assert!(matches!(written("The price of the filter is high.").as_deref(), Some("Siebs" | "Siebes")));
}

#[test]
fn several_terms_of_one_gender_keep_their_places() {
    let terms = [("tap", "Hahn"), ("plug", "Stopfen"), ("lid", "Deckel")];
    let found =
        translate(request("Remove the plug from the tap and close the lid.", &[]).glossary(glossary(&terms)));
    let places = ["Stopfen", "Hahn", "Deckel"].map(|target| found.text.find(target).unwrap());
    assert!(places.is_sorted() && found.warnings.is_empty(), "{}", found.text);
}

#[test]
fn markup_capitals_and_n_best_entries_hold_the_inflected_term() {
    let sieve = |text| with_entry("de", text, Term::new("filter", "Sieb"));
    assert!(translate(sieve("Clean the <b>filters</b>.").markup(Markup::Html)).text.contains("<b>Siebe</b>"));
    assert!(translate(sieve("THE FILTERS ARE DAMAGED")).text.starts_with("DIE SIEBE "));
    let found = translate(sieve("The filters are damaged.").n_best(4));
    assert!(
        found.n_best.len() > 1 && found.n_best.iter().all(|entry| entry.text.contains("Siebe")),
        "{found:?}"
    );
}

#[test]
fn a_forbidden_word_may_be_a_stand_in_or_a_form() {
    let sieve = with_entry("de", "The filters are damaged.", Term::new("filter", "Sieb"));
    let found = translate(["System", "Gerät", "Modell", "Kabel"].into_iter().fold(sieve, Request::forbid));
    assert!(found.text.contains("Siebe"), "{}", found.text);
}

#[test]
fn a_folder_without_lexicons_inflects_by_rule() {
    let folder = folder_without("lexicon");
    let request = with_entry("de", "We need a new manual.", Term::new("manual", "Betriebsanleitung"));
    let found = Translator::load(folder.path(), &options()).unwrap().translate(&request).unwrap();
    assert!(found.text.contains("eine neue Betriebsanleitung"), "{}", found.text);

    std::fs::write(folder.path().join("lexicon.de.tsv"), "termweave lexicon 1 0\nhahn").unwrap();
    let error =
        Translator::load(folder.path(), &options()).unwrap().translate(&request).unwrap_err().to_string();
    assert!(error.contains("lexicon.de.tsv") && error.contains("termweave setup"), "{error}");
}

#[test]
fn the_command_prints_the_forms_and_marks_its_guesses() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let table = "en,de,fr,ro,note\nwire,Litze,portail,supapă,x\nblob,Zorpung,problème,filtru,y\nroad,Weg,rue,stradă,\nduct,Kanal,canal,canal,\n";
    std::fs::write(&file, table).unwrap();
    for (to, wanted) in [
        (
            "de",
            &["Litze\tnoun\tfeminine\t", "plural: Litzen;", "Zorpung\tnoun\tfeminine?\t", "Zorpungen?"][..],
        ),
        ("fr", &["plural: portails\n", "problème\tnoun\tmasculine\t"]),
        ("ro", &["genitive: supapei;", "definite plural: filtrele;", "plural: străzi;", "plural: canale;"]),
    ] {
        std::sync::LazyLock::force(&MODEL);
        let ran = run(command().args(["glossary", "--forms", "--from=en", "--to", to]).arg(file.path()), b"");
        assert!(
            wanted.iter().all(|part| ran.out.contains(part)) && ran.err.contains("\"note\""),
            "{}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn json_terms_carry_grammar() {
    let lines = r#"{"source": "The valves are new.", "terms": [{"source": "valve", "target": "Zorp", "gender": "das", "plural": "Zörper"}]}
{"source": "The valve is new.", "terms": [{"source": "valve", "target": "Zorp", "gender": "tall"}]}
{"source": "The valves are new.", "terms": [{"source": "valve", "target": "Zorp", "plural": "-e"}]}"#;
    let ran = run(&mut en_de("translate --input=jsonl"), lines.as_bytes());
    assert!(ran.out.starts_with("Die Zörper "), "{}", ran.out);
    ran.fails(1, &["line 2", "tall", "masculine", "line 3", "whole form"]);
}
