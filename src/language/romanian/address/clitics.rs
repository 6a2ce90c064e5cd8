//! `vă` is both the accusative `te` and the dative `îți`.

use crate::language::WordList;
use crate::language::address::{Changes, Sentence};

/// These stand before a verb, and after its conjunction.
pub const CLITICS: WordList = WordList("nu mai și vă v te îți ți îl l o îi i le ne mă m îmi mi");
pub const ADVERBS: WordList = WordList(
    "acum aici apoi astfel automat chiar deja doar încă întâi întotdeauna imediat manual mai niciodată nu oricând \
     permanent rapid și",
);
pub const PREPOSITIONS: WordList = WordList(
    "a acasă ca că către când cu cum dacă de deoarece despre din dintr după fără în înainte înapoi între într la \
     ori până pe pentru peste prin sau să spre sub și dar",
);
const AUXILIARIES: WordList =
    WordList("a ai am ar au ați aș va vei vor vom voi veți poate pot poți puteți putem putea fi");
/// The stems of verbs whose `vă` is a dative, and of those whose `vă` is not, whatever follows.
const WITH_DATIVE: WordList = WordList(
    "acord amint arăt arat cer da dă dor fost lips mulțum ofer permi plac plăc răspun recomand reamint solicit spun spus suger trimi ur",
);
const WITH_ACCUSATIVE: WordList = WordList(
    "abon ajut anunț aștept autentific bloc conect contact deconect dezabon inform invit îndemn înregistra menționa \
     notific rog rug sfătu urmăr",
);
/// A stem of three letters begins other verbs too, so it counts only with one of these.
const ENDINGS: WordList = WordList("e em i ăm ți ez ut esc im iți eți");
const DETERMINERS: WordList =
    WordList("un o acest această aceste tot toți toate toată câteva orice niciun nicio");
const ARTICLES: [&str; 6] = ["ul", "a", "le", "ii", "lor", "lui"];

pub fn is_clitic(sentence: &Sentence, nth: usize) -> bool {
    let is_elided = sentence.follows_hyphen(nth + 1) && sentence.word(nth + 1).starts_with(['a', 'o']);
    sentence.word(nth) == "vă" || sentence.word(nth) == "v" && is_elided
}

pub fn change_clitic(sentence: &Sentence, nth: usize, changes: &mut Changes) {
    let is_enclitic = sentence.follows_hyphen(nth) && sentence.word(nth) == "vă";
    let is_helper = |own: usize| sentence.is(own, AUXILIARIES) || sentence.is(own, CLITICS);
    let verb = if is_enclitic {
        nth - 1
    } else {
        (nth + 1..sentence.count()).find(|&own| !is_helper(own)).unwrap_or(nth)
    };
    let has_object_pronoun = !is_enclitic && sentence.is(nth + 1, WordList("îl l o le"));
    // `vă va fi trimis`
    let is_passive =
        sentence.before(verb) == "fi" && WordList("va vor pot poate").contains(sentence.before(verb - 1));
    if !(has_object_pronoun || is_passive || is_dative(sentence, verb)) {
        changes.set(nth, "te");
    } else if is_enclitic || has_object_pronoun || sentence.follows_hyphen(nth + 1) {
        changes.set(nth, "ți");
    } else if sentence.before(nth) == "a" {
        changes.join(nth, "-");
        changes.set(nth, "ți");
    } else {
        changes.set(nth, "îți");
    }
}

/// Makes `vă` of `te`, `îți` or `ți`.
pub fn make_formal(sentence: &Sentence, nth: usize, changes: &mut Changes) {
    let is_elided = sentence.follows_hyphen(nth + 1) && sentence.word(nth + 1).starts_with(['a', 'o']);
    changes.set(nth, if is_elided { "v" } else { "vă" });
    if sentence.follows_hyphen(nth) && WordList("a să nu că ce").contains(sentence.before(nth)) {
        changes.join(nth, " ");
    }
}

/// Whether the reader is a verb's indirect object: by the verb, or since a direct one follows.
pub fn is_dative(sentence: &Sentence, verb: usize) -> bool {
    let has_stem = |stem: &str| {
        let ending = sentence.word(verb).strip_prefix(stem);
        ending.is_some_and(|ending| stem.chars().count() > 3 || ending.is_empty() || ENDINGS.contains(ending))
    };
    let mut next = sentence.skipping(ADVERBS, verb + 1 + usize::from(sentence.follows_hyphen(verb + 1)));
    while let Some(length) = adverbial(sentence, next) {
        next = sentence.skipping(ADVERBS, next + length);
    }
    WITH_DATIVE.words().any(has_stem)
        || begins_object(sentence, next) && !WITH_ACCUSATIVE.words().any(has_stem)
}

fn begins_object(sentence: &Sentence, nth: usize) -> bool {
    let last_part = nth + usize::from(sentence.follows_hyphen(nth + 1));
    let has_article = ARTICLES.iter().any(|article| sentence.word(last_part).ends_with(article));
    !sentence.begins_clause(nth)
        && !sentence.is(nth, PREPOSITIONS)
        && (has_article
            || sentence.is(nth, DETERMINERS)
            || sentence.looks_like_name(nth)
            || !sentence.is_free(nth))
}

/// The number of words of a phrase such as `din nou`, if one begins here.
fn adverbial(sentence: &Sentence, nth: usize) -> Option<usize> {
    match (sentence.word(nth), sentence.after(nth)) {
        ("în", "mod") => Some(3),
        ("din", "nou") | ("în", "schimb") | ("de", "asemenea") | ("cu", "ușurință") => Some(2),
        _ => None,
    }
}
