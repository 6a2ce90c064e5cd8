//! Qt Linguist's `.ts` files.

mod message;
mod numerus;
mod renewal;

use self::message::Entry;
use super::coding::character_reference;
use super::outline::{Content, Node, of_element};
use super::splice::splice;
use super::unit::{Context, Document, Format, Renewal};
use super::xml_tree::{self, Element};
use crate::Result;
use crate::error::ensure;
use crate::language::plurals::PluralForm;
use crate::language::tags::{hyphenated, may_be};
use crate::text::encoding::line_of;
use crate::text::xml::declared_encoding;

pub struct Qt;

impl Format for Qt {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        ensure!(
            text.trim_start().starts_with('<'),
            InvalidData,
            "line 1: this is not XML, so it is no file of Qt Linguist; TypeScript is not translated"
        );
        let root = xml_tree::parse(text)?;
        let (line, name) = (line_of(text, root.span.start), root.name());
        ensure!(
            name == "TS",
            InvalidData,
            "line {line}: the root element is <{name:.40}>, so this is no file of Qt Linguist"
        );
        let language = root.attribute("language").filter(|tag| !tag.is_empty());
        let is_foreign = language.is_none_or(|own| !may_be(own, context.to));
        let named = root.set_attribute("language", &hyphenated(context.to).replace('-', "_"));
        let document = Document {
            keys_are_sources: true,
            source_language: root.attribute("sourcelanguage").map(str::to_owned),
            languages: language.into_iter().map(str::to_owned).collect(),
            language_edits: is_foreign.then_some(named).into_iter().collect(),
            ..Document::default()
        };
        let is_template = is_foreign && language.is_some_and(|own| may_be(own, context.from));
        let mut reader = Reader { text, context, forms: numerus::forms(context), is_template, document };
        let contexts = of_element(&root, Content::Group, |child| reader.context(child));
        Ok(Document { outline: Some(Node::root(text, root.span.clone(), contexts)), ..reader.document })
    }

    fn is_bilingual(&self) -> bool {
        true
    }

    fn has_notes(&self) -> bool {
        true
    }

    fn renewed(&self, new: &str, old: &str, renewal: Renewal) -> Result<String> {
        renewal::renewed(new, old, renewal)
    }

    fn obsolete(&self, entry: &str) -> Option<String> {
        let element = xml_tree::parse(entry).ok()?;
        Some(splice(entry, vec![Entry::of(entry, &element)?.obsoleting()]))
    }

    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        declared_encoding(bytes)
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }
}

struct Reader<'t, 'c> {
    text: &'t str,
    context: &'c Context<'c>,
    forms: Vec<PluralForm>,
    /// Whether its translations are in the source language, and so count for nothing.
    is_template: bool,
    document: Document<'t>,
}

impl<'t> Reader<'t, '_> {
    fn context(&mut self, element: &Element<'t>) -> Option<Node> {
        (element.name() == "context").then_some(())?;
        let name = element.child("name").and_then(Element::plain).unwrap_or_default();
        let content = of_element(element, Content::Group, |child| self.message(&name, child));
        Some(Node { key: name, content, ..Node::default() })
    }

    fn message(&mut self, context: &str, element: &Element<'t>) -> Option<Node> {
        let entry = Entry::of(self.text, element)?;
        let mut node = entry.node();
        if self.is_template {
            node.clearing.extend(entry.clearing());
            self.document.language_edits.extend(entry.clearing());
        }
        if node.revival.is_empty() {
            let mut unit =
                entry.unit(&self.forms, self.context).with_key(format!("{context} > {}", node.key));
            unit.messages.iter_mut().filter(|_| self.is_template).for_each(|own| own.target = None);
            self.document.units.push(unit);
        }
        Some(node)
    }
}
