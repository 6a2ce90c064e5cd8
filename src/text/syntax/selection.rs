//! Which notations hold in a message: by its format, by its flags, and by the evidence of its file.

use std::ops::Range;

use super::code::{Code, Layer, Tally};
use super::evidence::{Evidence, USUAL, includes};
use super::format::MessageFormat;
use super::notation::Notation;
use super::scan::scan;
use super::{bbcode, braces, icu, laravel, markdown, mediawiki, page, rst, strftime, symfony, tags, vue};
use crate::text::interrupt::Interrupt;

/// No prose looks like this markup, so a translation that adds it is wrong even if no source has any.
static UNMISTAKABLE: [&Notation; 3] = [&tags::TAGS, &markdown::LINKS, &bbcode::TAGS];

/// What bars between the words of a message may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bars {
    Never,
    /// The forms for 0, 1 and more, as in vue-i18n.
    ByNumber,
    /// The plural forms of the language, as in Laravel and Symfony.
    ByLanguage,
}

/// How a message is read.
#[derive(Clone, Debug)]
pub struct Syntax {
    pub(super) format: MessageFormat,
    /// In the order in which they are tried.
    pub(super) notations: Vec<&'static Notation>,
    /// Whether it is not known which arguments the program takes, so that evidence counts for them too.
    pub(super) is_open: bool,
}

impl Default for Syntax {
    fn default() -> Self {
        Self { notations: [&UNMISTAKABLE[..], &USUAL].concat(), ..Self::bare() }
    }
}

impl Syntax {
    fn bare() -> Self {
        Self { format: MessageFormat::None, notations: Vec::new(), is_open: true }
    }

    pub(super) fn with(mut self, notations: &[&'static Notation]) -> Self {
        for notation in notations {
            if !self.has(notation) {
                let place = self.notations.partition_point(|own| own.precedence <= notation.precedence);
                self.notations.insert(place, notation);
            }
        }
        self
    }

    pub(super) fn without(mut self, notation: &Notation) -> Self {
        self.notations.retain(|own| !std::ptr::eq(*own, notation));
        self
    }

    fn has(&self, notation: &Notation) -> bool {
        includes(&self.notations, notation)
    }

    /// That of a page, which may be a template.
    pub fn of_page() -> Self {
        Self::default().with(&[&page::TEMPLATES])
    }

    /// That of a message which is probably in this format. Java's is told only by its own arguments.
    pub fn guessed(format: MessageFormat) -> Self {
        let syntax = Self { format, ..Self::default() }.with(&format.notations());
        if format == MessageFormat::Java { syntax.with(format.quoting().as_slice()) } else { syntax }
    }

    /// That of a message whose file says that it is in this format, and so in no other.
    pub fn named(format: MessageFormat) -> Self {
        let syntax =
            Self { format, is_open: false, ..Self::bare() }.with(&UNMISTAKABLE).with(&format.notations());
        format.quoting().into_iter().fold(syntax, |syntax, quoting| syntax.with(&[quoting, &braces::STRAY]))
    }

    /// The same message in a format that is sure, such as one that the host names, if any. A page is still a page.
    pub fn in_format(&self, format: MessageFormat) -> Self {
        if format == MessageFormat::None {
            return self.clone();
        }
        let syntax = Self::named(format).with(&USUAL);
        syntax.with(self.has(&page::TEMPLATES).then_some(&page::TEMPLATES).as_slice())
    }

    /// That of the branches of an ICU message, which surely is one.
    pub fn in_branches(self) -> Self {
        if self.format == MessageFormat::Java {
            return self;
        }
        Self { format: MessageFormat::Icu, ..self }.with(&Self::named(MessageFormat::Icu).notations)
    }

    /// That of the branches of MediaWiki's selectors.
    pub fn in_wikitext(self) -> Self {
        self.with(&MessageFormat::MediaWiki.notations())
    }

    pub fn is_wikitext(&self) -> bool {
        self.has(&mediawiki::ARGUMENTS) && !self.has(&page::TEMPLATES)
    }

    pub fn bars(&self) -> Bars {
        use MessageFormat::{Icu, Laravel, Symfony, Vue};
        let is_unknown = self.is_open && [MessageFormat::None, Icu].contains(&self.format);
        let is_of_php = self.has(&laravel::ARGUMENTS) || self.has(&symfony::ARGUMENTS);
        match self.format {
            Laravel | Symfony => Bars::ByLanguage,
            Vue => Bars::ByNumber,
            _ if !is_unknown || self.has(&page::TEMPLATES) || self.has(&icu::QUOTING) => Bars::Never,
            _ if is_of_php && !self.has(&vue::CODES) => Bars::ByLanguage,
            _ => Bars::ByNumber,
        }
    }

    /// Whether the program takes every bar for the start of another form.
    pub fn has_only_plural_bars(&self) -> bool {
        self.has(&vue::CODES) || matches!(self.format, MessageFormat::Laravel | MessageFormat::Symfony)
    }

    pub fn format(&self) -> MessageFormat {
        self.format
    }

    pub fn with_evidence(self, Evidence(shown): &Evidence) -> Self {
        // A page's markup has become tags, and what it says about a syntax is not written in that.
        let counts = |notation: &&Notation| match self.has(&page::TEMPLATES) {
            true => std::ptr::eq(*notation, &strftime::DATE),
            false => self.is_open || notation.layer == Layer::Markup,
        };
        let shown = Vec::from_iter(shown.iter().copied().filter(counts));
        let syntax = self.with(&shown);
        // These have the signs of reStructuredText, and other rules for them.
        match syntax.has(&rst::INLINE) && syntax.format != MessageFormat::Markdown {
            true => syntax.without(&markdown::EMPHASIS).without(&markdown::SPANS),
            false => syntax,
        }
    }

    /// The syntax in which this source and its translations are read.
    pub fn for_source(self, source: &str) -> Self {
        let mut evidence = Evidence::default();
        evidence.add(source);
        evidence.add_if(&[&strftime::DATE], || strftime::is_shown(source));
        let syntax = self.with_evidence(&evidence);
        let Some(quoting) = syntax.format.quoting().filter(|own| syntax.has(own) && source.contains('\''))
        else {
            return syntax;
        };
        // A source that its own apostrophes break is not meant for a program that quotes.
        let count = |syntax: &Self| {
            let codes = syntax.clone().without(&braces::STRAY).read(source, Layer::Arguments);
            codes.iter().filter(|code| code.tally != Tally::Never).count()
        };
        let unquoted = syntax.clone().without(quoting);
        let hides_tag = syntax.read(source, Layer::Arguments).iter().any(|code| {
            let quoted = source[code.span.clone()].strip_prefix("'<");
            quoted.is_some_and(|quoted| quoted.contains("</") || !quoted.ends_with('\''))
        });
        if hides_tag || count(&syntax) < count(&unquoted) { unquoted } else { syntax }
    }

    /// The codes of one layer in a text without XML or HTML, in order and without overlap.
    pub fn read(&self, text: &str, layer: Layer) -> Vec<Code> {
        self.read_where(text, layer, &|_| true, &Interrupt::default())
    }

    /// The same, but only those whose bytes `fit`.
    pub(crate) fn read_where(
        &self,
        text: &str,
        layer: Layer,
        fits: &dyn Fn(&Range<usize>) -> bool,
        interrupt: &Interrupt,
    ) -> Vec<Code> {
        let notations = Vec::from_iter(
            self.notations.iter().copied().filter(|own| own.layer == layer && own.may_be_in(text)),
        );
        if notations.is_empty() { Vec::new() } else { scan(text, &notations, fits, interrupt) }
    }
}
