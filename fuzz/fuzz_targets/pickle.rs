//! Both forms of `pytorch_model.bin`. Seed it with those in tests/data/families.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for tensor in termweave::pickled_tensors(file).into_iter().flatten() {
        assert!(file.get(tensor).is_some());
    }
});
