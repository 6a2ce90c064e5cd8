//! What a word is, and where its clause ends, as far as its spelling and its neighbours show.

use std::ops::Range;

use super::conjugation::{is_plural, is_singular, is_third_person};
use crate::language::WordList;
use crate::language::address::Sentence;

pub const MODALS: WordList = WordList(
    "dürfen dürften können könnten konnten mögen möchten müssen müssten mussten sollen sollten wollen wollten \
     werden würden wurden",
);
const AUXILIARIES: WordList = WordList("haben hatten hätten sind waren wären");
pub const COORDINATORS: WordList = WordList("und oder aber sondern bzw");
pub const SUBORDINATORS: WordList = WordList(
    "als bevor bis da damit dass daß ehe falls indem nachdem ob obwohl seit seitdem sobald sodass sofern solange \
     soweit während wann warum was weil wem wen wenn wer wie wo wobei wodurch wofür woher wohin womit worauf",
);
pub const RELATIVES: WordList = WordList("das dem den denen der deren dessen die");
pub const OTHER_SUBJECTS: WordList = WordList("ich wir er man jemand niemand");
const DETERMINERS: WordList = WordList("am beim dem den der des einem einen einer im vom zum zur");

/// The words around the `nth`, up to punctuation or a word such as `und`.
pub fn part_of(sentence: &Sentence, nth: usize) -> Range<usize> {
    let clause = sentence.clause(nth);
    let is_joint = |own: &usize| sentence.is(*own, COORDINATORS);
    let start = (clause.start..nth).rfind(is_joint).map_or(clause.start, |joint| joint + 1);
    start..(nth..clause.end).find(is_joint).unwrap_or(clause.end)
}

/// Where the pronoun's clause ends, or another begins without a comma.
pub fn end_of_reach(sentence: &Sentence, nth: usize) -> usize {
    let end = sentence.clause(nth).end;
    (nth + 1..end).find(|&own| begins_other_clause(sentence, own)).unwrap_or(end)
}

pub fn begins_other_clause(sentence: &Sentence, nth: usize) -> bool {
    let is_subject = sentence.written(nth) == "Sie" || sentence.word(nth) == "du";
    sentence.is(nth, WordList("dass wenn weil ob falls indem bevor sobald nachdem"))
        || COORDINATORS.contains(sentence.before(nth)) && (is_subject || sentence.is(nth, OTHER_SUBJECTS))
}

/// Whether a word can be the finite verb of the `subject`.
pub fn is_finite(sentence: &Sentence, nth: usize, subject: usize) -> bool {
    let word = sentence.word(nth);
    let is_irregular = is_third_person(word) && sentence.word(subject) == "du";
    (is_plural(word) || is_singular(word) || is_irregular)
        && sentence.is_free(nth)
        && !sentence.looks_like_name(nth)
        && !DETERMINERS.contains(sentence.before(nth))
}

pub fn is_helper(sentence: &Sentence, nth: usize) -> bool {
    sentence.is(nth, MODALS) || sentence.is(nth, AUXILIARIES)
}

/// Whether a word that ends like a verb is an adjective before its noun.
pub fn is_attribute(sentence: &Sentence, nth: usize) -> bool {
    let noun = (nth + 1..sentence.clause(nth).end)
        .find(|&own| sentence.has_capital(own) || !is_plural(sentence.word(own)));
    !is_helper(sentence, nth) && noun.is_some_and(|noun| sentence.looks_like_name(noun))
}

pub fn is_infinitive_with_zu(sentence: &Sentence, nth: usize) -> bool {
    const PARTICLES: WordList = WordList(
        "ab an auf aus bei durch ein fest fort frei her herunter hin hinzu hoch los mit nach sicher teil um vor weiter wieder zurück",
    );
    let word = sentence.word(nth);
    let has_infix = |particle: &str| word.strip_prefix(particle).is_some_and(|rest| rest.starts_with("zu"));
    let is_plain = word.starts_with("hinzu") && !word.starts_with("hinzuzu");
    is_plural(word) && (sentence.before(nth) == "zu" || !is_plain && PARTICLES.words().any(has_infix))
}

/// Whether a word begins an infinitive that has no subject but that of the sentence.
pub fn begins_infinitive(sentence: &Sentence, nth: usize) -> bool {
    let clause = sentence.clause(nth);
    let has_zu = (nth..clause.end).any(|own| is_infinitive_with_zu(sentence, own));
    match sentence.before(nth) {
        "" => has_zu || is_plural(sentence.word(part_of(sentence, nth).end - 1)),
        before => has_zu && WordList("um ohne statt anstatt und oder").contains(before),
    }
}
