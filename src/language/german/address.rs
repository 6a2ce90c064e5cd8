//! `Sie` and `du`.

mod clauses;
mod conjugation;
mod subordinate;
mod words;

use self::clauses::{Predicate, predicate};
use crate::language::WordList;
use crate::language::address::{Address, Changes, Cue, Form, Sentence, paired};
use crate::language::dictionary::Dictionary;

const INFORMAL: WordList = WordList(
    "du dich dir dein deine deinem deinen deiner deines deins deinerseits euch euer eure eurem euren eurer eures",
);
/// Models write these, which speak to several friends, for `you`.
const SECOND_PLURAL: &str =
    "euch dich, euer dein, eure deine, eurem deinem, euren deinen, eurer deiner, eures deines";
const BEFORE_DATIVE: WordList = WordList("aus bei mit nach von zu");
const POSSESSIVE_ENDINGS: [&str; 7] = ["", "e", "em", "en", "er", "es", "erseits"];
/// Imperatives that are no other word at the start of a sentence.
const COMMANDS: WordList = WordList(
    "aktiviere aktualisiere ändere beachte benutze bestätige deaktiviere drücke entferne erstelle füge gib \
     installiere klicke kontaktiere lade lass lösche melde nimm nutze öffne prüfe schließe speichere starte tippe \
     überprüfe versuche verwende wähle warte ziehe",
);
/// With these, `sich` is a dative even where no object follows it.
const WITH_DATIVE: WordList = WordList(
    "ansehen anschauen anhören aussuchen leisten merken notieren sehen schauen überlegen vorstellen",
);
const OBJECT_OPENERS: WordList = WordList(
    "alle das den die diese diesen dieses ein eine einen einige etwas ihr ihre ihren keine keinen unser unsere unseren",
);
const FILLERS: WordList = WordList("auch bitte dann doch einfach hier jetzt mal noch nun zuerst");

pub struct GermanAddress;

impl Address for GermanAddress {
    fn pronoun(&self, form: Form) -> &'static str {
        if form == Form::Formal { "Sie" } else { "du" }
    }

    fn form_of(&self, sentence: &Sentence, nth: usize) -> Option<Form> {
        let is_command = sentence.is(nth, COMMANDS)
            && (sentence.begins_sentence(nth) || sentence.before(nth) == "bitte")
            && sentence.source.has(Cue::Command)
            && sentence.source.is_personal()
            && !WordList("ich nach der des von").contains(sentence.after(nth));
        if is_command || sentence.is(nth, INFORMAL) {
            return Some(Form::Informal);
        }
        is_polite(sentence, nth).then_some(Form::Formal)
    }

    fn informal_words(&self) -> Vec<&'static str> {
        INFORMAL.words().collect()
    }

    fn make_informal(&self, sentence: &Sentence, changes: &mut Changes) {
        let is_reader = |nth| is_polite(sentence, nth) || sentence.is(nth, WordList("du dich dir"));
        for nth in sentence.free().filter(|&nth| is_reader(nth)) {
            match sentence.word(nth) {
                "sie" | "du" => make_pronoun_informal(sentence, nth, changes),
                "ihnen" => changes.set(nth, "dir"),
                word => word
                    .strip_prefix("ihr")
                    .into_iter()
                    .for_each(|end| changes.set(nth, format!("dein{end}"))),
            }
        }
        for nth in sentence.free() {
            if let Some(singular) = paired(SECOND_PLURAL, sentence.word(nth)) {
                let is_dative = singular == "dich" && BEFORE_DATIVE.contains(sentence.before(nth));
                changes.set(nth, if is_dative { "dir" } else { singular });
            }
        }
        // `um sich anzumelden` has the reader for its subject too.
        if sentence.free().any(|nth| is_reader(nth) && possessive_ending(sentence.word(nth)).is_none()) {
            let reflexives = sentence.free().filter(|&nth| sentence.word(nth) == "sich");
            // In `um sich mit Ihnen zu treffen` it is another's.
            let has_reader = |nth| {
                sentence
                    .clause(nth)
                    .any(|own| sentence.is(own, WordList("sie ihnen dir dich")) && is_reader(own))
            };
            for nth in reflexives.filter(|&nth| words::begins_infinitive(sentence, nth) && !has_reader(nth)) {
                changes.set(nth, reflexive(sentence, nth));
            }
        }
    }

    /// The label `You`, for which models know only `Du`.
    fn make_formal(&self, sentence: &Sentence, changes: &mut Changes) {
        if sentence.count() == 1 && sentence.word(0) == "du" {
            changes.set(0, "Sie");
        }
    }

    fn informal_verbs(&self, phrase: &str, _: Dictionary) -> Vec<String> {
        let (before, verb) = phrase.split_at(phrase.rfind(' ').map_or(0, |at| at + 1));
        let forms = conjugation::is_plural(verb)
            .then(|| [conjugation::singular(verb), conjugation::imperative(verb)]);
        forms.into_iter().flatten().map(|form| format!("{before}{form}")).collect()
    }
}

fn possessive_ending(word: &str) -> Option<&str> {
    word.strip_prefix("ihr").filter(|ending| POSSESSIVE_ENDINGS.contains(ending))
}

/// Whether a word is `Sie`, `Ihnen` or `Ihr` for the reader. Where its capital says nothing, the source decides.
fn is_polite(sentence: &Sentence, nth: usize) -> bool {
    let (word, source) = (sentence.word(nth), sentence.source);
    let is_possessive = possessive_ending(word).is_some();
    if !sentence.has_capital(nth) || !is_possessive && word != "sie" && word != "ihnen" {
        return false;
    }
    let is_capital_telling =
        !sentence.begins_sentence(nth) && sentence.written(nth).contains(char::is_lowercase);
    let (own, other) = match is_possessive {
        true => (&[Cue::Owner][..], Cue::OtherOwner),
        false => (&[Cue::MainSubject, Cue::Subject, Cue::Object, Cue::Verb, Cue::Command][..], Cue::Other),
    };
    let is_in_first_sentence = nth == 0 || !sentence.gap(nth).contains(['.', '!', '?']);
    let is_readers =
        is_in_first_sentence && source.precedes(own, other) || source.is_personal() && !source.has(other);
    // `It is possible that you ...` may become `Sie können`, but `sie` for `it` has a verb in the singular.
    let is_singular = word == "sie" && conjugation::is_third_person(sentence.after(nth));
    is_capital_telling || is_readers && !is_singular
}

fn make_pronoun_informal(sentence: &Sentence, nth: usize, changes: &mut Changes) {
    let is_formal = sentence.word(nth) == "sie";
    let Some(Predicate { verbs, is_command, reach }) = predicate(sentence, nth) else {
        if is_formal {
            changes.set(nth, if sentence.clause(nth).len() == 1 { "du" } else { "dich" });
        }
        return;
    };
    if verbs.is_empty() && is_formal {
        changes.doubts.push(nth);
    }
    for verb in verbs {
        let conjugate = if is_command { conjugation::imperative } else { conjugation::singular };
        changes.set(verb, conjugate(sentence.word(verb)));
    }
    if is_command {
        changes.remove(nth);
    } else if is_formal {
        changes.set(nth, "du");
    }
    for own in reach.filter(|&own| sentence.word(own) == "sich" && sentence.is_free(own)) {
        changes.set(own, reflexive(sentence, own));
    }
}

/// The pronoun for `sich`, which is a dative if the verb has another object.
fn reflexive(sentence: &Sentence, nth: usize) -> &'static str {
    let next = sentence.skipping(FILLERS, nth + 1);
    let is_object =
        sentence.is(next, OBJECT_OPENERS) || sentence.looks_like_name(next) && sentence.is_free(next);
    let mut clause = sentence.clause(nth);
    let takes_dative = clause.any(|own| WITH_DATIVE.contains(&sentence.word(own).replacen("zu", "", 1)));
    if takes_dative
        || BEFORE_DATIVE.contains(sentence.before(nth))
        || is_object && !sentence.begins_clause(next)
    {
        "dir"
    } else {
        "dich"
    }
}
