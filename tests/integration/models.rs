//! Choosing a model by quality, and looking after model folders.

use std::fs;
use std::path::Path;

use termweave::{ErrorKind, Precision, Quality, Request, Translator};

use crate::support::*;

fn model_command(home: &Path, arguments: &[&str]) -> Ran {
    run(command().env("TERMWEAVE_HOME", home).arg("model").args(arguments), b"")
}

#[test]
fn a_copy_in_int8_is_small_translates_alike_and_names_what_it_lacks() {
    let scratch = tempfile::tempdir_in(home()).unwrap();
    let out = scratch.path().join("shipped");
    run(command().args(["model", "copy", "--precision=int8"]).arg(&*MODEL).arg("--out").arg(&out), b"")
        .success();
    let bytes: u64 = names_in(&out).iter().map(|name| out.join(name).metadata().unwrap().len()).sum();
    assert!(bytes < 105_000_000, "{bytes}");

    let request = request(PUMP, &[("pump", "Anlage")]);
    let translator = Translator::load(&out, &options().simulate_gpu(true)).unwrap();
    assert!(translator.cuda_failure().unwrap().contains("stripped"));
    assert_eq!(translator.translate(&request).unwrap().text, translate(request).text);
    for precision in [Precision::F16, Precision::F32] {
        let error = Translator::load(&out, &options().precision(precision)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains(&format!("weights for {precision}")), "{error}");
    }
    let again = scratch.path().join("again");
    run(command().args(["model", "copy", "--precision=f32"]).arg(&out).arg("--out").arg(&again), b"")
        .fails(1, &["weights for f32"]);
    assert!(!again.exists());

    fs::remove_file(out.join("lexicon.fr.tsv")).unwrap();
    let said = command().args(["model", "verify"]).arg(&out).output().unwrap();
    assert!(said.status.success() && String::from_utf8_lossy(&said.stderr).contains("no lexicon.fr.tsv"));
}

#[test]
fn a_folder_of_each_format_and_an_import_keep_either_precision() {
    let scratch = tempfile::tempdir().unwrap();
    let sources = [(&["import"][..], "marian"), (&["model", "copy"], "../stored/1/marian")];
    for (nth, (subcommand, source)) in sources.into_iter().enumerate() {
        for (kept, others) in [(Precision::Int8, &["f16", "f32"][..]), (Precision::F32, &["int8"])] {
            let out = scratch.path().join(format!("{nth}-{kept}"));
            let mut making = command();
            making.env("ORT_DYLIB_PATH", runtime()).args(subcommand).arg(fixture(source));
            run(making.arg(format!("--precision={kept}")).arg("--out").arg(&out), b"").success();
            let names = names_in(&out).join(" ");
            assert!(!others.iter().any(|other| names.contains(other)), "{names}");
            let translator = Translator::load(&out, &options()).unwrap();
            assert_eq!(translator.precision(), kept);
            translator.translate(&Request::new("en", "de", "The pump stops.")).unwrap();
        }
    }
}

#[test]
fn a_model_in_onnx_has_only_f32() {
    let scratch = tempfile::tempdir().unwrap();
    let import = |precision: &str| {
        let mut making = command();
        making.env("ORT_DYLIB_PATH", runtime()).arg("import").arg(fixture("onnx"));
        run(making.args(["--precision", precision, "--out"]).arg(scratch.path().join(precision)), b"")
    };
    import("f32").success();
    import("int8").fails(1, &["only f32"]);
}

#[test]
fn the_cache_is_listed_verified_and_emptied() {
    let home = tempfile::tempdir().unwrap();
    let model = |arguments: &[&str]| model_command(home.path(), arguments);
    assert_eq!(model(&["list"]).success(), "");
    let (stored, cached) = (fixture("../stored/2/marian"), home.path().join("models/acme--tiny"));
    model(&["copy", stored.to_str().unwrap(), "--out", cached.to_str().unwrap()]).success();
    assert!(model(&["list"]).success().starts_with("acme/tiny\t0 MB\tint8,f16,f32\t"));
    assert_eq!(model(&["verify"]).success(), "acme/tiny: whole\n");
    fs::remove_file(cached.join("weights.f32.bin")).unwrap();
    assert!(model(&["list"]).success().contains("\tdamaged\t"));

    // Translating in int8 would read neither.
    let damaged = ["weights.f32.bin", "eam.en-deu.input.onnx"];
    damaged.iter().for_each(|name| fs::write(cached.join(name), "cut").unwrap());
    model(&["verify", "acme/tiny"]).fails(1, &damaged);
    for name in ["acme/other", "..", "", stored.to_str().unwrap()] {
        model(&["remove", name]).fails(1, &["not in the cache"]);
    }
    model(&["remove", "acme/tiny"]).success();
    assert!(names_in(&home.path().join("models")).is_empty());
}

#[test]
fn the_pairs_are_listed_and_a_broken_one_is_not_fetched() {
    let home = tempfile::tempdir().unwrap();
    let pairs = model_command(home.path(), &["pairs"]).success();
    assert!(pairs.contains("en\tpl\tHelsinki-NLP/opus-mt-en-sla\n") && pairs.contains("t5-base"), "{pairs}");
    run(command().env("TERMWEAVE_HOME", home.path()).args(["translate", "--from=en", "--to=ko", "Hi"]), b"")
        .fails(1, &["tc-big-en-ko", "m2m100"]);
    assert!(names_in(home.path()).is_empty());
}

#[test]
fn the_quality_chooses_the_model() {
    let home = tempfile::tempdir().unwrap();
    let doctor = |quality: &str| {
        run(command().env("TERMWEAVE_HOME", home.path()).args(["doctor", "--quality", quality]), b"")
    };
    doctor("fast").fails(1, &["setup --model google-t5/t5-small"]);
    doctor("balanced").fails(1, &["setup --model google-t5/t5-base"]);
}

#[test]
fn the_fast_model_is_not_searched_narrowly_at_a_higher_quality() {
    let requests = Vec::from_iter(SENTENCES.lines().map(|line| request(line, &[])));
    let texts = |translator: &Translator, requests: &[Request]| {
        Vec::from_iter(translator.translate_batch(requests).into_iter().map(|found| found.unwrap().text))
    };
    let greedy = Vec::from_iter(requests.iter().map(|request| request.clone().beam(1)));
    let usual = texts(&TRANSLATOR, &requests);
    assert_ne!(texts(&TRANSLATOR, &greedy), usual);
    assert_eq!(texts(&load(options().quality(Quality::Balanced)), &requests), usual);
}
