//! TBX. The declaration sends every input to that reader.
#![no_main]

mod load;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| load::check(&[b"<?xml version='1.0'?>", bytes].concat()));
