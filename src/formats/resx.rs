//! .NET's resources, `.resx` and `.resw`.

use super::coding::character_reference;
use super::declarations;
use super::dialect::Dialect;
use super::key_path::KeyPath;
use super::outline::{Content, Node, of_element};
use super::splice::Edit;
use super::unit::{Context, Document, Format, Message, Unit};
use super::xml_tree::{self, Element};
use crate::error::ensure;
use crate::text::encoding::line_of;
use crate::text::xml::declared_encoding;
use crate::{MessageFormat, Result};

/// The properties of a control that are strings and no text.
const SETTINGS: [&str; 8] = [
    "ImageKey",
    "SelectedImageKey",
    "StateImageKey",
    "Mask",
    "CustomFormat",
    "DefaultExt",
    "AccessKey",
    "FontFamily",
];

pub struct Resx;

impl Format for Resx {
    fn read<'t>(&self, text: &'t str, _: &Context) -> Result<Document<'t>> {
        let root = xml_tree::parse(text)?;
        let (line, name) = (line_of(text, root.span.start), root.name());
        ensure!(
            name == "root",
            InvalidData,
            "line {line}: the root element is <{name:.40}>, so these are not .NET's resources"
        );
        let mut units = Vec::new();
        let entries = of_element(&root, Content::Group, |data| {
            let name = data.attribute("name").filter(|_| data.name() == "data")?;
            let unit = unit(name, data);
            // A language that has its own copy of an image or a size would hide later changes to the default.
            let is_optional = unit.as_ref().is_none_or(|unit| unit.messages[0].is_value);
            units.extend(unit);
            Some(Node { key: name.to_owned(), is_optional, ..Node::default() })
        });
        Ok(Document {
            units,
            outline: Some(Node::root(text, root.span.clone(), entries)),
            ..Document::default()
        })
    }

    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        declared_encoding(bytes)
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }

    fn declarations(&self, source: &str, merged: &str) -> Result<Vec<Edit>> {
        declarations::lacking(source, merged)
    }
}

/// The resources of many a form have only images. A malformed file may have anything.
pub fn has_strings(text: &str) -> bool {
    let has_words = |data: &Element| {
        let name = data.attribute("name").filter(|_| data.name() == "data");
        name.and_then(|name| unit(name, data)).is_some_and(|unit| unit.messages[0].has_words())
    };
    xml_tree::parse(text).map_or(true, |root| root.children.iter().any(has_words))
}

/// There is none for an object, or for what the designer of forms notes for itself under `>>`.
fn unit<'t>(name: &str, data: &Element) -> Option<Unit<'t>> {
    let is_string = |kind: &str| kind.split(',').next() == Some("System.String");
    let is_object = data.attribute("mimetype").is_some() || !data.attribute("type").is_none_or(is_string);
    if is_object || name.starts_with("&gt;") || name.starts_with('>') {
        return None;
    }
    let value = data.child("value").or(data.children.is_empty().then_some(data))?;
    let is_locked = data.child("comment").is_some_and(|own| own.inner().to_lowercase().contains("{locked}"));
    let is_setting = name.rsplit_once('.').is_some_and(|(_, property)| SETTINGS.contains(&property));
    let message = match value.plain().filter(|_| !is_locked && !is_setting) {
        Some(text) => Message::monolingual(&text, Dialect::of_string(&text).named(MessageFormat::Braces)),
        None => Message::value(value.inner()),
    };
    Some(KeyPath::default().property(name).unit_in(value, data.span.clone(), message))
}
