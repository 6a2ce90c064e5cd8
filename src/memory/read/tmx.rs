//! Reads TMX, from version 1.1 to 1.4b.

use super::inline;
use super::loader::{Details, Loader, Tag};
use crate::Result;
use crate::error::error;
use crate::memory::whereabouts::{Scope, neighbours};
use crate::text::xml::{self, Document};

pub fn read(document: &mut Document, loader: &mut Loader) -> Result<()> {
    let mut is_from_omegat = false;
    while let Some(element) = document.find(&["header", "tu"])? {
        match element.name() {
            "tu" => read_unit(document, &element, is_from_omegat, loader)?,
            _ => {
                is_from_omegat =
                    element.attribute("creationtool")?.is_some_and(|own| own.starts_with("OmegaT"))
            }
        }
    }
    Ok(())
}

/// One language of a unit.
struct Variant {
    tag: Tag,
    /// How well it serves as the source and as the target.
    closeness: [Option<u8>; 2],
    segment: String,
    dates: [Option<u64>; 2],
    properties: Properties,
}

fn read_unit(
    document: &mut Document,
    unit: &xml::Tag,
    is_from_omegat: bool,
    loader: &mut Loader,
) -> Result<()> {
    let (mut variants, mut properties) = (Vec::new(), Properties::default());
    while let Some(element) = document.child()? {
        if element.name() != "tuv" {
            properties.read(document, &element)?;
            continue;
        }
        let language =
            element.attribute("lang")?.ok_or_else(|| error!(InvalidData, "<tuv> has no xml:lang"))?;
        let (tag, closeness) = loader.tag(&language);
        let mut variant = Variant {
            tag,
            closeness,
            segment: String::new(),
            dates: dates(&element)?,
            properties: Properties::default(),
        };
        while let Some(element) = document.child()? {
            match element.name() {
                "seg" if closeness != [None; 2] => variant.segment = inline::read(document)?.segment,
                _ => variant.properties.read(document, &element)?,
            }
        }
        variants.push(variant);
    }
    // OmegaT and others keep a variant that is empty.
    variants.retain(|variant| !variant.segment.trim().is_empty());
    let best = |side: usize, other: Option<Tag>| {
        let serving = variants
            .iter()
            .rev()
            .filter(|variant| variant.closeness[side].is_some() && Some(variant.tag) != other);
        serving.max_by_key(|variant| variant.closeness[side])
    };
    match best(0, None).and_then(|source| Some((source, best(1, Some(source.tag))?))) {
        None => loader.report.skipped += 1,
        Some((_, target)) if properties.is_draft || target.properties.is_draft => {
            loader.report.unapproved += 1
        }
        Some((source, target)) => {
            let details = Details {
                tags: Some([source.tag, target.tag]),
                rank: target.dates.into_iter().chain(dates(unit)?).flatten().max().unwrap_or(0),
            };
            let (context, is_exclusive) = properties.context(is_from_omegat);
            loader.add(
                inline::matched([&source.segment, &target.segment]).each_ref().map(|own| &**own),
                &unit.attribute("tuid")?.unwrap_or_default(),
                Scope { context: &context, is_exclusive, count: None },
                details,
            )?;
        }
    }
    Ok(())
}

/// When it was made and last changed, as the digits of `20240131T120000Z`.
fn dates(element: &xml::Tag) -> Result<[Option<u64>; 2]> {
    let digits =
        |date: String| String::from_iter(date.chars().filter(char::is_ascii_digit).take(14)).parse().ok();
    Ok([element.attribute("creationdate")?, element.attribute("changedate")?]
        .map(|date| date.and_then(digits)))
}

/// TMX has no state and no context of its own, so tools write theirs as a `prop`.
#[derive(Default)]
struct Properties {
    is_draft: bool,
    has_file: bool,
    name: Option<String>,
    neighbours: [Option<String>; 2],
}

impl Properties {
    /// Reads an element to its end.
    fn read(&mut self, document: &mut Document, element: &xml::Tag) -> Result<()> {
        let kind = element.attribute("type")?.filter(|_| element.name() == "prop").unwrap_or_default();
        let Some(kind) = Some(kind.to_lowercase()).filter(|kind| !kind.is_empty()) else {
            return document.skip();
        };
        let value = document.text()?.trim().to_owned();
        match &*kind {
            "file" => self.has_file = true,
            // OmegaT's path is a PO entry's context. Trados has `x-Context` for a pair of hashes.
            "id" | "path" | "x-context" if !value.is_empty() && !value.contains(", ") => {
                self.name = Some(value)
            }
            "prev" => self.neighbours[0] = Some(value),
            "next" => self.neighbours[1] = Some(value),
            _ if ["confirmationlevel", "status", "state"].iter().any(|name| kind.contains(name)) => {
                let starts = ["draft", "rejected", "fuzzy", "unapproved", "unconfirmed", "needs"];
                self.is_draft |= starts.iter().any(|start| value.to_lowercase().starts_with(start));
            }
            _ => {}
        }
        Ok(())
    }

    /// With whether the unit holds only there, as an alternative translation of OmegaT's does. That names its file.
    fn context(self, is_from_omegat: bool) -> (String, bool) {
        let has_neighbours = self.neighbours.iter().any(Option::is_some);
        let [before, after] = self.neighbours.map(Option::unwrap_or_default);
        let context = self.name.or(has_neighbours.then(|| neighbours(&before, &after)));
        let is_exclusive = self.has_file && (is_from_omegat || context.is_some());
        (context.unwrap_or_default(), is_exclusive)
    }
}
