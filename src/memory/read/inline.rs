//! Reads a segment with the inline elements of TMX, XLIFF 1.2 and XLIFF 2.

use std::borrow::Cow;

use crate::Result;
use crate::memory::segment::{Code, Segment, push_code, push_text};
use crate::text::markup::Part;
use crate::text::xml::{Content, Document, Tag};

/// In a key, it comes before the `i` of a code that has no `x`.
const NUMBERED: char = '\u{1}';
/// What memoQ has in a code for formatting.
const NO_CONTENT: &str = "{}";

/// A segment, and the parts of it that XLIFF 1.2 marks as sentences.
#[derive(Default)]
pub struct Inline {
    pub segment: String,
    /// Each with its `mid`.
    pub sentences: Vec<(String, String)>,
    /// The key of each start code, by the id with which its end names it.
    starts: Vec<(String, String)>,
}

/// Reads the open element to its end.
pub fn read(document: &mut Document) -> Result<Inline> {
    let mut inline = Inline::default();
    inline.read_content(document)?;
    Ok(inline)
}

/// A source and its target with the same keys. Their `i` tells codes apart only if each language has given them the same.
pub fn matched(segments: [&str; 2]) -> [Cow<'_, str>; 2] {
    let keys = |segment| {
        let mut keys = Vec::from_iter(Segment(segment).parts().filter_map(|(code, _)| Some(code?.key)));
        keys.sort_unstable();
        keys
    };
    if !segments[0].contains(NUMBERED) || keys(segments[0]) == keys(segments[1]) {
        return segments.map(Cow::from);
    }
    segments.map(|segment| {
        let mut bare = String::new();
        for (code, text) in Segment(segment).parts() {
            let key = code.and_then(|code| code.key.split(NUMBERED).next()).unwrap_or_default();
            code.into_iter().for_each(|code| push_code(&mut bare, Code { key, ..code }));
            bare += text;
        }
        bare.into()
    })
}

fn first_attribute(element: &Tag, names: &[&str]) -> Result<Option<String>> {
    names.iter().find_map(|name| element.attribute(name).transpose()).transpose()
}

impl Inline {
    fn read_content(&mut self, document: &mut Document) -> Result<()> {
        while let Some(content) = document.content()? {
            match content {
                Content::Text(text) => push_text(&mut self.segment, &text),
                Content::Child(element) => self.read_element(document, &element)?,
            }
        }
        Ok(())
    }

    fn read_element(&mut self, document: &mut Document, element: &Tag) -> Result<()> {
        match element.name() {
            "g" | "pc" | "hi" => {
                let key = first_attribute(element, &["x", "id", "type"])?.unwrap_or_default();
                push_code(
                    &mut self.segment,
                    Code { kind: Part::Open, key: &key, native: &format!("<{}>", element.raw()) },
                );
                self.read_content(document)?;
                push_code(
                    &mut self.segment,
                    Code { kind: Part::Close, key: &key, native: &format!("</{}>", element.name()) },
                );
            }
            "bpt" | "bx" | "sc" => self.read_code(document, element, Part::Open)?,
            "ept" | "ex" | "ec" => self.read_code(document, element, Part::Close)?,
            "ph" | "x" | "it" | "ut" => self.read_code(document, element, Part::Point)?,
            "cp" => {
                let code = element
                    .attribute("hex")?
                    .and_then(|hex| char::from_u32(u32::from_str_radix(&hex, 16).ok()?));
                push_text(&mut self.segment, &String::from_iter(code));
                document.skip()?;
            }
            "mrk" if element.attribute("mtype")?.as_deref() == Some("seg") => {
                let start = self.segment.len();
                self.read_content(document)?;
                self.sentences
                    .push((element.attribute("mid")?.unwrap_or_default(), self.segment[start..].to_owned()));
            }
            // Trados keeps the text that a reviewer has deleted.
            "mrk" if element.attribute("mtype")?.as_deref() == Some("x-sdl-deleted") => document.skip()?,
            _ => self.read_content(document)?,
        }
        Ok(())
    }

    fn read_code(&mut self, document: &mut Document, element: &Tag, kind: Part) -> Result<()> {
        let format = element.attribute("type")?.unwrap_or_default();
        let is_empty =
            |held: &str| held.is_empty() || held == NO_CONTENT && (kind != Part::Point || format == "fmt");
        let held = Some(document.text()?).filter(|held| !is_empty(held));
        let held =
            held.map_or_else(|| first_attribute(element, &["equiv-text", "equiv"]), |held| Ok(Some(held)))?;
        // TMX's `i` pairs a start with its end, and may differ between the languages.
        let pair = first_attribute(element, &["rid", "startRef", "i", "id"])?.unwrap_or_default();
        let start = self.starts.iter().rfind(|(own, _)| kind == Part::Close && *own == pair);
        let described = || match held.as_ref().unwrap_or(&format) {
            own if pair.is_empty() => own.clone(),
            own => format!("{own}{NUMBERED}{pair}"),
        };
        let own = first_attribute(element, &["x", "id"])?;
        let key = start.map(|(_, key)| key.clone()).or(own).unwrap_or_else(described);
        let native = held.unwrap_or_else(|| format!("<{}/>", element.raw()));
        push_code(&mut self.segment, Code { kind, key: &key, native: &native });
        self.starts.extend((kind == Part::Open).then_some((pair, key)));
        Ok(())
    }
}
