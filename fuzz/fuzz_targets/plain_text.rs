//! Sentences, cuts, placeholders and accelerators.
#![no_main]

use termweave::text::clauses::best_cut;
use termweave::text::markup::{Correspondence, Markup, lift};
use termweave::text::sentences::split;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for language in ["en", "de"].map(termweave::language::of) {
        let mut end = 0;
        for sentence in split(text, language) {
            assert!(text[end..sentence.start].trim().is_empty() && !text[sentence.clone()].trim().is_empty());
            end = sentence.end;
        }
        assert!(text[end..].trim().is_empty());
    }
    let Ok(lifted) = lift(text, Markup::None) else { return };
    let (plain, kept) = (lifted.plain(), lifted.kept());
    assert!(kept.windows(2).all(|pair| pair[0].end <= pair[1].start));
    assert!(kept.iter().all(|range| !plain[range.clone()].is_empty()));
    if let Some(cut) = best_cut(plain, kept, termweave::language::of("en")) {
        assert!(
            plain.is_char_boundary(cut) && kept.iter().all(|range| cut <= range.start || range.end <= cut)
        );
    }
    let restored = lifted.restore(plain, &Correspondence::default()).expect("there are no ranges to misfit");
    assert_eq!(restored.text.len(), text.len());
});
