//! `dumneavoastră` and `tu`.

mod clitics;
mod conjugation;
mod possessives;

use self::clitics::{ADVERBS, CLITICS, PREPOSITIONS, change_clitic, is_clitic, is_dative};
use self::conjugation::{imperative, infinitive, plural_of_imperative, plural_of_singular, singular};
use self::possessives::{POLITE, SECOND_PLURAL};
use crate::language::WordList;
use crate::language::address::{Address, Changes, Cue, Form, Sentence, with_first_word};
use crate::language::dictionary::Dictionary;
use crate::language::lexicon::Tag;

const INFORMAL: WordList = WordList("tu te tine ție îți ți tău ta tăi tale");
const SUBORDINATORS: WordList =
    WordList("să că dacă când care ce cum unde cât câte deși deoarece oricând odată încât");
const CONJUNCTIONS: WordList = WordList("și sau ori dar apoi");
const COPULAS: WordList = WordList("sunt sunteți suntem fi fiți fie fost erau erați ești");
const NEVER_COMMANDS: WordList = WordList("aveți ați veți puteți sunteți doriți vreți erați");

pub struct RomanianAddress;

impl Address for RomanianAddress {
    fn pronoun(&self, form: Form) -> &'static str {
        if form == Form::Formal { "dumneavoastră" } else { "tu" }
    }

    fn form_of(&self, sentence: &Sentence, nth: usize) -> Option<Form> {
        if sentence.is(nth, INFORMAL) || plural_of_informal(sentence, nth).is_some() {
            return Some(Form::Informal);
        }
        let is_formal = is_clitic(sentence, nth)
            || sentence.is(nth, POLITE)
            || sentence.is(nth, SECOND_PLURAL)
            || is_verb(sentence, nth);
        (is_formal && !sentence.source.has(Cue::Several)).then_some(Form::Formal)
    }

    fn informal_words(&self) -> Vec<&'static str> {
        INFORMAL.words().chain(["poți", "ești", "vrei", "vei"]).collect()
    }

    fn make_informal(&self, sentence: &Sentence, changes: &mut Changes) {
        let mut was_command = None;
        for nth in sentence.free() {
            if sentence.begins_sentence(nth) {
                was_command = None;
            }
            if is_verb(sentence, nth) {
                let is_command = is_command(sentence, nth, was_command);
                change_verb(sentence, nth, is_command, changes);
                was_command = Some(is_command);
            } else if is_clitic(sentence, nth) && !changes.has(nth) {
                change_clitic(sentence, nth, changes);
            } else if sentence.word(nth) == "te" && !sentence.follows_hyphen(nth) {
                // A model that has chosen it by itself often has its case wrong.
                change_clitic(sentence, nth, changes);
            } else if sentence.word(nth) == "singuri"
                && was_command.is_some()
                && sentence.source.has(Cue::Object)
            {
                changes.set(nth, "singur");
            } else if sentence.is(nth, POLITE) || sentence.is(nth, SECOND_PLURAL) {
                possessives::make_informal(sentence, nth, changes);
            } else if sentence.is(nth, WordList("tău ta")) && !sentence.begins_clause(nth) {
                // Models know these too little to make them agree.
                changes.set(nth, possessives::possessive(sentence, nth - 1));
            }
        }
    }

    /// A search that avoids the informal words here falls back on the first or the third person.
    fn make_formal(&self, sentence: &Sentence, changes: &mut Changes) {
        for nth in sentence.free() {
            if let Some(plural) = plural_of_informal(sentence, nth) {
                changes.set(nth, plural);
            } else if sentence.word(nth).ends_with("ăți") && is_verb(sentence, nth) {
                changes
                    .set(nth, infinitive(sentence.word(nth), sentence.dictionary).unwrap_or_default() + "ți");
            } else if sentence.is(nth, WordList("te îți ți")) {
                clitics::make_formal(sentence, nth, changes);
            } else if sentence.is(nth, INFORMAL) || possessives::is_second_plural(sentence, nth) {
                changes.set(nth, "dumneavoastră");
            }
        }
    }

    fn informal_verbs(&self, phrase: &str, dictionary: Dictionary) -> Vec<String> {
        with_first_word(phrase, |verb| match verb.ends_with("ți") {
            true => vec![singular(verb, dictionary), imperative(verb, dictionary)],
            false => Vec::new(),
        })
    }
}

/// Whether a word stands where a finite verb does, and no participle or noun.
fn has_place_of_verb(sentence: &Sentence, nth: usize) -> bool {
    let before = sentence.before(sentence.back_over(ADVERBS, nth));
    let opens = |word: &str| [CLITICS, SUBORDINATORS, CONJUNCTIONS].iter().any(|list| list.contains(word));
    before.is_empty() || opens(before) || opens(sentence.before(nth)) && !COPULAS.contains(before)
}

/// Participles and nouns end in `-ți` too: `abonați`, `clienți`.
fn is_verb(sentence: &Sentence, nth: usize) -> bool {
    let (word, dictionary) = (sentence.word(nth), sentence.dictionary);
    let Some(infinitive) = infinitive(word, dictionary).filter(|_| !sentence.looks_like_name(nth)) else {
        return false;
    };
    let is_marked = sentence.is(nth, NEVER_COMMANDS)
        || sentence.before(sentence.back_over(CLITICS, nth)) == "să"
        || sentence.follows_hyphen(nth + 1) && sentence.is(nth + 1, CLITICS);
    let before = sentence.before(sentence.back_over(ADVERBS, nth));
    let is_noun = WordList("anumiți diferiți").contains(word)
        || dictionary.tags(word).any(|tag| matches!(tag, Tag::Plural(_)));
    let is_listed = dictionary.tags(&infinitive).any(|tag| tag == Tag::Verb);
    let may_qualify = COPULAS.contains(before)
        || before.ends_with('i')
        || before.ends_with("lor")
        || PREPOSITIONS.contains(before);
    let is_in_place = has_place_of_verb(sentence, nth) || !may_qualify && !is_noun;
    let is_joined_adjective = CONJUNCTIONS.contains(sentence.before(nth))
        && sentence.after(nth).is_empty()
        && !sentence.source.has(Cue::Command);
    is_marked
        || sentence.source.addresses_reader()
            && is_in_place
            && (is_listed || !is_noun)
            && !is_joined_adjective
}

/// The formal verb for a word that is one of `tu`.
fn plural_of_informal(sentence: &Sentence, nth: usize) -> Option<String> {
    let (word, source, dictionary) = (sentence.word(nth), sentence.source, sentence.dictionary);
    // A label is an imperative of `tu` in either style, since it speaks to the program. `ai` is an article too.
    if !source.is_personal() || !has_place_of_verb(sentence, nth) || sentence.looks_like_name(nth) {
        return None;
    }
    if word == "ai" && conjugation::follows_auxiliary(sentence.word(sentence.skipping(ADVERBS, nth + 1))) {
        return Some("ați".to_owned());
    }
    let is_command = source.begins_with_command() && sentence.begins_sentence(nth);
    let is_statement = !sentence.begins_clause(nth) || source.has_subject();
    let command = is_command.then(|| plural_of_imperative(word, dictionary)).flatten();
    command.or_else(|| is_statement.then(|| plural_of_singular(word, dictionary)).flatten())
}

/// A verb that is joined to an earlier one has its mood.
fn is_command(sentence: &Sentence, verb: usize, was_command: Option<bool>) -> bool {
    let start = sentence.back_over(WordList("nu mai vă v îl o îi le ne doar pur simplu"), verb);
    let before = sentence.before(start);
    if sentence.follows_hyphen(verb + 1) && sentence.is(verb + 1, CLITICS) {
        return true;
    }
    let is_subordinate = (sentence.clause(verb).start..verb).any(|own| sentence.is(own, SUBORDINATORS));
    let is_joined = CONJUNCTIONS.contains(before) && !["", "câte"].contains(&sentence.before(start - 1));
    let by_place = || !is_subordinate && sentence.source.suggests_command();
    !sentence.is(verb, NEVER_COMMANDS)
        && !sentence.is_in_question(verb)
        && was_command.filter(|_| is_joined).unwrap_or_else(by_place)
}

fn change_verb(sentence: &Sentence, nth: usize, is_command: bool, changes: &mut Changes) {
    let (verb, dictionary) = (sentence.word(nth), sentence.dictionary);
    let is_negated = (sentence.back_over(CLITICS, nth)..nth).any(|own| sentence.word(own) == "nu");
    let mut form = match (is_command, is_negated) {
        (false, _) => singular(verb, dictionary),
        (true, true) => infinitive(verb, dictionary).unwrap_or_default(),
        (true, false) => imperative(verb, dictionary),
    };
    if is_command && !is_negated {
        if sentence.before(nth) == "vă" {
            // Models put the pronoun of an imperative before it.
            changes.remove(nth - 1);
            form += if is_dative(sentence, nth) { "-ți" } else { "-te" };
        } else if sentence.follows_hyphen(nth + 1)
            && sentence.word(nth + 1) == "o"
            && form.ends_with('ă')
            && form.len() > 3
        {
            form.pop();
        }
    }
    changes.set(nth, form);
    if let Some(adjective) = sentence.predicative(nth, COPULAS, ADVERBS)
        && let Some(singular) = conjugation::singular_adjective(sentence.word(adjective))
    {
        changes.set(adjective, singular);
    }
}
