//! Localization files. The first byte chooses the format.
#![no_main]

#[allow(dead_code)]
#[path = "../../tests/files/archive.rs"]
mod archive;
#[path = "../../tests/files/exercise.rs"]
mod exercise;
#[path = "../../tests/files/pseudo.rs"]
mod pseudo;

use termweave::FileFormat;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((first, bytes)) = input.split_first() else { return };
    exercise::exercise(FileFormat::ALL[usize::from(*first) % FileFormat::ALL.len()], bytes);
});
