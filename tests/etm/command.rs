//! `termweave etm` as a user runs it.
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Output};

use serde_json::json;
use termweave::ErrorKind;
use termweave::etm::Etm;

const TRAIN: &str = "train source target --links links --out";
const SCORE: &str = "score source target --links links --etm";
const TUNE: &str = "tune source n-best target --etm model --out";
const RESCORE: &str = "rescore source n-best --etm model --weights weights";

const TARGET: &str = "das Ventil ist jetzt offen\ndie Pumpe ist jetzt offen\n";
/// The decoder prefers the wrong word in both sentences, and its features cannot fix both.
const N_BEST: &str = "\
0 ||| das Klappe ist jetzt offen ||| LM0= -1 TM0= -1 -2 ||| -4 ||| 0-0 1-1 2-2 3-3 4-4
0 ||| das Ventil ist jetzt offen ||| LM0= -2 TM0= -1 -2 ||| -5 ||| 0-0 1-1 2-2 3-3 4-4
0 ||| das Hahn ist jetzt offen ||| LM0= -3 TM0= -1 -2 ||| -6 ||| 0-0 1-1 2-2 3-3 4-4
1 ||| die Ventil ist jetzt offen ||| LM0= -1 TM0= -1 -2 ||| -4 ||| 0-4=0-4 ||| 0-0 1-1 2-2 3-3 4-4
1 ||| die Pumpe ist jetzt offen ||| LM0= -2 TM0= -1 -2 ||| -5 ||| 0-4=0-4 ||| 0-0 1-1 2-2 3-3 4-4
1 ||| die Hahn ist jetzt offen ||| LM0= -3 TM0= -1 -2 ||| -6 ||| 0-4=0-4 ||| 0-0 1-1 2-2 3-3 4-4
";

/// A folder with a small corpus, its model and n-best lists.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("source", "the valve is now open\nthe pump is now open\n");
        folder.write("target", TARGET);
        folder.write("links", "0-0 1-1 2-2 3-3 4-4\n".repeat(2));
        folder.write("n-best", N_BEST);
        folder.write("weights", r#"{"format": 1, "weights": {"score": 1}}"#);
        folder.run(&format!("{TRAIN} model"));
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn output(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_termweave"));
        command.current_dir(&self.0).arg("etm").args(arguments.split(' ')).output().unwrap()
    }

    fn run(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The command fails with `message`, prints no result and leaves no file behind.
    #[track_caller]
    fn refuses(&self, arguments: &str, message: &str) {
        let files = || fs::read_dir(&self.0).unwrap().count();
        let (before, output) = (files(), self.output(arguments));
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(message), "`{message}` is not in: {stderr}");
        assert_eq!((output.status.code(), output.stdout.len(), files()), (Some(1), 0, before));
    }
}

#[test]
fn score_prints_the_four_scores_of_the_library() {
    let folder = Folder::new();
    let printed = folder.run(&format!("{SCORE} model"));
    let etm = Etm::open(folder.path("model")).unwrap();
    let links = [0, 1, 2, 3, 4].map(|word| (word, word));
    let expected = etm.score("the pump is now open", "die Pumpe ist jetzt offen", &links).unwrap();
    assert_eq!(
        printed.lines().nth(1).unwrap(),
        expected.to_array().map(|score| format!("{score:.6}")).join(" ")
    );
    let wrong = etm.score("the pump is now open", "die Ventil ist jetzt offen", &links).unwrap();
    assert!(
        wrong.to_array().iter().zip(expected.to_array()).all(|(&wrong, right)| wrong < right && right < 0.0)
    );
}

#[test]
fn the_same_text_gives_the_same_model_however_it_was_saved() {
    let folder = Folder::new();
    let windows = format!("\u{FEFF}{}", TARGET.replace('\n', " \r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in
        [windows.as_bytes(), &utf16, TARGET.trim_end().as_bytes(), TARGET.replace('\n', "\r").as_bytes()]
    {
        folder.write("target", saved);
        folder.run(&format!("{TRAIN} again"));
        assert!(folder.read("again") == folder.read("model"));
    }
}

#[test]
fn tuned_weights_choose_the_translations_of_the_training_text() {
    let folder = Folder::new();
    assert_eq!(folder.run(RESCORE), "das Klappe ist jetzt offen\ndie Ventil ist jetzt offen\n");
    folder.run(&format!("{TUNE} weights --features LM0,TM0,TM0.2"));
    assert_ne!(folder.run(RESCORE), TARGET);
    folder.run(&format!("{TUNE} weights --seed 7"));
    assert_eq!(folder.run(RESCORE), TARGET);
    let list = folder.run(&format!("{RESCORE} --output list"));
    assert!(
        list.starts_with("0 ||| das Ventil ist jetzt offen ||| score= -5.0") && list.lines().count() == 6
    );

    folder.run(&format!("{TUNE} again --seed 7"));
    assert_eq!(folder.read("again"), folder.read("weights"));
}

#[test]
fn a_list_with_a_decoders_own_etm_features_needs_no_model() {
    let folder = Folder::new();
    let with_feature = |line: &str| {
        let is_right = TARGET.lines().any(|right| line.contains(right));
        line.replace("LM0=", if is_right { "edtm= -1 LM0=" } else { "edtm= -9 LM0=" }) + "\n"
    };
    folder.write("n-best", String::from_iter(N_BEST.lines().map(with_feature)));
    folder.refuses(&format!("{TUNE} weights"), "or leave out --etm");
    folder.run("tune source n-best target --out weights --features LM0,edtm");
    assert_eq!(folder.run("rescore source n-best --weights weights"), TARGET);
    folder.refuses("tune source n-best target --out weights --features eitm", "there is no feature `eitm`");
}

#[test]
fn a_model_and_weights_of_format_1_give_what_they_gave() {
    let folder = Folder::new();
    folder.write("model", include_bytes!("../data/stored/1/pumps.etm"));
    folder.write("weights", include_bytes!("../data/stored/1/pumps.etm.weights"));
    assert_eq!(folder.run(&format!("{SCORE} model")), include_str!("../data/stored/1/pumps.scores"));
    assert_eq!(folder.run(RESCORE), TARGET);
}

#[test]
fn our_own_lists_are_rescored_and_keep_their_terms() {
    let folder = Folder::new();
    folder.run(&format!("{TRAIN} model --raw"));
    folder.write("source", "The valve.\nuntranslatable\n");
    let candidate = |text, score| json!({"text": text, "score": score, "terms": [text], "alignment": [[0, 3, 0, 3], [4, 9, 4, 10]]});
    let line = json!({"n_best": [candidate("Das Klappe.", -0.2), candidate("Das Ventil.", -0.3)]});
    folder.write("n-best", format!("{line}\n{{\"error\": \"too long\"}}\n"));
    folder.write("weights", r#"{"format": 1, "weights": {"score_times_words": 1, "edtm": 0.5}}"#);
    assert_eq!(folder.run(RESCORE), "Das Ventil.\n\n");

    let list = folder.run(&format!("{RESCORE} --output list"));
    let lines: Vec<serde_json::Value> =
        list.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (&lines[0]["terms"], &lines[0]["n_best"][1]["text"]),
        (&json!(["Das Ventil."]), &json!("Das Klappe."))
    );
    assert!(lines[1]["error"].is_string());

    let scores = Etm::open(folder.path("model"))
        .unwrap()
        .score("the valve .", "das ventil .", &[(0, 0), (1, 1)])
        .unwrap();
    assert!((lines[0]["score"].as_f64().unwrap() - (-0.3 * 2.0 + 0.5 * scores.edtm)).abs() < 1e-9);
}

#[test]
fn bad_parallel_text_is_refused_with_its_file_and_line() {
    let cases: [(&str, &[u8], &str); 7] = [
        ("target", b"das Ventil\n", "source:2: files of different lengths: source has 2 lines, target has 1"),
        ("links", b"0-0\n0-0\n0-0\n", "links:3: files of different lengths"),
        ("links", b"0-0\n0-0 1-5\n", "links:2: link 1-5 is out of range"),
        ("links", b"18446744073709551615-0\n\n", "links:1: link 18446744073709551615-0 is out of range"),
        ("links", b"0-0\n0-0 1:1\n", "links:2: `1:1` is not a link"),
        ("links", b"-1-0\n\n", "links:1: `-1-0` is not a link"),
        ("target", b"das Ventil\ndie T\xFCr\n", "target:2: not UTF-8"),
    ];
    for (file, content, message) in cases {
        let folder = Folder::new();
        folder.write(file, content);
        folder.refuses(&format!("{TRAIN} new"), message);
        folder.refuses(&format!("{SCORE} model"), message);
    }
}

#[test]
fn a_failed_training_keeps_the_old_model() {
    let folder = Folder::new();
    let old = folder.read("model");
    folder.refuses(&format!("{TRAIN} missing/model"), "cannot write missing/model");
    folder.write("links", "\n\n");
    folder.refuses(&format!("{TRAIN} model"), "no links to train on");
    ["source", "target", "links"].iter().for_each(|name| folder.write(name, ""));
    folder.refuses(&format!("{TRAIN} model"), "no text to train on");
    assert!(folder.read("model") == old);
}

#[test]
fn malformed_n_best_lines_are_refused_with_their_file_and_line() {
    let folder = Folder::new();
    let translated = r#"{"text": "a", "score": 0, "alignment": []}"#;
    for (list, message) in [
        (format!("{N_BEST}1 ||| a ||| LM0= -1 ||| -1"), "n-best:7: expected `sentence ||| text"),
        (format!("{N_BEST}x ||| a ||| LM0= -1 ||| -1 ||| 0-0"), "n-best:7: `x` is no sentence number"),
        (format!("{N_BEST}2 ||| a ||| LM0= -1 ||| -1 ||| 0-0"), "n-best:7: there is no sentence 2"),
        (format!("{N_BEST}1 ||| a ||| LM0= nan ||| -1 ||| 0-0"), "n-best:7: `nan` is not a finite number"),
        (
            format!("{N_BEST}1 ||| a ||| eitm= -1 ||| -1 ||| 0-0"),
            "n-best:7: there is already a feature `eitm`",
        ),
        (format!("{N_BEST}1 ||| a ||| LM0= -1 ||| -1 ||| 0-1"), "n-best:7: link 0-1 is out of range"),
        ("0 ||| a ||| LM0= -1 ||| -1 ||| 0-0".into(), "source:2: n-best has no translation of this line"),
        (translated.into(), "source:2: files of different lengths"),
        (format!("{translated}\n{{\"text\": "), "n-best:2: not a translation in JSON"),
        (
            format!("{translated}\n{{\"text\": \"a\"}}"),
            "n-best:2: not a translation in JSON: missing field `score`",
        ),
        (
            format!("{translated}\n{}", translated.replace("[]", "[[0, 3, 0, 2]]")),
            "n-best:2: the link of bytes",
        ),
    ] {
        folder.write("n-best", list);
        folder.refuses(RESCORE, message);
        folder.refuses(&format!("{TUNE} new"), message);
    }
}

#[test]
fn bad_weights_and_features_are_refused() {
    let folder = Folder::new();
    folder.refuses(&format!("{TUNE} new --features LM1"), "there is no feature `LM1`");
    for (weights, message) in [
        (r#"{"format": 2, "layers": []}"#, "weights: the weights have format version 2"),
        (r#"{"format": 1, "weights": {"lm": 1}}"#, "weights: there is no feature `lm`"),
        ("LM0= 0.5", "weights: not a weights file"),
    ] {
        folder.write("weights", weights);
        folder.refuses(RESCORE, message);
    }
}

#[test]
fn truncated_corrupt_and_newer_models_are_refused() {
    let folder = Folder::new();
    let model = folder.read("model");
    let error_of = |bytes: &[u8]| {
        folder.write("bad", bytes);
        Etm::open(folder.path("bad")).unwrap_err()
    };
    for at in (0..model.len()).step_by(7) {
        assert!(error_of(&model[..at]).to_string().contains("bad: the ETM is truncated"), "cut at {at}");
        let mut changed = model.clone();
        changed[at] ^= 0x10;
        assert_eq!(error_of(&changed).kind(), ErrorKind::InvalidData, "changed at {at}");
    }
    let mut newer = model.clone();
    newer[16] += 1;
    assert_eq!(error_of(&newer).kind(), ErrorKind::NewerFormat);
    folder.refuses(&format!("{SCORE} bad"), "bad: the ETM has format version 2");
    folder.refuses(&format!("{SCORE} links"), "links: not an ETM file");
    folder.refuses(&format!("{SCORE} absent"), "cannot read absent");
}

#[test]
fn wrong_usage_exits_with_two() {
    let folder = Folder::new();
    for arguments in [
        "train source target",
        "train source target --out new --from fr",
        "score source target --etm model",
        "rescore source n-best --etm model",
    ] {
        assert_eq!(folder.output(arguments).status.code(), Some(2), "{arguments}");
    }
}
