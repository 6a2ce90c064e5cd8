//! What in a file's message is not prose.

use crate::text::markup::{Part, are_paired, parts};
use crate::text::syntax::Syntax;
use crate::{Markup, MessageFormat};

#[derive(Clone, Default)]
pub struct Dialect {
    pub markup: Markup,
    /// Whether the markup is inside a string, where a translator may write HTML that is no XML.
    pub is_markup_embedded: bool,
    pub syntax: Syntax,
    pub is_wrapped: bool,
    pub spelling: Spelling,
}

/// How a string is spelled in an element of XML.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    /// `None` if its tags are elements of the file.
    pub as_cdata: Option<bool>,
    /// The markup whose tags are outside the format's own escapes.
    pub tags: Markup,
}

impl Dialect {
    pub fn marked(markup: Markup) -> Self {
        Self { markup, ..Self::default() }
    }

    /// That of a program's string, which may hold markup without saying so.
    pub fn of_string(text: &str) -> Self {
        Self { is_wrapped: true, is_markup_embedded: true, ..Self::marked(embedded_markup(text)) }
    }

    /// That of a page's text, which may hold the code of a template.
    pub fn page() -> Self {
        Self { syntax: Syntax::of_page(), ..Self::marked(Markup::Html) }
    }

    /// In a format that is a guess, so that the usual placeholders and the file's evidence count too.
    pub fn format(self, format: MessageFormat) -> Self {
        Self { syntax: Syntax::guessed(format), ..self }
    }

    /// In a format that the file names, so that no other placeholders are compared.
    pub fn named(self, format: MessageFormat) -> Self {
        Self { syntax: Syntax::named(format), ..self }
    }
}

/// Tags count if all are paired, so `cp <file> <folder>` has none. XML comes first, since it keeps line breaks.
pub fn embedded_markup(text: &str) -> Markup {
    let fits = |markup: &Markup| {
        parts(text, *markup).is_ok_and(|parts| {
            let is_marked = |(span, part): &(std::ops::Range<usize>, Part)| match part {
                Part::Text => false,
                // `<input>` and `<source>` in a command's synopsis are no HTML.
                Part::Point => {
                    text[span.clone()].contains(['/', '=']) || text[span.clone()].eq_ignore_ascii_case("<br>")
                }
                _ => true,
            };
            parts.iter().any(is_marked) && are_paired(parts.into_iter().map(|(_, part)| part))
        })
    };
    let candidates = [Markup::Xml, Markup::Html]
        .into_iter()
        .filter(|_| text.contains(['<', '&']) && !text.contains("<![CDATA["));
    candidates.into_iter().find(fits).unwrap_or(Markup::None)
}
