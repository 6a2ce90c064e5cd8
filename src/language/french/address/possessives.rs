//! `votre` has no gender, but `ton` and `ta` have.

use crate::language::WordList;
use crate::language::address::{Given, Sentence};
use crate::language::dictionary::Dictionary;
use crate::language::french::elision::shape;
use crate::language::grammar::Gender;
use crate::language::lexicon::Tag;
use crate::language::morphology::Shape;

/// Before a noun, these do not show its gender.
const EPICENE: WordList =
    WordList("autre deuxième double jeune même mini propre sous super troisième unique");
/// The lexicon has a rarer word of the other gender first, or none.
const FEMININE: WordList = WordList("fin playlist story timeline webcam");

/// That of the phrase which begins with the `first` word.
pub fn possessive(sentence: &Sentence, first: usize) -> &'static str {
    let head = sentence.skipping(EPICENE, first);
    let gender = match sentence.given(head) {
        Some(Given::Noun(Some(gender))) => Some(gender),
        _ => gender(sentence.word(head), sentence.dictionary),
    };
    let begins_with_vowel = shape(sentence.word(first)) == Shape::BeginsWithVowel;
    if gender == Some(Gender::Feminine) && !begins_with_vowel { "ta" } else { "ton" }
}

/// Whether a word is a noun of the lexicon, and nothing else.
pub fn has_one_gender(sentence: &Sentence, nth: usize) -> bool {
    matches!(Vec::from_iter(sentence.dictionary.tags(sentence.word(nth)))[..], [Tag::Noun(_)])
}

/// That of a noun, or of an adjective before one.
fn gender(word: &str, dictionary: Dictionary) -> Option<Gender> {
    if FEMININE.contains(word) {
        return Some(Gender::Feminine);
    }
    let noun = dictionary.tags(word).find(|tag| matches!(tag, Tag::Noun(_))).and_then(Tag::gender);
    let adjective = dictionary.tags(word).find_map(|tag| match tag {
        Tag::Adjective => Some(Gender::Masculine),
        Tag::FeminineAdjective => Some(Gender::Feminine),
        _ => None,
    });
    // Any other word that the lexicon lacks is mostly English, and so masculine.
    let looks_french = word.ends_with(['e', 'é']) || word.ends_with("on");
    let guessed = || dictionary.tag(word, |tag| looks_french && matches!(tag, Tag::Noun(_)))?.value.gender();
    noun.or(adjective).or_else(guessed)
}
