//! The C example, compiled against the header and linked against the shared library.

use std::path::Path;
use std::process::Command;

use crate::support::*;

#[test]
#[cfg(target_os = "linux")]
fn the_c_example_translates() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let library = std::env::current_exe().unwrap().with_file_name("libtermweave.so");
    let by_soname = folder.path().join("libtermweave.so.1");
    std::os::unix::fs::symlink(&library, &by_soname).unwrap();
    let example = folder.path().join("example");
    let mut compiler = Command::new("cc");
    compiler
        .current_dir(root)
        .args("-std=c99 -Wall -Wextra -Werror -pedantic -Iinclude examples/c/translate.c -o".split(' '));
    run(compiler.arg(&example).arg(by_soname), b"").success();

    let with_model = |model: &Path| {
        run(
            Command::new(&example)
                .arg(model)
                .env("LD_LIBRARY_PATH", folder.path())
                .env("ORT_DYLIB_PATH", runtime()),
            b"",
        )
    };
    let ran = with_model(&MODEL);
    assert!(ran.err.is_empty() && ran.success().contains("Überdruckventil stands at byte"));
    with_model(folder.path()).fails(1, &["is not a model folder"]);

    let symbols =
        run(Command::new("nm").args(["-D", "--defined-only", "--format=just-symbols"]).arg(library), b"")
            .success();
    assert!(symbols.lines().all(|symbol| symbol.starts_with("tw_")), "{symbols}");
}
