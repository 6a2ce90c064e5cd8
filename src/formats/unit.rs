//! What every format reads a file into.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::coding::Coding;
use super::dialect::Dialect;
use super::outline::Node;
use super::splice::Edit;
use crate::language::plurals::{Count, Plurals};
use crate::text::markup::parts;
use crate::text::syntax::Evidence;
use crate::text::wrapping::wrap_like;
use crate::{Markup, Request, Result, Translation};

pub trait Format: Sync {
    /// Its units in the order of the file. An error names its line.
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>>;

    /// Whether a file holds sources and their translations.
    fn is_bilingual(&self) -> bool {
        false
    }

    /// The encoding that a file is in by its own word or by the format's rule.
    fn encoding<'b>(&self, _bytes: &'b [u8]) -> Option<&'b str> {
        None
    }

    /// How to write a character that the file's encoding lacks.
    fn escape(&self, _character: char) -> Option<String> {
        None
    }

    /// What makes a file declare UTF-8, in a format whose escapes would change a source.
    fn declare_utf8(&self, _text: &str) -> Option<Edit> {
        None
    }

    /// Whether a unit can have notes. If not, the record keeps what they would.
    fn has_notes(&self) -> bool {
        false
    }

    /// Of the text between an entry and the one before it, what must stay when the entry goes.
    fn comments_before<'t>(&self, between: &'t str) -> &'t str {
        if between.trim().is_empty() { "" } else { between }
    }

    /// What declares the names that entries of the `source` have brought into the `merged` text.
    fn declarations(&self, _source: &str, _merged: &str) -> Result<Vec<Edit>> {
        Ok(Vec::new())
    }

    /// An entry that the source has lost, marked so that programs pass over it, if the format can say that. It keeps
    /// its number of lines.
    fn obsolete(&self, _entry: &str) -> Option<String> {
        None
    }

    /// In a bilingual format: the source's `new` entry, with what is worth keeping of the `old` one.
    fn renewed(&self, new: &str, _old: &str, _renewal: Renewal) -> Result<String> {
        Ok(new.to_owned())
    }

    /// In a bilingual format: the `old` entry with the id and the codes of the `new` one, which says the same.
    fn recoded(&self, _new: &str, old: &str) -> Result<String> {
        Ok(old.to_owned())
    }
}

/// What a new bilingual entry is to an old one.
#[derive(Clone, Copy, PartialEq)]
pub enum Renewal {
    /// It takes its place and its notes, and if that is a person's, keeps its translation in sight.
    Replaces { keeps_text: bool },
    /// It stands beside it, and says what the source was.
    Follows,
}

pub struct Context<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub source_plurals: Plurals,
    pub target_plurals: Plurals,
    pub coding: &'a Coding,
    /// Whether the file is expected to be in the target language.
    pub is_translation: bool,
    /// Whether it is bilingual, but has keys in the place of sources, and its sources in that of translations.
    pub has_keys: bool,
}

#[derive(Default)]
pub struct Document<'t> {
    pub units: Vec<Unit<'t>>,
    /// Its entries by their keys, in a format that has those.
    pub outline: Option<Node>,
    /// Whether an entry's key is its source, so that a changed source is a new entry.
    pub keys_are_sources: bool,
    /// Whether it is bilingual but in the source language on both sides, and so serves as a template.
    pub is_in_source_language: bool,
    /// Whether it has been read as one that [has keys](Context::has_keys).
    pub has_keys: bool,
    /// The source language and the languages of the translations, as far as it names them.
    pub source_language: Option<String>,
    pub languages: Vec<String>,
    /// What makes it name the target language.
    pub language_edits: Vec<Edit>,
}

impl Document<'_> {
    /// Whether the sources that differ from their translations are mostly names such as `cart.empty` or `SUBMIT`.
    pub fn sources_are_keys(&self) -> bool {
        let messages = self.units.iter().flat_map(|unit| &unit.messages);
        let sources = messages.filter(|own| own.target.as_ref().is_some_and(|target| *target != own.source));
        let (keys, texts): (Vec<_>, Vec<_>) = sources.partition(|own| is_key(&own.source));
        keys.len() > texts.len()
    }

    /// Lets each message be read in the notations that any of them shows.
    pub fn share_evidence(&mut self) {
        let mut evidence = Evidence::default();
        let messages = self.units.iter().flat_map(|unit| &unit.messages);
        messages.filter(|message| !message.is_value).for_each(|message| evidence.add(&message.source));
        for message in self.units.iter_mut().flat_map(|unit| &mut unit.messages) {
            message.dialect.syntax = std::mem::take(&mut message.dialect.syntax).with_evidence(&evidence);
        }
    }

    /// The numbers of the units that begin in some bytes.
    pub fn units_in(&self, span: &Range<usize>) -> Range<usize> {
        let first_from = |at: usize| self.units.partition_point(|unit| unit.span.start < at);
        first_from(span.start)..first_from(span.end)
    }
}

/// A capitalised word alone is a label.
pub fn is_key(source: &str) -> bool {
    let is_label = source.starts_with(char::is_uppercase)
        && source.trim_end_matches(['.', ':']).chars().skip(1).all(char::is_lowercase);
    !is_label && source.chars().all(|c| c.is_ascii_alphanumeric() || "._-:/#".contains(c))
}

/// The new text of each of a unit's messages that has one, and notes for whoever reviews them.
pub struct Written<'a> {
    pub texts: &'a [Option<&'a str>],
    pub notes: &'a [String],
    /// The source that a text is spelled like. Without it, it is spelled like the one that it replaces.
    pub like: Option<&'a Message>,
}

impl Written<'_> {
    /// That of a unit with one message. Only in a format with notes may it have none.
    pub fn text(&self) -> Option<&str> {
        self.texts.iter().flatten().next().copied()
    }
}

pub type Writer<'t> = Box<dyn Fn(&Written) -> Result<Vec<Edit>> + 't>;

/// What is written together: an entry with its plural forms, or with its segments.
pub struct Unit<'t> {
    pub id: String,
    /// What names it in every version of its file. Items and blocks share theirs, and are told apart by their texts.
    pub key: String,
    /// In a page, all its bytes. Elsewhere only the start counts.
    pub span: Range<usize>,
    pub messages: Vec<Message>,
    pub write: Writer<'t>,
}

impl<'t> Unit<'t> {
    pub fn new(
        id: impl Into<String>,
        span: Range<usize>,
        messages: Vec<Message>,
        write: impl Fn(&Written) -> Result<Vec<Edit>> + 't,
    ) -> Self {
        let id = id.into();
        Self { key: id.clone(), id, span, messages, write: Box::new(write) }
    }

    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }
}

#[derive(Clone, Default)]
pub struct Message {
    /// Which of a unit's several it is, such as `[1]`.
    pub label: String,
    pub source: String,
    /// What stands in the translation's place. In a file of one language that is the text itself.
    pub target: Option<String>,
    /// The source as its file spells it, where that has more than a translator sees and a writer needs it.
    pub native: Option<String>,
    pub dialect: Dialect,
    pub is_plural_form: bool,
    /// In a plural form, a number that takes it.
    pub sample: Option<u32>,
    /// In a plural form, the placeholder of the number.
    pub count: Option<Count>,
    /// In a singular without that placeholder, what is translated in its place if the form serves several numbers.
    pub rewording: Option<String>,
    /// In a plural form, the source of the other number, whose placeholders a translation may have instead.
    pub other_source: Option<String>,
    /// Whether it is a form for no everyday number, which a file may well lack.
    pub is_optional: bool,
    /// Whether it is a form that the target language does not have, but a person may have added.
    pub is_spare: bool,
    /// Whether it is no text but a number, a reference or the like, as the file spells it.
    pub is_value: bool,
    /// The most characters that its file allows a translation.
    pub max_length: Option<usize>,
    pub is_draft: bool,
    pub is_approved: bool,
    /// Why the format's own tools would reject the target.
    pub defect: Option<&'static str>,
}

impl Message {
    /// One of a file that has one language.
    pub fn monolingual(text: impl Into<String>, dialect: Dialect) -> Self {
        let source = text.into();
        Self { target: Some(source.clone()), source, dialect, ..Self::default() }
    }

    pub fn value(spelling: impl Into<String>) -> Self {
        Self { is_value: true, ..Self::monolingual(spelling, Dialect::default()) }
    }

    /// Whether there is anything in it for a translator.
    pub fn has_words(&self) -> bool {
        // A setting, a name such as `sans-serif-medium`, or the pattern of a date.
        static VALUE: LazyLock<Regex> = LazyLock::new(|| {
            let date = r"(?:[yMdHhmsaEL]+[ ,.:/-]+)*(?:yy+|MM+|dd|HH|mm|ss)(?:[ ,.:/-]+[yMdHhmsaEL]+)+|(?:[MdHh][ ,.:/-]+)+(?:yy+|MM+|mm)";
            Regex::new(&format!("^(?:true|false|null|[a-z]+(?:-[a-z]+){{2,}}|{date})$")).expect("it is valid")
        });
        !self.is_value && self.source.contains(char::is_alphabetic) && !VALUE.is_match(&self.source)
    }

    /// A translation with the line breaks and the ampersands of the source's author.
    pub fn spelled(&self, Translation { text, matches, .. }: &Translation) -> String {
        match self.dialect.markup {
            _ if matches.iter().any(|own| own.is_reused) => text.clone(),
            // A program may show such a string as it is.
            Markup::Html if self.source.contains("& ") && !self.source.contains("&amp;") => {
                text.replace("&amp; ", "& ")
            }
            Markup::Xml
                if self.dialect.is_markup_embedded
                    && self.source.contains(" > ")
                    && !self.source.contains("&gt;") =>
            {
                wrap_like(&self.source, &text.replace("&gt;", ">"))
            }
            Markup::None | Markup::Xml if self.dialect.is_wrapped => wrap_like(&self.source, text),
            _ => text.clone(),
        }
    }

    pub fn request_to_check(&self, pattern: &Request, translation: &str) -> Request {
        let mut request = self.request(pattern);
        if self.dialect.is_markup_embedded
            && request.markup == Markup::Xml
            && parts(translation, Markup::Xml).is_err()
        {
            request.markup = Markup::Html;
        }
        request
    }

    pub fn request(&self, pattern: &Request) -> Request {
        let Dialect { markup, syntax, is_wrapped, .. } = &self.dialect;
        let syntax = syntax.in_format(pattern.message_format);
        let mut request =
            pattern.clone().text(&self.source).markup(*markup).message_format(syntax.format()).n_best(1);
        (request.syntax, request.is_wrapped) = (Some(syntax), *is_wrapped);
        (request.counts, request.rewording) = (self.count.iter().cloned().collect(), self.rewording.clone());
        let own_limit = self.max_length.and_then(|most| Request::check_length(most).ok());
        request.max_length = own_limit.into_iter().chain(pattern.max_length).min();
        request.control.progress = None;
        request
    }
}
