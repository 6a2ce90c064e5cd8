//! The conjugation of Romanian verbs in `-a` and `-i`.
//!
//! The lexicon has the present and the subjunctive of the third person, and the present of the first.

use crate::language::dictionary::Known;
use crate::language::grammar::PartOfSpeech;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Shape, Target};

pub fn paradigm(target: Target) -> Option<Paradigm> {
    let target = Target { text: target.text.strip_prefix("a ").unwrap_or(target.text), ..target };
    let (verb, rest) = target.split_first();
    let stem = verb
        .strip_suffix(['a', 'i'])
        .filter(|stem| stem.len() > 1 && stem.chars().all(char::is_lowercase))?;
    let listed = |column| target.dictionary.form_or_same(verb, Tag::Verb, column);
    let present = target.given_word("present", 0).unwrap_or_else(|| listed(0));
    let participle = target.given_word("participle", 0).unwrap_or_else(|| Known::sure(format!("{verb}t")));
    let [we, gerund, past] = match (verb.ends_with('a'), stem.ends_with('i')) {
        (true, false) => ["ăm", "ând", "a"],
        (true, true) => ["em", "nd", "a"],
        (false, _) => ["im", "ind", if stem.ends_with('u') { "ia" } else { "ea" }],
    };

    let mut paradigm = Paradigm::new(PartOfSpeech::Verb, Shape::Plain);
    paradigm.push("infinitive", Known::sure(verb.to_owned()));
    paradigm.push("present", present.clone());
    paradigm.push("present plural", if present.value.ends_with('ă') { present } else { listed(2) });
    paradigm.push("subjunctive", listed(1));
    paradigm.push("first person", listed(2));
    paradigm.push("second person", Known::sure(format!("{verb}ți")));
    paradigm.push_endings(&participle, &["", "ă", "e"].map(|ending| ("participle", ending)));
    let endings =
        [("first person plural", we), ("gerund", gerund), ("past", past), ("past", &format!("{past}u"))];
    paradigm.push_endings(&Known::sure(stem.to_owned()), &endings);
    Some(paradigm.followed_by(rest))
}
