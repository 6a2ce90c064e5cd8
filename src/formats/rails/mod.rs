//! The locales of Ruby on Rails: YAML with one key at the top, which is the language.

mod outline;
mod scalar;
mod tree;

use std::sync::LazyLock;

use regex::Regex;
use saphyr_parser::ScalarStyle;

use self::scalar::Style;
use self::tree::{Kind, Value};
use super::forms;
use super::key_path::KeyPath;
use super::splice::{Edit, indentation};
use super::unit::{Context, Document, Format, Message, Unit};
use crate::Result;
use crate::error::error;
use crate::language::plurals::OTHER;
use crate::language::tags::{hyphenated, is_code, may_be, primary};
use crate::text::encoding::line_of;

pub struct Rails;

impl Format for Rails {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let root = tree::parse(text)?;
        let (key, entries, language) = locale(&root).ok_or_else(|| {
            let line = line_of(text, root.span.start);
            error!(
                InvalidData,
                "line {line}: this is no locale of Rails, whose one key at the top is its language"
            )
        })?;
        let mut reader = Reader { text, context, units: Vec::new() };
        reader.value(KeyPath::default(), entries, false);
        let named = style_of(text, key, false).spelled(&hyphenated(context.to));
        let edit = Some(Edit::replace(key.span.clone(), named)).filter(|_| !may_be(&language, context.to));
        Ok(Document {
            units: reader.units,
            outline: Some(outline::root(text, key, entries)),
            source_language: Some(language.clone()).filter(|_| !context.is_translation),
            languages: vec![language],
            language_edits: edit.into_iter().collect(),
            ..Document::default()
        })
    }
}

/// Whether some YAML is a locale. Three letters are a language's code by chance too often, as `env` and `run` are.
pub fn is_locale(text: &str) -> bool {
    tree::parse(text).is_ok_and(|root| locale(&root).is_some_and(|(.., language)| language.len() == 2))
}

/// The key at the top, its value, and the language that it names.
fn locale(root: &Value) -> Option<(&Value, &Value, String)> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^:?([a-z]{2,3}(?:[-_][A-Za-z0-9]+)*)$").expect("it is valid"));
    let Kind::Mapping { entries, .. } = &root.kind else { return None };
    let [(key, value)] = &entries[..] else { return None };
    let language = primary(&TAG.captures(key.text()?)?[1]);
    let has_keys = matches!(value.kind, Kind::Mapping { .. }) || value.span.is_empty();
    (has_keys && is_code(&language)).then_some((key, value, language))
}

fn style_of<'t>(text: &'t str, value: &Value, is_in_flow: bool) -> Style<'t> {
    let kind = if let Kind::Scalar { style, .. } = value.kind { style } else { ScalarStyle::Plain };
    Style { kind, spelling: &text[value.span.clone()], is_in_flow }
}

struct Reader<'t, 'c> {
    text: &'t str,
    context: &'c Context<'c>,
    units: Vec<Unit<'t>>,
}

impl<'t> Reader<'t, '_> {
    fn value(&mut self, path: KeyPath, value: &Value, is_in_flow: bool) {
        match &value.kind {
            // A single `other` is a plural only beside a source that has more.
            Kind::Mapping { entries, is_flow }
                if outline::is_plural(entries) && (entries.len() > 1 || self.context.is_translation) =>
            {
                self.plural(&path, entries, *is_flow)
            }
            Kind::Mapping { entries, is_flow } => entries.iter().for_each(|(key, value)| {
                self.value(path.property(key.text().unwrap_or_default()), value, *is_flow);
            }),
            Kind::Sequence { items, is_flow } => {
                items.iter().enumerate().for_each(|(nth, item)| self.value(path.item(nth), item, *is_flow));
            }
            Kind::Scalar { .. } | Kind::Alias if !path.id.is_empty() => {
                self.units.push(self.scalar(path, value, is_in_flow))
            }
            _ => {}
        }
    }

    fn scalar(&self, path: KeyPath, value: &Value, is_in_flow: bool) -> Unit<'t> {
        let (span, style) = (value.span.clone(), style_of(self.text, value, is_in_flow));
        let is_format = ["date.formats.", "time.formats."].iter().any(|start| path.id.starts_with(start));
        // Older tools put `!` before a string, which says no more than its quotation marks do.
        let text = match &value.kind {
            Kind::Scalar { text, is_tagged, .. }
                if !is_tagged || self.text[..span.start].trim_end().ends_with('!') =>
            {
                Some(text)
            }
            _ => None,
        };
        let message = match text.and_then(|text| scalar::message(text, style.kind, is_format)) {
            _ if ["", "~", "null"].contains(&style.spelling) => {
                Message { target: None, ..Message::value("") }
            }
            Some(message) => message,
            None => Message::value(style.spelling),
        };
        let space = if span.is_empty() { " " } else { "" };
        path.unit(span.clone(), message, move |new, like| {
            let spelled = if like.is_value { new.to_owned() } else { style.spelled(new) };
            Ok(Edit::replace(span.clone(), format!("{space}{spelled}")))
        })
    }

    fn plural(&mut self, path: &KeyPath, entries: &[(Value, Value)], is_flow: bool) {
        let given = entries.iter().filter_map(|(key, value)| {
            let category = forms::category(key.text()?)?;
            let unit = self.scalar(path.property(category), value, is_flow);
            Some((category, Unit { span: key.span.start..value.span.end, ..unit }))
        });
        let general = entries.iter().find(|(key, _)| key.text() == Some(OTHER)).unwrap_or(&entries[0]);
        let lacking = |category, at, message| {
            let style = style_of(self.text, &general.1, is_flow);
            let after = format!("{}{}", if is_flow { "," } else { "" }, indentation(self.text, at));
            path.property(category).unit(at..at, message, move |new, _| {
                Ok(Edit::insert(at, format!("{category}: {}{after}", style.spelled(new))))
            })
        };
        // The first key after a `-` does not begin its line, so nothing can go before it.
        let has_room = is_flow || indentation(self.text, entries[0].0.span.start).starts_with('\n');
        let units = match has_room {
            true => forms::units(given.collect(), self.context, lacking),
            false => given.map(|(_, unit)| unit).collect(),
        };
        self.units.extend(units);
    }
}
