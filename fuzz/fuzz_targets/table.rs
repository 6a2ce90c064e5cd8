//! Encodings, CSV and TSV, and matching what they hold.
#![no_main]

mod load;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| load::check(bytes));
