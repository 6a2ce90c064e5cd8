//! What a German sentence needs when one of its nouns gives way to another.
//!
//! The old noun, its determiner and its preposition leave one or two cases. The new words are those of the same cases.

mod phrase;
mod pronouns;

use self::phrase::{CASES, Phrase, Reading, cases_after, narrow};
use super::declension::{GENDERS, LIKE_DIESER, column};
use super::{adjectives, articles};
use crate::language::concord::{Concord, Replacement, Tie, Words};
use crate::language::features::Case::{Accusative, Dative, Genitive, Nominative};
use crate::language::features::Features;
use crate::language::features::Number::{Plural, Singular};

pub fn of(noun: &Replacement) -> Option<Concord> {
    let old = column(noun.gender).map_or_else(|| vec![0, 1, 2], |own| vec![own]);
    let mut phrase = Phrase { noun, words: Words::of(noun), old, new: column(noun.new.gender())? };
    if noun.is_plural {
        return Some(phrase.plural());
    }
    let mut concord = phrase.singular();
    phrase.old.retain(|&old| old != phrase.new);
    concord.changes.extend((phrase.words.noun + 1..phrase.words.len()).filter_map(|nth| phrase.pronoun(nth)));
    Some(concord)
}

fn ending(column: usize, case: usize, is_weak: bool) -> &'static str {
    let endings = adjectives::endings(GENDERS[column], Features::from(CASES[case]));
    endings[if is_weak { endings.len() - 1 } else { 0 }]
}

impl Phrase<'_> {
    fn singular(&mut self) -> Concord {
        let (adjectives, determiner) = self.leading_words();
        let nearest = adjectives.first().map(|&nth| &self.words[nth].text);
        let has_ending = |own: &Reading| {
            nearest.is_none_or(|word| word.ends_with(ending(own.old, own.case, own.is_weak[0])))
        };
        let mut determiner = determiner.map(|(nth, tie)| {
            let own = self.readings(nth, &self.old);
            (if own.1.is_empty() { self.readings(nth, &[0, 1, 2]) } else { own }, tie)
        });
        determiner.take_if(|((_, readings), tie)| {
            readings.is_empty() || *tie != Tie::Certain && !readings.iter().any(has_ending)
        });
        let first = determiner.as_ref().map(|((words, _), _)| words.start).or(adjectives.last().copied());
        let after_preposition = cases_after(self.words.before(first.unwrap_or(self.words.noun)));
        let bare = |case| {
            self.old.iter().map(move |&old| Reading {
                case,
                is_weak: [false; 2],
                determiner: String::new(),
                old,
            })
        };
        let mut readings =
            determiner.as_ref().map_or_else(|| (0..4).flat_map(bare).collect(), |own| own.0.1.clone());
        // Without a determiner or a preposition, an adjective may be a verb: `Wir haben Erfolg`.
        let is_opened = determiner.is_some() || after_preposition.is_some() || first == Some(0);
        narrow(&mut readings, |own| after_preposition.is_none_or(|cases| cases.contains(&CASES[own.case])));
        narrow(&mut readings, |own| self.noun.cells.iter().any(|cell| cell.has(CASES[own.case])));
        narrow(&mut readings, has_ending);
        if determiner.is_none() && (after_preposition.is_none() || adjectives.is_empty()) {
            narrow(&mut readings, |own| CASES[own.case] != Genitive);
        }

        let mut changes = Vec::new();
        if let Some(((words, _), tie)) = determiner {
            let forms = Vec::from_iter(readings.iter().map(|own| &own.determiner));
            changes.push(self.words.change(words, &forms, tie));
        }
        for &nth in &adjectives {
            let word = &self.words[nth].text;
            let stem = adjectives::stem(word).unwrap_or(word);
            // One with another ending is an adverb: `eine sicher gute Wahl`.
            if nearest.is_some_and(|nearest| nearest.ends_with(&word[stem.len()..])) {
                let forms =
                    readings.iter().map(|own| [stem, ending(self.new, own.case, own.is_weak[1])].concat());
                let tie = if is_opened { Tie::Certain } else { Tie::Open };
                changes.push(self.words.change(nth..nth + 1, &Vec::from_iter(forms), tie));
            }
        }
        let cells = readings
            .iter()
            .filter_map(|own| self.cell(Features::from(CASES[own.case]).with(Singular), own.is_weak[1]));
        let cells = cells.collect();
        self.old = readings.iter().map(|own| own.old).collect();
        Concord { cells, changes }
    }

    /// A phrase has a strong and then a weak variant.
    fn cell(&self, features: Features, is_weak: bool) -> Option<usize> {
        let variants = self.noun.cells_that(|own| own == features);
        if is_weak { variants.last() } else { variants.first() }.copied()
    }

    /// A plural shows no gender, except in `eine der Pumpen`.
    fn plural(&self) -> Concord {
        let (adjectives, determiner) = self.leading_words();
        let determiner = determiner.filter(|(_, tie)| *tie == Tie::Certain).map(|(nth, _)| nth);
        let governed = determiner.and_then(|nth| articles::governed(&self.words[nth].text));
        let first = determiner.or(adjectives.last().copied()).unwrap_or(self.words.noun);
        let mut cells = [Nominative, Dative, Genitive].map(|case| Features::from(case).with(Plural)).to_vec();
        narrow(&mut cells, |cell| {
            governed.is_some_and(|own| own.iter().any(|(_, features)| features == cell))
        });
        narrow(&mut cells, |cell| self.noun.cells.contains(cell));
        let after_preposition = cases_after(self.words.before(first)).unwrap_or_default();
        narrow(&mut cells, |cell| {
            after_preposition.iter().any(|&case| cell.has(if case == Accusative { Nominative } else { case }))
        });
        let is_weak = governed.is_some() || determiner.is_some();
        let picks =
            self.words.before(first).filter(|word| articles::picks_one(&word.text)).and_then(|word| {
                let stem = adjectives::stem(&word.text)?;
                self.declined(first - 1, stem, &LIKE_DIESER[..3], Tie::Certain)
            });
        Concord {
            cells: cells.into_iter().filter_map(|cell| self.cell(cell, is_weak)).collect(),
            changes: Vec::from_iter(picks),
        }
    }
}
