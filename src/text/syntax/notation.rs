//! What a notation is, and what it reads with.

use std::cell::Cell;
use std::ops::Range;

use regex::{Captures, Regex};

use super::code::{Code, Kind, Layer, Order, Tally};

/// No code is longer, and no pair that is read as a whole. Looking no further keeps the time linear.
const MAX_BYTES: usize = 1024;

/// A pattern that matches at the start of a text, and is compiled when it is first needed.
macro_rules! pattern {
    ($pattern:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!("^(?:", $pattern, ")")).expect("the pattern is fixed")
        });
        &*PATTERN
    }};
}

pub(super) use pattern;

/// One way of writing codes.
#[derive(Debug)]
pub struct Notation {
    pub(super) layer: Layer,
    pub(super) precedence: Precedence,
    pub(super) reader: Reader,
}

#[derive(Debug)]
pub(super) enum Reader {
    /// The bytes with which a code can begin, and what reads one there.
    AtSigns(&'static [u8], fn(&Cursor) -> Option<Token>),
    /// For codes that only the whole text tells.
    Whole(fn(&str) -> Vec<Code>),
}

/// Which of two notations is tried first at the same sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Early,
    Usual,
    Late,
}

impl Notation {
    pub(super) const fn of_arguments(signs: &'static [u8], read: fn(&Cursor) -> Option<Token>) -> Self {
        Self { layer: Layer::Arguments, precedence: Precedence::Usual, reader: Reader::AtSigns(signs, read) }
    }

    pub(super) const fn of_markup(signs: &'static [u8], read: fn(&Cursor) -> Option<Token>) -> Self {
        Self { layer: Layer::Markup, ..Self::of_arguments(signs, read) }
    }

    pub(super) const fn early(self) -> Self {
        Self { precedence: Precedence::Early, ..self }
    }

    pub(super) const fn late(self) -> Self {
        Self { precedence: Precedence::Late, ..self }
    }

    /// Most texts have none of its signs, and that is quick to tell.
    pub(super) fn may_be_in(&self, text: &str) -> bool {
        match self.reader {
            Reader::AtSigns(signs, _) => {
                signs.iter().any(|&sign| memchr::memchr(sign, text.as_bytes()).is_some())
            }
            Reader::Whole(_) => true,
        }
    }

    pub(super) fn read(&self, at: &Cursor) -> Option<Token> {
        match self.reader {
            Reader::AtSigns(signs, read) if signs.contains(at.ahead.as_bytes().first()?) => read(at),
            _ => None,
        }
    }
}

/// A place in a message.
pub(super) struct Cursor<'t> {
    pub behind: &'t str,
    pub ahead: &'t str,
    /// The character before, unless that belongs to a code.
    pub before: Option<char>,
    taken: &'t Cell<usize>,
}

impl<'t> Cursor<'t> {
    /// The last code has ended at `from`. `taken` counts the arguments of the codes without a number or a name.
    pub fn new(text: &'t str, from: usize, at: usize, taken: &'t Cell<usize>) -> Self {
        Self {
            behind: &text[text.ceil_char_boundary(at.saturating_sub(MAX_BYTES))..at],
            ahead: &text[at..text.floor_char_boundary(at + MAX_BYTES)],
            before: text[from..at].chars().next_back(),
            taken,
        }
    }

    /// The length of a match here.
    pub fn length(&self, pattern: &Regex) -> Option<usize> {
        pattern.find(self.ahead).map(|found| found.end())
    }

    pub fn parts(&self, pattern: &Regex) -> Option<Captures<'t>> {
        pattern.captures(self.ahead)
    }

    pub fn after(&self, length: usize) -> Option<char> {
        self.ahead[length..].chars().next()
    }

    pub fn follows_word(&self) -> bool {
        self.before.is_some_and(|c| c.is_ascii_alphanumeric())
    }

    /// Takes so many arguments, and gives the number of the last, counted from 1.
    pub fn take_arguments(&self, count: usize) -> usize {
        self.taken.set(self.taken.get() + count);
        self.taken.get()
    }

    /// A code of this length, whose key is its text without white space.
    pub fn code(&self, kind: Kind, length: usize) -> Token {
        let key = String::from_iter(self.ahead[..length].split_whitespace());
        Token { code: Code::new(0..length, kind, key, Layer::Arguments), shape: Shape::Single }
    }

    pub fn word(&self, length: usize) -> Token {
        self.code(Kind::Word, length)
    }

    /// A value that is a number if its text says so.
    pub fn value(&self, length: usize) -> Token {
        self.code(if names_number(&self.ahead[..length]) { Kind::Number } else { Kind::Word }, length)
    }

    /// A pair of this length around some `content`.
    pub fn pair(&self, content: Range<usize>, length: usize) -> Token {
        let shape = Shape::Pair { closing: content.end..length, nests: true };
        Token { shape, ..self.code(Kind::Open, content.start) }
    }

    /// So many bytes in which no code begins.
    pub fn text(&self, length: usize) -> Token {
        Token { shape: Shape::Text, ..self.word(length) }
    }
}

/// What a notation has read. Its bytes count from the cursor.
pub(super) struct Token {
    pub code: Code,
    pub shape: Shape,
}

pub(super) enum Shape {
    Single,
    /// The code is an opening. Only if the pair `nests` is its content read for more of the same layer.
    Pair {
        closing: Range<usize>,
        nests: bool,
    },
    Text,
}

impl Token {
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.code.key = key.into();
        self
    }

    pub fn order(mut self, order: Order) -> Self {
        self.code.order = order;
        self
    }

    pub fn tally(mut self, tally: Tally) -> Self {
        self.code.tally = tally;
        self
    }

    /// For what a translation may have or lack, such as `%%`.
    pub fn optional(self) -> Self {
        self.tally(Tally::Never)
    }

    pub fn block(mut self, is_block: bool) -> Self {
        self.code.is_block = is_block;
        self
    }

    pub fn apart(mut self) -> Self {
        self.code.stands_apart = true;
        self
    }

    /// For a pair in which no other can stand.
    pub fn flat(mut self) -> Self {
        if let Shape::Pair { nests, .. } = &mut self.shape {
            *nests = false;
        }
        self
    }

    pub fn length(&self) -> usize {
        if let Shape::Pair { closing, .. } = &self.shape { closing.end } else { self.code.span.end }
    }
}

/// Whether a code has a name such as `n`, `fileCount` or `MAX_SIZE`.
pub fn names_number(code: &str) -> bool {
    const NAMES: &str =
        "n count cnt num number total amount quantity qty min max limit seconds minutes hours days";
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    let mut words = code.as_bytes().chunk_by(is_one_word);
    words.any(|word| NAMES.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes())))
}
