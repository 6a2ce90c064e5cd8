//! `translate` and `check` without a configuration.

use std::fs::File;

use crate::project::{Project, assert_has, fields};
use crate::support::names_in;

const SOURCE: &str = r#"{"a": "Open the door."}"#;

#[test]
fn a_folders_files_get_their_languages_names_and_the_others_are_named() {
    let french = r#"{"a": "Ouvrez la porte."}"#;
    let project = Project::new(&[
        ("in/app_en.arb", SOURCE),
        ("in/fr.json", french),
        ("in/how-to.json", SOURCE),
        ("in/logo.svg", ""),
        ("in/old.tmx", "<tmx/>"),
    ]);
    let ran = project.run_with_model("translate --from en --to de,ro --file in --out out/{lang}");
    assert_has(
        &ran.err,
        &[
            "fr.json: it is named for the language fr",
            "logo.svg: its extension",
            "old.tmx: it is a",
            "ro: 2 units",
        ],
    );
    ran.success();
    let visible = names_in(&project.path("out/ro")).into_iter().filter(|name| !name.starts_with('.'));
    assert_eq!(Vec::from_iter(visible), ["app_ro.arb", "how-to.json"]);
    assert_has(&project.read("out/de/app_de.arb"), &["Tür"]);
    project.run("check in out/de --from en --to de").success();
    project.run("translate --from en --to de,ro --file in --out both").fails(1, &["{lang}"]);
}

#[test]
fn text_is_translated_into_several_languages() {
    let project = Project::new(&[("unused", "")]);
    let text = project.run_with_model("translate --from en --to de,fr Water").success();
    assert_eq!(text.trim().split('\t').count(), 2);
    let lines = project.run_with_model("translate --from en --to de,fr --output jsonl Water").success();
    assert_eq!(fields(&lines, &["to"]), ["de", "fr"]);
    assert_eq!(fields(&lines, &["text"]).join("\t"), text.trim());
    project.run("translate --from en --to de,de Water").fails(1, &["each language once"]);
}

#[test]
fn a_file_over_the_limit_is_refused_by_its_size() {
    let project = Project::new(&[("en.json", SOURCE)]);
    // It is sparse where the system allows that.
    File::create(project.path("de.json")).unwrap().set_len((1 << 30) + 1).unwrap();
    project.run("check en.json de.json --from en --to de").fails(2, &["cannot read de.json", "1 GiB"]);
}
