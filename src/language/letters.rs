//! What holds for letters in any language.

/// Whether the word is an acronym, or the plural of one. A longer word in capitals is taken for an ordinary one.
pub fn is_acronym(word: &str) -> bool {
    let word = word.strip_suffix('s').unwrap_or(word);
    !word.contains(char::is_lowercase) && (2..=5).contains(&word.chars().filter(|c| c.is_uppercase()).count())
}

/// The plural of an acronym, which most languages borrow along with it: `APIs`.
pub fn acronym_plural(acronym: &str) -> String {
    format!("{acronym}s")
}

/// The text with a capital as its first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The letter with a comma below for one with a cedilla. Romanian is often typed with the wrong one.
pub fn with_comma_below(letter: char) -> char {
    match letter {
        'ş' => 'ș',
        'ţ' => 'ț',
        'Ş' => 'Ș',
        'Ţ' => 'Ț',
        other => other,
    }
}

/// One letter for those that are typed for each other. Names carry them into text of any language.
pub fn unified(letter: char) -> char {
    match letter {
        // Turkish İ would lower to two characters.
        'İ' => 'i',
        'ё' => 'е',
        'Ё' => 'Е',
        other => with_comma_below(other),
    }
}
