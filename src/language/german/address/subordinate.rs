//! Finds the verbs at the end of a subordinate clause.

use std::ops::Range;

use super::conjugation::{is_plural, is_third_person};
use super::words::{
    COORDINATORS, RELATIVES, SUBORDINATORS, begins_other_clause, end_of_reach, is_attribute, is_finite,
    is_helper, is_infinitive_with_zu, part_of,
};
use crate::language::WordList;
use crate::language::address::Sentence;

const INFORMAL_HELPERS: WordList = WordList("bist darfst hast kannst möchtest musst solltest willst wirst");

/// One for each part of the clause. If it `must_have_verb`, that is looked for past commas too.
pub fn final_verbs(sentence: &Sentence, subject: usize, must_have_verb: bool) -> Vec<usize> {
    let (mut verbs, mut next) = (Vec::new(), Some(subject + 1));
    while let Some(start) = next {
        let end = part_of(sentence, start).end.min(end_of_reach(sentence, start)).max(start + 1);
        // Models go on after `und` as in a main clause.
        let leads = !verbs.is_empty() && start + 1 < end && is_helper(sentence, start);
        verbs.extend(if leads { Some(start) } else { last_verb(sentence, subject, start..end) });
        let resumed = || after_insertion(sentence, end).filter(|_| must_have_verb && verbs.is_empty());
        next = next_part(sentence, subject, end).or_else(resumed);
    }
    // In `öffnen und lesen wollen` only the last is finite.
    if let Some(&last) = verbs.last().filter(|&&last| governs_infinitive(sentence, last)) {
        verbs.retain(|&own| own == last || is_helper(sentence, own));
    }
    verbs
}

fn last_verb(sentence: &Sentence, subject: usize, part: Range<usize>) -> Option<usize> {
    let last = part.end - 1;
    // `wer Sie finden kann`
    if sentence.word(subject) == "sie" && is_third_person(sentence.word(last)) {
        return None;
    }
    part.rev().find(|&own| {
        is_finite(sentence, own, subject)
            && (own == last || is_plural(sentence.word(own)))
            && !is_infinitive_with_zu(sentence, own)
            && !is_attribute(sentence, own)
            && !sentence.gap(own + 1).starts_with(['-', '"', '“', '”'])
    })
}

fn governs_infinitive(sentence: &Sentence, verb: usize) -> bool {
    let is_auxiliary = is_helper(sentence, verb) || sentence.is(verb, INFORMAL_HELPERS);
    is_auxiliary && is_plural(sentence.before(verb)) && !sentence.looks_like_name(verb - 1)
}

/// Where the clause goes on after a part that ends at `end`.
fn next_part(sentence: &Sentence, subject: usize, end: usize) -> Option<usize> {
    if !sentence.begins_clause(end) {
        let next = end + 1;
        let is_other = sentence.written(next + 1) == "Sie"
            || sentence.word(next) == sentence.before(subject)
            || begins_other_clause(sentence, next)
            || sentence.begins_clause(next);
        return (sentence.is(end, COORDINATORS) && !is_other).then_some(next);
    }
    // The next item of a list: `ob Sie übersetzen, testen oder helfen`.
    let part = part_of(sentence, end);
    let is_item = sentence.gap(end) == ", " && part.len() == 1 && part.end < sentence.count();
    (is_item && is_plural(sentence.word(end))).then_some(end)
}

/// Where it goes on after a comma, and after any clause that is inserted there.
fn after_insertion(sentence: &Sentence, end: usize) -> Option<usize> {
    let is_inserted = sentence.is(end, RELATIVES) || sentence.is(end, SUBORDINATORS);
    let next = if is_inserted { sentence.clause(end).end } else { end };
    (next < sentence.count() && sentence.begins_clause(next) && !sentence.begins_sentence(next))
        .then_some(next)
}
