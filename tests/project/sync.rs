use crate::project::{CONFIG, Project, assert_has, fields, row};

const TEMPLATE: &str = "msgid \"Open the door.\"\nmsgstr \"\"\n";
const GETTEXT: &str = "[[files]]\nsource = \"shop.pot\"\ntarget = \"{lang}.po\"\n";

#[test]
fn every_language_is_brought_up_to_date_and_one_without_a_model_fails_alone() {
    let config =
        CONFIG.replace(r#"["de"]"#, "[\"de\", \"ja\", \"fr\"]\nglossaries = [\"terms.csv\"]") + GETTEXT;
    let project = Project::new(&[
        ("termweave.toml", &config),
        ("terms.csv", "en,de,fr\nvalve,Schieber,robinet\n"),
        ("shop.pot", TEMPLATE),
        ("en.json", r#"{"door": "Open the door.", "valve": "The valve is open."}"#),
        ("de.json", r#"{"door": "Tür auf!"}"#),
    ]);
    let before = project.snapshot();
    assert_eq!(row(&project.run("sync --dry-run").success(), "de"), "2 0 1 2 0");
    assert!(project.snapshot() == before && !project.outer.path().join("home").exists());

    let first = project.run_with_model("sync");
    assert_eq!(
        ["de", "ja", "fr"].map(|tag| row(&first.out, tag)),
        ["2 0 1 2 0", "0 0 0 0 3 no model", "3 0 0 3 0"]
    );
    first.fails(1, &["ja is not translated", "[languages.ja]"]);
    assert!(!project.path("ja.json").exists());
    assert_has(&project.read("fr.json"), &["robinet"]);
    assert_has(&project.read("de.json"), &["Schieber"]);
    // The other file is its memory.
    assert_has(&project.read("de.po"), &["Tür auf!"]);

    // The first of these parses the files, and the second knows them by their hashes.
    let synced = project.snapshot();
    for _ in 0..2 {
        assert_eq!(row(&project.run("sync --to de,fr").success(), "de"), "0 0 3 2 0");
        assert!(project.snapshot() == synced);
    }
    project.edit("en.json", "valve is open", "valve is closed");
    project.run("sync --to de").fails(1, &["de is not translated"]);
    assert_eq!(row(&project.run_with_model("sync --to de").success(), "de"), "0 1 2 2 0");
}

#[test]
fn only_what_waits_for_review_is_translated_anew() {
    let source = r#"{"a": "The valve is open.", "b": "The valve is closed."}"#;
    let project = Project::new(&[
        ("termweave.toml", CONFIG),
        ("en.json", source),
        ("terms.csv", "en,de\nvalve,Schieber\n"),
    ]);
    project.run_with_model("sync").success();
    project.run("accept de.json --id a").success();
    project.edit("termweave.toml", "\n\n", "\nglossaries = [\"terms.csv\"]\n");
    assert_eq!(row(&project.run_with_model("sync --retranslate").success(), "de"), "1 0 1 1 0");
    let german = project.read("de.json");
    assert!(german.find("Schieber") > german.find("\"b\""), "{german}");
}

#[test]
fn languages_that_share_a_file_have_a_record_each() {
    let config = "source = \"en\"\ntargets = [\"de\", \"fr\"]\n[[files]]\nsource = \"L.xcstrings\"\n";
    let catalogue = r#"{"sourceLanguage": "en", "strings": {"Open the door.": {}}, "version": "1.0"}"#;
    let project = Project::new(&[("termweave.toml", config), ("L.xcstrings", catalogue)]);
    project.run_with_model("sync").success();
    assert_has(&project.read("L.xcstrings"), &["Tür", "porte"]);
    assert_has(&project.read(".L.xcstrings.fr.termweave"), &[r#"["en","fr"]"#]);
    let synced = project.snapshot();
    assert_eq!(row(&project.run("sync").success(), "de"), "0 0 1 1 0");
    assert!(project.snapshot() == synced);
}

#[test]
fn another_model_than_the_pinned_one_is_refused() {
    let project = Project::new(&[("termweave.toml", CONFIG), ("en.json", r#"{"a": "Open the door."}"#)]);
    project.run_with_model("sync").success();
    let lock = project.read("termweave.lock");
    assert_has(&lock, &["version = 1", "[languages.de]", "t5-small"]);
    project.edit("termweave.lock", "sha256 = \"", "sha256 = \"0");
    project.edit("en.json", "}", r#", "b": "Close the door."}"#);
    project.run_with_model("sync").fails(1, &["not the one that termweave.lock pins"]);
    assert!(!project.read("de.json").contains("\"b\""));
    project.run_with_model("sync --update-models").success();
    assert_eq!(project.read("termweave.lock"), lock);
}

#[test]
fn what_the_source_has_lost_becomes_obsolete_or_is_named() {
    let kept = "msgid \"Open the door.\"\nmsgstr \"Tür auf!\"\n";
    let lost = "\n#, fuzzy\n#| msgid \"Stop\"\nmsgid \"Wait\"\nmsgstr \"\"\n\"Warte\"\n\nmsgid \"Go\"\nmsgstr \"\"\n";
    let german = r#"{"a": "Tür auf!", "old": "Alt"}"#;
    let project = Project::new(&[
        ("termweave.toml", &(CONFIG.to_owned() + GETTEXT)),
        ("shop.pot", TEMPLATE),
        ("de.po", &(kept.to_owned() + lost)),
        ("en.json", r#"{"a": "Open the door."}"#),
        ("de.json", german),
    ]);
    let ran = project.run("sync");
    assert_has(&ran.err, &["de.json: the source has lost 1 string", "`old`", "de.po: the source has lost 2"]);
    assert_eq!(row(&ran.success(), "de"), "0 0 2 0 0");
    assert_eq!(project.read("de.json"), german);
    assert_has(
        &project.read("de.po"),
        &[kept, "#~| msgid \"Stop\"\n#~ msgid \"Wait\"\n#~ msgstr \"\"\n#~ \"Warte\"\n"],
    );
    assert_eq!(fields(&project.run("status --output jsonl").success(), &["state", "id"]), ["lost old"]);

    project.write("shop.pot", &format!("{TEMPLATE}\nmsgid \"Wait\"\nmsgstr \"\"\n"));
    project.run("sync").success();
    assert_has(&project.read("de.po"), &["\nmsgid \"Wait\"\nmsgstr \"\"\n\"Warte\"\n"]);

    project.write("shop.pot", "msgid \"Quite another program\"\nmsgstr \"\"\n");
    project.run("sync").fails(1, &["none of the source's entries"]);
}

#[test]
fn a_persons_edit_is_recorded_without_a_model() {
    let files = [("termweave.toml", CONFIG), ("en.json", r#"{"a": "Open"}"#), ("de.json", r#"{"a": "Auf"}"#)];
    let project = Project::new(&files);
    project.run("sync").success();
    let record = project.read(".de.json.termweave");
    project.edit("de.json", "Auf", "Öffnen");
    project.run("sync").success();
    assert_ne!(project.read(".de.json.termweave"), record);
}

#[test]
fn an_entry_without_words_stays_finished() {
    let catalogue = "msgid \"%s: %s\"\nmsgstr \"%s: %s\"\n";
    let config = "source = \"en\"\ntargets = [\"de\"]\n".to_owned() + GETTEXT;
    let project = Project::new(&[
        ("termweave.toml", &config),
        ("shop.pot", "msgid \"%s: %s\"\nmsgstr \"\"\n"),
        ("de.po", catalogue),
    ]);
    project.run_with_model("translate --from en --to de --file shop.pot --out de.po").success();
    project.run("sync").success();
    assert_eq!(project.read("de.po"), catalogue);
}

#[test]
fn a_malformed_file_fails_alone() {
    let config = CONFIG.replace(r#"["de"]"#, r#"["de", "fr"]"#);
    let project = Project::new(&[
        ("termweave.toml", &config),
        ("en.json", r#"{"a": "Open"}"#),
        ("de.json", r#"{"a": "#),
        ("fr.json", r#"{"a": "Ouvrir"}"#),
    ]);
    let ran = project.run("sync");
    assert_eq!([row(&ran.out, "de"), row(&ran.out, "fr")], ["0 0 0 0 0 1 file failed", "0 0 1 0 0"]);
    ran.fails(1, &["de.json", "line 1"]);
}
