//! An XML document as a tree of elements that know their bytes.

use std::ops::Range;

use quick_xml::escape::{partial_escape, unescape};

use super::splice::Edit;
use crate::Result;
use crate::text::xml::{Document, Tag};

const CDATA: [&str; 2] = ["<![CDATA[", "]]>"];

pub struct Element<'t> {
    text: &'t str,
    /// With its prefix.
    pub full_name: &'t str,
    attributes: Vec<(&'t str, Range<usize>)>,
    pub span: Range<usize>,
    /// What stands between its tags. An element that closes itself has none.
    pub content: Option<Range<usize>>,
    pub children: Vec<Element<'t>>,
}

pub fn parse(text: &str) -> Result<Element<'_>> {
    Document::of_text(text).strict().with_line(|document| {
        let tag = document.root()?;
        let root = Element::read(text, document, &tag)?;
        document.end()?;
        Ok(root)
    })
}

impl<'t> Element<'t> {
    /// Reads the element that `tag` has just opened to its end.
    fn read(text: &'t str, document: &mut Document, tag: &Tag) -> Result<Self> {
        let opening = document.span();
        let in_text = |part_of_tag: &str| {
            let start = opening.start + "<".len() + part_of_tag.as_ptr().addr() - tag.raw().as_ptr().addr();
            start..start + part_of_tag.len()
        };
        let attributes = tag.raw_attributes()?.into_iter();
        let attributes = attributes.map(|(name, value)| (&text[in_text(name)], in_text(&value))).collect();
        let mut children = Vec::new();
        while let Some(child) = document.child()? {
            children.push(Self::read(text, document, &child)?);
        }
        let closing = document.span();
        Ok(Self {
            text,
            full_name: &text[in_text(tag.full_name())],
            attributes,
            span: opening.start..closing.end,
            content: (!closing.is_empty()).then_some(opening.end..closing.start),
            children,
        })
    }

    /// Without its prefix.
    pub fn name(&self) -> &'t str {
        self.full_name.rsplit(':').next().unwrap_or_default()
    }

    /// The name for another element of its namespace.
    pub fn sibling_name(&self, name: &str) -> String {
        format!("{}{name}", &self.full_name[..self.full_name.len() - self.name().len()])
    }

    fn attribute_span(&self, name: &str) -> Option<Range<usize>> {
        self.attributes.iter().find(|(own, _)| *own == name).map(|(_, value)| value.clone())
    }

    /// As the file spells it.
    pub fn attribute(&self, name: &str) -> Option<&'t str> {
        self.attribute_span(name).map(|value| &self.text[value])
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &'t str> {
        self.attributes.iter().map(|(name, _)| *name)
    }

    pub fn set_attribute(&self, name: &str, value: &str) -> Edit {
        let name_end = self.span.start + 1 + self.full_name.len();
        let end = self.attributes.last().map_or(name_end, |(_, value)| value.end + 1);
        let value = quick_xml::escape::escape(value);
        self.attribute_span(name)
            .map_or(Edit::insert(end, format!(" {name}=\"{value}\"")), |span| Edit::replace(span, value))
    }

    pub fn remove_attribute(&self, name: &str) -> Option<Edit> {
        let value = self.attribute_span(name)?;
        let start = self.text[..self.text[..value.start].rfind(name)?].trim_end().len();
        Some(Edit::replace(start..value.end + 1, ""))
    }

    /// The bytes that new content replaces, and what must come before and after it there.
    pub fn content_place(&self) -> (Range<usize>, [String; 2]) {
        match self.content.clone() {
            Some(content) => (content, Default::default()),
            None => (
                self.span.end - "/>".len()..self.span.end,
                [">".to_owned(), format!("</{}>", self.full_name)],
            ),
        }
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    /// Its content with its markup, and with LF as the end of each line.
    pub fn inner(&self) -> String {
        self.text[self.content.clone().unwrap_or_default()].replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Its content as text, unless it has elements, comments or entities of the document's own.
    pub fn plain(&self) -> Option<String> {
        let (inner, mut plain) = (self.inner(), String::new());
        let mut rest = &*inner;
        while !rest.is_empty() {
            let (escaped, after) = rest.split_once(CDATA[0]).unwrap_or((rest, ""));
            let (data, after) = after.split_once(CDATA[1]).unwrap_or_default();
            plain += &unescape(escaped).ok().filter(|_| !escaped.contains('<'))?;
            plain += data;
            rest = after;
        }
        Some(plain)
    }

    pub fn has_cdata(&self) -> bool {
        self.text[self.content.clone().unwrap_or_default()].contains(CDATA[0])
    }
}

/// Text as the content of an element. XML cannot hold most control characters at all.
pub fn content(text: &str, as_cdata: bool) -> String {
    let text = text.replace(|c: char| c < ' ' && !"\t\n\r".contains(c), " ");
    match as_cdata {
        true => format!("{}{}{}", CDATA[0], text.replace(CDATA[1], "]]]]><![CDATA[>"), CDATA[1]),
        false => partial_escape(&*text).replace('\r', "&#13;"),
    }
}
