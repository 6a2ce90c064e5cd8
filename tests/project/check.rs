use serde_json::Value;

use crate::project::{CONFIG, Project, assert_has, fields};

const SOURCE: &str = "{\n\"count\": \"You have {n} files.\",\n\"door\": \"Open the door.\"\n}";
const GERMAN: &str = "{\n\"count\": \"Sie haben Dateien.\",\n\"door\": \"Tür auf!\"\n}";

/// It has a broken string, a stale one and a missing one.
fn faulty() -> Project {
    let project = Project::new(&[("termweave.toml", CONFIG), ("en.json", SOURCE), ("de.json", GERMAN)]);
    project.run("sync").success();
    project.edit("en.json", "Open the door.\"", "Lock the gate.\",\n\"new\": \"Wait here.\"");
    project
}

fn findings(project: &Project) -> Vec<String> {
    let ran = project.run("check --output jsonl");
    assert_eq!(ran.status, Some(i32::from(!ran.out.is_empty())), "{}", ran.err);
    fields(&ran.out, &["id", "code"])
}

#[test]
fn broken_stale_and_missing_strings_are_found() {
    let project = faulty();
    let before = project.snapshot();
    assert_eq!(findings(&project), ["new untranslated", "count placeholder_mismatch", "door source_changed"]);
    assert_has(&project.run("check").out, &["de.json:3: door: the translation is stale"]);
    assert!(project.snapshot() == before);
    project.run("check --glossary terms.tbx").fails(2, &["<FILE>"]);
    project.run("check en.json de.json").fails(2, &["--from"]);
}

#[test]
fn a_waiver_holds_until_its_string_changes() {
    let project = faulty();
    project.run("waive de.json:2 --code tag_mismatch").fails(1, &["no such finding"]);
    project.run("waive de.json:2 --reason Intended").success();
    assert_has(&project.read("termweave.waivers"), &["{\"termweave_waivers\":1}", "Intended"]);
    project.edit("de.json", "{\n", "{\n\n");
    assert_eq!(findings(&project), ["new untranslated", "door source_changed"]);
    for (file, old, new) in [("de.json", "haben", "besitzen"), ("en.json", "have", "own")] {
        project.edit(file, old, new);
        assert!(findings(&project).contains(&"count placeholder_mismatch".to_owned()));
        project.edit(file, new, old);
    }
}

#[test]
fn a_baseline_leaves_only_new_findings() {
    let project = faulty();
    project.run("check --write-baseline").success();
    assert_eq!(findings(&project), [""; 0]);
    project.edit("en.json", "\"new\"", "\"newer\": \"Go on.\", \"new\"");
    assert_eq!(findings(&project), ["newer untranslated"]);
    project.edit("de.json", "Sie haben", "Sie haben {n}");
    project.run("check --write-baseline").success();
    assert!(!project.read("termweave.baseline").contains("placeholder_mismatch"));
}

#[test]
fn sarif_has_each_finding_at_its_line() {
    let project = faulty();
    let log: Value = serde_json::from_str(&project.run("check --output sarif").out).unwrap();
    let run = &log["runs"][0];
    assert_eq!((log["version"].as_str(), run["results"].as_array().unwrap().len()), (Some("2.1.0"), 3));
    let (broken, rules) = (&run["results"][1], run["tool"]["driver"]["rules"].to_string());
    let place = &broken["locations"][0]["physicalLocation"];
    assert_eq!(broken["level"], "error");
    assert!(place["artifactLocation"]["uri"] == "de.json" && place["region"]["startLine"] == 2);
    assert_has(broken["message"]["text"].as_str().unwrap(), &["{{n}}"]);
    assert_has(&rules, &["untranslated", "placeholder_mismatch", "source_changed"]);

    project.write("de.json", "{");
    let ran = project.run("check --output sarif");
    assert_has(&ran.out, &["\"executionSuccessful\": false"]);
    ran.fails(2, &["could not be checked"]);
}

#[test]
fn a_page_is_checked_by_its_record() {
    let project = Project::new(&[
        ("termweave.toml", &CONFIG.replace("json", "md")),
        ("en.md", "Wait 30 seconds.\n\n```\nmake\n```\n"),
        ("de.md", "Warte 30 Sekunden.\n\n```\nmake\n```\n"),
    ]);
    project.run("sync").success();
    project.edit("de.md", "```\nmake\n```\n", "```\nmake\n```\n\nNur auf Deutsch.\n");
    assert_eq!(findings(&project), [""; 0]);
    project.edit("de.md", "30", "40");
    project.edit("en.md", "make", "make all");
    assert_eq!(findings(&project), [" source_changed", " number_mismatch"]);
}
