//! The declension of one noun.

use super::tables::{CASES, Slavic};
use crate::features;
use crate::language::dictionary::{Dictionary, Known, Rules, folded};
use crate::language::features::values::*;
use crate::language::features::{Animacy, Features};
use crate::language::grammar::{Gender, Grammar};
use crate::language::lexicon::{Entry, Tag, parse_change};
use crate::language::morphology::{Morphology, Target, bases, is_ordinary};

/// The lexicon's column for the nominative plural.
const FIRST_PLURAL: usize = CASES.len() - 1;
/// A shorter noun for a living thing ends too many other words. In letters.
const SHORTEST_ANIMATE_HEAD: usize = 6;

pub struct Noun {
    pub gender: Known<Gender>,
    pub animacy: Animacy,
    /// The form that was given comes first.
    pub forms: Vec<(Features, Known<String>)>,
}

/// The features of each column of the lexicon.
fn columns() -> impl Iterator<Item = (usize, Features)> {
    let cells =
        [Singular, Plural].into_iter().flat_map(|number| CASES.map(|case| Features::from(number).with(case)));
    cells.skip(1).enumerate()
}

/// Each ending that a rule gives a form, with what the dictionary form has in its place.
pub fn endings(rules: Rules) -> Vec<(&'static str, &'static str)> {
    let mut endings = Vec::new();
    for rule in rules.iter().filter_map(|rule| Entry::parse(rule.strip_prefix('~')?, ' ')) {
        endings.extend(columns().filter_map(|(column, _)| {
            let (dropped, added) = parse_change(rule.change(column)?)?;
            let kept =
                rule.word.char_indices().rev().take(dropped).last().map_or(rule.word.len(), |(at, _)| at);
            Some((added, &rule.word[kept..])).filter(|&ending| ending != ("", ""))
        }));
    }
    endings.sort_unstable();
    endings.dedup();
    endings
}

impl Slavic {
    /// The listed nouns that have this form, each with the features of the form.
    fn analyses(&self, dictionary: Dictionary, word: &str) -> Vec<(String, Features)> {
        let (wanted, mut found) = (folded(word), Vec::new());
        for base in bases(word, self.noun_endings()) {
            for entry in dictionary.entries(&base).filter(|entry| entry.tag.gender().is_some()) {
                let has_word = |&(column, _): &(usize, _)| {
                    entry.form(&base, column).is_some_and(|own| folded(&own) == wanted)
                };
                found.extend(columns().filter(has_word).map(|(_, features)| (base.clone(), features)));
            }
        }
        found
    }

    /// Whether the word is any form of a listed noun.
    pub(super) fn is_noun(&self, dictionary: Dictionary, word: &str) -> bool {
        is_listed(dictionary, word) || !self.analyses(dictionary, word).is_empty()
    }

    /// The noun that is the `nth` word of a target. A plural keeps its number.
    pub(super) fn decline(&self, target: Target, word: &str, nth: usize) -> Option<Noun> {
        let Target { dictionary, grammar, .. } = target;
        // Only the last part of `веб-сервер` is a word of the lexicon.
        let (start, word) = match word.rfind('-') {
            Some(hyphen) if !is_listed(dictionary, word) => word.split_at(hyphen + 1),
            _ => ("", word),
        };
        let singular = self.singular_of(target, word);
        let lemma = singular.as_deref().unwrap_or(word);
        let (tag, listed) = choose_entry(target, lemma, nth)?;
        let is_plural = singular.is_some() || matches!(tag.value, Tag::Plural(_));
        let mut forms = Vec::from_iter(
            (!is_plural).then(|| (features![Nominative Singular], Known::sure(word.to_owned()))),
        );
        for (column, features) in columns().skip(if is_plural { FIRST_PLURAL } else { 0 }) {
            let form = match listed {
                _ if !is_ordinary(word) || is_plural && column == FIRST_PLURAL => {
                    Some(Known::sure(word.to_owned()))
                }
                Some(entry) => entry.form(lemma, column).map(Known::sure),
                None => dictionary.form(lemma, tag.value, column),
            };
            forms.extend(form.map(|form| (features, form)));
        }
        for (features, form) in &mut forms {
            let given = target.given_word(&features.name(), nth);
            *form = given.unwrap_or_else(|| form.map(|form| format!("{start}{form}")));
        }
        let gender =
            grammar.gender.map(Known::sure).or(tag.value.gender().map(|gender| tag.map(|_| gender)))?;
        Some(Noun { animacy: self.animacy(gender.value, &forms), gender, forms })
    }

    /// The singular of a target that is given in the plural.
    fn singular_of(
        &self,
        Target { dictionary, grammar, is_source_plural, .. }: Target,
        word: &str,
    ) -> Option<String> {
        if is_listed(dictionary, word) && !grammar.is_plural && !is_source_plural {
            return None;
        }
        let mut analyses = self.analyses(dictionary, word).into_iter();
        let plural =
            analyses.find(|(base, features)| *features == features![Nominative Plural] && base != word);
        let has_own_entry = dictionary.tags(word).any(|tag| matches!(tag, Tag::Plural(_)));
        plural.map(|(base, _)| base).filter(|_| !has_own_entry)
    }

    /// The accusatives show it.
    fn animacy(&self, gender: Gender, forms: &[(Features, Known<String>)]) -> Animacy {
        let differs = |number| {
            let form = |case| {
                forms.iter().find(|(own, _)| own.has(number) && own.has(case)).map(|(_, form)| &form.value)
            };
            form(Nominative) != form(Accusative)
        };
        match gender {
            _ if differs(Plural) => self.tables.animate_plural,
            Masculine if differs(Singular) => Animate,
            _ => Inanimate,
        }
    }
}

pub fn is_listed(dictionary: Dictionary, word: &str) -> bool {
    dictionary.tags(word).any(|tag| tag.gender().is_some())
}

/// A noun's class, with its entry if it has one. Of homographs, it is the first with most of the user's forms.
fn choose_entry<'a>(target: Target<'a>, word: &str, nth: usize) -> Option<(Known<Tag>, Option<Entry<'a>>)> {
    let Target { dictionary, grammar, .. } = target;
    let entries = Vec::from_iter(dictionary.entries(word).filter(|entry| has_gender(entry.tag, grammar)));
    let contradictions = |entry: &&Entry| {
        let given =
            columns().filter_map(|(column, own)| Some((column, target.given_word(&own.name(), nth)?)));
        given.filter(|(column, given)| entry.form(word, *column).as_ref() != Some(&given.value)).count()
    };
    let Some(entry) = entries.iter().min_by_key(contradictions) else {
        return Some((guess_class(target, word)?, None));
    };
    Some((Known::sure(entry.tag), Some(*entry)))
}

fn has_gender(tag: Tag, grammar: &Grammar) -> bool {
    // A noun without a singular shows none.
    matches!(tag, Tag::Plural(_))
        || tag.gender().is_some_and(|own| grammar.gender.is_none_or(|given| given == own))
}

/// Most new words name things, although `kontener` rhymes with `trener`.
fn guess_class(Target { dictionary, grammar, .. }: Target, word: &str) -> Option<Known<Tag>> {
    if !is_ordinary(word) {
        return grammar.gender.map(|gender| Known::sure(Tag::Noun(gender)));
    }
    let is_plural = |tag| matches!(tag, Tag::Plural(_));
    let tag = dictionary.tag(word, |tag| has_gender(tag, grammar) && is_plural(tag) == grammar.is_plural)?;
    let mut heads = word.char_indices().rev().skip(SHORTEST_ANIMATE_HEAD - 1).map(|(at, _)| &word[at..]);
    let is_alive = match grammar.form("accusative plural") {
        Some(accusative) => grammar.form("genitive plural") == Some(accusative),
        None if dictionary.lexicon.is_none() => matches!(tag.value, Tag::AnimateNoun(_)),
        None => heads.any(|head| matches!(dictionary.tags(head).next(), Some(Tag::AnimateNoun(_)))),
    };
    Some(Known::guessed(match tag.value {
        Tag::Noun(gender) | Tag::AnimateNoun(gender) if is_alive => Tag::AnimateNoun(gender),
        Tag::AnimateNoun(gender) => Tag::Noun(gender),
        other => other,
    }))
}
