//! Finds the verbs whose subject is the reader. The third person does not show that, so their links to the source decide.

use super::conjugation::{informal_command, is_personal, singular, whole_infinitive};
use crate::language::WordList;
use crate::language::address::{Changes, Cue, Sentence};

/// These stand between a subject and its verb.
const PARTICLES: WordList = WordList(
    "não nunca já só ainda também apenas agora então sempre talvez mesmo se te me nos o a os as lhe lhes",
);
const ARTICLES: WordList = WordList("o a os as");
pub const CONJUNCTIONS: WordList = WordList("e ou mas depois então");
pub const SUBORDINATORS: WordList =
    WordList("caso como conforme enquanto embora onde porque qual quais quando que quem quer se");
/// After these, a verb in `-r` is a subjunctive with a person.
const BEFORE_FUTURE: WordList = WordList("se quando enquanto que como onde quem");
const NO_VERBS: WordList = WordList(
    "alguma cada contra da de desde durante ela ele entre essa esse esta este eu favor fora hoje meu na nada nenhuma nome \
     nossa nunca onde ou outra para pela por porque qualquer que seu sobre sua toda uma você",
);
/// Any other word before `de` is taken for a noun, and no imperative.
const COMMANDS_WITH_DE: WordList =
    WordList("cuide deixe desfrute esqueça goste importe lembre mude pare participe precise saia troque");
const IMPERSONAL: WordList = WordList("impossível necessário permitido possível preciso");
/// After an imperative, these show it to be one.
const COMPLEMENTS: WordList = WordList(
    "o a os as um uma seu sua seus suas este esta esse essa isso em no na que se novamente aqui duas",
);

/// The last verb of the reader's in a sentence.
#[derive(Clone, Copy)]
pub struct Verb {
    pub nth: usize,
    pub is_command: bool,
    /// Whether it or an earlier one is an imperative.
    pub follows_command: bool,
}

impl Verb {
    pub fn after(last: Option<Self>, nth: usize, is_command: bool) -> Self {
        Self { nth, is_command, follows_command: is_command || last.is_some_and(|last| last.follows_command) }
    }
}

pub fn is_particle(word: &str) -> bool {
    let is_adverb = word.ends_with("mente")
        && !WordList("comente documente experimente implemente aumente").contains(word);
    is_adverb || PARTICLES.contains(word)
}

/// The first of the particles before a verb, or else the verb.
fn start_of(sentence: &Sentence, verb: usize) -> usize {
    (0..=verb).rfind(|&own| !is_particle(sentence.before(own))).unwrap_or(verb)
}

pub fn may_be_verb(sentence: &Sentence, nth: usize) -> bool {
    let (word, after) = (sentence.word(nth), sentence.after(nth));
    let is_listed =
        NO_VERBS.contains(word) && !(word == "entre" && WordList("em com no na novamente").contains(after));
    let is_conjunction = word == "quer" && WordList("você seja esteja tenha queira").contains(after);
    sentence.is_free(nth)
        && !(is_listed || is_conjunction || is_particle(word) || sentence.looks_like_name(nth))
        && singular(word).is_some()
}

/// Many nouns end as an imperative does, and many labels begin with what may be a verb: `Display name`, `Nome de exibição`.
pub fn may_be_command(sentence: &Sentence, nth: usize) -> bool {
    let word = sentence.word(nth);
    let has_attribute =
        WordList("de do da dos das").contains(sentence.after(nth)) && !COMMANDS_WITH_DE.contains(word);
    let is_spelled_as_noun =
        word.ends_with("dade") || word.len() > "vá".len() && word.contains(['á', 'é', 'í', 'ó']);
    sentence.count() > 1
        && !(has_attribute || is_spelled_as_noun)
        && may_be_verb(sentence, nth)
        && informal_command(word).is_some()
}

fn ends_like_infinitive(word: &str) -> bool {
    word.ends_with('r') && !word.ends_with("quer")
}

fn is_cut_infinitive(sentence: &Sentence, nth: usize) -> bool {
    sentence.follows_hyphen(nth + 1) && sentence.is(nth + 1, WordList("lo la los las"))
}

/// Whether the `se` at the start of a verb's particles means `if`.
fn is_conjunction(sentence: &Sentence, nth: usize) -> bool {
    let before = sentence.before(nth);
    sentence.word(nth) == "se" && !is_particle(before) && !SUBORDINATORS.contains(before) && before != "você"
}

/// The word that opens the clause of a verb without a subject. It is empty at the start of one.
fn opener<'s>(sentence: &'s Sentence, nth: usize) -> Option<&'s str> {
    let start = start_of(sentence, nth);
    let opener = if is_conjunction(sentence, start) { "se" } else { sentence.before(start) };
    let has = |list| (start..nth).any(|own| sentence.is(own, list));
    let has_article = has(ARTICLES) && !has(WordList("não"));
    match opener {
        _ if SUBORDINATORS.contains(opener) => Some(opener),
        _ if has_article => None,
        "" | "favor" => Some(""),
        _ => CONJUNCTIONS.contains(opener).then_some(opener),
    }
}

/// If a word is a verb whose unwritten subject is the reader: whether it is an imperative.
pub fn mood_without_subject(sentence: &Sentence, nth: usize, last: Option<Verb>) -> Option<bool> {
    let (word, source) = (sentence.word(nth), sentence.source);
    let opener =
        opener(sentence, nth).filter(|_| may_be_verb(sentence, nth) && !sentence.follows_hyphen(nth))?;
    // `You cannot` becomes `Não é possível`.
    if WordList("é foi será seria").contains(word) && IMPERSONAL.contains(sentence.after(nth)) {
        return None;
    }
    let joined_to = last.filter(|_| CONJUNCTIONS.contains(opener));
    let goes_on_future = joined_to.is_some_and(|last| {
        ends_like_infinitive(sentence.word(last.nth)) && sentence.clause(last.nth).contains(&nth)
    });
    let is_infinitive = ends_like_infinitive(word) || is_cut_infinitive(sentence, nth);
    if is_infinitive && !BEFORE_FUTURE.contains(opener) && !goes_on_future {
        return None;
    }
    let may_command =
        !SUBORDINATORS.contains(opener) && source.has(Cue::Command) && may_be_command(sentence, nth);
    // In `para que faça e envie`, the same form is a subjunctive.
    let goes_on_subjunctive =
        joined_to.is_some_and(|last| !last.is_command && informal_command(sentence.word(last.nth)).is_some());
    match sentence.cue(nth) {
        Some(Cue::Command) => may_command.then_some(true),
        Some(Cue::Verb | Cue::Subject | Cue::MainSubject) => {
            Some(may_command && !goes_on_subjunctive && joined_to.is_some_and(|last| last.follows_command))
        }
        _ if may_command && !goes_on_subjunctive && has_place_of_command(sentence, nth, opener, last) => {
            Some(true)
        }
        _ => (source.has_subject() && is_personal(word)).then_some(false),
    }
}

/// For a word whose link says nothing.
fn has_place_of_command(sentence: &Sentence, nth: usize, opener: &str, last: Option<Verb>) -> bool {
    let has_complement = sentence.follows_hyphen(nth + 1) || COMPLEMENTS.contains(sentence.after(nth));
    has_complement && (opener.is_empty() || last.is_some_and(|last| last.follows_command))
}

pub fn change_verb(sentence: &Sentence, nth: usize, is_command: bool, changes: &mut Changes) {
    let (word, particles) = (sentence.word(nth), start_of(sentence, nth)..nth);
    let is_negated = particles.clone().any(|own| sentence.is(own, WordList("não nunca")));
    let form = if is_command && !is_negated { informal_command(word) } else { singular(word) };
    let Some(mut form) = form else { return };
    // `aprová-los` has lost the `r` of its infinitive, and `aprovare-los` the `s` of `tu`.
    if is_cut_infinitive(sentence, nth) {
        form = whole_infinitive(word) + "e";
    }
    for own in particles.filter(|&own| sentence.word(own) == "se" && !is_conjunction(sentence, own)) {
        changes.set(own, "te");
    }
    if sentence.follows_hyphen(nth + 1) && sentence.word(nth + 1) == "se" {
        changes.set(nth + 1, "te");
    } else if sentence.follows_hyphen(nth + 1) && sentence.is(nth + 1, ARTICLES) && form.ends_with(['s', 'z'])
    {
        // `faz` and `o` make `fá-lo`.
        form = if form == "faz" { "fá".to_owned() } else { form[..form.len() - 1].to_owned() };
        changes.set(nth + 1, format!("l{}", sentence.word(nth + 1)));
    }
    changes.set(nth, form);
}
