//! What a host asks for.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use regex::Regex;

use super::control::{Cancel, Control};
use crate::error::{ensure, error};
use crate::glossary::{Glossary, MAX_REQUEST_TERMS, MAX_TERM_BYTES, Term, find_terms};
use crate::language::{self, plurals::Count, tags};
use crate::memory::Whereabouts;
use crate::named::named_enum;
use crate::text::branches::Style;
use crate::text::interrupt::Interrupt;
use crate::text::markup::{Lifted, Lifting, lift};
use crate::text::syntax::Syntax;
use crate::text::{MAX_TEXT_BYTES, branches, xml};
use crate::{Link, Markup, Memory, MessageFormat, Method, Result};

const MAX_BEAM: usize = 64;

named_enum! {
    /// How a request's text is divided for the model.
    #[derive(Default)]
    Split, "way to split" {
        /// Into sentences, which are joined again with their white space as it was.
        #[default]
        Sentences = "sentences",
        /// Not at all, for text that is already segmented, unless it is longer than the model takes.
        None = "none",
    }
}

named_enum! {
    /// Which targets take the form that their sentence needs. The words around the others agree with them too.
    #[derive(Default)]
    Inflect, "way to inflect" {
        /// Those of glossaries, and of terms that are stemmed or carry grammar.
        #[default]
        Auto = "auto",
        /// None: each is written byte for byte.
        Never = "never",
        /// Those of a request's plain terms too.
        Always = "always",
    }
}

named_enum! {
    /// What sort of text a request has.
    #[derive(Default)]
    TextKind, "kind of text" {
        /// An interface string if it has at most three words and does not end like a sentence; otherwise prose.
        #[default]
        Auto = "auto",
        /// A program's label, command or heading. The model reads it as the next in a list of such strings.
        Interface = "interface",
        /// Running text, however short.
        Prose = "prose",
    }
}

named_enum! {
    /// How a translation addresses its reader, in a language that has two ways.
    #[derive(Default)]
    Formality, "formality" {
        /// As the memories and the existing output do. Without those, as the model likes.
        #[default]
        Auto = "auto",
        /// `Sie`, `vous`.
        Formal = "formal",
        /// `du`, `tu`.
        Informal = "informal",
    }
}

/// Gives the finished translations of a sentence new scores, by which they are then ranked.
pub(crate) trait Rescorer: Debug + Send + Sync {
    fn rescore(&self, source: &str, target: &str, links: &[Link], score: f32) -> Result<f32>;
}

/// A text to translate, with its terms and the settings of the search.
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) text: String,
    pub(crate) terms: Vec<Term>,
    pub(crate) glossaries: Vec<Arc<Glossary>>,
    pub(crate) memories: Vec<Arc<Memory>>,
    pub(crate) uses_pieces: bool,
    pub(crate) forbidden: Vec<String>,
    pub(crate) prefix: String,
    pub(crate) kind: TextKind,
    pub(crate) context: String,
    pub(crate) formality: Formality,
    pub(crate) max_length: Option<usize>,
    pub(crate) method: Method,
    pub(crate) beam: usize,
    pub(crate) n_best: usize,
    pub(crate) split: Split,
    pub(crate) inflect: Inflect,
    pub(crate) alignment: bool,
    pub(crate) is_raw: bool,
    pub(crate) markup: Markup,
    pub(crate) message_format: MessageFormat,
    pub(crate) patterns: Vec<Result<Regex>>,
    /// That which its file gives it.
    pub(crate) syntax: Option<Syntax>,
    pub(crate) counts: Vec<Count>,
    /// What is translated in its place: a singular with the number, where the target's form serves several.
    pub(crate) rewording: Option<String>,
    pub(crate) whereabouts: Whereabouts,
    /// Whether the text's author may have wrapped its lines.
    pub(crate) is_wrapped: bool,
    pub(crate) rescorer: Option<Arc<dyn Rescorer>>,
    pub(crate) control: Control,
}

impl Request {
    /// A request to translate `text` between two languages, given by codes such as `en` and `de`.
    pub fn new(from: impl Into<String>, to: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            text: text.into(),
            terms: Vec::new(),
            glossaries: Vec::new(),
            memories: Vec::new(),
            uses_pieces: true,
            forbidden: Vec::new(),
            prefix: String::new(),
            kind: TextKind::default(),
            context: String::new(),
            formality: Formality::default(),
            max_length: None,
            method: Method::default(),
            beam: 5,
            n_best: 1,
            split: Split::default(),
            inflect: Inflect::default(),
            alignment: false,
            is_raw: false,
            markup: Markup::default(),
            message_format: MessageFormat::default(),
            patterns: Vec::new(),
            syntax: None,
            counts: Vec::new(),
            rewording: None,
            whereabouts: Whereabouts::default(),
            is_wrapped: false,
            rescorer: None,
            control: Control::default(),
        }
    }

    /// Replaces the text, so that one request can be the pattern for many.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Replaces the language of the text, as one line of the command may.
    #[doc(hidden)]
    pub fn source_language(self, from: impl Into<String>) -> Self {
        Self { from: from.into(), ..self }
    }

    #[doc(hidden)]
    pub fn target_language(self, to: impl Into<String>) -> Self {
        Self { to: to.into(), ..self }
    }

    /// Its text and the kind of markup in that, for what takes a model's place.
    #[doc(hidden)]
    pub fn source(&self) -> (&str, Markup) {
        (&self.text, self.markup)
    }

    /// Adds a term.
    pub fn term(mut self, term: Term) -> Self {
        self.terms.push(term);
        self
    }

    /// Adds a glossary. The request's own terms beat it, and it beats those added later.
    pub fn glossary(mut self, glossary: Arc<Glossary>) -> Self {
        self.glossaries.push(glossary);
        self
    }

    /// Adds a translation memory. Where matches are equally good, it beats those added later.
    pub fn memory(mut self, memory: Arc<Memory>) -> Self {
        self.memories.push(memory);
        self
    }

    /// Whether fuzzy matches guide the search. Without them a memory's ETM can be measured alone.
    #[doc(hidden)]
    pub fn pieces(self, uses_pieces: bool) -> Self {
        Self { uses_pieces, ..self }
    }

    /// Bans a word or phrase as a whole word in any letter case, and its inflected forms unless
    /// inflection is [`Inflect::Never`].
    pub fn forbid(mut self, word: impl Into<String>) -> Self {
        self.forbidden.push(word.into());
        self
    }

    /// Makes the translation begin with these bytes, which may end in the middle of a word.
    ///
    /// If it has several sentences, each but the last is the whole translation of a source sentence.
    pub fn prefix(self, prefix: impl Into<String>) -> Self {
        Self { prefix: prefix.into(), ..self }
    }

    /// What sort of text it is.
    pub fn kind(self, kind: TextKind) -> Self {
        Self { kind, ..self }
    }

    /// Plain text in the source language that the model reads before the text, such as the sentence before or a
    /// developer's comment. Its translation is not returned, and only its last sentence counts.
    pub fn context(self, context: impl Into<String>) -> Self {
        Self { context: context.into(), ..self }
    }

    /// How the translation addresses its reader.
    pub fn formality(self, formality: Formality) -> Self {
        Self { formality, ..self }
    }

    /// The most characters that the translation should have, without its tags. One that cannot be made to fit gets
    /// the warning [`TooLong`](crate::WarningCode::TooLong), and is never cut off.
    pub fn max_length(self, characters: usize) -> Self {
        Self { max_length: Some(characters), ..self }
    }

    /// How terms are brought in.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// How many hypotheses the search keeps, from 1 to 64. The default is 5.
    pub fn beam(self, beam: usize) -> Self {
        Self { beam, ..self }
    }

    /// How many different translations to return, from 1 to 64. The beam widens to hold them.
    pub fn n_best(self, n_best: usize) -> Self {
        Self { n_best, ..self }
    }

    /// How the text is divided.
    pub fn split(self, split: Split) -> Self {
        Self { split, ..self }
    }

    /// When targets may take endings.
    pub fn inflect(self, inflect: Inflect) -> Self {
        Self { inflect, ..self }
    }

    /// Whether to return word links too, which takes another short pass of the model.
    pub fn alignment(self, alignment: bool) -> Self {
        Self { alignment, ..self }
    }

    /// The kind of inline markup in the text. Its tags come back around the words that they belong to.
    pub fn markup(self, markup: Markup) -> Self {
        Self { markup, ..self }
    }

    /// What the program does with the message: which placeholders it has, whether they may be numbered, and how an
    /// apostrophe is written. It overrides what a file suggests or says.
    pub fn message_format(self, message_format: MessageFormat) -> Self {
        Self { message_format, ..self }
    }

    /// Keeps what a regular expression matches byte for byte, as a placeholder is kept. The syntax is that of
    /// the `regex` crate, and a pattern that breaks it makes the translation fail.
    pub fn keep(mut self, pattern: &str) -> Self {
        self.patterns.push(Self::compile(pattern));
        self
    }

    pub(crate) fn compile(pattern: &str) -> Result<Regex> {
        Regex::new(pattern)
            .map_err(|cause| error!(InvalidArgument, "the pattern to keep is not valid: {cause}"))
    }

    /// Lets another thread stop the translation.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.control.cancel = Some(cancel.clone());
        self
    }

    /// Makes the translation fail once this much time has passed since the call began.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.control.timeout = Some(timeout);
        self
    }

    /// Calls `progress(done, total)` after each sentence: on any of the call's threads, but one at a time.
    pub fn on_progress(mut self, progress: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.control.progress = Some(Arc::new(progress));
        self
    }

    /// Takes the search's first result as it is, to compare it with another implementation's.
    #[doc(hidden)]
    pub fn raw(self) -> Self {
        Self { is_raw: true, ..self }
    }

    /// Lifts the markup out of a text as out of its own. `is_word` knows the common words of that text's language.
    pub(crate) fn lift<'t>(
        &self,
        text: &'t str,
        markup: Markup,
        is_word: &dyn Fn(&str) -> bool,
    ) -> Result<Lifted<'t>> {
        self.lift_until(text, markup, is_word, None)
    }

    pub(crate) fn lift_until<'t>(
        &self,
        text: &'t str,
        markup: Markup,
        is_word: &dyn Fn(&str) -> bool,
        interrupt: Option<&Interrupt>,
    ) -> Result<Lifted<'t>> {
        self.lift_as(text, markup, &self.syntax(), is_word, interrupt)
    }

    /// The same for a caller that has its [syntax](Self::syntax) at hand.
    pub(crate) fn lift_as<'t>(
        &self,
        text: &'t str,
        markup: Markup,
        syntax: &Syntax,
        is_word: &dyn Fn(&str) -> bool,
        interrupt: Option<&Interrupt>,
    ) -> Result<Lifted<'t>> {
        let how = Lifting {
            interrupt,
            markup,
            syntax: Some(syntax),
            patterns: &self.patterns.iter().cloned().collect::<Result<Vec<_>>>()?,
            is_wrapped: self.is_wrapped,
            language: language::of(&self.from),
            is_word,
            is_restored: self.prefix.is_empty(),
            has_kept_text: self.method.needs().places_terms,
        };
        lift(text, how)
    }

    /// The syntax in which its text and the translations of that are read.
    pub(crate) fn syntax(&self) -> Syntax {
        let unfiled = || {
            let usual = if self.markup == Markup::Html { Syntax::of_page() } else { Syntax::default() };
            usual.in_format(self.message_format)
        };
        self.syntax.clone().unwrap_or_else(unfiled).for_source(&self.text)
    }

    /// Whether a text like its own is an ICU message with branches. Lifting refuses those, unless they are protected.
    pub(crate) fn has_icu_branches(&self, text: &str) -> bool {
        branches::may_have_branches(text) && self.lift(text, self.markup, &|_| false).is_err()
    }

    /// How its text writes its branches, if it has any.
    pub(crate) fn branches(&self) -> Option<Style> {
        if self.has_icu_branches(&self.text) {
            return Some(Style::Icu);
        }
        let may_have_others = self.prefix.is_empty() && self.text.contains('|');
        may_have_others.then(|| Style::of(&self.text, self.markup, &self.syntax(), &self.from))?
    }

    pub(crate) fn check_width(name: &str, count: usize) -> Result<usize> {
        ensure!(count >= 1, InvalidArgument, "{name} must be at least 1");
        ensure!(count <= MAX_BEAM, LimitExceeded, "{name} is {count}, more than the limit of {MAX_BEAM}");
        Ok(count)
    }

    pub(crate) fn check_length(most: usize) -> Result<usize> {
        ensure!(
            (1..=MAX_TEXT_BYTES).contains(&most),
            InvalidArgument,
            "the limit of length is {most}, but must be from 1 to {MAX_TEXT_BYTES}"
        );
        Ok(most)
    }

    /// Checks it as the pattern for the units of a file, so that a fault of its own is not taken for one of each.
    pub(crate) fn check_as_pattern(&self) -> Result<()> {
        let empty = self.clone().text("");
        empty.check()?;
        empty.lift("", Markup::None, &|_| false)?;
        self.check_glossaries()?;
        self.memories.iter().try_for_each(|memory| memory.check_languages(&self.from, &self.to))?;
        find_terms("", &self.from, &self.terms, &self.glossaries).map(drop)
    }

    pub(crate) fn check_glossaries(&self) -> Result<()> {
        for glossary in &self.glossaries {
            let (own, wanted) = (glossary.target_language(), &self.to);
            ensure!(
                tags::may_be(own, wanted),
                InvalidArgument,
                "the glossary {} translates to {own}, not to {wanted}",
                glossary.name()
            );
        }
        Ok(())
    }

    /// Checks all but the terms, which their matcher checks.
    pub(crate) fn check(&self) -> Result<()> {
        Self::check_width("beam", self.beam)?;
        Self::check_width("n-best", self.n_best)?;
        self.check_formality()?;
        self.max_length.map(Self::check_length).transpose()?;
        for (name, text) in [("text", &self.text), ("prefix", &self.prefix), ("context", &self.context)] {
            ensure!(
                text.len() <= MAX_TEXT_BYTES,
                LimitExceeded,
                "the {name} is longer than 16 MiB; send it in parts"
            );
        }
        ensure!(
            self.forbidden.len() <= MAX_REQUEST_TERMS,
            LimitExceeded,
            "there are more than {MAX_REQUEST_TERMS} forbidden words"
        );
        ensure!(
            self.prefix.is_empty() || self.markup == Markup::None,
            Unsupported,
            "a prefix cannot be combined with markup"
        );
        ensure!(
            self.prefix.is_empty() || self.message_format != MessageFormat::Java,
            Unsupported,
            "a prefix cannot be combined with the message format java"
        );
        if self.markup != Markup::None {
            xml::refuse_bilingual_document(&self.text)?;
        }
        for word in &self.forbidden {
            ensure!(!word.trim().is_empty(), InvalidArgument, "a forbidden word is empty");
            ensure!(
                word.len() <= MAX_TERM_BYTES,
                LimitExceeded,
                "a forbidden word is longer than {MAX_TERM_BYTES} bytes"
            );
        }
        Ok(())
    }
}
