//! The forms among which the model chooses for a term that has no paradigm.

use super::lexicon::Lexicon;
use super::of;

/// A target and its forms: from the dictionary if that has the word, or else by rule.
pub fn forms(tag: &str, lexicon: Option<&Lexicon>, target: &str) -> Vec<String> {
    let inflector = lexicon.and_then(|lexicon| lexicon.inflector.as_ref());
    let listed = inflector.map(|inflector| inflector.forms(target)).unwrap_or_default();
    if listed.len() < 2 {
        return of(tag).forms(target);
    }
    [target.to_owned()].into_iter().chain(listed.into_iter().filter(|form| form != target)).collect()
}
