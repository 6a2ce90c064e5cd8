//! The conjugation of French verbs.
//!
//! The lexicon has the participle, the present of `il`, `je`, `nous` and `ils`, and the future of `il`.

use super::elision::shape;
use crate::language::dictionary::Known;
use crate::language::grammar::PartOfSpeech;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Target, without_pronoun};

pub const REFLEXIVE: &[&str] = &["se ", "s'", "s’"];

pub fn paradigm(target: Target) -> Option<Paradigm> {
    let bare = without_pronoun(target.text, REFLEXIVE);
    let target = Target { text: bare.unwrap_or(target.text), ..target };
    let (verb, rest) = target.split_first();
    let is_infinitive = ["er", "ir", "re"].iter().any(|ending| verb.ends_with(ending));
    if !is_infinitive || !verb.chars().all(char::is_lowercase) {
        return None;
    }
    let listed = |column| target.dictionary.form_or_same(verb, Tag::Verb, column);
    let stem =
        |column, ending| listed(column).map(|form| form.strip_suffix(ending).unwrap_or(form).to_owned());
    let given = |name| target.given_verb(name, REFLEXIVE);
    let participle = given("participle").unwrap_or_else(|| listed(0));
    // The `ç` of `plaçons` and the `e` of `mangeons` stand only before `a` and `o`.
    let before_e = stem(3, "ons").map(|stem| match (stem.strip_suffix('ç'), stem.strip_suffix("ge")) {
        (Some(stem), _) => format!("{stem}c"),
        (_, Some(stem)) => format!("{stem}g"),
        _ => stem.clone(),
    });

    let mut paradigm = Paradigm::new(PartOfSpeech::Verb, shape(verb));
    paradigm.is_reflexive = bare.is_some();
    paradigm.push("infinitive", Known::sure(verb.to_owned()));
    paradigm.push("present", given("present").unwrap_or_else(|| listed(1)));
    let plural = if participle.value.ends_with('s') { "" } else { "s" };
    paradigm.push_endings(&participle, &["", "e", plural, "es"].map(|ending| ("participle", ending)));
    paradigm.push("first person", listed(2));
    paradigm
        .push_endings(&before_e, &[("second person", "ez"), ("subjunctive", "iez"), ("subjunctive", "ions")]);
    paradigm.push_endings(&stem(4, "ent"), &[("present plural", "ent"), ("present subjunctive", "e")]);
    let endings = [
        ("first person plural", "ons"),
        ("gerund", "ant"),
        ("past", "ait"),
        ("past", "aient"),
        ("past", "ais"),
    ];
    paradigm.push_endings(&stem(3, "ons"), &endings);
    let endings = ["a", "ai", "ons", "ez", "ont", "ait", "aient"];
    paradigm.push_endings(&stem(5, "a"), &endings.map(|ending| ("future", ending)));
    Some(paradigm.followed_by(rest))
}
