//! Whether a term is in a translation that a person has written, and where: for the check, and for a stored match.

use std::cell::OnceCell;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::excerpts::{Concordance, SHORTEST_INDEXED};
use super::forms::{Found, Place, find_forms};
use crate::align::links::bare_words;
use crate::glossary::Occurrence;
use crate::language::Language;
use crate::language::analysis::Analyser;
use crate::language::grammar::Grammar;
use crate::language::hunspell::Inflector;
use crate::language::letters::unified;
use crate::language::lexicon::Lexicon;
use crate::language::morphology::Paradigm;
use crate::language::syntax::Usage;
use crate::text::hosts;
use crate::text::offsets::OffsetMap;
use crate::text::span::{Span, Target, shifted};
use crate::text::words::{SOFT_HYPHEN, find_whole, joins};

/// In lower case, and with its bytes.
type Word = (String, Range<usize>);

/// Each says whether it is only a part of a compound.
type Places = Vec<(Range<usize>, bool)>;

/// A plain translation, ready to be searched for targets.
pub struct Presence<'a> {
    plain: &'a str,
    /// Without the accelerator's marker and soft hyphens, which stand inside words.
    text: String,
    offsets: OffsetMap,
    words: Vec<Word>,
    language: &'a dyn Language,
    analyser: Option<Analyser<'a>>,
    inflector: Option<&'a Inflector>,
    concordance: OnceCell<Concordance>,
}

pub fn folded(word: &str) -> String {
    word.chars().map(|c| if c == '’' { '\'' } else { unified(c) }).flat_map(char::to_lowercase).collect()
}

/// Without its accent.
fn initial(word: &str) -> Option<char> {
    word.nfd().next()
}

fn words(text: &str) -> Vec<Word> {
    let spans = bare_words(text).into_iter().filter(|span| &text[span.clone()] != "-");
    spans.map(|span| (folded(&text[span.clone()]), span)).collect()
}

impl<'a> Presence<'a> {
    pub fn new(plain: &'a str, language: &'a dyn Language, analyser: Option<Analyser<'a>>) -> Self {
        let [ampersand, underscore] = ['&', '_'].map(|c| (plain.matches(c).count() == 1).then_some(c));
        let is_marker = |c: char| c == SOFT_HYPHEN || [ampersand, underscore].contains(&Some(c));
        let markers =
            plain.match_indices(is_marker).filter(|(at, own)| plain[at + own.len()..].starts_with(joins));
        let markers = Vec::from_iter(markers.map(|(at, own)| (at..at + own.len(), String::new())));
        let (text, offsets) = OffsetMap::replacing(plain, &markers);
        let concordance = OnceCell::new();
        Self { plain, words: words(&text), text, offsets, language, analyser, inflector: None, concordance }
    }

    /// The lexicon may have a dictionary, which knows more forms.
    pub fn with_lexicon(self, lexicon: Option<&'a Lexicon>) -> Self {
        Self { inflector: lexicon.and_then(|lexicon| lexicon.inflector.as_ref()), ..self }
    }

    /// Where the words of the target stand, each in a form of its own.
    fn phrases(&self, target: &str, inflects: bool) -> Places {
        let wanted = words(target);
        let is_form = |((word, span), (base, base_span)): (&Word, &Word)| {
            // A dictionary tells apart the letters that are folded into one.
            let is_listed = |inflector: &Inflector| {
                inflector.is_form_of(
                    &target[base_span.clone()].to_lowercase(),
                    &self.text[span.clone()].to_lowercase(),
                )
            };
            // It is much quicker to tell, and only a clitic changes it.
            let has_same_initial = initial(base) == initial(word) || self.language.clitics().is_some();
            base == word
                || inflects
                    && has_same_initial
                    && (self.language.is_form_of(base, word) || self.inflector.is_some_and(is_listed))
        };
        let phrases =
            self.words.windows(wanted.len().max(1)).filter(|phrase| phrase.iter().zip(&wanted).all(is_form));
        phrases.map(|phrase| (phrase[0].1.start..phrase[phrase.len() - 1].1.end, false)).collect()
    }

    /// The compounds that the dictionary shows to have the target as a part.
    fn compounds(&self, target: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
        let (inflector, target) =
            (self.inflector.filter(|_| self.language.closes_compounds()), target.to_lowercase());
        let words = self
            .words
            .iter()
            .filter(move |(word, _)| inflector.is_some_and(|own| own.is_part_of(&target, word)));
        words.map(|(_, span)| (span.clone(), true))
    }

    /// Where each target of a term stands in any case, and in any form if it `inflects`. Whole words come first.
    pub fn of_term(&self, term: &Occurrence, inflects: bool) -> Vec<Found> {
        let mut all = Vec::new();
        for (nth, (target, grammar)) in term.targets.iter().zip(&term.grammars).enumerate() {
            let found = match term.verbatim {
                true => self.search(|| vec![target.clone()], |own| own.verbatim(target)),
                false => self.find(&term.source, target, grammar, inflects),
            };
            all.extend(
                found.into_iter().map(|(span, is_part)| Found {
                    place: Place { target: nth, span: span.into() },
                    is_part,
                }),
            );
        }
        all
    }

    /// The same for a word, but not in a compound.
    pub fn of_word(&self, word: &str, inflects: bool) -> impl Iterator<Item = Span<Target>> {
        self.find("", word, Grammar::NONE, inflects)
            .into_iter()
            .filter(|(_, is_part)| !is_part)
            .map(|(span, _)| span.into())
    }

    /// Whether it has these words as they are spelled.
    pub fn has_copy_of(&self, words: &str) -> bool {
        let copies =
            |own: &Presence| find_whole(own.plain, words).take(1).map(|span| (span, false)).collect();
        !self.search(|| vec![words.to_owned()], copies).is_empty()
    }

    fn verbatim(&self, target: &str) -> Places {
        let find =
            |own| Vec::from_iter(hosts::find(self.plain, own, self.language).map(|span| (span, false)));
        [find(target), find(&format!("{target}s"))].concat()
    }

    fn find(&self, source: &str, target: &str, grammar: &Grammar, inflects: bool) -> Places {
        let mut paradigms = Vec::new();
        if let Some(analyser) = self.analyser.filter(|_| inflects) {
            let classes = analyser.classes(source, target, grammar, Usage::default());
            paradigms.extend(
                classes.into_iter().filter_map(|class| analyser.paradigm(source, target, grammar, class)),
            );
        }
        let mut found =
            self.search(|| spellings(target, &paradigms), |own| own.forms(target, &paradigms, inflects));
        found.sort_by_key(|(span, is_part)| (*is_part, span.start));
        found
    }

    /// What `find` finds in the text. Of a long one it gets only the passages with words like the `spellings`.
    fn search(&self, spellings: impl FnOnce() -> Vec<String>, find: impl Fn(&Presence) -> Places) -> Places {
        if self.plain.len() < SHORTEST_INDEXED {
            return find(self);
        }
        let concordance =
            self.concordance.get_or_init(|| Concordance::new(self.words.iter().map(|(word, _)| &**word)));
        let phrases =
            spellings().into_iter().map(|own| words(&own).into_iter().map(|(word, _)| word).collect());
        let mut found = Vec::new();
        for passage in concordance.passages(phrases) {
            let bytes =
                self.offsets.to_marked(self.words[passage.start].1.start..self.words[passage.end - 1].1.end);
            let excerpt = Presence::new(&self.plain[bytes.clone()], self.language, self.analyser);
            let places = find(&Presence { inflector: self.inflector, ..excerpt });
            found.extend(places.into_iter().map(|(span, is_part)| (shifted(&span, bytes.start), is_part)));
        }
        found
    }

    fn forms(&self, target: &str, paradigms: &[Paradigm], inflects: bool) -> Places {
        let mut found = self.phrases(target, inflects);
        found.retain(|(span, _)| !self.language.is_part_of_word(&self.text, span));
        if self.language.clitics().is_some() {
            let forms = if inflects { self.language.forms(target) } else { vec![target.to_owned()] };
            let mut taken = vec![false; self.text.len()];
            found.iter().for_each(|(span, _)| taken[span.clone()].fill(true));
            for span in forms.iter().flat_map(|form| hosts::find(&self.text, form, self.language)) {
                if !taken[span.clone()].contains(&true) {
                    taken[span.clone()].fill(true);
                    found.push((span, false));
                }
            }
        }
        found.extend(self.compounds(target).filter(|_| inflects));
        if let Some(analyser) = self.analyser.filter(|_| inflects) {
            // A placeholder's name may be in capitals, as in `--out=DATEINAME`.
            let lower = Some(self.text.to_lowercase()).filter(|lower| has_same_bytes(lower, &self.text));
            for paradigm in paradigms {
                let find = |text: &String| find_forms(self.language, analyser, paradigm, text);
                let in_capitals = lower
                    .iter()
                    .flat_map(find)
                    .filter(|(span, _)| !self.text[span.clone()].contains(char::is_lowercase));
                found.extend(find(&self.text).into_iter().chain(in_capitals));
            }
        }
        found.into_iter().map(|(span, is_part)| (self.offsets.to_marked(span), is_part)).collect()
    }
}

/// A target and its known forms. A verb's particle may stand apart from it.
fn spellings(target: &str, paradigms: &[Paradigm]) -> Vec<String> {
    let mut all = vec![target];
    for Paradigm { cells, particle, .. } in paradigms {
        let particle = particle.as_deref().unwrap_or_default();
        all.extend(
            cells.iter().map(|cell| cell.text.value.strip_prefix(particle).unwrap_or(&cell.text.value)),
        );
    }
    all.sort_unstable();
    all.dedup();
    all.into_iter().map(str::to_owned).collect()
}

fn has_same_bytes(a: &str, b: &str) -> bool {
    a.chars().map(char::len_utf8).eq(b.chars().map(char::len_utf8))
}
