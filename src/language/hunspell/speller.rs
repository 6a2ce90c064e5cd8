//! Tells which words exist. To parse a whole dictionary takes a tenth of a second and tens of megabytes, so the
//! checker gets only the entries that a word may come from.

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::affixes::{Affixes, without_hyphens};
use super::files::{Files, LONGEST_WORD};
use super::index::{Index, line_at, places};
use crate::Result;
use crate::language::letters::capitalised;

/// A server is asked about ever more words.
const MOST_ANSWERS: usize = 1 << 14;

/// It is asked about words without a hyphen. A name or a jargon's word often fails.
pub struct Speller {
    files: Files,
    affixes: Affixes,
    index: Index,
    checker: Mutex<Checker>,
}

struct Checker {
    dictionary: spellbook::Dictionary,
    /// The places of the entries that it has, unless it has all.
    added: FxHashSet<usize>,
    is_whole: bool,
    answers: FxHashMap<Box<str>, bool>,
}

impl Speller {
    pub fn new(mut files: Files) -> Result<Self> {
        files.affixes = without_hyphens(&files.affixes);
        let (added, is_whole, answers) = Default::default();
        let checker = Mutex::new(Checker { dictionary: files.without_entries()?, added, is_whole, answers });
        Ok(Self { affixes: Affixes::new(&files.affixes), index: Index::new(&files.stems)?, files, checker })
    }

    /// Whether the language has the word, with a first capital or without.
    pub fn is_word(&self, word: &str) -> bool {
        self.has(word) || word.starts_with(char::is_lowercase) && self.has(&capitalised(word))
    }

    /// Whether it is right as it is written, if only at the start of a sentence.
    pub fn has(&self, word: &str) -> bool {
        if word.len() > LONGEST_WORD {
            return false;
        }
        let mut checker = self.checker.lock();
        if let Some(&known) = checker.answers.get(word) {
            return known;
        }
        let answer = self.check(&mut checker, word);
        if checker.answers.len() == MOST_ANSWERS {
            checker.answers.clear();
        }
        checker.answers.insert(word.into(), answer);
        answer
    }

    fn check(&self, checker: &mut Checker, word: &str) -> bool {
        let lower = word.to_lowercase();
        let mut spellings = vec![word.to_owned()];
        if lower != word {
            spellings.extend([capitalised(&lower), lower]);
            spellings.dedup();
        }
        // The word's own entry may forbid it.
        self.add(checker, &spellings);
        if checker.dictionary.check(word) {
            return true;
        }
        spellings.iter().for_each(|spelling| self.add(checker, &self.affixes.bases(spelling)));
        if !checker.dictionary.check(word) && !self.affixes.explain(word) && !checker.is_whole {
            let lacking = places(&self.files.stems).filter(|place| !checker.added.contains(place));
            lacking.for_each(|place| self.add_entry(&mut checker.dictionary, place));
            checker.is_whole = true;
        }
        checker.dictionary.check(word)
    }

    fn add(&self, checker: &mut Checker, words: &[String]) {
        for word in words.iter().filter(|_| !checker.is_whole) {
            for place in self.index.places_of(&self.files.stems, &self.files.encoding.encode(word).0) {
                if checker.added.insert(place) {
                    self.add_entry(&mut checker.dictionary, place);
                }
            }
        }
    }

    /// Hunspell passes over an entry that it cannot read, and the Danish dictionary has some.
    fn add_entry(&self, dictionary: &mut spellbook::Dictionary, place: usize) {
        _ = dictionary.add(&self.files.decode(line_at(&self.files.stems, place)));
    }
}
