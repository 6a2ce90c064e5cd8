//! Source and target pairs, packed into one string and found by a hash of the source's stems.
//!
//! An automaton over a million terms takes hundreds of megabytes. This takes about 40 bytes a pair
//! beside the text. A hash only proposes pairs: the caller compares the words.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Term;
use super::units::{Gap, Unit, fold, units};
use crate::Result;
use crate::error::ensure;
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::language::{self, Language, SHORTEST_BASE};

/// The most source and target pairs in one glossary.
pub const MAX_PAIRS: usize = 2_000_000;
/// The most bytes in one glossary.
pub const MAX_BYTES: usize = 1 << 30;

/// What a unit has in common with its forms.
pub(super) type UnitHash = fn(&Index, &str) -> u64;

/// How a pair is matched and used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rules {
    /// `None`: only in acronyms.
    pub case_sensitive: Option<bool>,
    pub stemmed: bool,
    pub required: bool,
    pub verbatim: bool,
    /// The target is one to avoid.
    pub forbidden: bool,
}

impl Rules {
    pub const REQUEST: Self =
        Self { case_sensitive: None, stemmed: false, required: true, verbatim: false, forbidden: false };
    pub const GLOSSARY: Self = Self { stemmed: true, ..Self::REQUEST };

    /// The defaults for a request's term. One with grammar is meant to inflect.
    pub fn for_request(term: &Term) -> Self {
        Self { stemmed: term.grammars.iter().any(Grammar::asks_for_inflection), ..Self::REQUEST }
    }

    /// These defaults under the term's own settings.
    pub fn for_term(self, term: &Term) -> Self {
        Self {
            case_sensitive: term.case_sensitive.or(self.case_sensitive),
            stemmed: term.stemmed.unwrap_or(self.stemmed),
            required: term.required.unwrap_or(self.required),
            verbatim: term.verbatim,
            forbidden: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair<'a> {
    pub source: &'a str,
    pub target: &'a str,
    /// Empty where there is none.
    pub id: &'a str,
    pub grammar: &'a Grammar,
    pub rules: Rules,
}

impl Pair<'_> {
    /// The tenses of a verb's source, which match too.
    pub fn verb_forms(&self, language: &dyn Language) -> Vec<String> {
        let is_conjugated = self.rules.stemmed && self.grammar.part_of_speech == Some(PartOfSpeech::Verb);
        language
            .syntax()
            .filter(|_| is_conjugated)
            .map(|syntax| syntax.verb_forms(self.source))
            .unwrap_or_default()
    }
}

/// The pairs that a term stands for, one for each target.
pub(super) fn pairs_of<'a>(term: &'a Term, defaults: Rules) -> impl Iterator<Item = Pair<'a>> {
    let rules = defaults.for_term(term);
    let (source, id) = (term.source.trim(), term.id.as_deref().unwrap_or_default());
    let pair =
        move |target: &'a String, grammar, rules| Pair { source, target: target.trim(), id, grammar, rules };
    let wanted =
        term.targets.iter().zip(&term.grammars).map(move |(target, grammar)| pair(target, grammar, rules));
    let avoided = term
        .forbidden
        .iter()
        .map(move |target| pair(target, Grammar::NONE, Rules { forbidden: true, ..rules }));
    wanted.chain(avoided)
}

/// Where a pair's source, target and id lie, one after the other, in the index's text.
struct Packed {
    start: u32,
    lengths: [u16; 3],
    /// Its place in the index's grammars.
    grammar: u32,
    rules: Rules,
}

pub(super) struct Index {
    pub language: &'static dyn Language,
    text: String,
    pairs: Vec<Packed>,
    /// The first says nothing.
    grammars: Vec<Grammar>,
    /// The hash of each source with its pair's number, sorted.
    keys: Vec<(u64, u32)>,
    /// The hashes of the first 1, 2, 4, ... units of longer sources, sorted. They end a lookup early.
    prefixes: Vec<u64>,
}

impl Index {
    pub fn new(tag: &str) -> Self {
        let language = language::of(tag);
        let grammars = vec![Grammar::default()];
        Self {
            language,
            text: String::new(),
            grammars,
            pairs: Vec::new(),
            keys: Vec::new(),
            prefixes: Vec::new(),
        }
    }

    /// Adds a term. It is found once [`Self::finish`] has run.
    pub fn add(&mut self, term: &Term, defaults: Rules) -> Result<()> {
        term.validate()?;
        if term.targets.is_empty() && term.forbidden.is_empty() {
            return Ok(());
        }
        let key = self.add_key(&term.source, Self::stem_hash);
        for pair in pairs_of(term, defaults) {
            let parts = [pair.source, pair.target, pair.id];
            let start = self.text.len() as u32;
            self.text.extend(parts);
            ensure!(self.text.len() <= MAX_BYTES, LimitExceeded, "the terms pass the limit of 1 GiB");
            ensure!(self.pairs.len() < MAX_PAIRS, LimitExceeded, "more than {MAX_PAIRS} entries, the limit");
            let number = self.pairs.len() as u32;
            self.keys.push((key, number));
            for form in pair.verb_forms(self.language) {
                let key = self.add_key(&form, Self::stem_hash);
                self.keys.push((key, number));
            }
            if pair.rules.stemmed && self.language.matches_by_dictionary() {
                let key = self.add_key(pair.source, Self::beginning_hash);
                self.keys.push((key, number));
            }
            let says_something = pair.grammar != Grammar::NONE;
            if says_something && self.grammars.last() != Some(pair.grammar) {
                self.grammars.push(pair.grammar.clone());
            }
            self.pairs.push(Packed {
                start,
                lengths: parts.map(|part| part.len() as u16),
                grammar: if says_something { self.grammars.len() as u32 - 1 } else { 0 },
                rules: pair.rules,
            });
        }
        Ok(())
    }

    /// The hash of a source. Those of its beginnings are noted.
    fn add_key(&mut self, source: &str, hash: UnitHash) -> u64 {
        let mut key = 0;
        for (depth, unit) in units(source).enumerate() {
            if depth.is_power_of_two() {
                self.prefixes.push(key);
            }
            key = extend(key, hash(self, &source[unit.span]));
        }
        key
    }

    /// Makes the terms searchable, and returns how many repeated pairs it left out.
    pub fn finish(&mut self) -> usize {
        let mut keys = std::mem::take(&mut self.keys);
        keys.sort_unstable();
        keys.dedup();
        let mut repeated = FxHashSet::default();
        for same_key in keys.chunk_by(|a, b| a.0 == b.0) {
            let mut seen = FxHashSet::default();
            let mut kept = Vec::new();
            for &(key, number) in same_key {
                let pair = self.pair(number);
                if same_key.len() == 1
                    || seen.insert((pair.source, pair.target, pair.rules, pair.grammar.part_of_speech))
                {
                    kept.push((key, number));
                } else if !pair.rules.forbidden {
                    repeated.insert(number);
                }
            }
            self.keys.extend(kept);
        }
        self.prefixes.sort_unstable();
        self.prefixes.dedup();
        self.prefixes.shrink_to_fit();
        self.keys.shrink_to_fit();
        self.pairs.shrink_to_fit();
        self.text.shrink_to_fit();
        self.grammars.shrink_to_fit();
        repeated.len()
    }

    pub fn pair(&self, number: u32) -> Pair<'_> {
        let packed = &self.pairs[number as usize];
        let mut at = packed.start as usize;
        let [source, target, id] = packed.lengths.map(|length| {
            at += usize::from(length);
            &self.text[at - usize::from(length)..at]
        });
        Pair { source, target, id, grammar: &self.grammars[packed.grammar as usize], rules: packed.rules }
    }

    /// The pairs in the order they were added, without repeats.
    pub fn pairs(&self) -> impl Iterator<Item = Pair<'_>> {
        let mut numbers: Vec<u32> = self.keys.iter().map(|&(_, number)| number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().map(|number| self.pair(number))
    }

    pub fn stem_hash(&self, unit: &str) -> u64 {
        let folded = fold(unit);
        let stem = self.language.stem(&folded);
        FxBuildHasher.hash_one(&*stem)
    }

    /// For a dictionary, which knows a word's forms but no stem: they mostly begin alike.
    pub fn beginning_hash(&self, unit: &str) -> u64 {
        fold(unit).chars().take(SHORTEST_BASE).fold(0, |hash, letter| extend(hash, letter.into()))
    }

    /// The units that a source may reach from the first on, each with the key of those before it and its own hash.
    pub fn walk<'a>(
        &'a self,
        units: &'a [Unit],
        stem_hashes: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = (&'a Unit, u64, u64)> {
        units.iter().zip(stem_hashes).enumerate().scan(0, |key, (depth, (unit, hash))| {
            let dead_end = depth.is_power_of_two() && self.prefixes.binary_search(key).is_err();
            if dead_end || (depth > 0 && unit.gap == Gap::LineBreak) {
                return None;
            }
            Some((unit, std::mem::replace(key, extend(*key, hash)), hash))
        })
    }

    /// The numbers of the pairs whose source may be the units with the key `before`, and one more.
    pub fn ending_in(&self, before: u64, stem_hash: u64) -> impl Iterator<Item = u32> {
        let key = extend(before, stem_hash);
        let first = self.keys.partition_point(|&(other, _)| other < key);
        self.keys[first..].iter().take_while(move |&&(other, _)| other == key).map(|&(_, number)| number)
    }
}

fn extend(key: u64, stem_hash: u64) -> u64 {
    FxBuildHasher.hash_one((key, stem_hash, 1_u8))
}
