//! What a paragraph has, as a flat list of text and of whatever must stay with it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::formatting::Formatting;
use crate::formats::splice::Piece;
use crate::formats::xml_tree::{Element, content};

/// Fields have no limit of their own to their nesting.
const MAX_DEPTH: usize = 32;
/// The tag of whatever keeps its order among its like: drawings, and the ends of bookmarks, comments and long fields.
const MARK: &str = "<x/>";

pub enum Item<'t> {
    Text(String, Formatting<'t>),
    /// Its XML in the message, and its bytes.
    Point(String, Vec<Piece>),
    /// A link or the like: its start tag in the message, and the bytes before and after its content.
    Open(String, [Range<usize>; 2]),
    Close,
}

pub struct Items<'t> {
    text: &'t str,
    prefix: &'t str,
    all: Vec<Item<'t>>,
    /// For each element of the paragraph itself, and each field: its bytes, and the numbers of its items.
    places: Vec<(Range<usize>, Range<usize>)>,
}

impl<'t> Items<'t> {
    /// The bytes and the items from its first text to its last, if it has words.
    pub fn of_paragraph(
        text: &'t str,
        prefix: &'t str,
        paragraph: &Element<'t>,
    ) -> Option<(Range<usize>, Vec<Item<'t>>)> {
        let mut items = Self { text, prefix, all: Vec::new(), places: Vec::new() };
        items.siblings(&paragraph.children, 0);
        let Self { mut all, places, .. } = items;
        let has = |item: &Item, is_wanted: fn(char) -> bool| matches!(item, Item::Text(text, _) if text.contains(is_wanted));
        all.iter().any(|item| has(item, char::is_alphabetic)).then_some(())?;
        let has_text = |(_, own): &&(_, Range<usize>)| {
            let is_field = |item: &Item| matches!(item, Item::Point(tag, _) if tag.starts_with("<g "));
            all[own.clone()].iter().any(|item| has(item, |c| !c.is_whitespace()) || is_field(item))
        };
        let (first, last) = (places.iter().find(has_text)?, places.iter().rfind(has_text)?);
        Some((first.0.start..last.0.end, all.drain(first.1.start..last.1.end).collect()))
    }

    fn name(&self, element: &Element<'t>) -> &'t str {
        element.full_name.strip_prefix(self.prefix).unwrap_or_default()
    }

    fn attribute(&self, element: &Element<'t>, name: &str) -> Option<&'t str> {
        element.attribute(&format!("{}{name}", self.prefix))
    }

    fn siblings(&mut self, elements: &[Element<'t>], depth: usize) {
        let (fields, mut nth) = (self.fields(elements), 0);
        while nth < elements.len() {
            let (first, field) = (self.all.len(), fields.get(&nth));
            let last = field.map_or(nth, |(_, end)| *end);
            match field {
                Some((separator, _)) => {
                    self.field(&elements[nth..=last], separator.map(|own| own - nth), depth)
                }
                None => self.element(&elements[nth], depth),
            }
            if depth == 0 {
                self.places.push((elements[nth].span.start..elements[last].span.end, first..self.all.len()));
            }
            nth = last + 1;
        }
    }

    /// For each run that begins a field that also ends here: the run before its result, and its last one.
    fn fields(&self, elements: &[Element<'t>]) -> FxHashMap<usize, (Option<usize>, usize)> {
        let (mut fields, mut open) = (FxHashMap::default(), Vec::<(usize, Option<usize>)>::new());
        for (nth, run) in elements.iter().enumerate().filter(|(_, own)| self.name(own) == "r") {
            for kind in run.children.iter().filter_map(|child| self.attribute(child, "fldCharType")) {
                match kind {
                    "begin" => open.push((nth, None)),
                    "separate" => {
                        open.last_mut().into_iter().for_each(|(_, separator)| *separator = Some(nth))
                    }
                    // A run that has text beside the whole of a field is read by its elements.
                    _ => fields.extend(
                        open.pop().filter(|(start, _)| *start < nth).map(|(start, own)| (start, (own, nth))),
                    ),
                }
            }
        }
        fields
    }

    /// Only a link's text is translated. Word computes that of other fields, such as a page's number.
    fn field(&mut self, runs: &[Element<'t>], separator: Option<usize>, depth: usize) {
        let (span, last) = (runs[0].span.start..runs[runs.len() - 1].span.end, runs.len() - 1);
        let is_link = |&separator: &usize| {
            let code = runs[..=separator].iter().filter_map(|run| run.child("instrText"));
            separator + 1 < last
                && String::from_iter(code.map(Element::inner)).trim_start().starts_with("HYPERLINK")
        };
        match separator.filter(is_link).filter(|_| depth < MAX_DEPTH) {
            Some(separator) => {
                let around = [span.start..runs[separator].span.end, runs[last].span.start..span.end];
                self.pair("<g link=\"\">".to_owned(), around, &runs[separator + 1..last], depth);
            }
            None => self.computed(runs, span),
        }
    }

    /// The model reads its text, which stays.
    fn computed(&mut self, runs: &[Element<'t>], span: Range<usize>) {
        let shown = runs.iter().flat_map(|run| &run.children).filter(|own| self.name(own) == "t");
        let tag = match String::from_iter(shown.filter_map(Element::plain)) {
            shown if shown.trim().is_empty() => "<x field=\"\"/>".to_owned(),
            shown => format!("<g translate=\"no\">{}</g>", content(&shown, false)),
        };
        self.all.push(Item::Point(tag, vec![Piece::Old(span)]));
    }

    fn pair(&mut self, tag: String, around: [Range<usize>; 2], inner: &[Element<'t>], depth: usize) {
        let (first, whole) = (self.all.len(), around[0].start..around[1].end);
        self.all.push(Item::Open(tag, around));
        self.siblings(inner, depth + 1);
        if self.all[first..].iter().any(|item| matches!(item, Item::Text(..))) {
            self.all.push(Item::Close);
        } else {
            self.all.truncate(first);
            self.all.push(Item::Point("<x object=\"\"/>".to_owned(), vec![Piece::Old(whole)]));
        }
    }

    fn element(&mut self, element: &Element<'t>, depth: usize) {
        let span = element.span.clone();
        match self.name(element) {
            "r" => self.run(element),
            "proofErr" => {}
            "fldSimple" => self.computed(&element.children, span),
            name @ ("hyperlink" | "ins" | "moveTo" | "smartTag" | "customXml" | "sdt" | "dir" | "bdo") => {
                let children = &element.child("sdtContent").unwrap_or(element).children;
                let inner =
                    &children[children.iter().take_while(|child| child.name().ends_with("Pr")).count()..];
                let (start, end) = (
                    inner.first().map_or(span.end, |own| own.span.start),
                    inner.last().map_or(span.end, |own| own.span.end),
                );
                let target =
                    element.attribute("r:id").or(self.attribute(element, "anchor")).unwrap_or_default();
                let kind = if name == "hyperlink" { "link" } else { name };
                let tag = format!("<g {kind}=\"{}\">", target.replace(|c: char| !c.is_alphanumeric(), ""));
                self.pair(tag, [span.start..start, end..span.end], inner, depth);
            }
            _ if element.name().starts_with("oMath") => {
                self.all.push(Item::Point("<g translate=\"no\">X</g>".to_owned(), vec![Piece::Old(span)]));
            }
            _ => self.all.push(Item::Point(MARK.to_owned(), vec![Piece::Old(span)])),
        }
    }

    fn run(&mut self, run: &Element<'t>) {
        let formatting = Formatting::of_run(self.text, run);
        let start =
            run.child("rPr").map_or(run.content.clone().unwrap_or_default().start, |own| own.span.end);
        for child in run.children.iter().filter(|child| child.span.start >= start) {
            let (name, id) = (self.name(child), self.attribute(child, "id").unwrap_or_default());
            let end = Piece::New(format!("</{}>", run.full_name));
            let pieces = vec![Piece::Old(run.span.start..start), Piece::Old(child.span.clone()), end];
            let item = match name {
                "t" if let Some(text) = child.plain() => {
                    Item::Text(text.replace(['\t', '\n'], " "), formatting.clone())
                }
                "noBreakHyphen" => Item::Text("\u{2011}".to_owned(), formatting.clone()),
                "softHyphen" | "lastRenderedPageBreak" => continue,
                // These end a sentence.
                "br" | "cr" | "tab" | "ptab" => Item::Point(format!("<br {name}=\"\"/>"), pieces),
                "footnoteReference" | "endnoteReference" if id.bytes().all(|byte| byte.is_ascii_digit()) => {
                    Item::Point(format!("<x {}=\"{id}\"/>", name.trim_end_matches("Reference")), pieces)
                }
                _ => Item::Point(MARK.to_owned(), pieces),
            };
            self.all.push(item);
        }
    }
}
