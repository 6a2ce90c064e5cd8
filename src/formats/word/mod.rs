//! Word's documents. A unit is a paragraph, with tags for the formatting that not all of its text has.

mod formatting;
mod items;
mod paragraph;

use self::items::Items;
use self::paragraph::Paragraph;
use super::dialect::Dialect;
use super::splice::Edit;
use super::unit::{Context, Document, Format, Message, Unit, Written};
use super::xml_tree::{self, Element};
use crate::language::tags::hyphenated;
use crate::{Markup, Result};

pub struct Word;

impl Format for Word {
    /// The text is that of a [`Package`](super::package::Package).
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let (package, mut units) = (xml_tree::parse(text).map_err(|cause| cause.at("its XML"))?, Vec::new());
        for part in &package.children {
            let prefix = &part.full_name[..part.full_name.len() - part.name().len()];
            Reader { text, prefix, language: &hyphenated(context.to), units: &mut units }.element(part);
        }
        Ok(Document { units, ..Document::default() })
    }
}

struct Reader<'t, 'r> {
    text: &'t str,
    /// Word's own, since drawings and formulas have elements with the same names.
    prefix: &'t str,
    language: &'r str,
    units: &'r mut Vec<Unit<'t>>,
}

impl<'t> Reader<'t, '_> {
    /// A text box has paragraphs within a paragraph.
    fn element(&mut self, element: &Element<'t>) {
        match element.full_name.strip_prefix(self.prefix) {
            Some("del" | "moveFrom") => return,
            Some("p") => self.units.extend(self.paragraph(element)),
            _ => {}
        }
        element.children.iter().for_each(|child| self.element(child));
    }

    fn paragraph(&self, element: &Element<'t>) -> Option<Unit<'t>> {
        let (span, items) = Items::of_paragraph(self.text, self.prefix, element)?;
        let (marked, paragraph) = Paragraph::new(items, self.prefix, self.language);
        let (message, own) = (Message::monolingual(marked, Dialect::marked(Markup::Xml)), span.clone());
        let write = move |written: &Written| {
            Ok(vec![Edit {
                span: own.clone(),
                pieces: paragraph.pieces(written.text().unwrap_or_default())?,
            }])
        };
        Some(Unit::new("", span, vec![message], write))
    }
}
