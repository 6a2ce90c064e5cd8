//! A lexicon file: words with their class and their forms, sorted by their endings.
//!
//! It is UTF-8 text. The first line is `termweave lexicon 1` and the CRC-32 of all later lines. Lines that begin
//! with `#` credit the source. Each other line has a word in lower case, a [`Tag`] and the word's forms, with tabs
//! between them. A form is the number of letters to drop and then those to add, so that `3ähne` makes `hähne` of
//! `hahn`. It is empty if it is unknown, and `-` if it does not exist. Each language says which forms it lists.

use std::cmp::Ordering;
use std::ops::Range;

use super::grammar::Gender;
use super::hunspell::Inflector;
use super::letters::{capitalised, unified};
use crate::Result;
use crate::error::{ensure, error};

const MAGIC: &str = "termweave lexicon ";
const VERSION: &str = "1";
/// Stands for a form that does not exist.
pub const NO_FORM: &str = "-";

/// What kind of word an entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Noun(Gender),
    /// A noun for a living thing, where that changes its forms.
    AnimateNoun(Gender),
    /// The plural of a noun.
    Plural(Gender),
    /// A noun that takes the endings of an adjective, as `Angestellter` does.
    AdjectivalNoun(Gender),
    Adjective,
    FeminineAdjective,
    Verb,
}

const TAGS: [(&str, Tag); 15] = [
    ("m", Tag::Noun(Gender::Masculine)),
    ("f", Tag::Noun(Gender::Feminine)),
    ("n", Tag::Noun(Gender::Neuter)),
    ("mb", Tag::AnimateNoun(Gender::Masculine)),
    ("fb", Tag::AnimateNoun(Gender::Feminine)),
    ("nb", Tag::AnimateNoun(Gender::Neuter)),
    ("mp", Tag::Plural(Gender::Masculine)),
    ("fp", Tag::Plural(Gender::Feminine)),
    ("np", Tag::Plural(Gender::Neuter)),
    ("ma", Tag::AdjectivalNoun(Gender::Masculine)),
    ("fa", Tag::AdjectivalNoun(Gender::Feminine)),
    ("na", Tag::AdjectivalNoun(Gender::Neuter)),
    ("a", Tag::Adjective),
    ("af", Tag::FeminineAdjective),
    ("v", Tag::Verb),
];

impl Tag {
    /// Only nouns have one.
    pub fn gender(self) -> Option<Gender> {
        match self {
            Self::Noun(gender)
            | Self::AnimateNoun(gender)
            | Self::Plural(gender)
            | Self::AdjectivalNoun(gender) => Some(gender),
            _ => None,
        }
    }

    fn code(self) -> &'static str {
        TAGS.iter().find(|(_, tag)| *tag == self).map_or("", |(code, _)| code)
    }
}

/// One line of a lexicon.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub word: &'a str,
    pub tag: Tag,
    forms: &'a str,
}

impl<'a> Entry<'a> {
    /// A rule is written as an entry for an ending, with spaces between its fields.
    pub(super) fn parse(line: &'a str, separator: char) -> Option<Self> {
        let mut fields = line.splitn(3, separator);
        let (word, code) = (fields.next()?, fields.next()?);
        let (_, tag) = TAGS.into_iter().find(|(own, _)| *own == code)?;
        Some(Self { word, tag, forms: fields.next().unwrap_or_default() })
    }

    /// The form in this column, as the file has it, if it is known.
    pub fn change(self, column: usize) -> Option<&'a str> {
        self.forms.split(['\t', ' ']).nth(column).filter(|change| !change.is_empty())
    }

    /// That form of its `word`, which may have capitals.
    pub(super) fn form(self, word: &str, column: usize) -> Option<String> {
        changed(word, self.change(column)?)
    }
}

/// How many letters a change drops, and what it adds. `None` for a form that does not exist.
pub(super) fn parse_change(change: &str) -> Option<(usize, &str)> {
    let added = change.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((change[..change.len() - added.len()].parse().ok()?, added))
}

pub(super) fn changed(word: &str, change: &str) -> Option<String> {
    let (dropped, added) = parse_change(change)?;
    let kept = word.chars().count().saturating_sub(dropped);
    let is_capital = word.chars().nth(kept).is_some_and(char::is_uppercase);
    let added = if is_capital { capitalised(added) } else { added.to_owned() };
    Some(word.chars().take(kept).chain(added.chars()).collect())
}

fn by_ending(a: &str, b: &str) -> Ordering {
    a.bytes().rev().cmp(b.bytes().rev())
}

#[derive(Default)]
pub struct Lexicon {
    text: String,
    /// Where each entry's word lies in the text.
    words: Vec<Range<u32>>,
    /// A Hunspell dictionary, in a language that takes forms from one.
    pub inflector: Option<Inflector>,
}

impl Lexicon {
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let text = String::from_utf8(bytes).map_err(|_| error!(InvalidData, "it is not UTF-8 text"))?;
        let (header, body) = text.split_once('\n').unwrap_or_default();
        let (version, checksum) = header
            .strip_prefix(MAGIC)
            .and_then(|rest| rest.split_once(' '))
            .ok_or_else(|| error!(InvalidData, "it is not a lexicon"))?;
        ensure!(version == VERSION, Unsupported, "it has format {version:.8}, which needs a newer termweave");
        ensure!(
            u32::try_from(text.len()).is_ok() && checksum.parse() == Ok(crc32fast::hash(body.as_bytes())),
            InvalidData,
            "it is corrupt: its checksum is wrong"
        );
        let (mut words, mut start) = (Vec::new(), header.len() + 1);
        for line in body.split_inclusive('\n') {
            let length = line.bytes().position(|byte| byte == b'\t').filter(|_| !line.starts_with('#'));
            words.extend(length.map(|length| start as u32..(start + length) as u32));
            start += line.len();
        }
        Ok(Self { text, words, inflector: None })
    }

    pub fn with_inflector(self, inflector: Inflector) -> Self {
        Self { inflector: Some(inflector), ..self }
    }

    /// The entries whose word has this ending. Those for the ending itself come first.
    pub fn ending_in<'a>(
        &'a self,
        ending: &str,
    ) -> impl ExactSizeIterator<Item = Option<Entry<'a>>> + use<'a> {
        let word = |span: &Range<u32>| &self.text[span.start as usize..span.end as usize];
        let rest = &self.words[self.words.partition_point(|span| by_ending(word(span), ending).is_lt())..];
        let found = &rest[..rest.partition_point(|span| word(span).ends_with(ending))];
        found.iter().map(|span| Entry::parse(self.text[span.start as usize..].lines().next()?, '\t'))
    }
}

/// Collects the entries of a new lexicon.
#[derive(Default)]
pub struct LexiconWriter {
    lines: Vec<(String, String)>,
    notice: String,
}

impl LexiconWriter {
    /// Adds a word with its forms, each written out, empty or [`NO_FORM`]. Of homographs the first is preferred.
    pub fn add(&mut self, word: &str, tag: Tag, forms: &[&str]) {
        let spelled = |text: &str| text.to_lowercase().replace('œ', "oe");
        let word = spelled(word);
        let is_word = |text: &str| text.chars().all(|c| c.is_alphabetic() || c == '-');
        if word.is_empty() || !is_word(&word) {
            return;
        }
        let mut fields = tag.code().to_owned();
        for form in forms.iter().map(|form| spelled(form)) {
            fields.push('\t');
            if form == NO_FORM {
                fields += NO_FORM;
            } else if !form.is_empty() && is_word(&form) {
                let shared = word.chars().zip(form.chars()).take_while(|(a, b)| a == b).count();
                fields += &(word.chars().count() - shared).to_string();
                fields.extend(form.chars().skip(shared).map(unified));
            }
        }
        self.lines.push((word.chars().map(unified).collect(), fields));
    }

    /// Adds a text that the licence wants every copy to carry.
    pub fn add_notice(&mut self, notice: &str) {
        self.notice += notice;
    }

    /// The file's text.
    pub fn finish(mut self, credit: &str) -> String {
        self.lines.sort_by(|a, b| by_ending(&a.0, &b.0));
        self.lines.dedup();
        let credit = credit.lines().chain(self.notice.lines()).map(|line| format!("# {line}\n"));
        let entries = self.lines.iter().map(|(word, fields)| format!("{word}\t{fields}\n"));
        let body = String::from_iter(credit.chain(entries));
        format!("{MAGIC}{VERSION} {}\n{body}", crc32fast::hash(body.as_bytes()))
    }
}
