//! Whether an English word takes `a` or `an`.

use std::ops::Range;

use crate::language::WordList;
use crate::language::morphology::Shape;

/// Words that begin like these begin with a vowel, and those of the next list with none. The first list wins.
const VOWELS: WordList = WordList("heir honest honor honour hour oner unid unim unin uniss x- 8 11 18");
const CONSONANTS: WordList =
    WordList("eu ewe once one ubi uk unanim uni ura ure uri uro usa use usi usu ute uti uto u-");
/// The letters whose names begin with a vowel.
const VOWEL_NAMES: &str = "AEFHILMNORSX";
/// These acronyms are spoken as words.
const SPOKEN: WordList = WordList("FIFO LAN MAC MIME NAS NASA NAT NATO RAID RAM REST ROM SIM SOAP");

pub fn shape(text: &str) -> Shape {
    let (word, lower) = (text.split([' ', '-']).next().unwrap_or(text), text.to_lowercase());
    let begins_like = |list: WordList| list.words().any(|beginning| lower.starts_with(beginning));
    let capitals = word.chars().take_while(char::is_ascii_uppercase).count();
    let is_spelled_out = (2..=5).contains(&capitals) || capitals == 1 && !word.contains(char::is_lowercase);
    let begins_with_vowel = match is_spelled_out && !SPOKEN.contains(word) {
        true => word.starts_with(|c| VOWEL_NAMES.contains(c)),
        false => {
            begins_like(VOWELS)
                || lower.starts_with(['a', 'e', 'é', 'i', 'o', 'u']) && !begins_like(CONSONANTS)
        }
    };
    if begins_with_vowel { Shape::BeginsWithVowel } else { Shape::Plain }
}

/// The `a` or `an` in which a text ends. Inside a sentence, a capital `A` is a name.
pub fn indefinite_article(before: &str) -> Option<Range<usize>> {
    let words = before.trim_end_matches(['"', '“', '‘', '(']).strip_suffix(' ')?;
    let (earlier, word) =
        words.split_at(words.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-').len());
    let is_name = word == "A" && earlier.trim_end().ends_with(char::is_lowercase);
    (WordList("a an A An AN").contains(word) && !is_name).then_some(earlier.len()..words.len())
}

/// That article, and what it must be before a word of this shape.
pub fn article_for(before: &str, shape: Shape) -> Option<(Range<usize>, String)> {
    let span = indefinite_article(before)?;
    let ending = if shape == Shape::BeginsWithVowel { "n" } else { "" };
    Some((span.clone(), format!("{}{ending}", &before[span.start..=span.start])))
}
