//! TMX, for checking. A memory has its own reader, which takes files of any size.

use super::coding::character_reference;
use super::dialect::Dialect;
use super::splice::Edit;
use super::unit::{Context, Document, Format, Message, Unit, Written};
use super::xml_tree::{self, Element, content};
use crate::error::ensure;
use crate::language::tags::closeness;
use crate::text::encoding::line_of;
use crate::text::xml::declared_encoding;
use crate::{Markup, Result};

pub struct Tmx;

impl Format for Tmx {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let root = xml_tree::parse(text)?;
        let (line, name) = (line_of(text, root.span.start), root.name());
        ensure!(
            name == "tmx",
            InvalidData,
            "line {line}: the root element is <{name:.40}>, so this is not TMX"
        );
        let all = root.child("body").map_or(&[][..], |body| &body.children);
        let units = Vec::from_iter(all.iter().filter_map(|own| unit(own, context)));
        let Context { from, to, .. } = context;
        ensure!(all.is_empty() || !units.is_empty(), InvalidArgument, "no unit has both {from} and {to}");
        Ok(Document { units, ..Document::default() })
    }

    fn is_bilingual(&self) -> bool {
        true
    }

    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        declared_encoding(bytes)
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }
}

/// The segment that serves best for a language, other than one that is `taken`.
fn segment<'e, 't>(
    unit: &'e Element<'t>,
    language: &str,
    taken: Option<&Element>,
) -> Option<&'e Element<'t>> {
    let ranked = unit.children.iter().rev().filter_map(|variant| {
        let segment = variant.child("seg").filter(|own| taken.is_none_or(|taken| taken.span != own.span))?;
        Some((closeness(variant.attribute("xml:lang").or(variant.attribute("lang"))?, language)?, segment))
    });
    ranked.max_by_key(|(closeness, _)| *closeness).map(|(_, segment)| segment)
}

fn unit<'t>(element: &Element, context: &Context) -> Option<Unit<'t>> {
    let source = segment(element, context.from, None)?;
    let target = segment(element, context.to, Some(source))?;
    let plain = source.plain().zip(target.plain());
    let (is_plain, (span, [before, after])) = (plain.is_some(), target.content_place());
    let dialect =
        plain.as_ref().map_or(Dialect::marked(Markup::Xml), |(source, _)| Dialect::of_string(source));
    let (source, target) = plain.unwrap_or_else(|| (source.inner(), target.inner()));
    let message =
        Message { source, target: Some(target).filter(|own| !own.is_empty()), dialect, ..Message::default() };
    let write = move |written: &Written| {
        let text = written.text().unwrap_or_default();
        let spelled = if is_plain { content(text, false) } else { text.to_owned() };
        Ok(vec![Edit::replace(span.clone(), format!("{before}{spelled}{after}"))])
    };
    Some(Unit::new(element.attribute("tuid").unwrap_or_default(), element.span.clone(), vec![message], write))
}
