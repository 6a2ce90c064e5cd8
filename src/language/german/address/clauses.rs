//! Finds the finite verbs of `Sie` by German's three orders of words.

use std::ops::Range;

use super::conjugation::{is_plural, is_singular};
use super::subordinate::final_verbs;
use super::words::{
    COORDINATORS, MODALS, OTHER_SUBJECTS, RELATIVES, SUBORDINATORS, begins_other_clause, end_of_reach,
    is_attribute, is_finite, is_helper, part_of,
};
use crate::language::WordList;
use crate::language::address::{Cue, Sentence};

/// `See the manual` becomes the statement `Mehr finden Sie im Handbuch`.
const STATES: WordList = WordList("bekommen benötigen brauchen erfahren erhalten finden gelangen sehen");
const QUESTION_WORDS: WordList =
    WordList("wann wie wo welche welchem welchen welcher welches deren dessen je");
const PREPOSITIONS: WordList = WordList("an auf durch für gegen ohne über um");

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
    let is_joined_object = is_only_object && COORDINATORS.contains(before);
    if !is_surely_subject && (PREPOSITIONS.contains(before) || has_other_subject || is_joined_object) {
        return None;
    }
    let reach = nth..end_of_reach(sentence, nth);
    let statement = |verbs| Some(Predicate { verbs, is_command: false, reach: reach.clone() });
    if !before.is_empty() && is_finite(sentence, nth - 1, nth) {
        let is_first = nth - 1 == part.start;
        // `Diese Regeln schützen Sie`, but `Dadurch laufen Sie Gefahr`.
        let follows_noun =
            (part.start..nth - 1).any(|own| sentence.has_capital(own) && !is_adverb(sentence.word(own)));
        // `Kontakte, die es kennen, können Sie erreichen`
        let follows_relative = is_first
            && nth >= 2
            && sentence.is(sentence.clause(nth - 2).start, RELATIVES)
            && sentence.clause(nth - 2).start > 0;
        let is_object = is_only_object && follows_noun
            || follows_relative && source.has(Cue::Object) && !source.has(Cue::MainSubject);
        if is_object && !source.has(Cue::Command) {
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
    let may_be_object = RELATIVES.contains(before) || WordList("was wer").contains(before) || is_first;
    let verbs = final_verbs(sentence, nth, !may_be_object);
    let is_object = may_be_object && (verbs.is_empty() || is_only_object && !is_first);
    if is_object && !is_surely_subject { None } else { statement(verbs) }
}

fn is_adverb(word: &str) -> bool {
    WordList("dabei dadurch daher damit dann deshalb dort hier hiermit jetzt nun so somit").contains(word)
}

/// Whether a verb that stands before its `Sie` is an imperative.
fn is_command(sentence: &Sentence, verb: usize, is_first: bool) -> bool {
    let source = sentence.source;
    let is_asked = sentence.is_in_question(verb) && (source.has_subject() || !source.begins_with_command());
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
        sentence.begins_sentence(verb)
            || source.suggests_command() && !(source.has(Cue::MainSubject) && sentence.is(verb, STATES))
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
