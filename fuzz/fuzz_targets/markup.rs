//! XML and HTML: lifted, given a jumbled translation with poor links, and restored.
#![no_main]

use termweave::text::markup::{Correspondence, Markup, lift};
use termweave::text::sentences::split;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text, Markup::Xml);
    check(text, Markup::Html);
});

fn check(text: &str, markup: Markup) {
    let Ok(lifted) = lift(text, markup) else { return };
    let plain = lifted.plain();
    let mut translation = String::new();
    let (mut sentences, mut words, mut terms) = (Vec::new(), Vec::new(), Vec::new());
    let mut end = 0;
    for sentence in split(plain, termweave::language::of("en")) {
        assert!(text.get(lifted.offsets().to_marked(sentence.clone())).is_some());
        translation.push_str(&plain[end..sentence.start]);
        let start = translation.len();
        end = sentence.end;
        let mut word_end = end;
        // The words in reverse order.
        for word in plain[sentence.clone()].rsplit(' ') {
            let link = (word_end - word.len()..word_end, translation.len()..translation.len() + word.len());
            word_end = link.0.start.saturating_sub(1);
            translation.extend([word, " "]);
            if lifted.kept().contains(&link.0) {
                terms.push(link);
            } else if word.len() % 3 != 0 {
                words.push(link);
            }
        }
        translation.pop();
        sentences.push((sentence, start..translation.len()));
    }
    translation.push_str(&plain[end..]);

    let given = Correspondence { sentences: &sentences, words: &words, terms: &terms };
    let restored = lifted.restore(&translation, &given).expect("the ranges fit");
    for (_, target) in words.iter().chain(&terms) {
        assert!(restored.text.get(restored.offsets.to_marked(target.clone())).is_some());
    }
    // In XML every `<` starts markup, but a CDATA section comes back as escaped text.
    if markup == Markup::Xml && !text.contains("<![CDATA[") {
        assert_eq!(restored.text.matches('<').count(), text.matches('<').count());
        if let Err(error) = lift(&restored.text, markup) {
            assert!(!error.to_string().contains("malformed"), "{:?}: {error}", restored.text);
        }
    }
}
