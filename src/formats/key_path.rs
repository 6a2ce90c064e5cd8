//! Where a value is in a file of nested keys.

use std::ops::Range;

use super::splice::Edit;
use super::unit::{Message, Unit, Written};
use super::xml_tree::{Element, content};
use crate::Result;

/// Parts the names in a key.
pub const WITHIN: &str = " > ";

/// As the id of its unit, and as the key, which has no numbers of items.
#[derive(Clone, Default)]
pub struct KeyPath {
    pub id: String,
    pub key: String,
}

impl KeyPath {
    pub fn item(&self, nth: usize) -> Self {
        Self { id: format!("{}[{nth}]", self.id), key: format!("{}[]", self.key) }
    }

    /// A name may have dots of its own, so the key parts names otherwise.
    pub fn property(&self, name: &str) -> Self {
        match self.id.is_empty() {
            true => Self { id: name.to_owned(), key: name.to_owned() },
            false => Self { id: format!("{}.{name}", self.id), key: format!("{}{WITHIN}{name}", self.key) },
        }
    }

    /// The unit that is here. `write` gets its new text, and the message that this is spelled like.
    pub fn unit<'t>(
        self,
        span: Range<usize>,
        message: Message,
        write: impl Fn(&str, &Message) -> Result<Edit> + 't,
    ) -> Unit<'t> {
        let own = message.clone();
        let write = move |written: &Written| {
            Ok(vec![write(written.text().unwrap_or_default(), written.like.unwrap_or(&own))?])
        };
        Unit::new(self.id, span, vec![message], write).with_key(self.key)
    }

    /// The same for the content of an element. A message that is a value is XML already.
    pub fn unit_in<'t>(self, element: &Element, span: Range<usize>, message: Message) -> Unit<'t> {
        let ((place, [before, after]), has_cdata) = (element.content_place(), element.has_cdata());
        self.unit(span, message, move |text, like| {
            // A section cannot hold the references that another encoding than Unicode may need.
            let spelled =
                if like.is_value { text.to_owned() } else { content(text, has_cdata && text.is_ascii()) };
            Ok(Edit::replace(place.clone(), format!("{before}{spelled}{after}")))
        })
    }
}
