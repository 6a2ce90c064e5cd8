//! Finds the finite verbs of `Sie` by German's three orders of words.

use std::ops::Range;

use super::conjugation::{is_plural, is_singular, is_third_person};
use crate::language::WordList;
use crate::language::address::{Cue, Sentence};

const MODALS: WordList = WordList(
    "dürfen dürften können könnten konnten mögen möchten müssen müssten mussten sollen sollten wollen wollten \
     werden würden wurden",
);
const AUXILIARIES: WordList = WordList("haben hatten hätten sind waren wären");
const INFORMAL_HELPERS: WordList = WordList("bist darfst hast kannst möchtest musst solltest willst wirst");
/// `See the manual` becomes the statement `Mehr finden Sie im Handbuch`.
const STATES: WordList = WordList("bekommen benötigen brauchen erfahren erhalten finden gelangen sehen");
const COORDINATORS: WordList = WordList("und oder aber sondern bzw");
const SUBORDINATORS: WordList = WordList(
    "als bevor bis da damit dass daß ehe falls indem nachdem ob obwohl seit seitdem sobald sodass sofern solange \
     soweit während wann warum was weil wem wen wenn wie wo wobei wodurch wofür woher wohin womit worauf",
);
const RELATIVES: WordList = WordList("das dem den denen der deren dessen die");
const QUESTION_WORDS: WordList = WordList("wie welche welchem welchen welcher welches deren dessen je");
const PREPOSITIONS: WordList = WordList("an auf durch für gegen ohne über um");
const OTHER_SUBJECTS: WordList = WordList("ich wir er man jemand niemand");
const DETERMINERS: WordList = WordList("am beim dem den der des einem einen einer im vom zum zur");

pub struct Predicate {
    /// Its finite verbs. There are none if the pronoun is a subject whose verb cannot be found.
    pub verbs: Vec<usize>,
    pub is_command: bool,
    /// The words among which a reflexive pronoun is its own.
    pub reach: Range<usize>,
}

/// That of the pronoun, unless it is an object.
pub fn predicate(sentence: &Sentence, nth: usize) -> Option<Predicate> {
    let (clause, before, source) = (sentence.clause(nth), sentence.before(nth), sentence.source);
    let part = part_of(sentence, nth);
    let is_only_object = source.has(Cue::Object) && !source.has_subject();
    let has_other_subject = (part.start..nth).any(|own| sentence.is(own, OTHER_SUBJECTS));
    let is_surely_subject = sentence.word(nth) == "du";
    if !is_surely_subject && (PREPOSITIONS.contains(before) || has_other_subject) {
        return None;
    }
    let reach = nth..end_of_reach(sentence, nth);
    let statement = |verbs| Some(Predicate { verbs, is_command: false, reach: reach.clone() });
    if !before.is_empty() && is_finite(sentence, nth - 1, nth) {
        let is_first = nth - 1 == part.start;
        // `Diese Regeln schützen Sie`, but `Dadurch laufen Sie Gefahr`.
        let follows_noun =
            (part.start..nth - 1).any(|own| sentence.has_capital(own) && !is_adverb(sentence.word(own)));
        if is_only_object && follows_noun && !source.has(Cue::Command) {
            return None;
        }
        let is_command = !is_surely_subject && is_command(sentence, nth - 1, is_first);
        return Some(Predicate { verbs: main_verbs(sentence, nth - 1, is_command), is_command, reach });
    }
    let is_first = nth == part.start || before == "denn";
    if is_first && nth + 1 < clause.end && is_finite(sentence, nth + 1, nth) {
        return statement(main_verbs(sentence, nth + 1, false));
    }
    let follows_opener = SUBORDINATORS.contains(before)
        || RELATIVES.contains(before)
        || (part.start..nth).take(2).any(|own| sentence.is(own, QUESTION_WORDS));
    if !(follows_opener || is_first || is_surely_subject) || nth + 1 == clause.end {
        return None;
    }
    let verbs = final_verbs(sentence, nth);
    let may_be_object = RELATIVES.contains(before) || before == "was" || is_first;
    let is_object = may_be_object && (verbs.is_empty() || is_only_object && !is_first);
    if is_object && !is_surely_subject { None } else { statement(verbs) }
}

fn is_adverb(word: &str) -> bool {
    WordList("dabei dadurch daher damit dann deshalb dort hier hiermit jetzt nun so somit").contains(word)
}

/// The words around the `nth`, up to punctuation or a word such as `und`.
fn part_of(sentence: &Sentence, nth: usize) -> Range<usize> {
    let clause = sentence.clause(nth);
    let is_joint = |own: &usize| sentence.is(*own, COORDINATORS);
    let start = (clause.start..nth).rfind(is_joint).map_or(clause.start, |joint| joint + 1);
    start..(nth..clause.end).find(is_joint).unwrap_or(clause.end)
}

/// Where the pronoun's clause ends, or another begins without a comma.
fn end_of_reach(sentence: &Sentence, nth: usize) -> usize {
    let end = sentence.clause(nth).end;
    (nth + 1..end).find(|&own| begins_other_clause(sentence, own)).unwrap_or(end)
}

fn begins_other_clause(sentence: &Sentence, nth: usize) -> bool {
    let is_subject = sentence.written(nth) == "Sie" || sentence.word(nth) == "du";
    sentence.is(nth, WordList("dass wenn weil ob falls indem bevor sobald nachdem"))
        || COORDINATORS.contains(sentence.before(nth)) && (is_subject || sentence.is(nth, OTHER_SUBJECTS))
}

/// Whether a word can be the finite verb of the `subject`.
fn is_finite(sentence: &Sentence, nth: usize, subject: usize) -> bool {
    let word = sentence.word(nth);
    let is_irregular = is_third_person(word) && sentence.word(subject) == "du";
    (is_plural(word) || is_singular(word) || is_irregular)
        && sentence.is_free(nth)
        && !sentence.looks_like_name(nth)
        && !DETERMINERS.contains(sentence.before(nth))
}

fn is_helper(sentence: &Sentence, nth: usize) -> bool {
    sentence.is(nth, MODALS) || sentence.is(nth, AUXILIARIES)
}

/// Whether a verb that stands before its `Sie` is an imperative.
fn is_command(sentence: &Sentence, verb: usize, is_first: bool) -> bool {
    let source = sentence.source;
    let is_asked = sentence.is_in_question(verb);
    if sentence.before(verb) == "bitte" && !sentence.is(verb, MODALS) || sentence.word(verb) == "seien" {
        return true;
    }
    if is_asked || is_singular(sentence.word(verb)) {
        false
    } else if is_helper(sentence, verb) {
        is_first
            && sentence.is(verb, WordList("haben werden"))
            && source.has(Cue::Command)
            && !source.has_subject()
    } else if is_first {
        sentence.begins_sentence(verb) || source.suggests_command()
    } else {
        source.has(Cue::Command) && !source.has(Cue::MainSubject) && !sentence.is(verb, STATES)
    }
}

/// The verb of a main clause, and those that `und` joins to it.
fn main_verbs(sentence: &Sentence, first: usize, is_command: bool) -> Vec<usize> {
    let mut verbs = vec![first];
    // `Klicken und ziehen Sie`
    if is_command && COORDINATORS.contains(sentence.before(first)) && first >= 2 {
        verbs.extend(
            Some(first - 2).filter(|&own| sentence.begins_clause(own) && is_plural(sentence.word(own))),
        );
    }
    let rest = (first + 2..sentence.count()).take_while(|&own| {
        let goes_on = sentence.is(own, COORDINATORS) || is_command && !sentence.begins_sentence(own);
        (!sentence.begins_clause(own) || goes_on) && !begins_other_clause(sentence, own)
    });
    for nth in rest.filter(|&own| COORDINATORS.contains(sentence.before(own))) {
        let after = sentence.after(nth);
        let has_own_subject = sentence.written(nth + 1) == "Sie" || OTHER_SUBJECTS.contains(after);
        let is_joined = match is_helper(sentence, first) {
            true => is_helper(sentence, nth) && !after.is_empty(),
            false => !is_attribute(sentence, nth) || is_command,
        };
        if is_joined && !has_own_subject && is_finite(sentence, nth, first) {
            verbs.push(nth);
        }
    }
    verbs
}

/// Whether a word that ends like a verb is an adjective before its noun.
fn is_attribute(sentence: &Sentence, nth: usize) -> bool {
    let noun = (nth + 1..sentence.clause(nth).end)
        .find(|&own| sentence.has_capital(own) || !is_plural(sentence.word(own)));
    !is_helper(sentence, nth) && noun.is_some_and(|noun| sentence.looks_like_name(noun))
}

fn is_infinitive_with_zu(sentence: &Sentence, nth: usize) -> bool {
    const PARTICLES: WordList = WordList(
        "ab an auf aus bei durch ein fest fort frei her herunter hin hinzu hoch los mit nach sicher teil um vor weiter wieder zurück",
    );
    let word = sentence.word(nth);
    let has_infix = |particle: &str| word.strip_prefix(particle).is_some_and(|rest| rest.starts_with("zu"));
    let is_plain = word.starts_with("hinzu") && !word.starts_with("hinzuzu");
    is_plural(word) && (sentence.before(nth) == "zu" || !is_plain && PARTICLES.words().any(has_infix))
}

/// The verbs at the end of a subordinate clause, and of each part that is joined to it.
fn final_verbs(sentence: &Sentence, subject: usize) -> Vec<usize> {
    let is_verb = |&own: &usize| {
        let is_last = sentence.after(own).is_empty() || COORDINATORS.contains(sentence.after(own));
        is_finite(sentence, own, subject)
            && (is_last || is_plural(sentence.word(own)))
            && !is_infinitive_with_zu(sentence, own)
            && !is_attribute(sentence, own)
            && !sentence.gap(own + 1).starts_with(['-', '"', '“', '”'])
    };
    let (mut verbs, mut start) = (Vec::new(), subject + 1);
    loop {
        let end = part_of(sentence, start).end.min(end_of_reach(sentence, start));
        // Models go on after `und` as in a main clause.
        let leads = !verbs.is_empty() && start + 1 < end && is_helper(sentence, start);
        verbs.extend(if leads { Some(start) } else { (start..end).rfind(is_verb) });
        match next_part(sentence, subject, end) {
            Some(next) => start = next,
            None => break,
        }
    }
    // In `öffnen und lesen wollen` only the last is finite.
    if let Some(&last) = verbs.last().filter(|&&last| governs_infinitive(sentence, last)) {
        verbs.retain(|&own| own == last || is_helper(sentence, own));
    }
    verbs
}

fn governs_infinitive(sentence: &Sentence, verb: usize) -> bool {
    let is_auxiliary = is_helper(sentence, verb) || sentence.is(verb, INFORMAL_HELPERS);
    is_auxiliary && is_plural(sentence.before(verb)) && !sentence.looks_like_name(verb - 1)
}

/// Where the same subordinate clause goes on after a part that ends at `end`.
fn next_part(sentence: &Sentence, subject: usize, end: usize) -> Option<usize> {
    if end >= sentence.count() || sentence.begins_sentence(end) {
        return None;
    }
    if sentence.is(end, COORDINATORS) {
        let (next, word) = (end + 1, sentence.word(end + 1));
        let is_main_clause = sentence.written(next + 1) == "Sie"
            || sentence.begins_clause(end) && (is_plural(word) || WordList("sie es das dies").contains(word));
        let is_other =
            is_main_clause || word == sentence.before(subject) || begins_other_clause(sentence, next);
        return (!is_other && !sentence.begins_clause(next)).then_some(next);
    }
    // The next item of a list: `ob Sie übersetzen, testen oder helfen`.
    let part = part_of(sentence, end);
    let is_item = sentence.gap(end) == ", " && part.len() == 1 && part.end < sentence.count();
    (is_item && is_plural(sentence.word(end))).then_some(end)
}

/// Whether a word belongs to an infinitive with `zu` that has no subject but that of the sentence.
pub fn is_in_infinitive(sentence: &Sentence, nth: usize) -> bool {
    let clause = sentence.clause(nth);
    let is_first =
        nth == clause.start || WordList("um ohne statt anstatt und oder").contains(sentence.before(nth));
    is_first && (nth..clause.end).any(|own| is_infinitive_with_zu(sentence, own))
}
