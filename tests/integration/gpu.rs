//! The GPU's path, with ONNX Runtime's CPU provider in the place of CUDA.

use std::path::Path;

use safetensors::SafeTensors;
use termweave::model::Folder;
use termweave::{
    Activity, Device, ErrorKind, Inflect, Markup, Options, Precision, Request, SentencePair, Term, Translator,
};

use crate::support::*;

fn simulated() -> Options {
    options().simulate_gpu(true)
}

/// A term that the search must write itself, with the EAM's help.
fn constrained(text: &str) -> Request {
    request(text, &[("pump", "Förderer")]).inflect(Inflect::Never)
}

#[test]
fn every_method_writes_what_it_writes_on_the_cpu() {
    let requests = [
        request("The pump stops.", &[("pump", "Förderer")]),
        request("Press <b>Start</b> to run {0}.", &[("run", "ausführen")]).markup(Markup::Html),
        request("It is cold.", &[]).prefix("Heute ist"),
    ];
    assert_same_on_gpu(&MODEL, "t5-small", &requests);
}

#[test]
fn a_step_of_one_sentence_is_one_run_of_few_kernels_that_copies_little() {
    let translator = load(simulated().batch_size(1));
    assert_eq!(translator.precision(), Precision::F16);
    let counts = || {
        let activity = translator.gpu_activity().unwrap();
        [activity.steps, activity.passes, activity.bindings, activity.bytes_sent + activity.bytes_returned]
    };
    translator.translate(&constrained("We have a new pump.")).unwrap();
    let before = counts();
    let found = translator.translate(&constrained("We have a new pump.")).unwrap();
    assert!(found.text.contains("Förderer"), "{}", found.text);
    let [steps, passes, bindings, bytes]: [usize; 4] = std::array::from_fn(|nth| counts()[nth] - before[nth]);
    assert!(steps > 5 && passes == steps && bindings == 0, "{steps} {passes} {bindings}");
    assert!((1..4096).contains(&(bytes / steps)), "{}", bytes / steps);

    let graphs = translator.gpu_activity().unwrap().graphs;
    let steps =
        Vec::from_iter(graphs.iter().map(|(model, _)| &model.graph).filter(|graph| graph.name == "step"));
    assert!(steps.iter().any(|graph| graph.input.iter().any(|input| input.name == "eam_keys.0")));
    for graph in steps {
        let is_single = graph.input.iter().all(|input| input.name != "readers");
        assert!(
            Activity::kernels_of(graph) <= if is_single { 145 } else { 165 },
            "{}",
            Activity::kernels_of(graph)
        );
    }
    keep_graphs(&translator, "t5-small");
}

#[test]
fn a_second_search_joins_the_batch_that_is_still_running() {
    let translator = load(simulated().precision(Precision::F32).threads(1));
    let steps = |requests: &[Request]| {
        let before = translator.gpu_activity().unwrap().steps;
        let found = Vec::from_iter(translator.translate_batch(requests).into_iter().map(Result::unwrap));
        (translator.gpu_activity().unwrap().steps - before, found)
    };
    let long = "The old house at the end of the street, in which my grandmother lived for more than forty years, \
                was sold last week to a young family from the north of the country.";
    let requests = [request(long, &[]), request("The pump stops.", &[("pump", "Förderer")])];
    let (together, found) = steps(&requests);
    assert!(found[1].text.contains("Förderer"), "{}", found[1].text);
    assert_eq!(together, steps(&requests[..1]).0);
}

#[test]
fn auto_starts_on_the_cpu_and_takes_the_gpu_once_that_pays() {
    let translator = load(simulated().tries_gpu_at_once(false).threads(1));
    let mut devices = Vec::new();
    for call in 0..30 {
        let text = |nth| format!("In the year {}, the pump in the cellar stopped {nth} times.", 1900 + call);
        let requests = Vec::from_iter((2..10).map(|nth| request(&text(nth), &[]).beam(1)));
        assert!(translator.translate_batch(&requests).iter().all(Result::is_ok));
        devices.push(translator.device());
        if translator.device() == Device::Cuda {
            break;
        }
        assert!(translator.probes().is_empty() && translator.cuda_failure().is_none());
    }
    assert!(devices.len() > 2 && devices.last() == Some(&Device::Cuda), "{devices:?}");
}

#[test]
fn the_least_memory_gives_the_same_text_to_many_threads_and_less_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    termweave::import(fixture("flan-t5"), folder.path(), &options()).unwrap();
    let exact = options().precision(Precision::F32).exact(true).threads(1);
    let within = |mebibytes: usize| {
        let options =
            exact.clone().simulate_gpu(true).device(Device::Cuda).device_memory_limit(mebibytes << 20);
        Translator::load(&folder, &options)
    };
    let error = within(0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    let needed = error.to_string().split(' ').find_map(|word| word.parse().ok()).unwrap();
    let gpu = within(needed).unwrap();

    let words =
        Vec::from_iter(SENTENCES.split_whitespace().filter(|word| word.chars().all(char::is_alphabetic)));
    let requests = Vec::from_iter((0..30).map(|nth| {
        let text = words[nth..][..if nth % 10 == 0 { 14 } else { 1 + nth % 3 }].join(" ");
        Request::new("en", "de", text).beam(8)
    }));
    let texts = |translator: &Translator, requests: &[Request]| {
        Vec::from_iter(translator.translate_batch(requests).into_iter().map(|found| found.unwrap().text))
    };
    let expected = texts(&load_from(&folder, exact), &requests);
    std::thread::scope(|scope| {
        for part in [0..30, 0..12, 11..14] {
            let (gpu, requests, expected) = (&gpu, &requests[part.clone()], &expected[part]);
            scope.spawn(move || assert_eq!(texts(gpu, requests), expected));
        }
    });
    let activity = gpu.gpu_activity().unwrap();
    // Sentences have moved to other slots, and to a second rack or pass.
    let Activity { moves, passes, steps, .. } = activity;
    assert!(moves > 2 && passes > steps, "{moves} {passes} {steps}");
    assert!(activity.bytes_held + activity.bytes_set_aside <= needed << 20);
}

#[test]
fn a_gpu_that_does_not_exist_is_named_with_those_that_do() {
    let error = Translator::load(&*MODEL, &simulated().device(Device::Cuda).device_id(2)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DeviceUnavailable);
    assert!(error.to_string().contains("the id 2; this machine has 0 (simulated)"), "{error}");
}

#[test]
fn repeats_are_searched_once_and_a_prefix_is_read_in_one_step() {
    let translator = load(simulated().precision(Precision::F32).batch_size(1));
    let steps = |requests: &[Request]| {
        let before = translator.gpu_activity().unwrap().steps;
        assert!(translator.translate_batch(requests).iter().all(Result::is_ok));
        translator.gpu_activity().unwrap().steps - before
    };
    let plain = request("The house is very small and old.", &[]);
    let once = steps(std::slice::from_ref(&plain));
    assert_eq!(steps(&vec![plain.clone(); 3]), once);
    assert!(steps(&[plain.prefix("Das Haus ist sehr klein und ")]) + 4 < once);
}

/// Imports a fixture in which one value of a tensor is beyond f16.
fn overflowing(tensor: &str, index: usize) -> tempfile::TempDir {
    let checkpoint = changed_fixture("flan-t5", "model.safetensors", |mut bytes| {
        let data = SafeTensors::deserialize(&bytes).unwrap().tensor(tensor).unwrap().data().as_ptr();
        let start = data.addr() - bytes.as_ptr().addr() + 4 * index;
        bytes[start..start + 4].copy_from_slice(&1e8_f32.to_le_bytes());
        bytes
    });
    let folder = tempfile::tempdir().unwrap();
    termweave::import(checkpoint.path(), folder.path(), &options()).unwrap();
    folder
}

fn load_from(folder: impl AsRef<Path>, options: Options) -> Translator {
    Translator::load(folder, &options).unwrap()
}

#[test]
fn a_model_that_fails_the_probe_in_f16_runs_in_f32_unless_f16_was_asked_for() {
    let folder = overflowing("decoder.block.0.layer.2.DenseReluDense.wo.weight", 0);
    let translator = load_from(&folder, simulated());
    assert_eq!((translator.device(), translator.precision()), (Device::Cuda, Precision::F32));
    let outcomes =
        ["f16 with graph replay failed", "f16 without graph replay failed", "f32 with graph replay passed"];
    let probes = translator.probes();
    assert!(
        probes.len() == 3 && probes.iter().zip(outcomes).all(|(probe, start)| probe.starts_with(start)),
        "{probes:?}"
    );

    let error =
        Translator::load(&folder, &simulated().precision(Precision::F16).device(Device::Cuda)).unwrap_err();
    assert!(
        error.kind() == ErrorKind::DeviceUnavailable && error.to_string().contains("overflowed"),
        "{error}"
    );
}

#[test]
fn a_failure_while_running_moves_auto_to_the_cpu_and_leaves_cuda_usable() {
    let sound = overflowing("lm_head.weight", 0);
    let (fine, fatal) = ("The pump stops.", "Why not?");
    let cpu = load_from(&sound, options());
    let tokens = cpu.tokens(&SentencePair::new("en", "de", fatal, "")).unwrap();
    let (last, width) =
        (tokens[0][tokens[0].len() - 2], Folder::open(sound.path()).unwrap().manifest.dimensions.width);
    let folder = overflowing("shared.weight", last as usize * width);
    let requests = [fine, fatal].map(|text| Request::new("en", "de", text).term(Term::new("pump", "Pumpe")));
    let texts = |translator: &Translator| {
        Vec::from_iter(translator.translate_batch(&requests).into_iter().map(|found| found.unwrap().text))
    };

    let auto = load_from(&folder, simulated());
    assert_eq!((auto.device(), auto.precision()), (Device::Cuda, Precision::F16));
    assert_eq!(texts(&auto), texts(&load_from(&folder, options())));
    assert!(auto.device() == Device::Cpu && auto.cuda_failure().unwrap().contains("overflowed"));

    let cuda = load_from(&folder, simulated().device(Device::Cuda));
    let before = cuda.translate(&requests[0]).unwrap().text;
    assert_eq!(cuda.translate(&requests[1]).unwrap_err().kind(), ErrorKind::Inference);
    assert_eq!((cuda.translate(&requests[0]).unwrap().text, cuda.device()), (before, Device::Cuda));
}

#[test]
fn the_doctor_names_the_runtime_the_probe_and_what_is_missing() {
    let runtime = runtime().display().to_string();
    let report = run(command().args(["doctor", "--simulate-gpu"]), b"").success();
    let parts = [&runtime, "providers: CPU", "missing for CUDA: ", "passed the probe", "device: cuda in f16"];
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
    assert!(run(command().arg("doctor"), b"").success().contains("why not CUDA: "));

    let empty = tempfile::tempdir().unwrap();
    let ran = run(command().arg("doctor").env("TERMWEAVE_HOME", empty.path()), b"");
    assert!(
        ran.out.contains("runtime error: ") && empty.path().read_dir().unwrap().next().is_none(),
        "{}",
        ran.out
    );
    ran.fails(1, &["termweave setup"]);
}
