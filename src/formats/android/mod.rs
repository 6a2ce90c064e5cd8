//! Android's string resources: strings, arrays and plurals.

mod string;

use std::ops::Range;
use std::sync::LazyLock;

use quick_xml::escape::partial_escape;
use regex::Regex;

use self::string::{read, spelled};
use super::coding::unicode_escape;
use super::declarations;
use super::notes::{as_comment, is_passing_comment};
use super::outline::{Content, Node, of_element};
use super::plural::SourceForms;
use super::splice::{Edit, indentation};
use super::unit::{Context, Document, Format, Message, Unit, Written};
use super::xml_tree::{self, Element};
use crate::error::ensure;
use crate::language::plurals::{CATEGORIES, OTHER};
use crate::text::encoding::line_of;
use crate::text::xml::declared_encoding;
use crate::{MessageFormat, Result};

pub struct Android;

impl Format for Android {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let root = xml_tree::parse(text)?;
        let (line, name) = (line_of(text, root.span.start), root.name());
        ensure!(
            name == "resources",
            InvalidData,
            "line {line}: the root element is <{name:.40}>, so these are not Android's resources"
        );
        let (mut units, mut has_text) = (Vec::new(), Vec::new());
        for resource in &root.children {
            let mut own = units_of(text, resource, context)?;
            let limit = character_limit(&text[..resource.span.start]);
            own.iter_mut().flat_map(|unit| &mut unit.messages).for_each(|message| message.max_length = limit);
            has_text.push(own.iter().any(|unit| !unit.messages[0].is_value));
            units.extend(own);
        }
        let mut has_text = has_text.into_iter();
        let resources = of_element(&root, Content::Group, |resource| {
            let content = match kind(resource) {
                "string-array" => of_element(resource, Content::List, |_| Some(Node::default())),
                "plurals" if resource.children.is_empty() => Content::Blank,
                _ => Content::Value,
            };
            // A colour or a reference in a language's file would hide later changes to the default.
            let is_optional = has_text.next() == Some(false);
            Some(Node {
                key: format!("{} {}", kind(resource), id(resource)),
                content,
                is_optional,
                ..Node::default()
            })
        });
        Ok(Document {
            units,
            outline: Some(Node::root(text, root.span.clone(), resources)),
            ..Document::default()
        })
    }

    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        declared_encoding(bytes)
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(unicode_escape(character))
    }

    fn has_notes(&self) -> bool {
        true
    }

    fn declarations(&self, source: &str, merged: &str) -> Result<Vec<Edit>> {
        declarations::lacking(source, merged)
    }
}

fn kind<'t>(resource: &Element<'t>) -> &'t str {
    resource.attribute("type").filter(|_| resource.name() == "item").unwrap_or(resource.name())
}

fn id(resource: &Element) -> String {
    let product = resource.attribute("product").map(|product| format!(" ({product})"));
    format!("{}{}", resource.attribute("name").unwrap_or_default(), product.unwrap_or_default())
}

/// That of the comment with which a text ends, such as `[CHAR LIMIT=20]`.
fn character_limit(before: &str) -> Option<usize> {
    static LIMIT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i-u)CHAR[ _-]?LIMIT\s*[=:]?\s*([0-9]+)").expect("it is valid"));
    let (_, comment) = before.trim_end().strip_suffix("-->")?.rsplit_once("<!--")?;
    LIMIT.captures(comment)?[1].parse().ok().filter(|&limit| limit > 0)
}

fn units_of<'t>(text: &'t str, resource: &Element<'t>, context: &Context) -> Result<Vec<Unit<'t>>> {
    let (name, items) = (id(resource), resource.children.iter().filter(|item| item.name() == "item"));
    let item = |(nth, item)| {
        let unit = in_place(text, format!("{name}[{nth}]"), item, read(text, item, resource)?);
        Ok(unit.with_key(format!("{name}[]")))
    };
    match kind(resource) {
        "string" => Ok(vec![in_place(text, name, resource, read(text, resource, resource)?)]),
        "string-array" => items.enumerate().map(item).collect(),
        "plurals" => plurals(text, resource, items.collect(), context),
        _ => Ok(Vec::new()),
    }
}

/// Comments before an element.
fn comments(notes: &[String], indentation: &str) -> String {
    let safe = |note: &str| partial_escape(as_comment(note)).replace("--", "- -").replace("--", "- -");
    notes.iter().map(|note| format!("<!-- {} -->{indentation}", safe(note))).collect()
}

/// Those of our comments before the byte `start` that go when its element is written again.
fn passing_notes(text: &str, start: usize) -> Vec<Range<usize>> {
    let (mut notes, mut end) = (Vec::new(), start);
    while let Some((before, comment)) =
        text[..end].trim_end().strip_suffix("-->").and_then(|own| own.rsplit_once("<!--"))
    {
        notes.extend(is_passing_comment(comment).then_some(before.len()..end));
        end = before.len();
    }
    notes
}

fn in_place<'t>(text: &'t str, id: String, element: &Element, message: Message) -> Unit<'t> {
    let (start, (span, [before, after]), own) =
        (element.span.start, element.content_place(), message.clone());
    // aapt rejects several unnumbered `%` in a string that does not say this.
    let unformatted = (element.name() != "item").then(|| element.set_attribute("formatted", "false"));
    Unit::new(id, element.span.clone(), vec![message], move |written: &Written| {
        let mut edits =
            Vec::from_iter(passing_notes(text, start).into_iter().map(|note| Edit::replace(note, "")));
        edits.push(Edit::insert(start, comments(written.notes, &indentation(text, start))));
        if let Some(new) = written.text() {
            let like = written.like.unwrap_or(&own);
            edits.extend(
                unformatted
                    .clone()
                    .filter(|_| !like.is_value && like.dialect.syntax.format() == MessageFormat::None),
            );
            edits.push(Edit::replace(span.clone(), format!("{before}{}{after}", spelled(new, like)?)));
        }
        Ok(edits)
    })
}

/// A unit for each category, whether it has an item or not.
fn plurals<'t>(
    text: &'t str,
    resource: &Element,
    items: Vec<&Element>,
    context: &Context,
) -> Result<Vec<Unit<'t>>> {
    let given = items
        .into_iter()
        .map(|item| Ok((item.attribute("quantity").unwrap_or(OTHER), item, read(text, item, resource)?)));
    let given = given.collect::<Result<Vec<_>>>()?;
    let texts = given.iter().filter(|(.., own)| !own.is_value);
    let forms = SourceForms(
        texts.map(|(category, _, own)| (*category, (own.source.clone(), own.dialect.clone()))).collect(),
    );
    let (needed, mut units) = (context.target_plurals.categories(), Vec::new());
    for (rank, category) in CATEGORIES.into_iter().enumerate() {
        let id = format!("{}[{category}]", id(resource));
        let message = forms.message(Some(category), &context.target_plurals.form(category), context);
        match given.iter().find(|(own, ..)| *own == category) {
            Some((_, item, own)) if own.is_value => units.push(in_place(text, id, item, own.clone())),
            Some((_, item, own)) => {
                let messages = vec![Message { target: own.target.clone(), defect: own.defect, ..message }];
                units.push(Unit { messages, ..in_place(text, id, item, own.clone()) });
            }
            None if forms.0.is_empty() => {}
            None => {
                let next =
                    given.iter().find(|(own, ..)| CATEGORIES[rank..].contains(own)).unwrap_or(&given[0]);
                let message = Message { is_spare: !needed.contains(&category), ..message };
                units.push(new_item(text, id, category, next.1.span.start, message));
            }
        }
    }
    Ok(units)
}

fn new_item<'t>(text: &'t str, id: String, category: &'t str, at: usize, message: Message) -> Unit<'t> {
    let own = message.clone();
    Unit::new(id, at..at, vec![message], move |written: &Written| {
        let (indentation, new) = (
            indentation(text, at),
            spelled(written.text().unwrap_or_default(), written.like.unwrap_or(&own))?,
        );
        let comments = comments(written.notes, &indentation);
        Ok(vec![Edit::insert(
            at,
            format!("{comments}<item quantity=\"{category}\">{new}</item>{indentation}"),
        )])
    })
}
