//! The class and the forms of any word: from its entry in the lexicon, else from the entries that share the
//! longest ending with it, else from the language's own rules.

use super::grammar::{Gender, Grammar};
use super::letters::unified;
use super::lexicon::{Entry, Lexicon, Tag, changed, parse_change};

/// So many entries, spread evenly, vote for all that have an ending.
const MOST_VOTERS: usize = 256;

/// Entries for endings, as a lexicon has them for words, with `~` before the ending. The first that fits applies.
pub type Rules = &'static [&'static str];

/// Something that the user or the lexicon has said, or a guess.
#[derive(Clone, Debug, PartialEq)]
pub struct Known<T> {
    pub value: T,
    pub is_guessed: bool,
}

impl<T> Known<T> {
    pub fn sure(value: T) -> Self {
        Self { value, is_guessed: false }
    }

    pub fn guessed(value: T) -> Self {
        Self { value, is_guessed: true }
    }

    /// What follows from it by a rule without exceptions.
    pub fn map<U>(&self, derive: impl FnOnce(&T) -> U) -> Known<U> {
        Known { value: derive(&self.value), is_guessed: self.is_guessed }
    }
}

#[derive(Clone, Copy)]
pub struct Dictionary<'a> {
    pub lexicon: Option<&'a Lexicon>,
    pub rules: Rules,
}

/// A lexicon spells a ligature as its two letters.
pub fn folded(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    String::from_iter(word.chars().map(unified).flat_map(char::to_lowercase)).replace('œ', "oe")
}

impl<'a> Dictionary<'a> {
    pub(super) fn entries(self, word: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.lexicon.map(|lexicon| lexicon.entries(&folded(word))).into_iter().flatten()
    }

    /// The tags of the word's own entries.
    pub fn tags(self, word: &str) -> impl Iterator<Item = Tag> + use<'a> {
        self.entries(word).map(|entry| entry.tag)
    }

    /// What the best entry says that has an answer. `answer` also gets the letters that it shares with the word.
    fn consult<T: PartialEq>(
        self,
        word: &str,
        answer: impl Fn(Entry<'a>, usize) -> Option<T>,
    ) -> Option<Known<T>> {
        if let Some(own) = self.entries(word).find_map(|entry| answer(entry, usize::MAX)) {
            return Some(Known::sure(own));
        }
        let word = folded(word);
        let by_analogy = |(at, _)| {
            let (entries, shared) =
                (self.lexicon?.ending_in(&word[at..], MOST_VOTERS), word[at..].chars().count());
            commonest(entries.filter_map(|entry| answer(entry, shared)))
        };
        let by_rule = || {
            let rules = self.rules.iter().filter_map(|rule| Entry::parse(rule.strip_prefix('~')?, ' '));
            rules.filter(|rule| word.ends_with(rule.word)).find_map(|rule| answer(rule, usize::MAX))
        };
        word.char_indices().find_map(by_analogy).or_else(by_rule).map(Known::guessed)
    }

    /// The likeliest of the tags that are `allowed`.
    pub fn tag(self, word: &str, allowed: impl Fn(Tag) -> bool) -> Option<Known<Tag>> {
        self.consult(word, |entry, _| Some(entry.tag).filter(|&tag| allowed(tag)))
    }

    /// The tag of a phrase's noun. A target is taken for a plural if its source is one and it can be.
    pub fn noun_tag(self, head: &str, grammar: &Grammar, is_source_plural: bool) -> Option<Known<Tag>> {
        let fits = |tag: Tag| tag.gender().is_some_and(|own| grammar.gender.is_none_or(|given| given == own));
        let is_plural = |tag: Tag| matches!(tag, Tag::Plural(_));
        let has = |plural: bool| self.tags(head).any(|tag| fits(tag) && is_plural(tag) == plural);
        let wants_plural = match (has(false), has(true)) {
            _ if grammar.is_plural => Some(true),
            _ if !grammar.forms.is_empty() => Some(false),
            (true, true) => Some(is_source_plural),
            (false, false) => Some(false).filter(|_| !is_source_plural),
            (_, has_plural) => Some(has_plural),
        };
        let found =
            self.tag(head, |tag| fits(tag) && wants_plural.is_none_or(|wanted| wanted == is_plural(tag)));
        // Of homographs such as `der Leiter` and `die Leiter`, the first is only a guess.
        let has_homograph = |own: Tag| {
            self.tags(head)
                .any(|tag| fits(tag) && is_plural(tag) == is_plural(own) && tag.gender() != own.gender())
        };
        let found = found.map(|tag| Known { is_guessed: tag.is_guessed || has_homograph(tag.value), ..tag });
        found.or_else(|| {
            let gender = grammar.gender.or(grammar.is_plural.then_some(Gender::Masculine))?;
            Some(Known::guessed(if grammar.is_plural { Tag::Plural(gender) } else { Tag::Noun(gender) }))
        })
    }

    /// The form in a column of the lexicon, unless the word has no such form.
    pub fn form(self, word: &str, tag: Tag, column: usize) -> Option<Known<String>> {
        let found = self.consult(word, |entry, shared| {
            let change = entry.change(column).filter(|_| entry.tag == tag)?;
            // That another word lacks a form says little of this one.
            match parse_change(change) {
                Some((dropped, _)) => (dropped <= shared).then_some(change),
                None => (shared == usize::MAX).then_some(change),
            }
        });
        let Some(found) = found else { return Some(Known::guessed(word.to_owned())) };
        Some(Known { value: changed(word, found.value)?, is_guessed: found.is_guessed })
    }

    /// The same, or else the word itself.
    pub fn form_or_same(self, word: &str, tag: Tag, column: usize) -> Known<String> {
        self.form(word, tag, column).unwrap_or_else(|| Known::sure(word.to_owned()))
    }
}

/// Of equally common values, the first.
fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(counted, _)| *counted == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}
