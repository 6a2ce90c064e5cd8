//! Nobody says `veuille`, so the infinitives after `veuillez` become imperatives.

use std::ops::Range;

use super::conjugation::{imperative_of_infinitive, is_infinitive};
use crate::language::WordList;
use crate::language::address::{Changes, Sentence};
use crate::language::french::elision::shape;
use crate::language::morphology::Shape;

const BEFORE_INFINITIVE: WordList = WordList("ne n pas plus jamais rien vous le la les l nous lui leur en y");
const NEGATIONS: WordList = WordList("pas plus jamais rien");
const ADVERBS: WordList = WordList("aussi également donc plutôt simplement toujours");
/// An infinitive after one of these takes those that are joined to it.
const GOVERNORS: WordList = WordList("pour voulez pouvez souhaitez devez");

/// Returns whether an infinitive follows the `nth` word.
pub fn drop_veuillez(sentence: &Sentence, nth: usize, changes: &mut Changes) -> bool {
    let Some(first) = infinitive_at(sentence, sentence.skipping(ADVERBS, nth + 1)) else { return false };
    (nth..first.start).for_each(|own| changes.remove(own));
    let rest = (first.end..sentence.count()).take_while(|&own| {
        !(sentence.begins_sentence(own)
            || GOVERNORS.contains(sentence.before(own)) && infinitive_at(sentence, own).is_some())
    });
    let joined = rest
        .filter(|&own| WordList("et ou puis").contains(sentence.before(own)) || sentence.gap(own) == ", ");
    for words in [first.clone()].into_iter().chain(joined.filter_map(|own| infinitive_at(sentence, own))) {
        let verb = words.end - 1;
        (words.start..verb).for_each(|own| changes.remove(own));
        changes.set(verb, command(sentence, words.start, verb));
    }
    true
}

/// An infinitive with the negation and the pronouns before it, if they begin at `start`.
fn infinitive_at(sentence: &Sentence, start: usize) -> Option<Range<usize>> {
    let verb = (start..sentence.count()).find(|&own| !sentence.is(own, BEFORE_INFINITIVE))?;
    is_infinitive(sentence, verb).then_some(start..verb + 1)
}

fn command(sentence: &Sentence, start: usize, verb: usize) -> String {
    let form = imperative_of_infinitive(sentence.word(verb), sentence.dictionary);
    let is_negated = sentence.is(start, WordList("ne n"));
    let words = (start + usize::from(is_negated)..verb).map(|own| sentence.word(own));
    let pronouns = words.clone().filter(|word| !NEGATIONS.contains(word));
    if !is_negated {
        let stressed = |word| match word {
            "vous" => "toi",
            "l" => "le",
            other => other,
        };
        return pronouns.map(stressed).fold(form, |phrase, pronoun| format!("{phrase}-{pronoun}"));
    }
    let before = ["ne"].into_iter().chain(pronouns.map(|word| if word == "vous" { "te" } else { word }));
    // `ne ... que` has none.
    let negated =
        words.filter(|word| NEGATIONS.contains(word)).fold(form, |phrase, word| format!("{phrase} {word}"));
    before.rfold(negated, |phrase, word| {
        let is_elided = shape(&phrase) == Shape::BeginsWithVowel && WordList("ne te l").contains(word);
        if is_elided { format!("{}'{phrase}", &word[..1]) } else { format!("{word} {phrase}") }
    })
}
