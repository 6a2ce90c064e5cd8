//! The hashes of the model file. They are part of its format, which a library's hasher cannot be.

pub const SEED: u64 = 0x243F_6A88_85A3_08D3;

/// Folds `value` into `hash`.
pub fn mix(hash: u64, value: u64) -> u64 {
    let product = u128::from(hash ^ value) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

pub fn of_word(word: &str) -> u64 {
    let (chunks, rest) = word.as_bytes().as_chunks();
    let hash = chunks.iter().fold(SEED, |hash, &chunk| mix(hash, u64::from_le_bytes(chunk)));
    mix(hash, rest.iter().fold(1, |tail, &byte| tail << 8 | u64::from(byte)))
}

/// Where in a table of `length` places the search for `hash` starts. Uses the upper half only.
pub fn home(hash: u64, length: usize) -> usize {
    (((hash >> 32) * length as u64) >> 32) as usize
}
