//! Hunspell dictionaries: which words exist, and the forms of a word in a language whose grammar we do not know.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use memchr::memmem;
use parking_lot::Mutex;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::letters::capitalised;
use crate::Result;
use crate::error::error;

/// No word is longer, and the search for compounds is slow on endless ones. In bytes.
const LONGEST_WORD: usize = 100;
/// A word shares so many first letters with the entry that it is a form of.
const SHARED_LETTERS: usize = 2;
/// Of a compound, in letters.
const SHORTEST_PART: usize = 3;

const NO_STEMS: &str = "1\n";

/// The text of a dictionary's two files.
pub struct Files {
    affixes: String,
    stems: String,
}

impl Files {
    /// The affix file names the encoding of both.
    pub fn decode(affixes: &[u8], stems: &[u8]) -> Result<Self> {
        let label = affixes.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"SET"));
        let label = label.map(|label| String::from_utf8_lossy(label).trim().replace("microsoft-", ""));
        let encoding = match &label {
            Some(label) => Encoding::for_label(label.as_bytes())
                .ok_or_else(|| error!(Unsupported, "its encoding `{label:.20}` is not known"))?,
            None => UTF_8,
        };
        let [affixes, stems] = [affixes, stems].map(|bytes| encoding.decode(bytes).0.into_owned());
        Ok(Self { affixes, stems }.without_flag_zero())
    }

    /// Hunspell lets flags be numbered from 0, as the Turkish ones are, and the library does not.
    fn without_flag_zero(self) -> Self {
        const SPARE: u16 = 65_000;
        if !self.affixes.contains("FLAG num") || !self.affixes.contains("\nSFX 0 ") {
            return self;
        }
        let zero = Regex::new(r"(/|,|\nSFX )0(?-u:\b)").expect("it is valid");
        let renumbered = |text: &str| zero.replace_all(text, format!("${{1}}{SPARE}")).into_owned();
        Self { affixes: renumbered(&self.affixes), stems: renumbered(&self.stems) }
    }

    fn parse(&self, stems: &str) -> Result<spellbook::Dictionary> {
        spellbook::Dictionary::new(&self.affixes, stems)
            .map_err(|cause| error!(InvalidData, "it is no Hunspell dictionary: {cause}"))
    }
}

/// Tells which words exist. It reads all of a dictionary, which takes a tenth of a second or so.
pub struct Speller(spellbook::Dictionary);

impl Speller {
    pub fn new(files: &Files) -> Result<Self> {
        if let Ok(whole) = files.parse(&files.stems) {
            return Ok(Self(whole));
        }
        // Hunspell passes over an entry that it cannot read, and the Danish dictionary has some.
        let mut readable = files.parse(NO_STEMS)?;
        files.stems.lines().skip(1).for_each(|line| _ = readable.add(line));
        Ok(Self(readable))
    }

    /// Whether the language has the word, with a first capital or without. A name or a jargon's word often fails.
    pub fn is_word(&self, word: &str) -> bool {
        word.len() <= LONGEST_WORD && (self.0.check(word) || self.0.check(&capitalised(word)))
    }
}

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

fn suffix(line: &str) -> Option<(String, String)> {
    let fields = Vec::from_iter(line.strip_prefix("SFX")?.split_whitespace());
    let letters = |field: &str| headword(field).trim_start_matches('0').to_owned();
    // The line that opens a group of rules has three fields.
    (fields.len() > 3).then(|| (letters(fields[1]), letters(fields[2])))
}

impl Inflector {
    pub fn new(files: Files) -> Result<Self> {
        let entries =
            Entries { checker: files.parse(NO_STEMS)?, added: <_>::default(), by_word: <_>::default() };
        let mut suffixes = Vec::from_iter(files.affixes.lines().filter_map(suffix));
        suffixes.sort_unstable();
        suffixes.dedup();
        Ok(Self { stems: files.stems, suffixes, entries: Mutex::new(entries) })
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
