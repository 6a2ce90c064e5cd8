//! A lexicon file: words with their class and their forms, sorted by their endings.
//!
//! It is UTF-8 text. The first line is `termweave lexicon 1` and the CRC-32 of all later lines. Lines that begin
//! with `#` credit the source. Each other line has a word in lower case, a [`Tag`] and the word's forms, with tabs
//! between them. A form is the number of letters to drop and then those to add, so that `3ähne` makes `hähne` of
//! `hahn`. It is empty if it is unknown, and `-` if it does not exist. Each language says which forms it lists.

use std::cmp::Ordering;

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
    /// Where the entries begin. They are searched in place, so a lexicon is ready once it has been read.
    first_entry: usize,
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
            checksum.parse() == Ok(crc32fast::hash(body.as_bytes())),
            InvalidData,
            "it is corrupt: its checksum is wrong"
        );
        let credit = body.split_inclusive('\n').take_while(|line| line.starts_with('#'));
        let first_entry = text.len() - body.len() + credit.map(str::len).sum::<usize>();
        Ok(Self { text, first_entry, inflector: None })
    }

    pub fn with_inflector(self, inflector: Inflector) -> Self {
        Self { inflector: Some(inflector), ..self }
    }

    /// The entries of this word.
    pub fn entries<'a>(&'a self, word: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let rest = self.lines_from(word);
        let own = rest.split_inclusive('\n').take_while(|line| word_of(line) == word);
        rest[..own.map(str::len).sum()].lines().filter_map(|line| Entry::parse(line, '\t'))
    }

    /// At most `most` of the entries whose word has this ending, spread evenly.
    pub fn ending_in<'a>(&'a self, ending: &str, most: usize) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let rest = self.lines_from(ending);
        let found = &rest[..partition_point(rest, |word| word.ends_with(ending))];
        let step = memchr::memchr_iter(b'\n', found.as_bytes()).count() / most + 1;
        found.lines().step_by(step).filter_map(|line| Entry::parse(line, '\t'))
    }

    /// The lines from where a word stands, or would stand.
    fn lines_from(&self, word: &str) -> &str {
        let all = &self.text[self.first_entry..];
        &all[partition_point(all, |own| by_ending(own, word).is_lt())..]
    }
}

fn word_of(line: &str) -> &str {
    &line[..line.bytes().position(|byte| matches!(byte, b'\t' | b'\n')).unwrap_or(line.len())]
}

/// Where the first of some lines begins whose word is not `is_before`.
fn partition_point(lines: &str, is_before: impl Fn(&str) -> bool) -> usize {
    let (mut low, mut high, bytes) = (0, lines.len(), lines.as_bytes());
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &bytes[low..middle]).map_or(low, |at| low + at + 1);
        if is_before(word_of(&lines[start..])) {
            low = memchr::memchr(b'\n', &bytes[middle..high]).map_or(high, |at| middle + at + 1);
        } else {
            high = start;
        }
    }
    low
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
