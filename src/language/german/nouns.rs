//! The declension of a German noun with its adjectives.

use super::{German, adjectives, articles};
use crate::features;
use crate::language::Language;
use crate::language::dictionary::{Dictionary, Known, Rules};
use crate::language::features::Features;
use crate::language::features::Position::Compound;
use crate::language::grammar::{Gender, PLURAL};
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Shape, Target, is_ordinary, phrase};

/// Of a compound, in letters.
const SHORTEST_PART: usize = 3;

/// The columns of the lexicon are the plural, the genitive, the dative and the compound form.
#[rustfmt::skip]
pub const RULES: Rules = &[
    // Nouns that end many compounds, where the rules below would be wrong.
    "~gerät n 0e 0s 0 0e", "~ventil n 0e 0s 0 0", "~teil n 0e 0s 0 0", "~werk n 0e 0s 0 0", "~zeug n 0e 0s 0 0",
    "~rohr n 0e 0s 0 0", "~system n 0e 0s 0 0", "~programm n 0e 0s 0 0", "~netz n 0e 0es 0 0", "~stück n 0e 0s 0 0",
    "~recht n 0e 0s 0 0s", "~spiel n 0e 0s 0 0", "~ziel n 0e 0s 0 0", "~jahr n 0e 0es 0 0es", "~öl n 0e 0s 0 0",
    "~feld n 0er 0es 0 0", "~bild n 0er 0es 0 0", "~glied n 0er 0s 0 0s", "~licht n 0er 0s 0 0",
    "~haus n 3äuser 0es 0 0", "~buch n 3ücher 0s 0 0", "~blatt n 3ätter 0s 0 0", "~band n 3änder 0s 0 0",
    "~land n 3änder 0es 0 0es", "~rad n 2äder 0s 0 0", "~wort n 3örter 0s 0 0", "~amt n 3ämter 0es 0 0s",
    "~kabel n 0 0s 0 0", "~mittel n 0 0s 0 0", "~fenster n 0 0s 0 0", "~lager n 0 0s 0 0", "~wasser n - 0s 0 0",
    "~gehäuse n 0 0s 0 0", "~getriebe n 0 0s 0 0", "~konto n 1en 0s 0 0", "~zeichen n 0 0s 0 0",
    "~satz m 3ätze 0es 0 0", "~platz m 3ätze 0es 0 0", "~trag m 2äge 0s 0 0s", "~schlag m 2äge 0s 0 0",
    "~gang m 3änge 0s 0 0s", "~stand m 3ände 0s 0 0s", "~fall m 3älle 0s 0 0", "~lauf m 3äufe 0s 0 0",
    "~raum m 3äume 0s 0 0", "~zug m 2üge 0s 0 0", "~uss m 3üsse 0es 0 0", "~opf m 3öpfe 0s 0 0",
    "~plan m 2äne 0s 0 0", "~rat m 2äte 0s 0 0s", "~kasten m 5ästen 0s 0 0", "~name m 0n 0ns 0n 0ns",
    "~kunde m 0n 0n 0n 0n", "~typ m 0en 0s 0 0", "~zeit f 0en 0 0 0", "~arbeit f 0en 0 0 0s", "~zahl f 0en 0 0 0",
    "~wahl f 0en 0 0 0", "~schrift f 0en 0 0 0", "~kraft f 3äfte 0 0 0", "~wand f 3ände 0 0 0", "~tür f 0en 0 0 0",
    "~bahn f 0en 0 0 0", "~form f 0en 0 0 0", "~regel f 0n 0 0 0", "~nummer f 0n 0 0 0", "~uhr f 0en 0 0 0",
    // Suffixes.
    "~ungen fp", "~heiten fp", "~keiten fp", "~ionen fp", "~schaften fp", "~täten fp",
    "~ung f 0en 0 0 0s", "~heit f 0en 0 0 0s", "~keit f 0en 0 0 0s", "~schaft f 0en 0 0 0s", "~ion f 0en 0 0 0s",
    "~tät f 0en 0 0 0s", "~erin f 0nen 0 0 0nen", "~ie f 0n 0 0 0", "~ik f 0en 0 0 0", "~ur f 0en 0 0 0",
    "~ei f 0en 0 0 0", "~anz f 0en 0 0 0", "~enz f 0en 0 0 0", "~loge m 0n 0n 0n 0n", "~e f 0n 0 0 0n",
    "~chen n 0 0s 0 0", "~lein n 0 0s 0 0", "~ment n 0e 0s 0 0", "~nis n 0se 0ses 0 0", "~tum n 2ümer 0s 0 0s",
    "~aum m 3äume 0s 0 0", "~um n 2en 0s 0 0", "~ma n 1en 0s 0 0", "~ling m 0e 0s 0 0s", "~ing n 0s 0s 0 0",
    "~ett n 0e 0s 0 0", "~o n 0s 0s 0 0", "~a f 0s 0 0 0", "~ismus m 2en 0 0 0", "~ist m 0en 0en 0en 0en",
    "~ent m 0en 0en 0en 0en", "~ant m 0en 0en 0en 0en", "~or m 0en 0s 0 0",
    // Any other noun, of any gender.
    "~er m 0 0s 0 0", "~el m 0 0s 0 0", "~en m 0 0s 0 0", "~er n 0 0s 0 0", "~el n 0 0s 0 0", "~en n 0 0s 0 0",
    "~er f 0n 0 0 0", "~el f 0n 0 0 0", "~e m 0n 0n 0n 0n", "~e n 0 0s 0 0", "~o m 0s 0s 0 0", "~y n 0s 0s 0 0",
    "~s m 0e 0es 0 0", "~z m 0e 0es 0 0", "~ß m 0e 0es 0 0", "~x m 0e 0es 0 0", "~s n 0e 0es 0 0", "~z n 0e 0es 0 0",
    "~ß n 0e 0es 0 0", "~ m 0e 0s 0 0", "~ n 0e 0s 0 0", "~ f 0en 0 0 0", "~ mp", "~ fp", "~ np",
];

/// The forms of the noun alone.
fn head_forms(target: Target, head: &str, nth: usize, tag: Tag) -> Vec<(Features, Known<String>)> {
    let same = || Known::sure(head.to_owned());
    let listed = |name, column| {
        let is_listed = matches!(tag, Tag::Noun(_)) && is_ordinary(head);
        let found = || if is_listed { target.dictionary.form(head, tag, column) } else { Some(same()) };
        target.given_word(name, nth).or_else(found)
    };
    let mut forms = Vec::new();
    if !matches!(tag, Tag::Plural(_)) {
        let dative = listed("dative", 2).unwrap_or_else(same);
        let accusative = if tag == Tag::Noun(Gender::Masculine) { dative.clone() } else { same() };
        let genitive = listed("genitive", 1).unwrap_or_else(same);
        forms = vec![
            (features![Nominative Singular], same()),
            (features![Accusative Singular], accusative),
            (features![Dative Singular], dative),
            (features![Genitive Singular], genitive),
        ];
    }
    let plural = match tag {
        Tag::Noun(_) if !is_ordinary(head) => {
            target.given_word(PLURAL, nth).or(Some(Known::guessed(format!("{head}s"))))
        }
        _ => listed(PLURAL, 0),
    };
    if let Some(plural) = plural {
        let takes_n = ["e", "er", "el"].iter().any(|ending| plural.value.ends_with(ending));
        let dative = plural.map(|plural| format!("{plural}{}", if takes_n { "n" } else { "" }));
        let dative = target.given_word("dative plural", nth).unwrap_or(dative);
        forms.extend([
            (features![Nominative Plural], plural.clone()),
            (features![Genitive Plural], plural),
            (features![Dative Plural], dative),
        ]);
    }
    // Words that only rhyme do not link alike: `Elternhaus`, but `Behälterdruck`.
    let by_rule = || Dictionary { lexicon: None, ..target.dictionary }.form(head, tag, 3);
    let is_compound = || {
        let mut ends = head.char_indices().skip(SHORTEST_PART).map(|(at, _)| &head[at..]);
        ends.any(|end| end.len() >= SHORTEST_PART && target.dictionary.tags(end).any(|own| own == tag))
    };
    let compound = listed("compound", 3).filter(|form| !form.is_guessed || is_compound()).or_else(by_rule);
    forms.extend(compound.map(|form| (features![Compound], form)));
    forms
}

/// A phrase is adjectives, a noun, and then perhaps a complement that does not change.
pub fn paradigm(target: Target) -> Option<Paradigm> {
    let words = Vec::from_iter(target.text.split(' '));
    let first_noun =
        words.iter().position(|word| !word.starts_with(char::is_lowercase) || word.contains('-'))?;
    let after = words[first_noun..].iter().take_while(|word| !word.starts_with(char::is_lowercase)).count();
    let named = &words[..first_noun + after.max(1)];
    // In `Anlage B` the noun is not the last word.
    let nth = named
        .iter()
        .rposition(|word| is_ordinary(word))
        .filter(|&nth| nth >= first_noun)
        .unwrap_or(named.len() - 1);
    let (before, head, rest) = (&words[..nth], words[nth], &words[nth + 1..]);
    let stems = Vec::from_iter(before.iter().map(|word| adjectives::stem_in_phrase(word)));
    let is_phrase = !before
        .iter()
        .any(|word| German.is_preposition(word) || articles::governed(&word.to_lowercase()).is_some())
        && (first_noun == 0 || stems.iter().any(Option::is_some));
    let is_unfinished =
        rest.last().is_some_and(|last| !German.is_content_word(last) && last.starts_with(char::is_lowercase));
    if !is_phrase || is_unfinished || !is_ordinary(head) && target.grammar.gender.is_none() {
        return None;
    }

    // A strong ending shows the gender better than the lexicon, which may have a homograph.
    let mut grammar = target.grammar.clone();
    if grammar.gender.is_none() && !target.is_source_plural && stems.last().is_some_and(Option::is_some) {
        grammar.gender = adjectives::gender_shown(before[nth - 1]);
    }
    let tag = target.dictionary.noun_tag(head, &grammar, target.is_source_plural)?;
    let gender = tag.value.gender()?;
    let head_stem = adjectives::stem(head).filter(|_| matches!(tag.value, Tag::AdjectivalNoun(_)));
    let has_adjective = head_stem.is_some() || stems.iter().any(Option::is_some);
    let mut paradigm =
        Paradigm::of_noun(&tag, &grammar, if has_adjective { Shape::Phrase } else { Shape::Plain });
    for (features, form) in head_forms(target, head, nth, tag.value) {
        if features.has(Compound) && (words.len() > 1 || has_adjective) {
            continue;
        }
        for ending in if has_adjective { adjectives::endings(gender, features) } else { &[""] } {
            let declined = |word: &str, stem: Option<&str>| {
                Known::sure(stem.map_or(word.to_owned(), |stem| format!("{stem}{ending}")))
            };
            let before = before.iter().zip(&stems).map(|(word, stem)| declined(word, *stem));
            let head = if head_stem.is_some() { declined(head, head_stem) } else { form.clone() };
            paradigm.push(
                features,
                phrase(before.chain([head]).chain(rest.iter().map(|word| declined(word, None)))),
            );
        }
    }
    Some(paradigm)
}
