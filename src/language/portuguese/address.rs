//! The third person with `você`, and `tu`.

mod conjugation;
mod verbs;

use self::conjugation::{informal_command, is_informal_command, is_singular, singular, whole_infinitive};
use self::verbs::{
    CONJUNCTIONS, SUBORDINATORS, Verb, change_verb, is_particle, may_be_command, may_be_verb,
    mood_without_subject,
};
use crate::language::WordList;
use crate::language::address::{Address, Changes, Cue, Form, Sentence, paired, with_first_word};
use crate::language::dictionary::Dictionary;
use crate::language::tags::closeness;

const INFORMAL: WordList = WordList(
    "tu te ti contigo teu teus tua tuas és estás tens podes queres deves precisas vais pretendes desejas quiseres \
     tiveres estiveres",
);
const POSSESSIVES: &str = "seu teu, seus teus, sua tua, suas tuas";
const PREPOSITIONS: WordList = WordList("a até com contra de em entre para por sem sobre após ao");
/// After these, `se` means `whether`.
const BEFORE_QUESTION: WordList = WordList("confirme decida escolha selecione veja verifique");

pub struct PortugueseAddress;

impl Address for PortugueseAddress {
    /// Brazil says `você` to friends too.
    fn form_in(&self, tag: &str, wanted: Form) -> Form {
        if closeness("pt-BR", tag) > closeness("pt-PT", tag) { Form::Formal } else { wanted }
    }

    fn pronoun(&self, form: Form) -> &'static str {
        if form == Form::Formal { "você" } else { "tu" }
    }

    fn form_of(&self, sentence: &Sentence, nth: usize) -> Option<Form> {
        let (word, source) = (sentence.word(nth), sentence.source);
        let is_first = sentence.begins_sentence(nth) || sentence.word(nth.saturating_sub(1)) == "favor";
        let is_command = is_first && source.begins_with_command();
        // `precisas` is an adjective too.
        let is_listed = INFORMAL.contains(word) && (word != "precisas" || source.has_subject());
        // Without `you`, `Mostra a barra` may describe a setting.
        if is_listed && source.addresses_reader()
            || is_command && source.is_personal() && is_informal_command(word)
        {
            return Some(Form::Informal);
        }
        let is_formal = word == "você"
            || word == "vocês" && !source.has(Cue::Several)
            || paired(POSSESSIVES, word).is_some() && source.has(Cue::Owner) && !source.has(Cue::OtherOwner)
            || is_command && source.is_personal() && may_be_command(sentence, nth);
        is_formal.then_some(Form::Formal)
    }

    fn informal_words(&self) -> Vec<&'static str> {
        INFORMAL.words().collect()
    }

    fn make_informal(&self, sentence: &Sentence, changes: &mut Changes) {
        let mut last = None;
        for nth in sentence.free() {
            if sentence.begins_sentence(nth) {
                last = None;
            }
            if changes.has(nth) {
                continue;
            } else if sentence.is(nth, WordList("você tu")) {
                last = change_pronoun(sentence, nth, changes)
                    .map(|verb| Verb::after(last, verb, false))
                    .or(last);
            } else if let Some(is_command) = mood_without_subject(sentence, nth, last) {
                change_verb(sentence, nth, is_command, changes);
                last = Some(Verb::after(last, nth, is_command));
            } else if let Some(possessive) = paired(POSSESSIVES, sentence.word(nth)) {
                change_possessive(sentence, nth, possessive, changes);
            } else if sentence.word(nth) == "se" {
                change_reflexive(sentence, nth, last, changes);
            } else {
                change_object(sentence, nth, changes);
            }
        }
    }

    fn informal_verbs(&self, phrase: &str, _: Dictionary) -> Vec<String> {
        with_first_word(phrase, |verb| {
            [singular(verb), informal_command(verb)].into_iter().flatten().collect()
        })
    }
}

/// The verb of which `você` is the subject.
fn verb_of(sentence: &Sentence, nth: usize, next: usize) -> Option<usize> {
    let (before, source) = (sentence.before(nth), sentence.source);
    let is_subject = match PREPOSITIONS.contains(before) {
        true => sentence.word(next).ends_with('r') || sentence.follows_hyphen(next + 1),
        false => {
            source.has_subject()
                || !source.has(Cue::Object)
                || before.is_empty()
                || SUBORDINATORS.contains(before)
        }
    };
    (is_subject && may_be_verb(sentence, next)).then_some(next)
}

/// Returns the verb, if `você` is its subject.
fn change_pronoun(sentence: &Sentence, nth: usize, changes: &mut Changes) -> Option<usize> {
    let next = (nth + 1..sentence.clause(nth).end).find(|&own| !is_particle(sentence.word(own)));
    let (before, verb) = (sentence.before(nth), next.and_then(|next| verb_of(sentence, nth, next)));
    let follows_verb = !before.is_empty()
        && ![SUBORDINATORS, CONJUNCTIONS, WordList("é foi ser")].iter().any(|list| list.contains(before));
    if let Some(verb) = verb {
        // No clause begins with an unstressed pronoun.
        let is_needed =
            before.is_empty() && sentence.is(nth + 1, WordList("se te me nos o a os as lhe lhes mesmo"));
        changes.set(nth, if is_needed { "tu" } else { "" });
        change_verb(sentence, verb, false, changes);
    } else if sentence.word(nth) == "tu" {
        return None;
    } else if before == "com" {
        changes.remove(nth - 1);
        changes.set(nth, "contigo");
    } else if PREPOSITIONS.contains(before) {
        changes.set(nth, "ti");
    } else if follows_verb && sentence.source.has(Cue::Object) {
        changes.join(nth, "-");
        changes.set(nth, "te");
    } else {
        changes.set(nth, "tu");
        let may_disagree =
            next.is_some_and(|own| !is_singular(sentence.word(own)) && !sentence.is(own, CONJUNCTIONS));
        changes.doubts.extend(may_disagree.then_some(nth));
    }
    verb
}

fn change_possessive(sentence: &Sentence, nth: usize, informal: &str, changes: &mut Changes) {
    let source = sentence.source;
    let is_readers = match source.has(Cue::OtherOwner) {
        true => source.has(Cue::Owner) && sentence.cue(nth) != Some(Cue::OtherOwner),
        false => source.addresses_reader(),
    };
    if is_readers {
        changes.set(nth, informal);
    }
}

/// That of an infinitive or a gerund, which have the subject of the `last` verb.
fn change_reflexive(sentence: &Sentence, nth: usize, last: Option<Verb>, changes: &mut Changes) {
    let (source, before) = (sentence.source, sentence.before(nth));
    let is_enclitic = sentence.follows_hyphen(nth);
    let verb = if is_enclitic { nth - 1 } else { nth + 1 };
    let is_nonfinite = sentence.word(verb).ends_with('r') || sentence.word(verb).ends_with("ndo");
    let follows_verb = last.is_some_and(|last| last.nth + 1 == nth) && !BEFORE_QUESTION.contains(before);
    let is_item = before.is_empty() && last.is_some() && sentence.cue(verb) == Some(Cue::Command);
    let is_pronoun = is_enclitic || is_item || follows_verb || PREPOSITIONS.contains(before);
    // A label such as `Conectar-se` stays.
    let is_readers = last.is_some()
        || source.has(Cue::Object)
        || source.has(Cue::MainSubject)
        || source.has(Cue::Command) && !sentence.begins_sentence(verb);
    if is_nonfinite && is_pronoun && is_readers {
        changes.set(nth, "te");
    }
}

/// Changes a pronoun of the third person that stands for the reader.
fn change_object(sentence: &Sentence, nth: usize, changes: &mut Changes) {
    let (source, is_linked) = (sentence.source, sentence.cue(nth) == Some(Cue::Object));
    let is_readers = source.has(Cue::Object) && (is_linked || !source.has(Cue::OtherObject));
    let is_enclitic = sentence.follows_hyphen(nth);
    match sentence.word(nth) {
        "lhe" if source.is_personal() && sentence.cue(nth) != Some(Cue::OtherObject) => {
            changes.set(nth, "te")
        }
        "si" if source.is_personal() => changes.set(nth, "ti"),
        "consigo" if is_readers => changes.set(nth, "contigo"),
        "o" if is_readers && (is_enclitic || is_linked && !PREPOSITIONS.contains(sentence.before(nth))) => {
            changes.set(nth, "te");
        }
        // `fazê-lo` is `do so`.
        "lo" if is_readers && is_enclitic && sentence.before(nth) != "fazê" => {
            changes.set(nth - 1, whole_infinitive(sentence.word(nth - 1)));
            changes.set(nth, "te");
        }
        _ => {}
    }
}
