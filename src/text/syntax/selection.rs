//! Which notations hold in a message: by its format, by its flags, and by the evidence of its file.

use std::ops::Range;

use super::code::{Code, Layer, Tally};
use super::format::MessageFormat;
use super::notation::Notation;
use super::scan::scan;
use super::{
    bbcode, braces, dollar, i18next, laravel, markdown, mediawiki, page, printf, qt, rst, strftime, symfony,
    tags, vue,
};
use crate::text::interrupt::Interrupt;

/// The arguments of a message whose format is not sure.
static USUAL: [&Notation; 2] = [&braces::LOOSE, &printf::LOOSE];
/// No prose looks like this markup, so a translation that adds it is wrong even if no source has any.
static UNMISTAKABLE: [&Notation; 3] = [&tags::TAGS, &markdown::LINKS, &bbcode::TAGS];

/// So much of a text shows its syntax.
const EVIDENT_BYTES: usize = 64 << 10;

/// The notations that the sources of a file show.
#[derive(Clone, Default)]
pub struct Evidence(Vec<&'static Notation>);

impl Evidence {
    pub fn add(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(EVIDENT_BYTES)];
        for notation in
            [&symfony::ARGUMENTS, &i18next::NESTING, &dollar::LOOSE, &qt::ARGUMENTS, &markdown::EMPHASIS]
        {
            self.add_if(&[notation], || has_codes(text, notation));
        }
        self.add_if(&[&laravel::ARGUMENTS], || laravel::is_shown(text));
        self.add_if(&[&vue::CODES, &vue::STRAY], || has_codes(text, &vue::CODES));
        self.add_if(&MessageFormat::MediaWiki.notations(), || mediawiki::is_shown(text));
        self.add_if(&[&rst::INLINE], || rst::is_shown(text));
        self.add_if(&[&markdown::SPANS, &markdown::EMPHASIS], || has_codes(text, &markdown::LINKS));
    }

    fn add_if(&mut self, notations: &[&'static Notation], is_shown: impl Fn() -> bool) {
        if !includes(&self.0, notations[0]) && is_shown() {
            self.0.extend(notations);
        }
    }
}

/// Whether a text has a code that only this notation reads.
fn has_codes(text: &str, notation: &'static Notation) -> bool {
    let read = |notations: &[&'static Notation]| Syntax::bare().with(notations).read(text, notation.layer);
    notation.may_be_in(text)
        && !read(&[notation]).is_empty()
        && read(&[USUAL[0], USUAL[1], notation]) != read(&USUAL)
}

fn includes(notations: &[&Notation], notation: &Notation) -> bool {
    notations.iter().any(|own| std::ptr::eq(*own, notation))
}

/// How a message is read.
#[derive(Clone, Debug)]
pub struct Syntax {
    format: MessageFormat,
    /// In the order in which they are tried.
    notations: Vec<&'static Notation>,
    /// Whether it is not known which arguments the program takes, so that evidence counts for them too.
    is_open: bool,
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

    fn with(mut self, notations: &[&'static Notation]) -> Self {
        for notation in notations {
            if !self.has(notation) {
                let place = self.notations.partition_point(|own| own.precedence <= notation.precedence);
                self.notations.insert(place, notation);
            }
        }
        self
    }

    fn without(mut self, notation: &Notation) -> Self {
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

    /// That of an entry with these flags of gettext, or of po4a.
    pub fn of_flags<'f>(flags: impl Iterator<Item = &'f str>) -> Self {
        let (mut named, mut markup, mut denies_printf) = (None::<Self>, Vec::new(), false);
        for flag in flags {
            let name =
                flag.strip_prefix("possible-").unwrap_or(flag).strip_suffix("-format").unwrap_or_default();
            denies_printf |= ["no-c", "no-python", "no-php", "no-javascript"].contains(&name);
            match (flag, Self::of_flag(name)) {
                ("markdown-text" | "md-text", _) => markup.extend(MessageFormat::Markdown.notations()),
                ("rst-text", _) => markup.extend(MessageFormat::Rst.notations()),
                (_, None) => {}
                (_, Some(own)) => named = Some(named.map_or(own.clone(), |known| known.and(&own))),
            }
        }
        let unnamed = || match denies_printf {
            true => Self::named(MessageFormat::None).with(&[&braces::LOOSE]),
            false => Self::default(),
        };
        named.unwrap_or_else(unnamed).with(&markup)
    }

    fn of_flag(name: &str) -> Option<Self> {
        let printf = |format, notation| Self::named(format).without(&printf::LOOSE).with(&[notation]);
        Some(match name {
            "c" | "objc" | "php" | "perl" | "awk" | "tcl" | "java-printf" => {
                printf(MessageFormat::Printf, &printf::STRICT)
            }
            // gettext lets these be numbered, but Django's `interpolate` does not.
            "javascript" => printf(MessageFormat::Python, &printf::STRICT),
            "python" | "lua" => printf(MessageFormat::Python, &printf::PYTHON),
            "python-brace" | "csharp" | "c++" | "rust" => Self::named(MessageFormat::Braces),
            "perl-brace" => Self::named(MessageFormat::None).with(&[&braces::LOOSE]),
            "java" => Self::named(MessageFormat::Java),
            "icu" => Self::named(MessageFormat::Icu),
            "qt" | "qt-plural" | "kde" | "kde-kuit" => Self::named(MessageFormat::Qt),
            "ruby" => Self::named(MessageFormat::Ruby).with(&[&printf::LOOSE]),
            "sh" => Self::named(MessageFormat::None).with(&[&dollar::SHELL]),
            _ => return None,
        })
    }

    /// With a second format, as in `c-format, python-format`, only what both allow is safe.
    fn and(self, other: &Self) -> Self {
        let format = if self.format == other.format { self.format } else { MessageFormat::None };
        Self { format, ..self.with(&other.notations) }
    }

    /// That of the branches of an ICU message, which surely is one.
    pub fn in_branches(self) -> Self {
        if self.format == MessageFormat::Java {
            return self;
        }
        Self { format: MessageFormat::Icu, ..self }.with(&Self::named(MessageFormat::Icu).notations)
    }

    pub fn format(&self) -> MessageFormat {
        self.format
    }

    pub fn with_evidence(self, Evidence(shown): &Evidence) -> Self {
        let counts = |notation: &&Notation| self.is_open || notation.layer == Layer::Markup;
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
        let hides_tag = syntax.format == MessageFormat::Icu && source.contains("'<") && source.contains("</");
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
