//! First use, against a hub that misbehaves.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::hub::{COMMIT, Hub, WEIGHTS, sha256, tiny_file};
use crate::support::*;

fn first_command(hub: &Hub, home: &Path, model: &str) -> Command {
    let mut command = with_hub(en_de("translate Hello --term Hello=Servus"), hub, home);
    command
        .args(["--model", model])
        .env("HF_HUB_DOWNLOAD_TIMEOUT", if model.ends_with("stall") { "2" } else { "60" });
    command
}

/// A command that has a cache of its own, and can reach only `hub`.
pub fn with_hub(mut command: Command, hub: &Hub, home: &Path) -> Command {
    command
        .env("HF_ENDPOINT", &hub.address)
        .env("HF_HOME", home.join("huggingface"))
        .env_remove("HF_TOKEN")
        .env_remove("HF_TOKEN_PATH")
        .env_remove("HF_HUB_DISABLE_IMPLICIT_TOKEN")
        // Without pip no lexicon can be fetched.
        .env("PATH", "")
        .env_remove("PIP_INDEX_URL")
        .env_remove("NPM_CONFIG_REGISTRY")
        .env_remove("npm_config_registry")
        .env("NO_PROXY", "127.0.0.1");
    command.env("TERMWEAVE_HOME", home).env("ORT_DYLIB_PATH", runtime());
    command
}

fn first_use(hub: &Hub, home: &Path, model: &str) -> Ran {
    run(&mut first_command(hub, home, model), b"")
}

pub fn cached(home: &Path, folder: &str) -> Vec<String> {
    names_in(&home.join(folder)).into_iter().filter(|name| name != ".lock").collect()
}

/// Whether the cached model has been made from the true weights.
fn is_true(home: &Path, model: &str) -> bool {
    let manifest = fs::read_to_string(home.join(format!("models/test--{model}/termweave.json"))).unwrap();
    manifest.contains(&sha256(&tiny_file(WEIGHTS)))
}

#[test]
fn two_processes_fetch_one_revision_once_and_later_ones_work_offline() {
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    fs::create_dir_all(home.path().join("models/.partial-aB3xYz")).unwrap();
    let translate = || {
        let ran = run(first_command(&hub, home.path(), "test/tiny").env("HF_TOKEN", "secret"), b"");
        assert!(ran.success().contains("Servus"));
    };
    std::thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(translate))));
    translate();
    let counts = ["get", "bearer secret", "/resolve/main/", COMMIT].map(|with| hub.requests(with).len());
    assert_eq!(counts, [5, 5, 1, 4]);
    assert_eq!(
        (cached(home.path(), "models"), cached(home.path(), "downloads")),
        (vec!["test--tiny".to_owned()], vec![])
    );
}

#[test]
fn a_model_works_when_its_lexicon_cannot_be_fetched() {
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    let ran = first_use(&hub, home.path(), "test/tiny");
    assert!(ran.err.contains("by rules") && ran.err.contains("pip"), "{}", ran.err);
    assert!(ran.success().contains("Servus"));
}

#[test]
fn nothing_is_fetched_offline_and_the_cache_still_serves() {
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    let offline = |setting: &str| {
        let mut command = first_command(&hub, home.path(), "test/tiny");
        if setting.starts_with("--") {
            command.arg(setting)
        } else {
            command.env(setting, "1")
        };
        command
    };
    for setting in ["--offline", "TERMWEAVE_OFFLINE", "HF_HUB_OFFLINE"] {
        let ran = run(&mut offline(setting), b"");
        assert!(ran.out.is_empty() && ran.err.contains(&format!("{setting} forbids")), "{}", ran.err);
    }
    assert_eq!(hub.requests("get").len(), 0);

    run(first_command(&hub, home.path(), "test/tiny").env("HF_HUB_OFFLINE", "0"), b"").success();
    assert!(run(&mut offline("--offline"), b"").success().contains("Servus"));
    let ran = run(offline("--offline").env_remove("ORT_DYLIB_PATH"), b"");
    assert!(ran.err.contains("onnxruntime") && ran.err.contains("--offline forbids"), "{}", ran.err);
}

#[test]
fn a_failed_fetch_says_why_and_leaves_no_model() {
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    let cases = [
        ("test/unknown", ["404", "check the name"]),
        ("test/gpt", ["`gpt2`", "not supported"]),
        ("test/short", ["model.safetensors", "truncated"]),
        ("test/wide", ["wi.weight", "shape"]),
        ("test/deep", ["lacks the tensor", "block.1"]),
        ("test/corrupt", ["model.safetensors", "corrupt twice"]),
        ("test/down", ["HTTP 500", "run the command again"]),
        ("test/closed", ["HTTP 429", "in 3600 seconds"]),
        ("test/limited", ["HTTP 429", "in 240 seconds"]),
        ("test/private", ["HTTP 401", "check the name"]),
        ("test/gated", ["is gated", "ask for access"]),
        // The hub's own hashes fit what it serves, but ours do not.
        ("google-t5/t5-small", ["config.json", "corrupt twice"]),
    ];
    for (model, message) in cases {
        first_use(&hub, home.path(), model).fails(1, &message);
        assert_eq!(cached(home.path(), "models"), [""; 0]);
    }
    assert!(hub.requests("t5-small/resolve/main").is_empty());
}

#[test]
fn passing_faults_end_in_the_right_bytes() {
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    for (model, said) in [
        ("cut", "from byte"),
        ("stall", "stalled"),
        ("busy", "HTTP 429; trying again in 1s"),
        ("glitch", "its hash"),
    ] {
        let ran = first_use(&hub, home.path(), &format!("test/{model}"));
        assert!(
            ran.status == Some(0) && ran.err.contains(said) && is_true(home.path(), model),
            "{model}: {}",
            ran.err
        );
    }
}

#[test]
fn a_rerun_goes_on_where_the_last_has_stopped() {
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    first_use(&hub, home.path(), "test/outage").fails(1, &["interrupted", "goes on from here"]);
    first_use(&hub, home.path(), "test/outage").success();
    assert!(hub.requests(WEIGHTS).last().unwrap().contains("range: bytes=2999-"));
    assert!(is_true(home.path(), "outage") && cached(home.path(), "downloads").is_empty());
}

#[test]
fn the_saved_token_follows_a_redirect_within_the_hub_and_no_other() {
    let (storage, home) = (Hub::start(), tempfile::tempdir().unwrap());
    let hub = Hub::with_storage(&storage.address);
    fs::create_dir(home.path().join("huggingface")).unwrap();
    fs::write(home.path().join("huggingface/token"), "saved\n").unwrap();
    first_use(&hub, home.path(), "test/moved").success();
    assert!(!hub.requests("/tiny/").is_empty() && hub.requests("bearer saved") == hub.requests("get"));
    assert!(storage.requests("get").len() == 1 && storage.requests("authorization").is_empty());
}

#[test]
fn a_token_that_has_expired_or_is_disabled_keeps_no_public_model_away() {
    for (is_disabled, sent) in [("0", 1), ("1", 0)] {
        let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
        let mut command = first_command(&hub, home.path(), "test/tiny");
        let ran =
            run(command.env("HF_TOKEN", "expired").env("HF_HUB_DISABLE_IMPLICIT_TOKEN", is_disabled), b"");
        assert_eq!([hub.requests("bearer").len(), ran.err.matches("refuses your token").count()], [sent; 2]);
        ran.success();
    }
    let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
    run(first_command(&hub, home.path(), "test/gated").env("HF_TOKEN", "sound"), b"")
        .fails(1, &["gated", "403"]);
}

#[test]
#[cfg(unix)]
fn the_users_own_cache_serves_what_is_sound_in_it() {
    for (is_damaged, downloads) in [(false, 0), (true, 1)] {
        let (hub, home) = (Hub::start(), tempfile::tempdir().unwrap());
        let model = home.path().join("huggingface/hub/models--test--tiny");
        let snapshot = model.join("snapshots").join(COMMIT);
        [model.join("refs"), model.join("blobs"), snapshot.clone()]
            .iter()
            .for_each(|folder| fs::create_dir_all(folder).unwrap());
        fs::write(model.join("refs/main"), COMMIT).unwrap();
        for file in ["config.json", "tokenizer.json", WEIGHTS] {
            let (bytes, blob) = (tiny_file(file), model.join("blobs").join(sha256(&tiny_file(file))));
            fs::write(&blob, &bytes[usize::from(is_damaged && file == WEIGHTS)..]).unwrap();
            std::os::unix::fs::symlink(blob, snapshot.join(file)).unwrap();
        }
        first_use(&hub, home.path(), "test/tiny").success();
        assert!(
            hub.requests("get").len() == downloads
                && is_true(home.path(), "tiny")
                && snapshot.join(WEIGHTS).exists()
        );
    }
}

#[test]
#[cfg(unix)]
fn a_system_without_a_runtime_is_not_taken_for_a_bad_network() {
    for (said, expected) in [("", "for this system"), ("WARNING: Retrying", "check the network")] {
        let home = tempfile::tempdir().unwrap();
        let script = format!(
            "[ $1 = --version ] && exit\necho '{said} ERROR: No matching distribution found' >&2; exit 1"
        );
        // The shell stands in for Python, and finds its script as `-m`'s argument.
        fs::write(home.path().join("pip"), script).unwrap();
        std::os::unix::fs::symlink("/bin/sh", home.path().join("python3")).unwrap();
        let mut setup = command();
        setup.arg("setup").current_dir(&home).env("TERMWEAVE_HOME", home.path()).env("PATH", home.path());
        run(&mut setup, b"").fails(1, &[expected, "ORT_DYLIB_PATH"]);
    }
}
