//! The conjugation of French verbs.
//!
//! The lexicon has the participle, the present of `il`, `je`, `nous` and `ils`, and the future of `il`.

use super::elision::shape;
use crate::features;
use crate::language::dictionary::Known;
use crate::language::features::Features;
use crate::language::grammar::PartOfSpeech;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Target, without_pronoun};

pub const REFLEXIVE: &[&str] = &["se ", "s'", "s’"];

/// These subjunctives are the imperfect too.
const ON_STEM_BEFORE_E: &[(Features, &str)] = &[
    (features![Present Second Plural], "ez"),
    (features![Subjunctive Second Plural], "iez"),
    (features![Subjunctive First Plural], "ions"),
];
const ON_STEM_OF_ILS: &[(Features, &str)] =
    &[(features![Present Third Plural], "ent"), (features![Present Subjunctive Singular], "e")];
const ON_STEM_OF_NOUS: &[(Features, &str)] = &[
    (features![Present First Plural], "ons"),
    (features![Gerund], "ant"),
    (features![Past Third Singular], "ait"),
    (features![Past Third Plural], "aient"),
    (features![Past First Singular], "ais"),
];
const ON_STEM_OF_FUTURE: &[(Features, &str)] = &[
    (features![Future Third Singular], "a"),
    (features![Future First Singular], "ai"),
    (features![Future First Plural], "ons"),
    (features![Future Second Plural], "ez"),
    (features![Future Third Plural], "ont"),
    (features![Conditional Third Singular], "ait"),
    (features![Conditional Third Plural], "aient"),
];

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
    paradigm.push(features![Infinitive], Known::sure(verb.to_owned()));
    paradigm.push(features![Present Third Singular], given("present").unwrap_or_else(|| listed(1)));
    let plural = if participle.value.ends_with('s') { "" } else { "s" };
    let endings = [
        (features![Participle Masculine Singular], ""),
        (features![Participle Feminine Singular], "e"),
        (features![Participle Masculine Plural], plural),
        (features![Participle Feminine Plural], "es"),
    ];
    paradigm.push_endings(&participle, &endings);
    paradigm.push(features![Present First Singular], listed(2));
    paradigm.push_endings(&before_e, ON_STEM_BEFORE_E);
    paradigm.push_endings(&stem(4, "ent"), ON_STEM_OF_ILS);
    paradigm.push_endings(&stem(3, "ons"), ON_STEM_OF_NOUS);
    paradigm.push_endings(&stem(5, "a"), ON_STEM_OF_FUTURE);
    Some(paradigm.followed_by(rest))
}
