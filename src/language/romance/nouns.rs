//! The forms of nouns and adjectives.
//!
//! A lexicon has a noun's plural, and an adjective's plural and feminine.

use super::Romance;
use crate::features;
use crate::language::dictionary::{Dictionary, Known, folded};
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::grammar::{Grammar, PLURAL, PartOfSpeech};
use crate::language::letters::is_acronym;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Shape, Target, is_ordinary, masculine};

const FEMININE_COLUMN: usize = 1;

impl Romance {
    pub(super) fn stands_before_noun(&self, word: &str) -> bool {
        self.adjectives_before.iter().any(|row| row.has(word))
    }

    /// The noun and its adjectives change, up to the first preposition.
    pub(super) fn noun_phrase(&self, target: Target) -> Option<Paradigm> {
        let Target { text, dictionary, .. } = target;
        // There is no neuter, so that gender was meant for another language.
        let gender = target.grammar.gender.filter(|&gender| gender != Gender::Neuter);
        let grammar = &Grammar { gender, ..target.grammar.clone() };
        let words = words_of(text, dictionary);
        let changing = 1 + words[1..].iter().take_while(|(word, _)| !self.is_function_word(word)).count();
        let nth = usize::from(changing > 1 && self.stands_before_noun(words[0].0));
        let head = words[nth].0;
        if !is_ordinary(head) && gender.is_none() {
            return None;
        }
        let tag = self.noun_tag(Target { grammar, ..target }, head)?;
        let gender = tag.value.gender()?;
        let mut paradigm =
            Paradigm::of_noun(&tag, grammar, (self.tables.shape)(&text.to_lowercase(), gender));
        if matches!(tag.value, Tag::Plural(_)) {
            paradigm.push(features![Plural], Known::sure(text.to_owned()));
            return Some(paradigm);
        }
        let mut plural = Known::sure(String::new());
        for (at, &(word, separator)) in words.iter().enumerate() {
            let form = match at {
                _ if at >= changing || !is_ordinary(word) => Known::sure(word.to_owned()),
                _ if at == nth => self.plural(dictionary, word, tag.value, gender),
                _ => self.agreeing_plural(dictionary, word, gender),
            };
            plural.value.extend([&form.value, separator]);
            plural.is_guessed |= form.is_guessed;
        }
        paradigm.push(features![Singular], Known::sure(text.to_owned()));
        paradigm
            .push(features![Plural], grammar.form(PLURAL).map_or(plural, |given| Known::sure(given.into())));
        Some(paradigm)
    }

    /// The tables' own nouns overrule a guess.
    fn noun_tag(
        &self,
        Target { dictionary, grammar, is_source_plural, .. }: Target,
        head: &str,
    ) -> Option<Known<Tag>> {
        let found = dictionary.noun_tag(head, grammar, is_source_plural)?;
        let (word, lists) =
            (folded(head), [(Masculine, self.tables.masculine), (Feminine, self.tables.feminine)]);
        let listed = lists.into_iter().find_map(|(gender, list)| {
            let is_plural =
                |singular| self.tables.plurals[usize::from(gender == Feminine)].apply(singular) == word;
            match list.contains(&word) {
                true => Some(Tag::Noun(gender)).filter(|_| !grammar.is_plural),
                false => (matches!(found.value, Tag::Plural(_)) && list.words().any(is_plural))
                    .then_some(Tag::Plural(gender)),
            }
        });
        Some(listed.filter(|_| found.is_guessed && grammar.gender.is_none()).map_or(found, Known::guessed))
    }

    /// What the lexicon has for the word or for others like it, or else what the tables say.
    fn plural(&self, dictionary: Dictionary, word: &str, tag: Tag, gender: Gender) -> Known<String> {
        let listed = dictionary.form_or_same(word, tag, 0);
        match listed.is_guessed {
            true if self.tables.invariable.contains(word) => Known::guessed(word.to_owned()),
            true if listed.value == word => {
                Known::guessed(self.tables.plurals[usize::from(gender == Feminine)].apply(word))
            }
            _ => listed,
        }
    }

    /// The plural of a word beside the noun. A second noun or a name does not change.
    fn agreeing_plural(&self, dictionary: Dictionary, word: &str, gender: Gender) -> Known<String> {
        let is_adjective =
            dictionary.tags(word).any(|tag| matches!(tag, Tag::Adjective | Tag::FeminineAdjective));
        let is_noun = !is_adjective && dictionary.tags(word).any(|tag| tag.gender().is_some());
        let is_adverb = word.trim_end_matches('e').ends_with("ment") && !is_adjective;
        match gender {
            _ if is_noun
                || is_adverb
                || word.starts_with(char::is_uppercase)
                || self.tables.invariable.contains(word) =>
            {
                Known::sure(word.to_owned())
            }
            Feminine => Known { value: self.tables.plurals[1].apply(word), is_guessed: !is_adjective },
            _ => self.plural(dictionary, word, Tag::Adjective, gender),
        }
    }

    pub(super) fn adjective_forms(&self, target: Target) -> Option<Paradigm> {
        let (dictionary, (word, rest)) = (target.dictionary, target.split_first());
        (is_ordinary(word) && !self.is_function_word(word)).then_some(())?;
        let word = &masculine(self, dictionary, word);
        let is_invariable = self.tables.invariable.contains(word);
        let feminine = target.given_word("feminine", 0).unwrap_or_else(|| {
            match dictionary.form_or_same(word, Tag::Adjective, FEMININE_COLUMN) {
                listed if listed.is_guessed && listed.value == *word && !is_invariable => {
                    Known::guessed(self.tables.feminines.apply(word))
                }
                listed => listed,
            }
        });
        let plural = target
            .given_word(PLURAL, 0)
            .unwrap_or_else(|| self.plural(dictionary, word, Tag::Adjective, Masculine));
        let feminine_plural =
            feminine.map(|own| if is_invariable { own.clone() } else { self.tables.plurals[1].apply(own) });
        let shape = if self.stands_before_noun(word) { Shape::BeforeNoun } else { Shape::Plain };
        let mut paradigm = Paradigm::new(PartOfSpeech::Adjective, shape);
        paradigm.push(features![Masculine Singular], Known::sure(word.to_owned()));
        paradigm.push(features![Masculine Plural], plural);
        paradigm.push(features![Feminine Singular], feminine);
        paradigm.push(features![Feminine Plural], feminine_plural);
        Some(paradigm.followed_by(rest))
    }
}

/// Each with what follows it. A hyphen parts a noun from what describes it, as in `palavra-chave`, unless the lexicon has the whole.
fn words_of<'t>(text: &'t str, dictionary: Dictionary) -> Vec<(&'t str, &'t str)> {
    let mut words = Vec::new();
    for piece in text.split_inclusive(' ') {
        let (word, space) = piece.split_at(piece.trim_end_matches(' ').len());
        let is_noun = |word: &str| {
            !is_acronym(word) && word.len() > 2 && dictionary.tags(word).any(|tag| tag.gender().is_some())
        };
        match word.split_once('-').filter(|(first, _)| words.is_empty() && !is_noun(word) && is_noun(first)) {
            Some((first, rest)) => words.extend([(first, "-"), (rest, space)]),
            None => words.push((word, space)),
        }
    }
    if words.is_empty() { vec![(text, "")] } else { words }
}
