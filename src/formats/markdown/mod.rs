//! CommonMark with GitHub's extensions. A unit is the inline content of a paragraph, heading, item or cell.

mod inline;
mod mark;
mod write;

use pulldown_cmark::Options;

use self::inline::{Block, Place, blocks};
use super::coding::character_reference;
use super::dialect::Dialect;
use super::html;
use super::splice::Edit;
use super::unit::{Context, Document, Format, Message, Unit, Written};
use crate::Result;

pub struct Markdown;

impl Format for Markdown {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let mut units = Vec::new();
        for block in blocks(
            text,
            Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS,
        ) {
            match block {
                Block::Html(span) => units.extend(html::units(text, span, context)),
                Block::Inline(run) if run.has_words => {
                    let message = Message::monolingual(&run.marked, Dialect::page());
                    let (span, key) = (run.span.clone(), if run.place == Place::Image { "alt" } else { "" });
                    let write = move |written: &Written| {
                        let pieces = write::pieces(&run, written.text().unwrap_or_default())?;
                        Ok(vec![Edit { span: run.span.clone(), pieces }])
                    };
                    units.push(Unit::new("", span, vec![message], write).with_key(key));
                }
                _ => {}
            }
        }
        Ok(Document { units, ..Document::default() })
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }
}
