//! Adds properties to the objects of a catalog as Xcode would write them: in the order of their keys.

use std::collections::BTreeMap;
use std::ops::Range;

use jsonc_parser::ast::Object;
use jsonc_parser::common::Ranged;

use crate::formats::json::{quoted, span};
use crate::formats::splice::{Edit, indentation};

/// A value to be added: an object, or else what it spells.
#[derive(Default)]
pub struct New {
    pub properties: BTreeMap<String, New>,
    pub spelling: String,
}

impl New {
    pub fn at(&mut self, path: &[String]) -> &mut Self {
        path.iter().fold(self, |parent, key| parent.properties.entry(key.clone()).or_default())
    }

    pub fn set(&mut self, key: &str, spelling: String) {
        self.properties.insert(key.to_owned(), Self { spelling, ..Self::default() });
    }
}

/// An object of the file, with the key and the bytes of each property.
#[derive(PartialEq)]
pub struct Parent {
    span: Range<usize>,
    properties: Vec<(String, Range<usize>)>,
}

impl Parent {
    pub fn of(object: &Object) -> Self {
        let properties = object.properties.iter().map(|own| (own.name.as_str().to_owned(), span(own)));
        Self { span: span(object), properties: properties.collect() }
    }
}

#[derive(Clone)]
pub struct Layout<'t> {
    text: &'t str,
    colon: &'t str,
    /// One level of indentation. A file on one line has none.
    step: String,
}

impl<'t> Layout<'t> {
    pub fn of(text: &'t str, root: &Object) -> Self {
        let first = root.properties.first();
        let colon = first.map(|own| &text[own.name.end()..own.value.start()]).filter(|own| own.trim() == ":");
        let before = first.map(|own| indentation(text, own.start())).unwrap_or_default();
        Self {
            text,
            colon: colon.unwrap_or(" : "),
            step: before.strip_prefix('\n').unwrap_or_default().to_owned(),
        }
    }

    pub fn insertions(&self, parent: &Parent, new: &New) -> Vec<Edit> {
        let Some((_, last)) = parent.properties.last() else {
            return vec![Edit::replace(
                parent.span.clone(),
                self.value(new, &self.margin(parent.span.start)),
            )];
        };
        let margin = self.margin(last.start);
        let insertion = |(key, value): (&String, &New)| {
            let property = self.property(key, value, &margin);
            match parent.properties.iter().find(|(own, _)| own >= key) {
                // Such as `null`.
                Some((own, span)) if own == key => Edit::replace(span.clone(), property),
                Some((_, next)) => Edit::insert(next.start, format!("{property},{margin}")),
                None => Edit::insert(last.end, format!(",{margin}{property}")),
            }
        };
        new.properties.iter().map(insertion).collect()
    }

    /// The line break and the indentation of the line that has a byte.
    fn margin(&self, at: usize) -> String {
        if self.step.is_empty() {
            return String::new();
        }
        let line = self.text[..at].rsplit(['\r', '\n']).next().unwrap_or_default();
        format!("\n{}", &line[..line.len() - line.trim_start().len()])
    }

    fn property(&self, key: &str, value: &New, margin: &str) -> String {
        format!("{}{}{}", quoted(key), self.colon, self.value(value, margin))
    }

    fn value(&self, value: &New, margin: &str) -> String {
        if value.properties.is_empty() {
            return value.spelling.clone();
        }
        let inner = format!("{margin}{}", self.step);
        let properties =
            value.properties.iter().map(|(key, own)| format!("{inner}{}", self.property(key, own, &inner)));
        format!("{{{}{margin}}}", Vec::from_iter(properties).join(","))
    }
}
