//! XLIFF 1.2 and 2.x.

mod limits;
mod parts;
mod plurals;
mod renewal;
mod version_1;
mod version_2;

use self::limits::Limit;
use self::parts::Parts;
use super::coding::character_reference;
use super::declarations;
use super::outline::{Content, Node, of_element};
use super::splice::Edit;
use super::unit::{Context, Document, Format, Renewal};
use super::xml_tree::{self, Element};
use crate::Result;
use crate::error::ensure;
use crate::language::tags::{hyphenated, may_be};
use crate::text::encoding::line_of;
use crate::text::xml::declared_encoding;

pub struct Xliff;

impl Format for Xliff {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let root = xml_tree::parse(text)?;
        let (line, name) = (line_of(text, root.span.start), root.name());
        ensure!(
            name == "xliff",
            InvalidData,
            "line {line}: the root element is <{name:.40}>, so this is not XLIFF"
        );
        let mut reader = Reader { parts: Parts { text, context }, document: Document::default() };
        if root.attribute("srcLang").is_some() {
            reader.languages(&root, ["srcLang", "trgLang"]);
        }
        let (content, version) = (
            reader.group(&root, true, Limit::default()),
            if root.attribute("srcLang").is_some() { "2" } else { "1" },
        );
        reader.document.outline =
            Some(Node { key: version.to_owned(), ..Node::root(text, root.span.clone(), content) });
        plurals::count(&mut reader.document.units, context);
        Ok(Document { has_keys: context.has_keys, ..reader.document })
    }

    fn is_bilingual(&self) -> bool {
        true
    }

    fn has_notes(&self) -> bool {
        true
    }

    fn declarations(&self, source: &str, merged: &str) -> Result<Vec<Edit>> {
        declarations::lacking(source, merged)
    }

    fn renewed(&self, new: &str, old: &str, renewal: Renewal) -> Result<String> {
        renewal::renewed(new, old, renewal == Renewal::Replaces { keeps_text: true })
    }

    fn recoded(&self, new: &str, old: &str) -> Result<String> {
        renewal::recoded(new, old)
    }

    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        declared_encoding(bytes)
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }
}

struct Reader<'t, 'c> {
    parts: Parts<'t, 'c>,
    document: Document<'t>,
}

impl<'t> Reader<'t, '_> {
    fn languages(&mut self, element: &Element, [source, target]: [&str; 2]) {
        let (named, to) = (element.attribute(target).filter(|tag| !tag.is_empty()), self.parts.context.to);
        self.document.source_language = element.attribute(source).map(str::to_owned);
        self.document.languages.extend(named.map(str::to_owned));
        if named.is_none_or(|named| !may_be(named, to)) {
            self.document.language_edits.push(element.set_attribute(target, &hyphenated(to)));
        }
    }

    fn group(&mut self, group: &Element<'t>, is_translated: bool, limit: Limit) -> Content {
        of_element(group, Content::Group, |child| {
            let is_translated = child.attribute("translate").map_or(is_translated, |own| own != "no");
            let content = match child.name() {
                "file" | "body" | "group" => {
                    if child.attribute("source-language").is_some() {
                        self.languages(child, ["source-language", "target-language"]);
                    }
                    self.group(child, is_translated, limit.within(child))
                }
                "trans-unit" | "unit" => {
                    let is_version_2 = child.name() == "unit";
                    let mut unit = if is_version_2 {
                        version_2::unit(&self.parts, child)
                    } else {
                        version_1::unit(&self.parts, child)?
                    };
                    if let [whole] = &mut unit.messages[..] {
                        whole.max_length = limit.within(child).characters();
                    }
                    self.document.units.extend(is_translated.then_some(unit));
                    Content::Pair(renewal::source_of(child))
                }
                _ => return None,
            };
            let mut node = Node { content, ..Node::default() };
            let id = ["id", "original", "resname"].into_iter().find_map(|name| child.attribute(name));
            // Trados puts each unit into a group without a name.
            let id =
                id.or(node.children().first().filter(|_| child.name() == "group").map(|first| &*first.key));
            node.key = format!("{} {}", child.name(), id.unwrap_or_default());
            Some(node)
        })
    }
}
