use std::sync::Arc;

use termweave::{
    ErrorKind, FileFormat, FileOptions, Markup, Memory, MemoryOptions, MessageFormat, Request, Translation,
    WarningCode, translate_file,
};

use super::{HOUSE_STYLE, memory_to, with};
use crate::support::*;

const PUMPS: &str = include_str!("../../data/memories/pumps.tmx");

fn is_repaired(translation: &Translation) -> bool {
    translation.warning_details.iter().any(|warning| warning.code == WarningCode::MatchRepaired)
}

#[test]
fn an_exact_match_comes_back_as_stored_and_is_reported() {
    let stored = ("Open the _valve. Then wait…\n", "Ven_til auf – und »warten«!\n");
    let found = translate(with(&[("Open it.", "Auf."), stored], stored.0).n_best(3));
    let best = &found.matches[0];
    assert_eq!((&*found.text, found.n_best.len(), found.warnings.len()), (stored.1, 1, 0));
    assert_eq!((best.score, &*best.source, &*best.target, best.is_reused), (100, stored.0, stored.1, true));
    assert_eq!((&*best.origin, best.id.as_deref(), best.source_span.clone()), ("plant", Some("7"), 0..29));
}

#[test]
fn an_exact_match_runs_no_model() {
    let translator = load(options().simulate_gpu(true));
    let runs = || translator.gpu_activity().unwrap().steps;
    let (before, request) =
        (runs(), with(&[("Open <b>it</b>.", "<b>Auf</b>!")], "Open <b>it</b>.").markup(Markup::Xml));
    assert_eq!((&*translator.translate(&request).unwrap().text, runs()), ("<b>Auf</b>!", before));
    translator.translate(&request.text("Open them.")).unwrap();
    assert!(runs() > before);
}

#[test]
fn numbers_and_placeholders_are_carried_over() {
    let cases = [
        (("Page 1 of 5", "Von 5 Seiten die 1."), "Page 12 of 90", "Von 90 Seiten die 12."),
        (("It costs 1,200.50 now.", "Nun 1.200,50."), "It costs 7,000,000.25 now.", "Nun 7.000.000,25."),
        (("Copy %s to %s", "Nach %2$s: %1$s"), "Copy {a} to {b}", "Nach {b}: {a}"),
        (("Hi {name}, step 2", "Schritt 2, {name}!"), "  Hi %s, step 3\n", "  Schritt 3, %s!\n"),
    ];
    for (stored, text, expected) in cases {
        let found = translate(with(&[stored], text));
        assert_eq!((&*found.text, found.matches[0].score, found.matches[0].is_reused), (expected, 99, true));
    }
}

#[test]
fn a_match_is_not_reused_where_a_number_or_an_argument_could_go_wrong() {
    let cases = [
        (("Wait 2 days", "Zwei Tage warten"), "Wait 3 days"),
        (("Page 5 of 5", "Von 5 Seiten die 5."), "Page 3 of 5"),
        (("Set it to 2 bar", "Auf 2 bar stellen"), "Set it to 2.5 bar"),
        (("Copy {a} to {b}", "Nach {b}: {a}"), "Copy %s to %d"),
        (("Keep 10 ft away", "10 ft (3 m) Abstand halten"), "Keep 50 ft away"),
        (("Wait 1 minute", "1 Minute warten"), "Wait 5 minute"),
        (("Valve V2 is open", "Ventil V2 ist offen"), "Valve V3 is open"),
    ];
    for (stored, text) in cases {
        let found = translate(with(&[stored], text));
        assert!(!found.matches[0].is_reused && found.text != stored.1, "{}", found.text);
    }
}

#[test]
fn what_a_host_protects_is_not_translated_by_a_match() {
    let stored = [("Click <b>Save</b> now.", "Jetzt <b>Sichern</b> anklicken.")];
    for element in ["<span translate=\"no\">Save</span>", "<code>Save</code>"] {
        assert!(
            translate(with(&stored, &format!("Click {element} now.")).markup(Markup::Html))
                .text
                .contains(element)
        );
    }
    assert!(translate(with(&stored, stored[0].0).keep("Save")).text.contains("Save"));
}

#[test]
fn a_stored_placeholder_that_the_source_lacks_gets_a_warning() {
    let stored = [
        ("You have %d files.", "Sie haben %s Dateien."),
        ("Copy %s to %s", "%2$s erhält eine Kopie von %1$s"),
    ];
    let codes = |text| {
        Vec::from_iter(translate(with(&stored, text)).warning_details.iter().map(|warning| warning.code))
    };
    assert_eq!([codes(stored[0].0), codes(stored[1].0)], [vec![WarningCode::MatchPlaceholder], vec![]]);
    // In a longer text the numbers would be wrong, and the arguments must keep their order.
    assert_eq!(
        translate(with(&stored, "Yes. Copy %s to %s")).text,
        translate(request("Yes. Copy %s to %s", &[])).text
    );
}

#[test]
fn a_stored_units_tags_become_those_of_the_request() {
    let memory = Arc::new(Memory::from_bytes(PUMPS.as_bytes(), &MemoryOptions::new("en", "de")).unwrap());
    let cases = [
        (Markup::None, "Press <b>Stop</b> & %s.", "%s & <b>Halt</b> drücken."),
        (
            Markup::Html,
            "Press <a href='x'>Stop</a> &amp; <img src=y>.",
            "<img src=y> &amp; <a href='x'>Halt</a> drücken.",
        ),
        (
            Markup::Xml,
            "Press <g id=\"4\">Stop</g> &amp; <ph id=\"5\">{0}</ph>.",
            "<ph id=\"5\">{0}</ph> &amp; <g id=\"4\">Halt</g> drücken.",
        ),
        (Markup::Xml, "<p>Open the valve, then wait.</p>", "<p>Öffnen Sie das Ventil, dann warten Sie.</p>"),
    ];
    for (markup, text, expected) in cases {
        assert_eq!(translate(request(text, &[]).memory(memory.clone()).markup(markup)).text, expected);
    }
}

#[test]
fn stored_text_stays_text_in_markup_and_in_a_message() {
    let stored = [("Name", "<Name> & Co"), ("Open {0}", "Ouvrir l'objet {0}")];
    let others = [
        ("Save & exit", "Sichern&amp & Ende"),
        ("Open it.", "Ventil <b>sofort</b> öffnen."),
        ("No name", "<Ohne Namen>"),
    ];
    let html = |text| translate(with(&others, text).markup(Markup::Html)).text;
    assert_eq!(html("Save &amp; exit"), "Sichern&amp;amp &amp; Ende");
    assert_eq!(html("<p>Open it.</p>"), "<p>Ventil <b>sofort</b> öffnen.</p>");
    assert_eq!(
        html("<li>No name</li><li>Open it.</li>"),
        "<li>&lt;Ohne Namen&gt;</li><li>Ventil sofort öffnen.</li>"
    );
    assert_eq!(translate(with(&stored, "Name").markup(Markup::Xml)).text, "&lt;Name&gt; &amp; Co");
    assert_eq!(
        translate(with(&stored, "Open {0}").message_format(MessageFormat::Java)).text,
        "Ouvrir l''objet {0}"
    );
}

#[test]
fn each_sentence_of_a_text_has_its_own_match() {
    let text = "The image has no layers.  The weather is fine. Could not open the file %s for reading.";
    let found = translate(with(&HOUSE_STYLE, text));
    assert!(
        found.text.starts_with("Dem Bild fehlen Ebenen.  Das Wetter")
            && found.text.ends_with(HOUSE_STYLE[1].1)
    );
    let reused =
        found.matches.iter().filter(|found| found.is_reused).map(|found| &text[found.source_span.clone()]);
    assert_eq!(Vec::from_iter(reused), [HOUSE_STYLE[2].0, HOUSE_STYLE[1].0]);
}

#[test]
fn a_stored_translation_with_the_term_in_any_form_stands() {
    let stored = ("Check the _valves.", "Alle _Hähne prüfen!");
    let found = translate(with(&[stored], stored.0).glossary(glossary(&[("valve", "Hahn")])));
    assert_eq!((&*found.text, found.terms[0].written.as_deref()), (stored.1, Some("Hähne")));
    assert!(!is_repaired(&found));
    let found = translate(
        with(&[("SHUT THE VALVE", "HAHN ZU")], "SHUT THE VALVE").glossary(glossary(&[("valve", "Hahn")])),
    );
    assert!(found.text == "HAHN ZU" && !is_repaired(&found));
}

#[test]
fn a_stored_translation_that_breaks_a_promise_is_repaired_and_says_so() {
    let stored = with(&HOUSE_STYLE, HOUSE_STYLE[0].0);
    let found = translate(stored.clone().glossary(glossary(&[("button", "Schaltfläche")])));
    assert!(
        found.text.starts_with("Betätige die Schaltfläche") && found.text.ends_with("Ebene zu sichern."),
        "{}",
        found.text
    );
    assert!(is_repaired(&found) && found.warnings[0].contains("Schaltfläche"));
    assert_eq!((found.matches[0].score, found.matches[0].is_reused), (100, false));

    // No part of a forbidden word is rewarded either.
    for (word, part) in [("sichern", "sicher"), ("Knopf", "Knop")] {
        let found = translate(stored.clone().forbid(word));
        assert!(
            is_repaired(&found) && !found.text.contains(part) && found.text.contains("Ebene"),
            "{}",
            found.text
        );
    }
}

#[test]
fn a_correction_holds_from_the_next_request_on() {
    let memory = memory_to("de", &HOUSE_STYLE);
    let request = request(HOUSE_STYLE[0].0, &[]).memory(memory.clone());
    assert_eq!(translate(request.clone()).text, HOUSE_STYLE[0].1);
    let corrected = "Drücke die Taste, um die aktive Ebene abzulegen.";
    memory.add(HOUSE_STYLE[0].0, corrected, "").unwrap();
    assert_eq!(translate(request.clone()).text, corrected);
    assert!(
        translate(request.text("Click the button to save the current image."))
            .text
            .starts_with("Drücke die Taste")
    );
}

#[test]
fn the_earlier_memory_and_the_later_date_win() {
    let unit = |date, target| {
        format!(
            "<tu changedate='{date}T000000Z'><tuv lang='en'><seg>Stop</seg></tuv><tuv lang='de' creationdate='20100101T000000Z'><seg>{target}</seg></tuv></tu>"
        )
    };
    let file = format!("<tmx>{}{}</tmx>", unit(20240101, "Neu"), unit(20200101, "Alt"));
    let dated = Arc::new(Memory::from_bytes(file.as_bytes(), &MemoryOptions::new("en", "de")).unwrap());
    assert_eq!(
        translate(request("Stop", &[]).memory(dated.clone()).memory(memory_to("de", &[("Stop", "Halt")])))
            .text,
        "Neu"
    );
    assert_eq!(translate(with(&[("Stop", "Halt")], "Stop").memory(dated)).text, "Halt");
}

#[test]
fn the_very_same_source_beats_one_with_other_white_space() {
    assert_eq!(translate(with(&[("Due", "Fällig"), ("Due ", "Fällig am ")], "Due")).text, "Fällig");
}

#[test]
fn a_memory_of_other_languages_is_refused() {
    let error = TRANSLATOR.translate(&request("Stop", &[]).memory(memory_to("fr", &[]))).unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidArgument && error.to_string().contains("plant"), "{error}");
}

#[test]
fn a_stored_translation_has_a_term_only_where_the_check_would_find_it() {
    for (stored, stands) in
        [("Ventilator öffnen.", false), ("Ventildeckel öffnen.", true), ("VENTILE öffnen.", true)]
    {
        let request = with(&[("Open the valve.", stored)], "Open the valve.");
        let found = translate(request.glossary(crate::support::glossary(&[("valve", "Ventil")])));
        assert_eq!((found.text == stored, is_repaired(&found)), (stands, !stands), "{found:?}");
    }
}

#[test]
fn a_match_is_not_reused_across_a_number_that_changes_the_grammar() {
    let memory = memory_to(
        "ro",
        &[("Delete 5 files now.", "Șterge 5 fișiere acum."), ("Wait 30 days.", "Așteaptă 30 de zile.")],
    );
    for (text, is_reused, part) in [
        ("Delete 7 files now.", true, "7 fișiere"),
        ("Delete 25 files now.", false, "25 de fișiere"),
        ("Wait 45 days.", true, "45 de zile"),
        ("Wait 3 days.", false, "3 zile"),
    ] {
        let found = translate(Request::new("en", "ro", text).memory(memory.clone()));
        assert!(found.matches[0].is_reused == is_reused && found.text.contains(part), "{}", found.text);
    }
}

#[test]
fn codes_without_an_x_keep_their_words() {
    let code = |i: u8, kind: &str, word: &str| {
        format!("<bpt i='{i}' type='{kind}'>{{}}</bpt>{word}<ept i='{i}'>{{}}</ept>")
    };
    // The numbers follow the codes, or their order in each language.
    for ([first, second], [i, j]) in
        [(["bold", "italic"], [2, 1]), (["bold", "italic"], [1, 2]), (["link"; 2], [2, 1])]
    {
        let source = format!("Copy {} to {}", code(1, first, "this"), code(2, second, "that"));
        let target = format!("Nach {} kommt {}", code(i, second, "dort"), code(j, first, "dies"));
        let file = format!(
            "<tmx><tu><tuv lang='en'><seg>{source}</seg></tuv><tuv lang='de'><seg>{target}</seg></tuv></tu></tmx>"
        );
        let memory = Arc::new(Memory::from_bytes(file.as_bytes(), &MemoryOptions::new("en", "de")).unwrap());
        let found =
            translate(request("Copy <b>this</b> to <i>that</i>", &[]).markup(Markup::Html).memory(memory));
        assert_eq!(found.text, "Nach <i>dort</i> kommt <b>dies</b>");
    }
}
/// The `msgstr` lines that a template's entries get from a memory.
fn from_memory(memory: &str, to: &str, entries: &str) -> Vec<String> {
    let memory = Memory::from_bytes(memory.as_bytes(), &MemoryOptions::new("en", to)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    memory.save(folder.path().join("saved.jsonl")).unwrap();
    let saved = Memory::from_file(folder.path().join("saved.jsonl"), &MemoryOptions::new("en", to)).unwrap();
    let request = Request::new("en", to, "").memory(Arc::new(saved));
    let result = translate_file(&TRANSLATOR, entries.as_bytes(), &request, &FileOptions::new(FileFormat::Po));
    result.unwrap().units.into_iter().map(|unit| unit.translation.text).collect()
}

fn entry(context: &str, source: &str, target: &str) -> String {
    let context = if context.is_empty() { String::new() } else { format!("msgctxt \"{context}\"\n") };
    format!("{context}msgid \"{source}\"\nmsgstr \"{target}\"\n\n")
}

#[test]
fn an_entry_gets_the_unit_of_its_context() {
    let others = String::from_iter((0..50).map(|nth| entry(&format!("menu {nth}"), "Open", "Aufmachen")));
    let memory = entry("state", "Open", "Offen")
        + &others
        + &entry("", "Open", "Öffnen")
        + &entry("verb", "Open", "Auf");
    let entries = ["state", "verb", "", "new"].map(|context| entry(context, "Open", "")).concat();
    assert_eq!(from_memory(&memory, "de", &entries), ["Offen", "Auf", "Öffnen", "Öffnen"]);
}

#[test]
fn an_alternative_translation_holds_only_in_its_context() {
    let unit = |properties: &[(&str, &str)], source: &str, target: &str| {
        let properties = properties.iter().map(|(kind, value)| format!("<prop type='{kind}'>{value}</prop>"));
        let variants =
            format!("<tuv lang='en'><seg>{source}</seg></tuv><tuv lang='de'><seg>{target}</seg></tuv>");
        format!("<tu>{}{variants}</tu>", String::from_iter(properties))
    };
    let units = [
        unit(&[], "Open", "Öffnen"),
        unit(&[], "Door", "Tür"),
        unit(&[("file", "a.po"), ("path", "state")], "Open", "Offen"),
        unit(&[("file", "a.txt"), ("prev", "Door"), ("next", "")], "Open", "Auf"),
    ];
    let memory = format!("<tmx><header creationtool='OmegaT'/><body>{}</body></tmx>", units.concat());
    let entries = [("", "Open"), ("state", "Open"), ("", "Door"), ("last", "Open")];
    let entries = entries.map(|(context, source)| entry(context, source, "")).concat();
    assert_eq!(from_memory(&memory, "de", &entries), ["Öffnen", "Offen", "Tür", "Auf"]);
}

#[test]
fn each_plural_form_gets_its_own_unit() {
    for (to, sources, forms) in [
        ("ro", ["%d sheet", "%d sheets"], &["%d coală", "%d coli", "%d de coli"][..]),
        ("ro", ["Drop it", "Drop them"], &["Unu", "Puține", "Multe"]),
        ("de", ["%d new", "%d new"], &["%d neuer Eintrag", "%d neue Einträge"]),
    ] {
        let with_forms = |forms: &[&str]| {
            let lines = forms.iter().enumerate().map(|(nth, form)| format!("msgstr[{nth}] \"{form}\"\n"));
            format!("msgid \"{}\"\nmsgid_plural \"{}\"\n{}", sources[0], sources[1], String::from_iter(lines))
        };
        assert_eq!(from_memory(&with_forms(forms), to, &with_forms(&["", ""])), forms);
    }
}
