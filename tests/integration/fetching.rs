//! First use, against a hub of our own on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde_json::json;

use crate::support::*;

/// A T5 with one tiny layer and arbitrary weights, as the hub would serve it.
fn tiny_file(name: &str) -> Vec<u8> {
    let pieces =
        ["<pad>", "</s>", "<unk>", "▁"].map(String::from).into_iter().chain(('0'..='z').map(String::from));
    let vocabulary = Vec::from_iter(pieces.map(|piece| json!([piece, -1.0])));
    if name == "config.json" {
        let config = json!({"model_type": "t5", "d_model": 8, "d_kv": 4, "d_ff": 8, "num_heads": 2, "num_layers": 1,
            "vocab_size": vocabulary.len(), "layer_norm_epsilon": 1e-6, "relative_attention_num_buckets": 8,
            "eos_token_id": 1, "pad_token_id": 0, "task_specific_params": {"translation_en_to_de": {"prefix": "de:"}}});
        return config.to_string().into_bytes();
    }
    if name == "tokenizer.json" {
        let special = Vec::from_iter((0..3).map(|id| json!({"id": id, "content": vocabulary[id][0]})));
        let splitter = json!({"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"});
        return json!({"added_tokens": special, "pre_tokenizer": splitter, "model": {"unk_id": 2, "vocab": vocabulary}}).to_string().into_bytes();
    }
    let mut shapes = vec![("shared".to_owned(), vec![vocabulary.len(), 8])];
    for (stack, blocks) in [
        ("encoder", &["SelfAttention", "DenseReluDense"][..]),
        ("decoder", &["SelfAttention", "EncDecAttention", "DenseReluDense"]),
    ] {
        shapes.push((format!("{stack}.final_layer_norm"), vec![8]));
        shapes.push((format!("{stack}.block.0.layer.0.SelfAttention.relative_attention_bias"), vec![8, 2]));
        for (nth, block) in blocks.iter().enumerate() {
            shapes.push((format!("{stack}.block.0.layer.{nth}.layer_norm"), vec![8]));
            shapes.extend(
                ["q", "k", "v", "o", "wi", "wo"]
                    .map(|part| (format!("{stack}.block.0.layer.{nth}.{block}.{part}"), vec![8, 8])),
            );
        }
    }
    let values = Vec::from_iter((0..1000).flat_map(|nth| (nth as f32).sin().to_le_bytes()));
    let tensors = shapes.into_iter().map(|(module, shape)| {
        let bytes = &values[..4 * shape.iter().product::<usize>()];
        (
            format!("{module}.weight"),
            safetensors::tensor::TensorView::new(safetensors::Dtype::F32, shape, bytes).unwrap(),
        )
    });
    safetensors::serialize(tensors, None).unwrap()
}

/// Serves `test/tiny` and some broken models. Returns its address and the requests that it has had.
fn hub() -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, log) =
        (format!("http://{}", listener.local_addr().unwrap()), Arc::new(Mutex::new(Vec::new())));
    let requests = log.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head = Vec::from_iter(
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
            );
            let path = Vec::from_iter(head[0].split(' ').nth(1).unwrap().split('/'));
            let (model, file) = (path[2], path[path.len() - 1]);
            let mut body = tiny_file(file);
            match (model, file) {
                ("gpt", _) => body = br#"{"model_type": "gpt2"}"#.to_vec(),
                ("short", "model.safetensors") => body.truncate(body.len() - 9),
                ("wide", "config.json") => {
                    body = String::from_utf8(body).unwrap().replace("\"d_ff\":8", "\"d_ff\":9").into_bytes()
                }
                ("deep", "config.json") => {
                    body = String::from_utf8(body)
                        .unwrap()
                        .replace("\"num_layers\":1", "\"num_layers\":2")
                        .into_bytes()
                }
                _ => {}
            }
            let sent = if (model, file) == ("cut", "model.safetensors") { 100 } else { body.len() };
            let status = if model == "unknown" || file.ends_with("_config.json") { 404 } else { 200 };
            requests.lock().unwrap().push(head.join("\n"));
            let head =
                format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
            let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
        }
    });
    (address, log)
}

fn first_use(hub: &str, home: &Path, model: &str) -> Ran {
    let mut command = en_de("translate Hello --term Hello=Servus");
    command
        .args(["--model", model])
        .env("HF_ENDPOINT", hub)
        .env("HF_TOKEN", "secret")
        // Without pip no lexicon can be fetched.
        .env("PATH", "")
        .env("NO_PROXY", "127.0.0.1");
    run(command.env("TERMWEAVE_HOME", home).env("ORT_DYLIB_PATH", runtime()), b"")
}

fn cached(home: &Path) -> Vec<String> {
    let names = home
        .join("models")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != ".lock").collect()
}

#[test]
fn two_processes_fetch_once_and_later_ones_work_offline() {
    let ((hub, requests), home) = (hub(), tempfile::tempdir().unwrap());
    std::fs::create_dir_all(home.path().join("models/.partial-left-by-a-kill")).unwrap();
    let translate = || assert!(first_use(&hub, home.path(), "test/tiny").success().contains("Servus"));
    std::thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(translate))));
    translate();
    let requests = requests.lock().unwrap();
    assert!(
        requests.len() == 5 && requests.iter().all(|request| request.contains("Bearer secret")),
        "{requests:?}"
    );
    assert_eq!(cached(home.path()), ["test--tiny"]);
}

#[test]
fn a_model_works_when_its_lexicon_cannot_be_fetched() {
    let ((hub, _), home) = (hub(), tempfile::tempdir().unwrap());
    let ran = first_use(&hub, home.path(), "test/tiny");
    assert!(ran.err.contains("by rules") && ran.err.contains("pip"), "{}", ran.err);
    assert!(ran.success().contains("Servus"));
}

#[test]
fn a_failed_fetch_says_why_and_leaves_nothing() {
    let ((hub, _), home) = (hub(), tempfile::tempdir().unwrap());
    let cases = [
        ("unknown", ["404", "check the name"]),
        ("cut", ["interrupted", "again"]),
        ("gpt", ["`gpt2`", "not supported"]),
        ("short", ["model.safetensors", "truncated"]),
        ("wide", ["wi.weight", "shape"]),
        ("deep", ["lacks the tensor", "block.1"]),
    ];
    for (model, message) in cases {
        first_use(&hub, home.path(), &format!("test/{model}")).fails(1, &message);
        assert_eq!(cached(home.path()), [""; 0]);
    }
}
