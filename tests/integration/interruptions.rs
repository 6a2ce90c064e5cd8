//! A command that is killed leaves its old result or its new one, and after a rerun nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use termweave::storage::{Scratch, remove_abandoned};

use crate::hub::{Hub, WEIGHTS, tiny_file};
use crate::support::*;

const KILLS: u32 = 20;

/// The content of a file, or of each file of a folder.
fn content(path: &Path) -> BTreeMap<String, Vec<u8>> {
    let of_file = fs::read(path).into_iter().map(|bytes| (String::new(), bytes));
    of_file
        .chain(names_in(path).into_iter().map(|name| (name.clone(), fs::read(path.join(name)).unwrap())))
        .collect()
}

/// A child that a killed command was starting, such as pip, shares its locks until the child's own program runs.
fn wait_for_locks(folder: &Path) {
    let locks = names_in(folder).into_iter().flat_map(|name| fs::File::open(folder.join(name).join(".lock")));
    locks.for_each(|lock| lock.lock().unwrap());
}

/// `command` writes `out` in the folder that it runs in, where that may have an `old` content.
fn survives_kills(out: &str, old: Option<&str>, command: impl Fn() -> Command) {
    let start = || {
        let folder = tempfile::tempdir().unwrap();
        old.iter().for_each(|old| fs::write(folder.path().join(out), old).unwrap());
        let mut command = command();
        command.current_dir(&folder).env("ORT_DYLIB_PATH", runtime()).env("PATH", "");
        (folder, command)
    };
    let (whole, mut undisturbed) = start();
    let (before, started) = (content(&whole.path().join(out)), Instant::now());
    run(&mut undisturbed, b"").success();
    let (duration, after) = (started.elapsed(), content(&whole.path().join(out)));
    assert_ne!(before, after);
    let written = whole.path().join(out).parent().unwrap().to_owned();

    for nth in 0..KILLS {
        let (folder, mut command) = start();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(duration.mul_f64((f64::from(nth) + fastrand::f64()) / f64::from(KILLS)));
        child.kill().and_then(|()| child.wait()).unwrap();
        let path = folder.path().join(out);
        assert!([&before, &after].contains(&&content(&path)), "{out} is half written after kill {nth}");
        wait_for_locks(path.parent().unwrap());
        let rerun = run(&mut command, b"");
        assert!(rerun.status == Some(0) || rerun.err.contains("already exists"), "{}", rerun.err);
        assert!(content(&path) == after, "{out} is another after kill {nth}");
        assert_eq!(names_in(path.parent().unwrap()), names_in(&written));
    }
}

fn with(arguments: &str, input: &Path) -> Command {
    let mut command = command();
    command.args(arguments.split(' ').map(|word| word.replace("IN", input.to_str().unwrap())));
    command
}

#[test]
fn import_and_setup_survive() {
    let (checkpoint, hub) = (tempfile::tempdir().unwrap(), Hub::start());
    for file in ["config.json", "tokenizer.json", WEIGHTS] {
        fs::write(checkpoint.path().join(file), tiny_file(file)).unwrap();
    }
    let in_own_home = |arguments| {
        let mut command = with(arguments, checkpoint.path());
        command.env("TERMWEAVE_HOME", "home").env("HF_ENDPOINT", &hub.address).env("NO_PROXY", "127.0.0.1");
        command
    };
    survives_kills("out/model", None, || in_own_home("import IN --out out/model"));
    survives_kills("home/models/test--tiny", None, || in_own_home("setup --model test/tiny"));
}

#[test]
fn the_commands_that_write_one_file_survive() {
    let inputs = tempfile::tempdir().unwrap();
    let lines = |line: fn(usize) -> String| String::from_iter((0..4000).map(|nth| line(nth) + "\n"));
    for (name, text) in [
        ("en", lines(|nth| format!("open valve v{nth}"))),
        ("de", lines(|nth| format!("öffne Ventil v{nth}"))),
        ("links", lines(|_| "0-0 1-1 2-2".to_owned())),
        ("pairs.tsv", lines(|nth| format!("Open valve v{nth}.\tÖffne Ventil v{nth}."))),
        ("en.properties", "a=Yes\nb=The house\n".to_owned()),
    ] {
        fs::write(inputs.path().join(name), text).unwrap();
    }
    for (out, old, arguments) in [
        ("a.etm", Some("old"), "etm train IN/en IN/de --links IN/links --out a.etm --overwrite"),
        ("a.jsonl", None, "memory save IN/pairs.tsv --from en --to de --out a.jsonl"),
        (
            "de.properties",
            Some("a=Jawohl\n"),
            "translate --from en --to de --file IN/en.properties --out de.properties",
        ),
    ] {
        survives_kills(out, old, || with(arguments, inputs.path()));
    }
}

#[test]
fn only_what_no_living_process_is_writing_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let living = Scratch::new(folder.path()).unwrap();
    fs::create_dir(folder.path().join(".partial-Ab12Cd")).unwrap();
    [".partial-Ef34Gh", ".partial-notes"]
        .iter()
        .for_each(|name| fs::write(folder.path().join(name), "x").unwrap());
    remove_abandoned(folder.path());
    assert!(living.path().exists());
    drop(living);
    assert_eq!(names_in(folder.path()), [".partial-notes"]);
}
