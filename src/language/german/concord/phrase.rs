//! Reads the words that stand before a German noun.

use std::ops::Range;

use crate::language::concord::{Gap, Replacement, Tie, Word, Words};
use crate::language::features::Case::{self, Accusative, Dative, Genitive, Nominative};
use crate::language::german::declension::{CONTRACTIONS, DETERMINERS};
use crate::language::german::{German, adjectives};
use crate::language::{Language, WordList};

pub const CASES: [Case; 4] = [Nominative, Accusative, Dative, Genitive];
const PREPOSITIONS: [(WordList, &[Case]); 4] = [
    (WordList("durch für gegen ohne um"), &[Accusative]),
    (WordList("ab aus außer bei gegenüber gemäß laut mit nach seit von zu"), &[Dative]),
    (WordList("an auf hinter in neben über unter vor zwischen"), &[Accusative, Dative]),
    (WordList("angesichts aufgrund außerhalb infolge innerhalb statt trotz wegen"), &[Genitive]),
];
/// They end like adjectives.
const UNINFLECTED: WordList =
    WordList("eher gerade heute hier immer leider lange oben weiter wieder weniger");
/// How many words may stand between a determiner and its noun, as in `die von Rissen betroffene Zone`.
const MOST_LEADING: usize = 9;

/// One way to read the words before the noun.
#[derive(Clone)]
pub struct Reading {
    pub case: usize,
    /// Whether the determiner shows the case, so that adjectives need not: in the old gender, and in the new.
    pub is_weak: [bool; 2],
    /// In the new gender.
    pub determiner: String,
    pub old: usize,
}

pub struct Phrase<'a> {
    pub noun: &'a Replacement<'a>,
    pub words: Words<'a>,
    /// The columns of the genders that the old noun may have, and that of the new one.
    pub old: Vec<usize>,
    pub new: usize,
}

pub fn cases_after(word: Option<&Word>) -> Option<&'static [Case]> {
    PREPOSITIONS.iter().find(|(list, _)| word.is_some_and(|word| list.contains(&word.text))).map(|own| own.1)
}

/// Keeps those that `fit`, unless none does. The model's own sentence may be wrong.
pub fn narrow<T>(all: &mut Vec<T>, fit: impl Fn(&T) -> bool) {
    if all.iter().any(&fit) {
        all.retain(fit);
    }
}

impl Phrase<'_> {
    pub fn is_adjective(&self, nth: usize) -> bool {
        let word = &self.words[nth];
        let written = &self.noun.text[word.span.clone()];
        let stem =
            if word.is_capitalised { adjectives::stem_in_phrase(written) } else { adjectives::stem(written) };
        stem.is_some()
            && German.is_content_word(&word.text)
            && (!UNINFLECTED.contains(&word.text) || nth > 0 && self.is_determiner(nth - 1))
            && cases_after(Some(word)).is_none()
            && !self.is_determiner(nth)
    }

    fn is_determiner(&self, nth: usize) -> bool {
        // In `ein solches Spiel` it is declined as an adjective.
        let follows_article = self.words[nth].text.starts_with("solch")
            && self
                .words
                .before(nth)
                .is_some_and(|word| word.text.trim_start_matches('k').starts_with("ein"));
        !follows_article && !self.readings(nth, &[0, 1, 2]).1.is_empty()
            || WordList("alle allen aller").contains(&self.words[nth].text)
    }

    /// The determiner that ends with the `nth` word, in each case in which it can stand before one of the `old` genders.
    pub fn readings(&self, nth: usize, old: &[usize]) -> (Range<usize>, Vec<Reading>) {
        let mut readings = Vec::new();
        for (words, text) in self.words.ending_with(nth) {
            for (&(case, forms), &old) in
                CONTRACTIONS.iter().flat_map(|row| old.iter().map(move |old| (row, old)))
            {
                let determiner = forms[self.new].to_owned();
                readings.extend((forms[old] == text).then_some(Reading {
                    case,
                    is_weak: [true; 2],
                    determiner,
                    old,
                }));
            }
            if !readings.is_empty() {
                return (words, readings);
            }
        }
        for (stems, declension) in &DETERMINERS {
            for (stem, own) in
                stems.words().filter_map(|stem| Some((stem, self.words[nth].text.strip_prefix(stem)?)))
            {
                for (case, endings) in declension.iter().enumerate() {
                    readings.extend(old.iter().filter(|&&old| endings[old] == own).map(|&old| Reading {
                        case,
                        is_weak: [old, self.new].map(|column| !endings[column].is_empty()),
                        determiner: format!("{stem}{}", endings[self.new]),
                        old,
                    }));
                }
            }
        }
        (nth..nth + 1, readings)
    }

    /// The adjectives before the noun, the number of its determiner's last word, and whether that surely is its own.
    pub fn leading_words(&self) -> (Vec<usize>, Option<(usize, Tie)>) {
        let (words, mut adjectives, mut is_plain) = (&self.words, Vec::new(), true);
        for nth in (0..words.noun).rev().take(MOST_LEADING) {
            let (word, next) = (&words[nth], &words[nth + 1]);
            let is_adjective = self.is_adjective(nth);
            let is_listed = next.gap == Gap::Comma && is_adjective && !adjectives.is_empty();
            if !next.is_joined() && !is_listed && !word.is_number() {
                break;
            }
            if self.is_determiner(nth) {
                // Else it belongs to a noun between, or begins a relative clause.
                let opens_attribute =
                    !next.is_capitalised && !self.is_adjective(nth + 1) && word.gap != Gap::Comma;
                if is_plain || opens_attribute && !self.readings(nth, &self.old).1.is_empty() {
                    return (adjectives, Some((nth, if is_plain { Tie::Certain } else { Tie::Open })));
                }
            } else if is_adjective && is_plain {
                adjectives.push(nth);
            } else if word.is_capitalised && adjectives.is_empty() && nth + 1 == words.noun {
                // `die Salesforce Seite`, but also `gab dem Mann Geld`
                let is_own = words.before(nth).is_some() && !self.readings(nth - 1, &self.old).1.is_empty();
                return (adjectives, is_own.then(|| (nth - 1, Tie::Open)));
            } else if adjectives.is_empty() && !word.is_number() && next.gap != Gap::Hyphen {
                break;
            } else if word.is_capitalised && next.gap != Gap::Hyphen || cases_after(Some(word)).is_some() {
                is_plain = false;
            }
        }
        (adjectives, None)
    }
}
