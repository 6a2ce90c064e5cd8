//! What must hold for any file that loads.

use std::sync::Arc;

use termweave::glossary::{Glossary, GlossaryOptions, find_terms};

pub fn check(bytes: &[u8]) {
    let (from, to) = if bytes.len().is_multiple_of(2) { ("en", "de") } else { ("de-DE", "en") };
    let options = GlossaryOptions::new(from, to).forbid_deprecated(true);
    let Ok(glossary) = Glossary::from_bytes(bytes, &options) else { return };
    assert_eq!(glossary.pairs().count(), glossary.report().pairs);
    let glossaries = [Arc::new(glossary)];
    for (source, target) in glossaries[0].pairs().take(4) {
        assert!(!target.is_empty() && !format!("{source}{target}").contains(['\t', '\n', '\r']));
        let found = find_terms(source, from, &[], &glossaries).expect("a term is a valid text");
        assert!(
            found.iter().any(|term| term.span == Some(0..source.len())),
            "{source:?} is not found in itself"
        );
        for language in [to, "fr"] {
            assert_eq!(termweave::language::of(language).forms(target)[0], target);
        }
    }
}
