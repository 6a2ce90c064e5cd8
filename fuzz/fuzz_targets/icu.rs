//! ICU messages: whatever parses can be taken apart, and written again.
#![no_main]

use termweave::Markup;
use termweave::text::branches::{Message, write};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for markup in [Markup::None, Markup::Xml] {
        let Ok(message) = Message::parse(text, markup, "en") else { continue };
        let Ok(choices) = message.choices_in("ro") else { continue };
        let variants = Vec::from_iter(choices.iter().map(|cases| message.variant(cases)));
        for variant in &variants {
            assert!(text.get(variant.offsets.to_marked(0..variant.text.len())).is_some());
        }
        let _ = write(&choices, &Vec::from_iter(variants.iter().map(|variant| &*variant.text)), markup);
    }
});
