//! Inflection by spelling rules, which know neither gender nor word class.

use super::letters::{acronym_plural, is_acronym};

/// An ending, and what may stand in its place (`-` is nothing). The first rule that fits a word applies.
pub type Endings = &'static [(&'static str, &'static str)];

pub fn word_forms(word: &str, rules: Endings) -> Vec<String> {
    if is_acronym(word) && word.ends_with(char::is_uppercase) {
        return vec![acronym_plural(word)];
    }
    let rule =
        rules.iter().find_map(|(ending, replacements)| Some((word.strip_suffix(ending)?, replacements)));
    match rule {
        Some((stem, replacements)) if word.ends_with(char::is_lowercase) && !stem.is_empty() => {
            replacements.split(' ').map(|ending| format!("{stem}{}", ending.trim_matches('-'))).collect()
        }
        _ => Vec::new(),
    }
}

pub fn joined(before: &[impl AsRef<str>], last: &str) -> String {
    before.iter().map(AsRef::as_ref).chain([last]).collect::<Vec<_>>().join(" ")
}

/// The forms of a phrase whose noun comes last, and alone changes.
pub fn head_last(phrase: &[&str], rules: Endings) -> Vec<String> {
    let Some((head, before)) = phrase.split_last() else { return Vec::new() };
    word_forms(head, rules).iter().map(|form| joined(before, form)).collect()
}

/// The forms of a phrase whose noun comes first, before adjectives that agree with it.
pub fn head_first(phrase: &[&str], rules: Endings) -> Vec<String> {
    let Some((head, adjectives)) = phrase.split_first() else { return Vec::new() };
    // Each adjective stays as it is, or takes its n-th form. The first is the plural.
    let agreeing = |choice: Option<usize>| -> Vec<String> {
        let form = |word: &&str| choice.and_then(|n| word_forms(word, rules).into_iter().nth(n));
        adjectives.iter().map(|word| form(word).unwrap_or_else(|| (*word).to_owned())).collect()
    };
    let mut forms = Vec::new();
    for (number, head) in word_forms(head, rules).into_iter().chain([(*head).to_owned()]).enumerate() {
        for choice in [Some(0), None, Some(number)] {
            forms.push(agreeing(choice).iter().fold(head.clone(), |form, word| form + " " + word));
        }
    }
    forms
}

/// Whether a phrase begins with a word in lower case that ends in none of the plural's `letters`.
pub fn begins_with_singular(phrase: &str, letters: &[char]) -> bool {
    let head = phrase.split(' ').next().unwrap_or(phrase);
    head.starts_with(char::is_lowercase) && !head.ends_with(letters)
}
