//! The words of a sentence around one of its nouns.

use std::ops::{Deref, Range};

use super::{Change, Replacement, Tie};
use crate::language::dictionary::folded;
use crate::language::letters::capitalised;

const APOSTROPHES: [char; 2] = ['\'', '’'];
/// Kept text mostly is a count or a name, and agreement reaches past it as it does past a number.
const KEPT: &str = "0";

/// What parts a word from the one before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// Quotation marks count as that, and so does an elision.
    Space,
    Hyphen,
    Comma,
    Break,
}

impl Gap {
    fn of(between: &str) -> Self {
        match between.trim_matches(|c: char| c.is_whitespace() || "\"'’‘“”„«»".contains(c)) {
            "" => Self::Space,
            "-" if between == "-" => Self::Hyphen,
            "," => Self::Comma,
            _ => Self::Break,
        }
    }
}

pub struct Word {
    pub span: Range<usize>,
    /// In lower case. An elided word ends in `'`.
    pub text: String,
    pub gap: Gap,
    /// Whether it has a capital that no start of a sentence explains.
    pub is_capitalised: bool,
}

impl Word {
    pub fn is_joined(&self) -> bool {
        matches!(self.gap, Gap::Space | Gap::Hyphen)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(char::is_numeric)
    }
}

pub struct Words<'a> {
    text: &'a str,
    words: Vec<Word>,
    /// The number of the noun, which is one word with all that belongs to it.
    pub noun: usize,
}

impl Deref for Words<'_> {
    type Target = [Word];

    fn deref(&self) -> &[Word] {
        &self.words
    }
}

impl<'a> Words<'a> {
    pub fn of(&Replacement { text, ref span, kept, .. }: &Replacement<'a>) -> Self {
        let (mut words, mut at) = (Self { text, words: Vec::new(), noun: 0 }, 0);
        let (before, after) = kept.split_at(kept.partition_point(|kept| kept.start < span.start));
        for whole in before.iter().chain([span]).chain(after) {
            words.split(at..whole.start);
            if whole == span {
                words.noun = words.len();
            }
            words.push(whole.clone(), if whole == span { &text[span.clone()] } else { KEPT });
            at = whole.end;
        }
        words.split(at..text.len());
        words
    }

    fn split(&mut self, Range { mut start, end }: Range<usize>) {
        let text = self.text;
        while let Some(skipped) = text.get(start..end).and_then(|rest| rest.find(char::is_alphanumeric)) {
            let first = start + skipped;
            start = end - text[first..end].trim_start_matches(char::is_alphanumeric).len();
            let elided = text[start..end].strip_prefix(APOSTROPHES).map(|rest| end - rest.len());
            start =
                elided.filter(|&at| text[at..].starts_with(|c: char| !c.is_whitespace())).unwrap_or(start);
            self.push(first..start, &text[first..start]);
        }
    }

    fn push(&mut self, span: Range<usize>, own: &str) {
        let between = self.words.last().map(|last| &self.text[last.span.end..span.start]);
        let gap = between.map_or(Gap::Break, Gap::of);
        let is_capitalised = gap != Gap::Break && own.starts_with(char::is_uppercase);
        self.words.push(Word { span, text: folded(own).replace('’', "'"), gap, is_capitalised });
    }

    /// The word before the `nth`, unless punctuation parts them.
    pub fn before(&self, nth: usize) -> Option<&Word> {
        self[..nth].last().filter(|_| self[nth].is_joined())
    }

    pub fn after(&self, nth: usize) -> Option<&Word> {
        self.get(nth + 1).filter(|next| next.is_joined())
    }

    /// The two words that end with the `nth`, and then that alone, each with their numbers.
    pub fn ending_with(&self, nth: usize) -> impl Iterator<Item = (Range<usize>, String)> + use<> {
        let own = &self[nth].text;
        let two = self.before(nth).filter(|_| self[nth].gap == Gap::Space).map(|Word { text, .. }| {
            (nth - 1..nth + 1, [&text[..], if text.ends_with('\'') { "" } else { " " }, own].concat())
        });
        two.into_iter().chain([(nth..nth + 1, own.clone())])
    }

    /// The change of some words into one of these `forms`, with the capital, the apostrophe and the space that it needs.
    pub fn change(&self, words: Range<usize>, forms: &[impl AsRef<str>], tie: Tie) -> Change {
        let (start, end) = (self[words.start].span.start, self[words.end - 1].span.end);
        let space = self.text[end..].chars().next().filter(|c| c.is_whitespace());
        let is_spaced = space.is_some() || self[words.end - 1].text.ends_with('\'');
        let written = |form: &str| {
            let has_capital = self.text[start..].starts_with(char::is_uppercase);
            let mut form = if has_capital { capitalised(form) } else { form.to_owned() };
            if is_spaced && !form.is_empty() && !form.ends_with('\'') {
                form.push(space.unwrap_or(' '));
            }
            if self.text.contains('’') { form.replace('\'', "’") } else { form }
        };
        let mut distinct = Vec::new();
        for form in forms.iter().map(|form| written(form.as_ref())) {
            if !distinct.contains(&form) {
                distinct.push(form);
            }
        }
        Change { span: start..end + space.map_or(0, char::len_utf8), forms: distinct, tie }
    }
}
