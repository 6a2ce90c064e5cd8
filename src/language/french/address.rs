//! `vous` and `tu`.

mod conjugation;
mod possessives;
mod veuillez;

use self::conjugation::{imperative, is_infinitive, is_plural, singular};
use self::possessives::{has_one_gender, possessive};
use self::veuillez::drop_veuillez;
use super::elision::shape;
use crate::language::WordList;
use crate::language::address::{Address, Changes, Cue, Form, Sentence, paired, with_first_word};
use crate::language::dictionary::Dictionary;
use crate::language::lexicon::Tag;
use crate::language::morphology::Shape;

const INFORMAL: WordList = WordList("tu te toi ton ta tes");
const POSSESSIVES: WordList = WordList("votre vos vôtre vôtres");
const DETERMINERS: WordList = WordList("au aux ce ces de des du le les mon mes un ton tes son ses votre vos");
/// These stand between a subject and its verb, and so do the first parts of `auto-hébergez` and its like.
const CLITICS: WordList =
    WordList("ne n le la les l lui leur y en me m nous vous te t auto co double pré ré");
const PREPOSITIONS: WordList = WordList(
    "à après avant avec chez comme contre de derrière devant en entre est par pour que sans selon sur vers",
);
const CONJUNCTIONS: WordList = WordList("et ou puis mais");
const THIRD_PERSONS: &str =
    "a as, ont as, est es, sont es, peut peux, peuvent peux, veut veux, doit dois, va vas";
const COPULAS: WordList = WordList("êtes étiez serez seriez soyez été être restez");
const ADVERBS: WordList =
    WordList("pas plus déjà encore bien maintenant actuellement toujours vous très trop");

pub struct FrenchAddress;

impl Address for FrenchAddress {
    fn pronoun(&self, form: Form) -> &'static str {
        if form == Form::Formal { "vous" } else { "tu" }
    }

    fn form_of(&self, sentence: &Sentence, nth: usize) -> Option<Form> {
        let is_informal = match sentence.word(nth) {
            "ton" => !DETERMINERS.contains(sentence.before(nth)) || sentence.before(nth) == "de",
            "t" => ["'", "’"].contains(&sentence.gap(nth + 1)),
            word => INFORMAL.contains(word),
        };
        if is_informal {
            return Some(Form::Informal);
        }
        let is_formal = is_vous(sentence, nth) || sentence.is(nth, POSSESSIVES) || is_verb(sentence, nth);
        (is_formal && !sentence.source.has(Cue::Several)).then_some(Form::Formal)
    }

    fn informal_words(&self) -> Vec<&'static str> {
        INFORMAL.words().chain(["t'"]).collect()
    }

    fn make_informal(&self, sentence: &Sentence, changes: &mut Changes) {
        let mut was_command = None;
        for nth in sentence.free() {
            if sentence.begins_sentence(nth) {
                was_command = None;
            }
            match sentence.word(nth) {
                _ if changes.has(nth) => {}
                "vous" if is_vous(sentence, nth) => change_pronoun(sentence, nth, changes),
                "votre" => changes.set(nth, possessive(sentence, nth + 1)),
                // A model that follows an example knows these too little to make them agree.
                "ton" | "ta"
                    if has_one_gender(sentence, nth + 1) && self.form_of(sentence, nth).is_some() =>
                {
                    changes.set(nth, possessive(sentence, nth + 1));
                }
                "tu" if !sentence.follows_hyphen(nth) => {
                    let verb = sentence.skipping(CLITICS, nth + 1);
                    paired(THIRD_PERSONS, sentence.word(verb))
                        .into_iter()
                        .for_each(|own| set_verb(sentence, verb, own, changes));
                }
                "vos" => changes.set(nth, "tes"),
                "vôtre" => changes.set(nth, if sentence.before(nth) == "la" { "tienne" } else { "tien" }),
                "vôtres" => changes.set(nth, "tiens"),
                "se" | "s" if is_readers_reflexive(sentence, nth) => {
                    changes.set(nth, sentence.word(nth).replace('s', "t"));
                }
                "veuillez" if drop_veuillez(sentence, nth, changes) => was_command = Some(true),
                _ if is_verb(sentence, nth) => {
                    let is_command = is_command(sentence, nth, was_command);
                    change_verb(sentence, nth, is_command, changes);
                    was_command = Some(is_command);
                }
                _ => {}
            }
        }
    }

    fn make_formal(&self, sentence: &Sentence, changes: &mut Changes) {
        let reflexives = sentence.free().filter(|&nth| sentence.is(nth, WordList("se s")));
        for nth in reflexives.filter(|&nth| is_readers_reflexive(sentence, nth)) {
            changes.set(nth, "vous");
            changes.join(nth + 1, " ");
        }
    }

    fn informal_verbs(&self, phrase: &str, dictionary: Dictionary) -> Vec<String> {
        with_first_word(phrase, |verb| match is_plural(verb) {
            true => vec![
                singular(verb, false, dictionary),
                singular(verb, true, dictionary),
                imperative(verb, dictionary),
            ],
            false => Vec::new(),
        })
    }
}

/// Whether the `nth` word is the second of the noun `rendez-vous`.
fn ends_appointment(sentence: &Sentence, nth: usize) -> bool {
    let is_verb =
        || sentence.begins_clause(nth - 1) && WordList("à au dans sur").contains(sentence.after(nth));
    sentence.before(nth) == "rendez" && sentence.word(nth) == "vous" && !is_verb()
}

fn is_vous(sentence: &Sentence, nth: usize) -> bool {
    sentence.word(nth) == "vous" && !ends_appointment(sentence, nth)
}

fn is_verb(sentence: &Sentence, nth: usize) -> bool {
    let is_participle = || {
        let start = sentence.back_over(CLITICS, nth);
        let has_subject = (start..nth).any(|own| sentence.word(own) == "vous");
        !has_subject && !sentence.begins_clause(start) && !CONJUNCTIONS.contains(sentence.before(start))
    };
    is_plural(sentence.word(nth))
        && sentence.is_free(nth)
        && !sentence.looks_like_name(nth)
        && !ends_appointment(sentence, nth + 1)
        && !(sentence.is(nth, WordList("faites dites")) && is_participle())
}

/// The `vous` or `tu` before a verb that is its subject.
fn subject_of(sentence: &Sentence, verb: usize) -> Option<usize> {
    let start = sentence.back_over(CLITICS, verb);
    if sentence.before(start) == "tu" {
        return Some(start - 1);
    }
    let first = (start..verb).find(|&own| sentence.word(own) == "vous" && !sentence.follows_hyphen(own))?;
    // `Ne vous inquiétez pas`
    (!WordList("ne n").contains(sentence.before(first))).then_some(first)
}

/// Whether the pronoun after a verb and a hyphen is its subject.
fn is_inverted(sentence: &Sentence, verb: usize) -> bool {
    const NEVER_COMMANDS: WordList =
        WordList("avez êtes pouvez voulez devez savez souhaitez aurez serez pourrez devrez");
    let has_pronoun = sentence.follows_hyphen(verb + 1) && sentence.is(verb + 1, WordList("vous tu"));
    has_pronoun
        && (sentence.is_in_question(verb)
            || sentence.is(verb, NEVER_COMMANDS)
            || sentence.word(verb).ends_with("riez"))
}

/// A verb without a subject that is joined to an earlier one has its mood.
fn is_command(sentence: &Sentence, verb: usize, was_command: Option<bool>) -> bool {
    let start = sentence.back_over(CLITICS, verb);
    let is_joined = CONJUNCTIONS.contains(sentence.before(start)) && !sentence.begins_clause(start - 1)
        || sentence.gap(start) == "/";
    let has_subject = subject_of(sentence, verb).is_some()
        || is_inverted(sentence, verb)
        || sentence.before(start) == "qui";
    !has_subject
        && !sentence.is(verb, WordList("avez êtes pouvez devez voulez"))
        && was_command
            .is_none_or(|was_command| was_command || !is_joined && sentence.source.suggests_command())
}

fn change_verb(sentence: &Sentence, nth: usize, is_command: bool, changes: &mut Changes) {
    let (verb, dictionary) = (sentence.word(nth), sentence.dictionary);
    let keeps_s = sentence.follows_hyphen(nth + 1) && sentence.is(nth + 1, WordList("en y"));
    let mut conjunctions = (0..nth).rev().map(|own| sentence.word(own));
    let is_subjunctive = conjunctions
        .find(|word| WordList("que qu si lorsque quand").contains(word))
        .is_some_and(|word| word == "que" || word == "qu");
    let form = if is_command && !keeps_s {
        imperative(verb, dictionary)
    } else {
        singular(verb, is_subjunctive, dictionary)
    };
    set_verb(sentence, nth, &form, changes);
    if let Some(adjective) = sentence.predicative(nth, COPULAS, ADVERBS)
        && let Some(singular) = singular_adjective(sentence.word(adjective), dictionary)
    {
        changes.set(adjective, singular);
    }
}

/// `ne` loses its vowel before another, and a verb's first sound may change: `n'allez`, `ne vas`.
fn set_verb(sentence: &Sentence, nth: usize, form: &str, changes: &mut Changes) {
    match (sentence.before(nth), shape(form) == Shape::BeginsWithVowel) {
        ("ne", true) => {
            changes.set(nth - 1, "n");
            changes.join(nth, apostrophe(sentence));
        }
        ("n", false) if !form.starts_with('h') => {
            changes.set(nth - 1, "ne");
            changes.join(nth, " ");
        }
        _ => {}
    }
    changes.set(nth, form);
}

fn apostrophe(sentence: &Sentence) -> &'static str {
    if sentence.text.contains('’') { "’" } else { "'" }
}

fn singular_adjective<'w>(word: &'w str, dictionary: Dictionary) -> Option<&'w str> {
    let is_listed = |word| dictionary.tags(word).any(|tag| tag == Tag::Adjective);
    word.strip_suffix('s')
        .filter(|own| own.ends_with('é') || own.ends_with("ée") || is_listed(own) && !is_listed(word))
}

/// Models forget the person in `vous pouvez l'utiliser pour se connecter`.
fn is_readers_reflexive(sentence: &Sentence, nth: usize) -> bool {
    let mut earlier = (sentence.clause(nth).start..nth).rev();
    let governing =
        earlier.find(|&own| is_verb(sentence, own) || sentence.is(own, WordList("que qu qui si où à")));
    is_infinitive(sentence, nth + 1)
        && governing
            .is_some_and(|own| is_verb(sentence, own) && !sentence.is(own, WordList("faites laissez")))
}

fn change_pronoun(sentence: &Sentence, nth: usize, changes: &mut Changes) {
    let next = sentence.skipping(CLITICS, nth + 1);
    let is_in_clause = !sentence.begins_clause(next);
    let before = sentence.before(nth);
    // A model that follows an example with `tu` may have its verb already.
    let has_person =
        is_verb(sentence, next) || sentence.is(next, WordList("as auras es seras peux pourras vas veux"));
    let is_stressed = sentence.after(nth).is_empty()
        || sentence.is(nth + 1, WordList("même mêmes et ou qui aussi seul"))
        || PREPOSITIONS.contains(before)
            && !(is_in_clause && (is_infinitive(sentence, next) || before == "en" || before == "que"));
    if sentence.follows_hyphen(nth) {
        changes.set(nth, if is_inverted(sentence, nth - 1) { "tu" } else { "toi" });
    } else if is_in_clause && has_person && subject_of(sentence, next) == Some(nth) {
        changes.set(nth, "tu");
    } else if is_stressed {
        changes.set(nth, "toi");
        if sentence.word(nth + 1) == "mêmes" {
            changes.set(nth + 1, "même");
        }
    } else if shape(sentence.after(nth)) == Shape::BeginsWithVowel || sentence.after(nth) == "y" {
        changes.set(nth, "t");
        changes.join(nth + 1, apostrophe(sentence));
    } else {
        changes.set(nth, "te");
    }
}
