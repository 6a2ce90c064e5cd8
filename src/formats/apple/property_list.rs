//! `.stringsdict` files: property lists in XML, with plurals and with variants for widths and devices.

use super::text::{dialect, is_only_variables};
use crate::Result;
use crate::error::{ensure, error};
use crate::formats::coding::character_reference;
use crate::formats::forms;
use crate::formats::key_path::KeyPath;
use crate::formats::outline::{Children, Content, Node};
use crate::formats::splice::{Edit, indentation};
use crate::formats::unit::{Context, Document, Format, Message, Unit};
use crate::formats::xml_tree::{self, Element, content};
use crate::text::encoding::line_of;
use crate::text::xml::declared_encoding;

const RULE: &str = "NSStringFormatSpecTypeKey";
const SETTINGS: [&str; 2] = [RULE, "NSStringFormatValueTypeKey"];

pub struct PropertyList;

impl Format for PropertyList {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let root = xml_tree::parse(text)?;
        let entries = root.child("dict").filter(|_| root.name() == "plist").ok_or_else(|| {
            let line = line_of(text, root.span.start);
            error!(
                InvalidData,
                "line {line}: this is no <plist> with a <dict>, so it is no dictionary of strings"
            )
        })?;
        let mut reader = Reader { text, context, units: Vec::new() };
        let content = reader.dictionary(&KeyPath::default(), entries)?;
        let outline = Some(Node::root(text, entries.span.clone(), content));
        Ok(Document { units: reader.units, outline, ..Document::default() })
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
    units: Vec<Unit<'t>>,
}

impl<'t> Reader<'t, '_> {
    fn dictionary(&mut self, path: &KeyPath, dictionary: &Element) -> Result<Content> {
        let Some(inside) = &dictionary.content else { return Ok(Content::Blank) };
        let is_plural = dictionary
            .children
            .windows(2)
            .any(|pair| pair[0].inner() == RULE && pair[1].inner().trim() == "NSStringPluralRuleType");
        let (mut nodes, mut given) = (Vec::<Node>::new(), Vec::new());
        for pair in dictionary.children.chunks(2) {
            ensure!(
                matches!(pair, [key, value] if key.name() == "key" && value.name() != "key"),
                InvalidData,
                "line {}: expected a <key> and its value",
                line_of(self.text, pair[0].span.start)
            );
            let (key, value) = (pair[0].plain().unwrap_or_default(), &pair[1]);
            let (entry, category) =
                (pair[0].span.start..value.span.end, forms::category(&key).filter(|_| is_plural));
            let mut content = Content::Value;
            match value.name() {
                "dict" => content = self.dictionary(&path.property(&key), value)?,
                "string" if !SETTINGS.contains(&&*key) => {
                    let unit = Unit { span: entry.clone(), ..string(path.property(&key), value) };
                    match category {
                        Some(category) => given.push((category, unit)),
                        None => self.units.push(unit),
                    }
                }
                _ => {}
            }
            let span = nodes.last().map_or(inside.start, |last| last.span.end)..entry.end;
            let is_optional = category.is_some_and(forms::depends_on_language);
            nodes.push(Node { key, span, value: entry, content, is_optional, ..Node::default() });
        }
        let lacking = |category, at, message| {
            let indentation = indentation(self.text, at);
            path.property(category).unit(at..at, message, move |new, _| {
                let string = format!("<string>{}</string>", content(new, false));
                Ok(Edit::insert(at, format!("<key>{category}</key>{indentation}{string}{indentation}")))
            })
        };
        self.units.extend(forms::units(given, self.context, lacking));
        Ok(Content::Group(Children { start: inside.start, separator: "", nodes }))
    }
}

fn string<'t>(path: KeyPath, element: &Element) -> Unit<'t> {
    let message = match element.plain() {
        Some(text) if !is_only_variables(&text) => Message::monolingual(&text, dialect(&text)),
        _ => Message::value(element.inner()),
    };
    path.unit_in(element, element.span.clone(), message)
}
