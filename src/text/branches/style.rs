//! Tells how a message writes its branches, and reads and writes it in that way.

use super::icu_write::Written;
use super::message::{Kind, Message, Style};
use super::variants::Case;
use super::{bars, mediawiki};
use crate::Result;
use crate::text::markup::Markup;
use crate::text::syntax::Syntax;

impl Style {
    /// That of a source which is no ICU message, if it has branches.
    pub fn of(source: &str, markup: Markup, syntax: &Syntax, language: &str) -> Option<Self> {
        if syntax.is_wikitext() && mediawiki::has_branches(source) {
            return Some(Self::MediaWiki);
        }
        bars::kind(source, markup, syntax, language).map(Self::Bars)
    }

    /// That of a translation which has branches where its source needs none.
    pub fn added([source, translation]: [&str; 2], markup: Markup, syntax: &Syntax) -> Option<Self> {
        if mediawiki::has_branches(translation) {
            return Some(Self::MediaWiki);
        }
        let has_bars =
            translation.contains('|') && !source.contains('|') && bars::may_be_added(source, markup, syntax);
        has_bars.then_some(Self::Bars(Kind::Listed))
    }

    /// The syntax of the text in a message's branches.
    pub fn within(self, syntax: Syntax) -> Syntax {
        match self {
            Self::Icu => syntax.in_branches(),
            Self::MediaWiki => syntax.in_wikitext(),
            Self::Bars(_) => syntax,
        }
    }

    pub fn read<'t>(
        self,
        text: &'t str,
        markup: Markup,
        syntax: &Syntax,
        language: &'t str,
    ) -> Result<Message<'t>> {
        match self {
            Self::Icu => Message::parse(text, markup, language),
            Self::MediaWiki => mediawiki::parse(text, markup, language),
            Self::Bars(kind) => Ok(bars::parse(text, markup, syntax, language, kind)),
        }
    }
}

impl Message<'_> {
    /// One message like it, of a text for each choice of its branches.
    pub fn write(&self, choices: &[Vec<Case>], texts: &[&str]) -> Result<Written> {
        match self.style {
            Style::Icu => super::icu_write::write(choices, texts, self.markup),
            Style::MediaWiki => Ok(mediawiki::write(choices, texts)),
            Style::Bars(_) => Ok(bars::write(self.text, choices, texts)),
        }
    }
}
