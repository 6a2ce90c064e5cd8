//! Against transformers. `scripts/parity.py record` made the expected values.

use serde::Deserialize;
use termweave::{
    Cancel, Device, Kernels, Method, Options, Precision, SentencePair, Split, Translation, Translator,
    runtime_library,
};

use crate::support::*;

#[derive(Deserialize)]
struct Case {
    source: String,
    text: String,
    log_probabilities: Vec<f32>,
    /// transformers drops the unknown token, and termweave repairs it.
    has_unknown: bool,
}

fn cases() -> Vec<Case> {
    include_str!("../data/t5-small.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn scores(translator: &Translator) -> Vec<f32> {
    let pairs =
        Vec::from_iter(cases().iter().map(|case| SentencePair::new("en", "de", &case.source, &case.text)));
    translator.score(&pairs).into_iter().flat_map(Result::unwrap).collect()
}

fn error(translator: &Translator) -> (f32, f32) {
    distance(
        &scores(translator),
        &Vec::from_iter(cases().into_iter().flat_map(|case| case.log_probabilities)),
    )
}

fn assert_same_greedy_output(translator: &Translator) {
    let greedy = |case: &Case| request(&case.source, &[]).method(Method::None).beam(1).split(Split::None);
    let cases = || cases().into_iter().filter(|case| !case.has_unknown).collect::<Vec<_>>();
    for (case, found) in
        cases().iter().zip(translator.translate_batch(&Vec::from_iter(cases().iter().map(greedy))))
    {
        assert_eq!(found.unwrap().text, case.text);
    }
}

fn exact(precision: Precision) -> Options {
    options().precision(precision).exact(true)
}

#[test]
fn f32_equals_transformers() {
    let translator = load(exact(Precision::F32));
    assert!(error(&translator).0 < 1e-3, "{:?}", error(&translator));
    assert_same_greedy_output(&translator);
}

#[test]
fn int8_is_close_with_and_without_the_shortlist() {
    for translator in [&load(exact(Precision::Int8)), &*TRANSLATOR] {
        assert!(error(translator).1 < 0.05, "{:?}", error(translator));
    }
}

#[test]
fn the_graphs_for_cuda_equal_transformers_on_the_cpu() {
    for (precision, tolerance) in [(Precision::F32, 1e-3), (Precision::F16, 5e-2)] {
        let translator = load(exact(precision).simulate_gpu(true));
        assert_eq!((translator.device(), translator.precision()), (Device::Cuda, precision));
        assert!(error(&translator).0 < tolerance, "{precision}: {:?}", error(&translator));
        assert_same_greedy_output(&translator);
    }
}

#[test]
fn each_set_of_kernels_does_what_the_standard_definitions_say() {
    let standard = scores(&load(options().kernels(Kernels::None)));
    for kernels in runtime_library::kernels() {
        let in_f32 = error(&load(exact(Precision::F32).kernels(kernels)));
        assert!(in_f32.0 < 1e-3, "{kernels}: {in_f32:?}");
        // Rounding to bytes magnifies the last bit of a float, so single tokens differ a little.
        let translator = load(options().kernels(kernels));
        let (_, mean) = distance(&scores(&translator), &standard);
        assert!(mean < 0.02, "{kernels}: {mean}");
        let found = translator
            .translate(&request(PUMP, &[("relief valve", "Überdruckventil")]).method(Method::EamOutput));
        assert_eq!(statuses(&found.unwrap()), ["applied"]);
    }
}

#[test]
fn no_result_depends_on_batch_mates_or_threads() {
    let requests = Vec::from_iter(
        SENTENCES.lines().map(|line| request(line, &[("machine", "Anlage"), ("report", "Studie")])),
    );
    let results = |translator: &Translator| {
        Vec::from_iter(translator.translate_batch(&requests).into_iter().map(|found| found.unwrap().text))
    };
    let alone = results(&load(options().batch_size(1).threads(2)));
    assert_eq!(results(&load(options().batch_size(3).threads(1))), alone);
    std::thread::scope(|scope| {
        (0..8).for_each(|_| drop(scope.spawn(|| assert_eq!(results(&TRANSLATOR), alone))))
    });
}

#[test]
fn a_sentence_without_terms_is_the_same_beside_one_with_terms() {
    let mut requests = Vec::from_iter(SENTENCES.lines().map(|line| request(line, &[])));
    let results = |requests: &[_]| {
        Vec::from_iter(TRANSLATOR.translate_batch(requests).into_iter().map(|found| found.unwrap().text))
    };
    let plain = results(&Vec::from_iter(requests.iter().map(|request| request.clone().method(Method::None))));
    requests.push(request(PUMP, &[("pump", "Anlage")]));
    assert_eq!(results(&requests)[..plain.len()], plain);
}

#[test]
fn a_repeated_sentence_keeps_what_each_of_its_requests_asks_for() {
    let (plain, cancel) = (request(PUMP, &[]), Cancel::new());
    cancel.cancel();
    let requests = [
        plain.clone().cancel(&cancel),
        plain.clone(),
        plain.clone().forbid("Pumpe"),
        plain.clone(),
        plain.clone().prefix("Wenn"),
        request(PUMP, &[("pump", "Förderer")]),
    ];
    let text =
        |found: termweave::Result<Translation>| found.map(|found| found.text).map_err(|error| error.kind());
    let alone = Vec::from_iter(requests.iter().map(|request| text(TRANSLATOR.translate(request))));
    assert_eq!(Vec::from_iter(TRANSLATOR.translate_batch(&requests).into_iter().map(text)), alone);
    assert!(alone[0].is_err() && [2, 4, 5].iter().all(|&nth| alone[nth].is_ok() && alone[nth] != alone[1]));
}
