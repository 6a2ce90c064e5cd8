//! The conjugation of Romanian verbs.
//!
//! The lexicon has the present and the subjunctive of the third person, and the present of the first. A verb
//! in `-e` also has its participle and its gerund.

use crate::features;
use crate::language::dictionary::Known;
use crate::language::grammar::PartOfSpeech;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Shape, Target};

const REFLEXIVE: &str = "se ";

pub fn paradigm(target: Target) -> Option<Paradigm> {
    let text = target.text.strip_prefix("a ").unwrap_or(target.text);
    let target = Target { text: text.strip_prefix(REFLEXIVE).unwrap_or(text), ..target };
    let (verb, rest) = target.split_first();
    let stem = verb
        .strip_suffix(['a', 'e', 'i'])
        .filter(|stem| stem.len() > 1 && stem.chars().all(char::is_lowercase))?;
    let listed = |column| target.dictionary.form_or_same(verb, Tag::Verb, column);
    let given = |name| target.given_verb(name, &[REFLEXIVE]);
    let present = given("present").unwrap_or_else(|| listed(0));
    let regular = |ending| Known::sure(format!("{stem}{ending}"));
    let (we, gerund, past) = match (&verb[stem.len()..], stem.ends_with('i')) {
        ("a", false) => ("ăm", regular("ând"), "a"),
        ("a", true) => ("em", regular("nd"), "a"),
        ("e", ends_in_i) => ("em", listed(4), if ends_in_i { "a" } else { "ea" }),
        _ => ("im", regular("ind"), if stem.ends_with('u') { "ia" } else { "ea" }),
    };
    let participle = given("participle")
        .unwrap_or_else(|| if verb.ends_with('e') { listed(3) } else { Known::sure(format!("{verb}t")) });
    let masculine_plural = participle.map(|participle| match participle.strip_suffix('s') {
        Some(stem) => format!("{stem}și"),
        None => format!("{}ți", participle.trim_end_matches('t')),
    });

    let mut paradigm = Paradigm::new(PartOfSpeech::Verb, Shape::Plain);
    paradigm.is_reflexive = target.text != text;
    paradigm.push(features![Infinitive], Known::sure(verb.to_owned()));
    paradigm.push(features![Present Third Singular], present.clone());
    paradigm.push(
        features![Present Third Plural],
        if present.value.ends_with('ă') { present } else { listed(2) },
    );
    paradigm.push(features![Subjunctive Third], listed(1));
    paradigm.push(features![Present First Singular], listed(2));
    paradigm.push(features![Present Second Plural], Known::sure(format!("{verb}ți")));
    let endings = [
        (features![Participle Masculine Singular], ""),
        (features![Participle Feminine Singular], "ă"),
        (features![Participle Feminine Plural], "e"),
    ];
    paradigm.push_endings(&participle, &endings);
    paradigm.push(features![Participle Masculine Plural], masculine_plural);
    paradigm.push(features![Gerund], gerund);
    let endings = [
        (features![Present First Plural], we),
        (features![Past Third Singular], past),
        (features![Past Third Plural], &format!("{past}u")),
    ];
    paradigm.push_endings(&Known::sure(stem.to_owned()), &endings);
    Some(paradigm.followed_by(rest))
}
