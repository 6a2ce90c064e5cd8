//! Message bundles in JSON: nested ones, i18next's, those of browser extensions and FormatJS, and Flutter's ARB.

pub mod outline;
mod plural;

use std::ops::Range;

use jsonc_parser::ast::{Object, ObjectProp, StringLit, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use self::plural::{Plural, Strings};
use super::coding::unicode_escape;
use super::dialect::Dialect;
use super::key_path::KeyPath;
use super::outline::Node;
use super::splice::{Edit, indentation};
use super::unit::{Context, Document, Format, Message, Unit, Written};
use crate::error::error;
use crate::language::tags::{hyphenated, may_be};
use crate::text::branches::may_have_branches;
use crate::{MessageFormat, Result};

/// In a bundle whose entries are objects, the field that has the text. The others describe it.
const TEXT_FIELDS: [&str; 3] = ["message", "defaultMessage", "string"];
const DESCRIBING_FIELDS: [&str; 7] =
    ["description", "placeholders", "id", "context", "comment", "developer_comment", "meaning"];

pub struct Json;

impl Format for Json {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let root = parse(text)?;
        let entries = match &root {
            Value::Object(root) => {
                root.properties.iter().filter(|entry| !is_metadata(entry)).map(|entry| &entry.value).collect()
            }
            Value::Array(root) => root.elements.iter().collect(),
            _ => Vec::new(),
        };
        let mut reader = Reader {
            text,
            context,
            has_described_entries: entries.into_iter().all(is_described),
            // Flutter reads no quotes unless it is asked to.
            is_icu: text.contains("\"defaultMessage\"") || may_have_branches(text) && !text.contains("\"@"),
            document: Document::default(),
        };
        if let Some(locale) = root.as_object().and_then(|root| root.get_string("@@locale")) {
            reader.document.languages.push(locale.value.to_string());
            let edit = Edit::replace(span(locale), quoted(&hyphenated(context.to).replace('-', "_")));
            reader.document.language_edits.extend((!may_be(&locale.value, context.to)).then_some(edit));
        }
        reader.value(KeyPath::default(), &root);
        Ok(Document {
            outline: Some(Node::root(text, span(&root), outline::content(text, &root))),
            ..reader.document
        })
    }

    /// A key is no comment.
    fn comments_before<'t>(&self, between: &'t str) -> &'t str {
        outline::leading_comments(between)
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(unicode_escape(character))
    }
}

pub fn parse(text: &str) -> Result<Value<'_>> {
    let options = ParseOptions {
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|cause| {
        error!(InvalidData, "line {}: malformed JSON: {}", cause.line_display(), cause.kind())
    })?;
    parsed.value.ok_or_else(|| error!(InvalidData, "line 1: the file has no JSON value"))
}

pub fn span(value: &impl Ranged) -> Range<usize> {
    value.start()..value.end()
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn is_metadata(property: &ObjectProp) -> bool {
    let key = property.name.as_str();
    key.starts_with('@')
        || key.starts_with("//")
        || ["$schema", "_comment", "_meta", "smartling"].contains(&key)
}

fn is_described(entry: &Value) -> bool {
    entry.as_object().is_some_and(|entry| {
        let others = Vec::from_iter(
            entry
                .properties
                .iter()
                .map(|field| field.name.as_str())
                .filter(|name| !DESCRIBING_FIELDS.contains(name)),
        );
        matches!(others[..], [name] if TEXT_FIELDS.contains(&name))
    })
}

/// `is_icu` says that the file is surely for ICU or FormatJS. Other strings with single braces or tags may be.
fn dialect(text: &str, is_icu: bool) -> Dialect {
    let may_be_icu = text.contains(['{', '<']) && !text.contains("{{");
    match Dialect::of_string(text) {
        own if is_icu => Dialect { syntax: own.syntax.clone().in_branches(), ..own },
        own => own.format(if may_be_icu { MessageFormat::Icu } else { MessageFormat::None }),
    }
}

struct Reader<'t, 'c> {
    text: &'t str,
    context: &'c Context<'c>,
    has_described_entries: bool,
    is_icu: bool,
    document: Document<'t>,
}

impl Reader<'_, '_> {
    fn value(&mut self, path: KeyPath, value: &Value) {
        match value {
            Value::StringLit(string) => self.scalar(
                path,
                span(string),
                Message::monolingual(&*string.value, dialect(&string.value, self.is_icu)),
            ),
            Value::Array(array) => array
                .elements
                .iter()
                .enumerate()
                .for_each(|(nth, element)| self.value(path.item(nth), element)),
            Value::Object(object) if self.has_described_entries && !path.id.is_empty() => {
                let field = object.properties.iter().find(|field| TEXT_FIELDS.contains(&field.name.as_str()));
                field.into_iter().for_each(|field| self.value(path.clone(), &field.value));
            }
            Value::Object(object) => self.object(&path, object),
            Value::NullKeyword(_) => {
                self.scalar(path, span(value), Message { target: None, ..Message::value("") })
            }
            _ => self.scalar(path, span(value), Message::value(&self.text[span(value)])),
        }
    }

    fn scalar(&mut self, path: KeyPath, span: Range<usize>, message: Message) {
        let own = span.clone();
        let write = move |written: &Written| {
            let text = written.text().unwrap_or_default();
            let spelled = match written.like.is_some_and(|source| source.is_value) {
                true if text.is_empty() => "null".to_owned(),
                true => text.to_owned(),
                false => quoted(text),
            };
            Ok(vec![Edit::replace(own.clone(), spelled)])
        };
        self.document.units.push(Unit::new(path.id, span, vec![message], write).with_key(path.key));
    }

    fn object(&mut self, path: &KeyPath, object: &Object) {
        let strings = object
            .properties
            .iter()
            .filter_map(|own| Some((own.name.as_str(), &*own.value.as_string_lit()?.value)));
        let strings = Strings::from_iter(strings);
        for property in object.properties.iter().filter(|property| !is_metadata(property)) {
            let key = property.name.as_str();
            match (Plural::of(key, &strings, self.context, |text| dialect(text, false)), &property.value) {
                (Some(plural), Value::StringLit(string)) => {
                    self.plural(path, &plural, property, string, &strings)
                }
                (_, value) => self.value(path.property(key), value),
            }
        }
    }

    /// The key of the general form brings the forms that the file lacks.
    fn plural(
        &mut self,
        path: &KeyPath,
        plural: &Plural,
        property: &ObjectProp,
        string: &StringLit,
        strings: &Strings,
    ) {
        let (key, start) = (property.name.as_str(), property.start());
        for (new, message) in plural.lacking(key, strings, self.context) {
            let colon = &self.text[property.name.end()..string.start()];
            let around = [format!("{}{colon}", quoted(new)), format!(",{}", indentation(self.text, start))];
            let write = move |written: &Written| {
                Ok(vec![Edit::insert(start, around.join(&quoted(written.text().unwrap_or_default())))])
            };
            let KeyPath { id, key } = path.property(new);
            self.document.units.push(Unit::new(id, start..start, vec![message], write).with_key(key));
        }
        let message = Message { target: Some(string.value.to_string()), ..plural.message(key, self.context) };
        self.scalar(path.property(key), span(string), message);
    }
}
