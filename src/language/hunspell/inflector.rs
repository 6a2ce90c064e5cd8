//! The forms of a word, by a dictionary's suffixes.

use std::sync::Arc;

use memchr::memmem;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::affixes::Rule;
use super::files::{Files, LONGEST_WORD};
use crate::Result;

/// A word shares so many first letters with the entry that it is a form of.
const SHARED_LETTERS: usize = 2;
/// Of a compound, in letters.
const SHORTEST_PART: usize = 3;

/// Gives the forms of words in lower case. It reads only the entries that it is asked about.
pub struct Inflector {
    stems: String,
    /// What each suffix rule takes from a word, and what it adds.
    suffixes: Vec<(String, String)>,
    entries: Mutex<Entries>,
}

/// A checker cannot say which entry a word belongs to. So each entry is added with a mark of its own before it,
/// and a word with that mark is right only if it is that entry with a suffix.
struct Entries {
    checker: spellbook::Dictionary,
    /// The places in the file of those that it has.
    added: FxHashSet<usize>,
    /// The entries that each word is a form of.
    by_word: FxHashMap<String, Arc<[Lemma]>>,
}

struct Lemma {
    mark: String,
    word: String,
}

impl Entries {
    /// A server is asked about ever more words.
    const MOST_WORDS: usize = 1 << 16;

    fn add(&mut self, place: usize, line: &str) -> Option<Lemma> {
        let mark = mark(place);
        if self.added.insert(place) {
            self.checker.add(&format!("{mark}{line}")).ok()?;
        }
        Some(Lemma { mark, word: headword(line).to_owned() })
    }

    fn has(&self, lemma: &Lemma, word: &str) -> bool {
        self.checker.check(&format!("{}{word}", lemma.mark))
    }
}

/// A number in characters for private use, which have no case and which no dictionary converts.
fn mark(number: usize) -> String {
    const FIRST_PRIVATE: u32 = 0xE000;
    (number as u32)
        .to_be_bytes()
        .iter()
        .filter_map(|&byte| char::from_u32(FIRST_PRIVATE + u32::from(byte)))
        .collect()
}

fn without_last(word: &str) -> &str {
    word.strip_suffix(|_| true).unwrap_or(word)
}

fn headword(line: &str) -> &str {
    line.split(['/', '\t', ' ']).next().unwrap_or(line)
}

impl Inflector {
    pub fn new(files: Files) -> Result<Self> {
        let entries =
            Entries { checker: files.without_entries()?, added: <_>::default(), by_word: <_>::default() };
        let rules = files.affixes.lines().filter_map(Rule::parse).filter(|rule| rule.is_suffix);
        let mut suffixes = Vec::from_iter(rules.map(|rule| (rule.taken.to_owned(), rule.added.to_owned())));
        suffixes.sort_unstable();
        suffixes.dedup();
        Ok(Self { stems: files.decode(&files.stems).into_owned(), suffixes, entries: Mutex::new(entries) })
    }

    /// Whether the dictionary has the word as an entry, or as a form of one.
    fn knows(&self, word: &str) -> bool {
        !self.lemmas(word).is_empty()
    }

    /// Whether the two words are forms of one entry.
    pub fn is_form_of(&self, base: &str, word: &str) -> bool {
        let may_be = word.len() <= LONGEST_WORD && base.chars().next() == word.chars().next();
        may_be && self.lemmas(base).iter().any(|lemma| self.entries.lock().has(lemma, word))
    }

    /// Whether a `compound` begins or ends with the word, and has another word for its other part.
    pub fn is_part_of(&self, word: &str, compound: &str) -> bool {
        // The first part may lose its last letter, or gain one: `flagg`, `versions`.
        let is_linked =
            |first: &str| first == word || without_last(first) == word || first == without_last(word);
        let is_first_part = |first: &str| self.knows(first) || self.knows(without_last(first));
        let cuts = compound.char_indices().filter(|_| compound.len() <= LONGEST_WORD);
        let mut parts = cuts.map(|(at, _)| compound.split_at(at));
        parts.any(|(first, last)| {
            [first, last].iter().all(|part| part.chars().count() >= SHORTEST_PART)
                && (is_linked(first) && self.knows(last) && !self.is_form_of(word, compound)
                    || (last == word || self.is_form_of(word, last)) && is_first_part(first))
        })
    }

    /// The forms that one suffix makes, the shortest first. A dictionary may count derived words among them.
    pub fn forms(&self, word: &str) -> Vec<String> {
        let mut forms = Vec::new();
        for lemma in self.lemmas(word).iter() {
            let entries = self.entries.lock();
            let possible = self
                .suffixes
                .iter()
                .filter_map(|(taken, added)| Some(format!("{}{added}", lemma.word.strip_suffix(taken)?)));
            forms.extend(possible.chain([lemma.word.clone()]).filter(|form| entries.has(lemma, form)));
        }
        forms.retain(|form| form.ends_with(char::is_alphabetic));
        forms.sort_by(|a, b| (a.chars().count(), a).cmp(&(b.chars().count(), b)));
        forms.dedup();
        forms
    }

    fn lemmas(&self, word: &str) -> Arc<[Lemma]> {
        if let Some(known) = self.entries.lock().by_word.get(word) {
            return known.clone();
        }
        let lines = if word.len() <= LONGEST_WORD { self.possible_entries(word) } else { Vec::new() };
        let mut entries = self.entries.lock();
        let mut lemmas =
            Vec::from_iter(lines.into_iter().filter_map(|(place, line)| entries.add(place, line)));
        lemmas.retain(|lemma| lemma.word == word || entries.has(lemma, word));
        if entries.by_word.len() == Entries::MOST_WORDS {
            entries.by_word.clear();
        }
        entries.by_word.entry(word.to_owned()).or_insert(lemmas.into()).clone()
    }

    /// The word's own entries if one of them takes affixes, and else those from which a suffix may lead to it.
    fn possible_entries(&self, word: &str) -> Vec<(usize, &str)> {
        let own = Vec::from_iter(self.lines_with(word).filter(|(_, line)| headword(line) == word));
        if own.iter().any(|(_, line)| line.contains('/')) {
            return own;
        }
        let bases = self
            .suffixes
            .iter()
            .filter_map(|(taken, added)| Some(format!("{}{taken}", word.strip_suffix(added)?)));
        let bases = Vec::from_iter(bases.filter(|base| base != word));
        let beginning = String::from_iter(word.chars().take(SHARED_LETTERS));
        let others =
            self.lines_with(&beginning).filter(|(_, line)| bases.iter().any(|base| base == headword(line)));
        own.into_iter().chain(others).collect()
    }

    /// The entries that have this beginning, each with its place.
    fn lines_with(&self, beginning: &str) -> impl Iterator<Item = (usize, &str)> {
        let needle = format!("\n{beginning}");
        let places = Vec::from_iter(memmem::find_iter(self.stems.as_bytes(), &needle));
        places.into_iter().filter_map(|place| Some((place, self.stems[place + 1..].lines().next()?)))
    }
}
