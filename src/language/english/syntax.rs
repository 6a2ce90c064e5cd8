//! Tells English nouns from verbs by their neighbours. It calls a word a verb only where that is nearly sure,
//! since a noun's entry is then not applied.

use std::ops::Range;

use super::{English, FALSE_PLURALS, IRREGULAR_PLURALS, sound, verbs};
use crate::language::grammar::PartOfSpeech;
use crate::language::syntax::{Replaced, Syntax, Usage};
use crate::language::{Language, WordList};

const ARTICLES: WordList = WordList("a an the my your his its our their");
const OTHER_DETERMINERS: WordList = WordList(
    "this that these those her each every any some no another all both many several few which whose one two three \
     four five six seven eight nine ten",
);
const OBJECTS: WordList = WordList("it them him us me this these those");
const SUBJECTS: WordList = WordList("I we We they They");
const SINGULAR_SUBJECTS: WordList = WordList("he He she She it It who Who nobody somebody someone everyone");
const MODALS: WordList = WordList("can cannot could may might must shall should will would");
/// After these, `you` is an object.
const BEFORE_OBJECT: WordList = WordList(
    "bring brings cost costs for gave get gets give gives giving grant grants of offer offers save saves send sends \
     sent show shows tell thank to wish with",
);
const BEFORE_INFINITIVE: WordList = WordList(
    "able agreed allowed attempt continue continues decided expected failed forget going had has have how intend \
     like likely need needed needs not order plan plans refused tried try trying unable want wanted wants wish",
);
const ADVERBS: WordList =
    WordList("also always first just never not now often still then only automatically");
const SHORT_FUNCTION_WORDS: WordList = WordList(
    "already also here however just less more most now off only out over than then there under upon very what whom yet",
);
/// Longer words in `-ly` that are no adverbs.
const NO_ADVERBS: WordList = WordList(
    "anomaly assembly butterfly costly deadly elderly family friendly hourly lonely monopoly monthly ply quarterly \
     timely weekly yearly",
);
const ADJECTIVE_ENDINGS: WordList = WordList("ical ous ible able ful less ional ial ual ic ive ish ed");
/// These have such an ending, and are mostly nouns.
const NOUNS_LIKE_ADJECTIVES: WordList = WordList(
    "archive clinic deliverable directive executable incentive initiative logic manual material metric objective \
     perspective traffic tutorial variable",
);

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '\'' | '’' | '-')
}

/// The words of the clause before a term, the nearest first.
fn words_before(text: &str) -> Vec<&str> {
    const MOST: usize = 6;
    let clause = text.rsplit(|c: char| !is_letter(c) && c != ' ').next().unwrap_or_default();
    clause.split(' ').rev().filter(|word| !word.is_empty()).take(MOST).collect()
}

fn is_in(list: WordList, word: Option<&&str>) -> bool {
    word.is_some_and(|word| list.contains(&word.to_lowercase()))
}

fn is_determiner(word: &&str) -> bool {
    is_in(ARTICLES, Some(word))
        || is_in(OTHER_DETERMINERS, Some(word))
        || word.bytes().all(|byte| byte.is_ascii_digit())
        || ["'s", "’s"].iter().any(|ending| word.ends_with(ending))
}

fn is_content(word: &str) -> bool {
    English.is_content_word(word) && !is_in(SHORT_FUNCTION_WORDS, Some(&word))
}

fn is_adverb(word: &str) -> bool {
    word.len() > 5 && word.ends_with("ly") && !NO_ADVERBS.words().any(|other| word.ends_with(other))
}

fn is_verb(before: &[&str], own: &str, next: &str) -> bool {
    let adverbs = before.iter().take_while(|word| is_in(ADVERBS, Some(word))).count();
    let (is_negated, before) = (before[..adverbs].contains(&"not"), &before[adverbs..]);
    let first_word = own.split(' ').next().unwrap_or(own);
    let has_s = English.is_plural(first_word);
    let has_object = ARTICLES.contains(next) || OBJECTS.contains(next) && (!has_s || !next.starts_with("th"));
    let is_one_word = first_word == own;
    let Some(&previous) = before.first() else { return is_one_word && !has_s && has_object };
    if has_s {
        // `The company files a claim`
        let follows_subject = before.len() == 2 && is_determiner(&before[1]) && !English.is_plural(previous);
        return SINGULAR_SUBJECTS.contains(previous) || follows_subject && has_object && is_one_word;
    }
    // In `Can water get in?` and `the will` the word before is no auxiliary of this one.
    let is_inside = before
        .get(1)
        .is_some_and(|word| !is_in(ARTICLES, Some(word)) && !word.to_lowercase().starts_with("wh"))
        || is_in(WordList("which who"), before.get(1));
    let is_contraction = ["n't", "n’t", "'ll", "’ll"].iter().any(|ending| previous.ends_with(ending))
        && !["is", "are", "was", "were", "ha"].iter().any(|verb| previous.to_lowercase().starts_with(verb));
    match &*previous.to_lowercase() {
        _ if SUBJECTS.contains(previous) => {
            previous != "I"
                || before.get(1).is_none_or(|word| !word.starts_with(char::is_uppercase))
                || has_object
        }
        _ if MODALS.contains(previous) => is_inside,
        _ if is_contraction => true,
        "am" | "are" | "were" => {
            first_word.ends_with("ing") && is_in(WordList("i we you they"), before.get(1))
        }
        "please" => true,
        "who" => previous != "WHO",
        "do" | "does" | "did" => is_negated,
        "you" => !is_in(BEFORE_OBJECT, before.get(1)),
        "to" => is_one_word && (has_object || is_in(BEFORE_INFINITIVE, before.get(1))),
        "and" | "or" => is_one_word && has_object && !next.starts_with("th") || is_one_word && next == "the",
        // `Customers file a claim`
        _ => {
            is_one_word
                && has_object
                && English.is_plural(&previous.to_lowercase())
                && is_content(previous)
                && !is_determiner(&previous)
        }
    }
}

impl Syntax for English {
    fn usage(&self, text: &str, span: Range<usize>) -> Usage {
        let before = words_before(&text[..span.start]);
        let after = text[span.end..].strip_prefix([' ', '-']).unwrap_or_default();
        let next = after.split(|c| !is_letter(c)).next().unwrap_or_default();
        let is_glued = text[..span.start].ends_with('-') || text[span.end..].starts_with(is_letter);
        let own = text[span].to_lowercase();
        let is_verb = !is_glued && is_verb(&before, &own, next);
        Usage {
            is_verb,
            follows_determiner: is_in(ARTICLES, before.first())
                || is_in(WordList("each every another"), before.first()),
            has_determiner: before
                .iter()
                .take(4)
                .find(|word| is_determiner(word) || !is_content(word))
                .is_some_and(is_determiner),
            is_subject: !own.ends_with("ing")
                && !own.ends_with("ed")
                && WordList("is are was were has have").contains(next)
                && !is_verb,
            is_compared: is_in(WordList("more most"), before.first()),
            may_modify: is_content(next),
            is_modifier: is_content(next)
                && !self.is_plural(&own)
                && !next.ends_with('s')
                && !verbs::may_be_past(next),
        }
    }

    fn is_plural(&self, phrase: &str) -> bool {
        let head = phrase.split(' ').take_while(|word| !self.is_preposition(word)).last().unwrap_or(phrase);
        let is_singular = ["ss", "us", "is", "'s", "’s"].iter().any(|ending| head.ends_with(ending))
            || WordList("news gas lens alias bias canvas series").contains(&head.to_lowercase())
            || head.ends_with("ics") && FALSE_PLURALS.contains(head);
        head.ends_with('s') && !is_singular
            || head == "people"
            || IRREGULAR_PLURALS.iter().any(|(plural, _)| head.eq_ignore_ascii_case(plural))
    }

    fn may_refer_back(&self, after: &str) -> bool {
        const PRONOUNS: WordList = WordList("it its itself they them their one ones which that who whose");
        after.split(|c: char| !c.is_alphabetic()).any(|word| PRONOUNS.contains(&word.to_lowercase()))
    }

    fn plural(&self, phrase: &str) -> String {
        super::plural(phrase)
    }

    fn class_by_spelling(&self, phrase: &str) -> Option<PartOfSpeech> {
        let words = Vec::from_iter(phrase.split(' '));
        let is_function_word = |word: &&str| {
            is_determiner(word)
                || !is_content(word) && !word.chars().all(|c| c.is_uppercase() || c.is_numeric())
        };
        match words[..] {
            [first, .., last] if is_function_word(&first) || is_function_word(&last) => {
                Some(PartOfSpeech::Other)
            }
            [word] if is_function_word(&word) && word.len() > 2 || is_adverb(word) => {
                Some(PartOfSpeech::Other)
            }
            [word] if NOUNS_LIKE_ADJECTIVES.contains(word) => None,
            [word]
                if ADJECTIVE_ENDINGS
                    .words()
                    .any(|ending| word.len() > ending.len() + 2 && word.ends_with(ending)) =>
            {
                Some(PartOfSpeech::Adjective)
            }
            _ => None,
        }
    }

    fn verb_forms(&self, verb: &str) -> Vec<String> {
        verbs::forms(verb)
    }

    fn is_gerund(&self, form: &str) -> bool {
        form.ends_with("ing")
    }

    fn in_place_of(&self, english: &str, replaced: &Replaced) -> Option<String> {
        Some(match replaced.class {
            PartOfSpeech::Verb => verbs::in_tense_of(english, replaced.source, replaced.found),
            _ if replaced.is_plural => super::plural(english),
            _ => english.to_owned(),
        })
    }

    fn article_for(&self, before: &str, word: &str) -> Option<(Range<usize>, String)> {
        sound::article_for(before, sound::shape(word))
    }
}
