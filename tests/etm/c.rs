//! Builds tests/c/etm.c against the static library, and runs it.
#![cfg(unix)]

use std::process::Command;

use termweave::etm::tools::{Links, Tokenization, Trainer};
use termweave::etm::{Etm, Scores};

#[test]
fn a_c_decoder_gets_the_scores_of_the_rust_api() {
    let folder = tempfile::tempdir().unwrap();
    let (model, program) = (folder.path().join("model"), folder.path().join("decoder"));
    let (source, target, links) =
        ("ich rufe ja morgen an", "I will call tomorrow", [(0, 0), (1, 2), (4, 2), (3, 3)]);
    let mut trainer = Trainer::new(Tokenization::WhiteSpace);
    trainer.add(source, target, Links::Words(&links)).unwrap();
    trainer.add("ich komme morgen", "I come tomorrow", Links::Words(&[(0, 0), (1, 1), (2, 2)])).unwrap();
    trainer.write(&model).unwrap();

    let built = Command::new("cc")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", "tests/c/etm.c"])
        .arg(std::env::current_exe().unwrap().with_file_name("libtermweave.a"))
        .args(["-lpthread", "-ldl", "-lm", "-o"])
        .arg(&program)
        .status();
    assert!(built.unwrap().success());
    let output = Command::new(&program).arg(&model).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let etm = Etm::open(&model).unwrap();
    let phrase = etm.phrase("rufe ja morgen an", "call tomorrow", &[(0, 0), (3, 0), (2, 1)]).unwrap();
    let line = |scores: Scores| scores.to_array().map(|score| format!("{score:.6}")).join(" ") + "\n";
    let expected = line(etm.score(source, target, &links).unwrap()) + &line(phrase.estimate());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
