//! Firefox's models: the real tiny ones for English and Portuguese, and what is particular to Marian's files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use termweave::model::Folder;
use termweave::model::marian::ModelFile;
use termweave::{Kernels, Method, Options, Precision, Request, SentencePair, Term, Translator};

use crate::support::*;

const TINY_MODEL: &str = "model.ende.intgemm.alphas.bin";

fn imported(pair: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("firefox").join(pair);
    let _ = fs::remove_dir_all(&folder);
    termweave::import(firefox_files(pair), &folder, &options()).unwrap();
    folder
}

static EN_PT: LazyLock<PathBuf> = LazyLock::new(|| imported("enpt"));

fn en_pt(options: Options) -> Translator {
    Translator::load(&*EN_PT, &options).unwrap()
}

fn pair<'a>(source: &'a str, target: &'a str) -> SentencePair {
    SentencePair::new("en", "pt", source, target)
}

#[test]
fn a_folder_is_about_as_small_as_its_source_and_serves_every_precision() {
    let bytes = |folder: &Path| -> u64 {
        names_in(folder).iter().map(|name| folder.join(name).metadata().unwrap().len()).sum()
    };
    assert!(bytes(&EN_PT) < bytes(&firefox_files("enpt")) * 23 / 20);

    let scratch = tempfile::tempdir().unwrap();
    termweave::import(fixture("firefox"), scratch.path(), &options()).unwrap();
    Folder::open(scratch.path()).unwrap().keep_only(&[Precision::F32]).unwrap();
    for &precision in Precision::ALL {
        Translator::load(scratch.path(), &options().precision(precision)).unwrap();
    }
}

#[test]
fn the_log_probabilities_are_those_of_the_reference_with_any_kernels() {
    // From `Reference.force` in scripts/firefox_reference.py.
    let expected =
        [-0.0031, -0.0023, -3.0965, -0.2228, -0.0351, -0.0106, -0.0082, -0.1412, -0.8503, -0.0038, -0.0000];
    let error = |options| {
        let found = en_pt(options).score(&[pair(PUMP, "A bomba para quando a válvula de alívio abre.")]);
        distance(found[0].as_ref().unwrap(), &expected)
    };
    assert!(error(options().precision(Precision::F32)).0 < 1e-3);
    let has_avx2 = cfg!(target_arch = "x86_64");
    for kernels in [Kernels::Best].into_iter().chain(has_avx2.then_some(Kernels::Avx2)) {
        for exact in [true, false] {
            let (_, mean) = error(options().kernels(kernels).exact(exact));
            assert!(mean < 0.05, "{kernels}: {mean}");
        }
    }
}

#[test]
fn it_translates_both_ways_and_reads_the_marks_that_it_lacks() {
    let back = Translator::load(imported("pten"), &options()).unwrap();
    let there = en_pt(options());
    let translate = |text| there.translate(&Request::new("en", "pt-BR", text)).unwrap().text;
    assert!(translate("Close the door.").ends_with("a porta."));
    assert_eq!(translate("Don’t open the door—it’s cold."), translate("Don't open the door - it's cold."));
    let request = Request::new("pt", "en", "A bomba está quebrada.").term(Term::new("bomba", "Aquapress"));
    let found = back.translate(&request).unwrap().text;
    assert!(found.contains("Aquapress is broken"), "{found}");
    assert!(there.check_languages("pt", "en").is_err());
}

#[test]
fn a_copied_name_keeps_its_capitals() {
    let found = en_pt(options()).translate(&Request::new("en", "pt", "on Google Play")).unwrap().text;
    assert!(found.ends_with("Google Play"), "{found}");
}

#[test]
fn a_guillemet_that_is_an_arrow_stays_one_in_its_place() {
    let translator = en_pt(options());
    let text = |source| translator.translate(&Request::new("en", "pt", source)).unwrap().text;
    assert!(text("All podcasts »").ends_with(" »") && text("Next ›").ends_with(" ›"));
    assert!(text("« Back").starts_with("« "));
    assert_eq!(text("Go to Settings » Privacy » History.").matches(" » ").count(), 2);
}

#[test]
fn a_term_and_a_prefix_are_written_though_the_shortlist_lacks_them() {
    let translator = en_pt(options());
    let request = Request::new("en", "pt", "The pump stops.").term(Term::new("pump", "girafa violeta"));
    for method in [Method::Guided, Method::Vdba, Method::AttOutput, Method::AttInput] {
        let found = translator.translate(&request.clone().method(method).prefix("Felizmente,")).unwrap();
        assert!(
            found.text.starts_with("Felizmente,") && found.text.contains("girafa violeta"),
            "{}",
            found.text
        );
    }
}

#[test]
fn a_word_after_a_prefix_needs_no_place_in_the_shortlist() {
    // The lists of `Close` have `Feche` only with its capital.
    let request = Request::new("en", "pt", "Close the door.").prefix("Por favor");
    let text = en_pt(options()).translate(&request).unwrap().text;
    assert!(text.contains(" feche "), "{text}");
}

#[test]
fn the_trained_head_follows_a_change_of_order() {
    let pair =
        pair("I like the red house", "Eu gosto da casa vermelha").method(termweave::AlignMethod::AttOutput);
    let links = en_pt(options()).align(std::slice::from_ref(&pair)).remove(0).unwrap();
    let words = Vec::from_iter(links.into_iter().map(|link| (link.source.start, link.target.start)));
    assert!(words.contains(&(11, 17)) && words.contains(&(15, 12)), "{words:?}");
}

#[test]
fn the_gpu_writes_what_the_cpu_does_also_after_a_prefix() {
    let requests = [PUMP, "It is cold.", "Close the door."].map(|text| Request::new("en", "pt", text));
    let [pump, cold, door] = requests;
    let requests = [pump.term(Term::new("pump", "turbina")), cold.prefix("Hoje de manhã está"), door];
    let texts = |gpu| {
        let translator =
            en_pt(options().precision(Precision::F32).exact(true).batch_size(2).simulate_gpu(gpu));
        assert_eq!(translator.gpu_activity().is_some(), gpu);
        Vec::from_iter(translator.translate_batch(&requests).into_iter().map(|found| found.unwrap().text))
    };
    assert_eq!(texts(true), texts(false));
    assert_eq!(en_pt(options().simulate_gpu(true)).precision(), Precision::F16);
}

#[test]
fn the_shortlist_bounds_what_is_written_unless_the_search_is_exact() {
    // An empty list for each token, and the first 20 tokens for all.
    let header = [0xF11A_48D5_0134_17F5_u64, 0, 20, 0, 0, 0];
    let source =
        changed_fixture("firefox", "lex.2.2.ende.s2t.bin", |_| header.map(u64::to_le_bytes).concat());
    let folder = tempfile::tempdir().unwrap();
    termweave::import(source.path(), folder.path(), &options()).unwrap();
    let written = |exact| {
        let translator = Translator::load(folder.path(), &options().exact(exact)).unwrap();
        translator.translate(&Request::new("en", "de", "The pump stops.").beam(1).raw()).unwrap().text
    };
    assert_ne!(written(false), written(true));
}

#[test]
fn what_is_not_computed_is_refused_by_name() {
    let cases = [
        ("dec-cell: ssru", "dec-cell: lstm", "`dec-cell: \"lstm\"` is not supported"),
        ("autoreg: rnn", "autoreg: aan", "`transformer-decoder-autoreg: \"aan\"`"),
        ("postprocess: dan", "postprocess: da ", "`transformer-postprocess: \"da\"`"),
        ("tied-embeddings-all: true", "right-left:          true", "`right-left: true`"),
        ("tied-embeddings-all: true", "skip:                true", "`tied-embeddings: false`"),
        ("dec-depth: 2", "dec-depth: 1", "more layers than the 1"),
        ("enc-depth: 2", "enc-depth: 3", "lacks the tensor `encoder_l3_"),
        ("  - 125\n  - 125", "  - 126\n  - 126", "another model's"),
        ("transformer-heads: 2", "transformer-heads: 3", "does not fit its heads"),
        ("special:model.yml", "special:other.yml", "no configuration"),
    ];
    for (old, new, message) in cases {
        let error = import_error("firefox", TINY_MODEL, |mut bytes| {
            let at = memchr::memmem::find(&bytes, old.as_bytes()).unwrap();
            bytes[at..][..new.len()].copy_from_slice(new.as_bytes());
            bytes
        });
        assert!(error.contains(message), "{error}");
    }
    // The type of the first item, as it is for weights that were packed for one kind of processor.
    let error = import_error("firefox", TINY_MODEL, |mut bytes| {
        bytes[25] = 0x11;
        bytes
    });
    assert!(error.contains("`Wemb` has the type 0x1101"), "{error}");
}

#[test]
fn no_count_or_length_takes_the_reader_outside_its_file() {
    let sound = fs::read(fixture("firefox").join(TINY_MODEL)).unwrap();
    let data_start = ModelFile::list(&sound).unwrap().tensors[0].bytes.start;
    let mut refused = 0;
    for (at, byte) in (0..data_start).step_by(3).flat_map(|at| [(at, 0), (at, 0xFF)]) {
        let mut file = sound.clone();
        file[at] = byte;
        match ModelFile::list(&file) {
            Ok(model) => assert!(model.tensors.into_iter().all(|item| file.get(item.bytes).is_some())),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > data_start / 6, "{refused}");
}
