//! `translate --file`, `check`, and the command's manners.

mod fixes;
mod second_run;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Ran, command, en_de, run};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/files");
const CATALOGUE: &str = "msgid \"Open the valve slowly.\"\nmsgstr \"Drehe den Hahn langsam auf.\"\n\n\
    msgid \"<script>alert(1)</script> has %d parts\"\nmsgstr \"<script>alert(1)</script> hat Teile\"\n\n\
    msgid \"Close the valves.\"\nmsgstr \"Ventile zu!\"\n";

fn in_folder(folder: &Path, subcommand: &str, arguments: &str) -> Ran {
    run(en_de(subcommand).current_dir(folder).args(arguments.split(' ')), b"")
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files.iter().map(|(name, text)| (folder.path().join(name), text)) {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_folder_is_translated_with_its_terms_and_passes_its_own_check() {
    let folder = tempfile::tempdir().unwrap();
    let translate = || {
        let arguments = [
            "--term=valve=Schieber",
            "--inflect=always",
            "--output=jsonl",
            "--out=de/new",
            "--file",
            SAMPLES,
        ];
        run(en_de("translate").current_dir(&folder).args(arguments), b"")
    };
    let first = translate();
    assert!(first.err.contains(" 0 failed; "), "{}", first.err);
    for unit in objects(&first.success()).iter().filter(|unit| unit["status"] == "translated") {
        let has_term = unit["source"].as_str().unwrap().contains("he valve");
        assert!(!has_term || unit["text"].as_str().unwrap().contains("Schieber"), "{unit}");
    }
    let catalogue = fs::read_to_string(folder.path().join("de/new/shop.po")).unwrap();
    let help = catalogue.split("\"  -q, --quiet    ").nth(2).unwrap();
    assert!(help.contains("\\n\"\n\"                 "), "{help}");
    assert!(objects(&translate().success()).iter().all(|unit| unit["status"] == "kept"));

    let checked = run(en_de("check").current_dir(&folder).args(["--output=jsonl", SAMPLES, "de/new"]), b"");
    assert!(
        checked.status < Some(2)
            && objects(&checked.out).iter().all(|finding| finding["code"] == "untranslated"),
        "{}",
        checked.out
    );
}

#[test]
fn nothing_is_written_over_an_input_or_after_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, good) = (folder.path(), "{\"a\": \"Good morning.\"}");
    for (name, text) in
        [("good.json", good), ("bad.json", "{\n\"a\": }"), ("old.json", "{}"), ("good.i18n", good)]
    {
        fs::write(folder.join(name), text).unwrap();
    }
    in_folder(folder, "translate", "--file good.json --out ./good.json").fails(1, &["--in-place"]);
    in_folder(folder, "translate", "--file good.json --out x.json --report good.json")
        .fails(1, &["a path of its own"]);
    in_folder(folder, "translate", "--file bad.json --out old.json").fails(1, &["bad.json: line 2"]);
    in_folder(folder, "translate", "--file good.i18n --out x").fails(1, &["--format"]);
    in_folder(folder, "translate", "--file good.json").fails(2, &["--out"]);
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(
        (read("good.json"), read("old.json"), folder.read_dir().unwrap().count()),
        (good.into(), "{}".into(), 4)
    );

    let printed = in_folder(folder, "translate", "--file good.i18n --format json --out -").success();
    in_folder(folder, "translate", "--file good.json --in-place").success();
    assert!(printed.contains("Morgen") && read("good.json") == printed);
}

#[test]
fn a_check_names_what_stands_for_a_term_and_its_status_suits_ci() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("de.po"), CATALOGUE).unwrap();
    fs::write(folder.join("terms.tsv"), "valve\tVentil\n").unwrap();
    let checked =
        in_folder(folder, "check", "de.po --glossary terms.tsv --output jsonl --report report.html");
    let findings = objects(&checked.out);
    checked.fails(1, &["3 units checked; 1 term found; 2 findings"]);
    assert_eq!(findings[0]["message"], "`valve` should be `Ventil`, not `Hahn`");
    assert_eq!(
        (&findings[0]["source"], &findings[1]["code"], &findings[1]["line"]),
        (&json!("Open the valve slowly."), &json!("placeholder_mismatch"), &json!(4))
    );

    let page = fs::read_to_string(folder.join("report.html")).unwrap();
    assert!(!page.contains("<script") && page.contains("<mark class=\"term\">Ventile</mark>"));
    let parts = ["2 of 3 (67%) need a person", "id=\"only-term_missing\"", "1 applied, 1 missing"];
    assert_eq!(parts.map(|part| page.contains(part)), [true; 3], "{page}");
    assert!(page.find("&lt;script&gt;") < page.find("<mark class=\"finding\">Hahn</mark>"));

    let without_model = in_folder(folder, "check", "de.po --glossary terms.tsv --no-model");
    assert!(without_model.out.starts_with("de.po:1: `valve` should be `Ventil` [term_missing]\n"));
    fs::write(folder.join("a.en"), "Open the valve.\n").unwrap();
    fs::write(folder.join("a.de"), "Ventil auf!\n").unwrap();
    assert_eq!(in_folder(folder, "check", "a.en a.de --glossary terms.tsv").success(), "");
    in_folder(folder, "check", "absent.po").fails(2, &["absent.po"]);
    in_folder(folder, "check", "de.po --glossary absent.tsv").fails(2, &["absent.tsv"]);
}

#[test]
fn numbered_tags_go_with_named_ones_and_a_longer_word_is_not_the_term() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("en.json"), r#"{"a": "Click <0>here</0> and <b>go</b>."}"#).unwrap();
    assert!(in_folder(folder, "translate", "--file en.json --out -").success().contains("</0>"));
    fs::write(folder.join("a.en"), "Open the valve.\n".repeat(2)).unwrap();
    fs::write(folder.join("a.de"), "Öffne den Ventilator.\nÖffne den Ventildeckel.\n").unwrap();
    in_folder(folder, "check", "a.en a.de --term valve=Ventil").fails(1, &["1 term found; 1 finding"]);
}

#[test]
fn a_bilingual_document_is_no_inline_markup() {
    for document in
        [fs::read(format!("{SAMPLES}/shop.xlf")).unwrap(), b"<tmx version=\"1.4\">\n<seg>Open</seg>".to_vec()]
    {
        let ran = run(en_de("translate").arg("--markup=xml"), &document);
        assert!(!ran.out.contains("<se") && !ran.out.contains("<source"));
        ran.fails(1, &["--file"]);
    }
}

#[test]
fn each_json_line_has_its_own_id_markup_and_languages() {
    let lines = [
        json!({"id": 7, "source": "The <b>house</b> is red.", "markup": "html", "to": "fr"}),
        json!({"id": "a1", "source": "The house is red."}),
        json!({"id": ["x"], "source": 1}),
    ];
    let input = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
    let results =
        objects(&run(en_de("translate").args(["--input=jsonl", "--output=jsonl"]), input.as_bytes()).out);
    assert!(results.iter().map(|result| &result["id"]).eq(lines.iter().map(|line| &line["id"])));
    let text = |nth: usize| results[nth]["text"].as_str().unwrap();
    assert!(text(0).contains("<b>maison</b>") && text(1).contains("Haus") && results[2]["error"].is_string());
    assert_eq!(results[1]["findings"], json!([]));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(command().args(["completions", shell]), b"").success().contains("overwrite"));
    }
}
