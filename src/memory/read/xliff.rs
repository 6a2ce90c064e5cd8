//! Reads XLIFF 1.2 and 2.x.

use super::inline::{self, Inline};
use super::loader::{Details, Loader};
use crate::Result;
use crate::memory::whereabouts::Scope;
use crate::text::xml::xliff_state::{State, names_trados_segment};
use crate::text::xml::{Document, Tag};

/// The languages of the open file.
#[derive(Clone, Copy, Default)]
struct Direction {
    details: Details,
    is_reversed: bool,
    /// Whether it has other languages than those wanted.
    is_foreign: bool,
}

pub fn read(document: &mut Document, root: &Tag, loader: &mut Loader) -> Result<()> {
    let direction = direction(root, ["srcLang", "trgLang"], loader)?.unwrap_or_default();
    read_group(document, direction, "", loader)
}

fn direction(element: &Tag, names: [&str; 2], loader: &mut Loader) -> Result<Option<Direction>> {
    let Some(source) = element.attribute(names[0])? else { return Ok(None) };
    let target = element.attribute(names[1])?;
    let is_reversed = loader.is_reversed([Some(&source), target.as_deref()]);
    let Some(target) = target else {
        return Ok(Some(Direction { is_reversed: is_reversed?, ..Direction::default() }));
    };
    // One document may have a file for each language.
    let (is_foreign, is_reversed) = (is_reversed.is_err(), is_reversed.unwrap_or(false));
    let tags = if is_reversed { [target, source] } else { [source, target] }.map(|tag| loader.tag(&tag).0);
    Ok(Some(Direction { details: Details { tags: Some(tags), rank: 0 }, is_reversed, is_foreign }))
}

/// Reads the open file, group or unit. `unit` is the id of a unit.
fn read_group(document: &mut Document, outer: Direction, unit: &str, loader: &mut Loader) -> Result<()> {
    while let Some(element) = document.child()? {
        match element.name() {
            "file" => {
                let own = direction(&element, ["source-language", "target-language"], loader)?;
                read_group(document, own.unwrap_or(outer), "", loader)?;
            }
            "body" | "group" => read_group(document, outer, "", loader)?,
            "unit" => read_group(document, outer, &element.attribute("id")?.unwrap_or_default(), loader)?,
            "segment" => read_pair(document, &element, outer, unit, loader)?,
            "trans-unit" => {
                read_pair(document, &element, outer, &element.attribute("id")?.unwrap_or_default(), loader)?
            }
            _ => document.skip()?,
        }
    }
    Ok(())
}

/// The state of a unit, a segment, a target or an `sdl:seg`.
fn state(element: &Tag) -> Result<State> {
    let attributes = element.raw_attributes()?;
    let attribute =
        |name: &str| attributes.iter().find(|(own, _)| *own == name).map(|(_, value)| value.trim());
    Ok(if element.name() == "seg" { State::of_trados_segment(attribute) } else { State::of(attribute) })
}

fn read_pair(
    document: &mut Document,
    element: &Tag,
    direction: Direction,
    id: &str,
    loader: &mut Loader,
) -> Result<()> {
    let [mut source, mut segmented, mut target]: [Inline; 3] = Default::default();
    let (mut whole, mut trados) = (state(element)?, Vec::new());
    while let Some(child) = document.child()? {
        match child.name() {
            "source" => source = inline::read(document)?,
            "seg-source" => segmented = inline::read(document)?,
            "target" => (whole, target) = (whole.or(state(&child)?), inline::read(document)?),
            "seg-defs" => {
                while let Some(sentence) = document.child()? {
                    trados.push((sentence.attribute("id")?.unwrap_or_default(), state(&sentence)?));
                    document.skip()?;
                }
            }
            _ => document.skip()?,
        }
    }
    let sentences = segmented.sentences.iter().map(|(mid, source)| {
        let target = target.sentences.iter().find(|(own, _)| own == mid).map_or("", |(_, text)| text);
        let own = trados.iter().find(|(id, _)| names_trados_segment(mid, id));
        ([&**source, target], own.map_or(whole, |(_, own)| own.or(whole)))
    });
    let pairs = match target.sentences.is_empty() || segmented.sentences.is_empty() {
        true => {
            let least = trados.iter().map(|(_, own)| *own).min_by_key(|own| own.stage);
            vec![([&*source.segment, &target.segment], least.map_or(whole, |own| own.or(whole)))]
        }
        false => sentences.collect(),
    };
    let is_skipped = direction.is_foreign || element.attribute("translate")?.as_deref() == Some("no");
    for ([source, target], state) in pairs {
        if is_skipped || target.is_empty() {
            loader.report.skipped += 1;
        } else if state.is_unfinished() {
            loader.report.unapproved += 1;
        } else {
            loader.add(
                if direction.is_reversed { [target, source] } else { [source, target] },
                id,
                Scope { context: id, ..Scope::default() },
                direction.details,
            )?;
        }
    }
    Ok(())
}
