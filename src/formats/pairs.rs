//! A source and anyone's translation of it, unit by unit.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::examples::{is_example, scope};
use super::file::File;
use super::forms;
use super::merge::{History, Judge, Verdict};
use super::options::FileOptions;
use super::record::{Author, Record};
use super::says::codes;
use super::unit::{Document, Unit};
use crate::error::{ensure, error};
use crate::text::encoding::line_of;
use crate::{Memory, Request, Result};

/// A unit's sources, and the unit that holds their translations.
pub struct Paired<'d> {
    pub source: &'d Unit<'d>,
    /// With its number in its document.
    pub target: Option<(usize, &'d Unit<'d>)>,
}

/// Reads a bilingual file, or a source and the translation in `options`. `work` gets the file that has the
/// translations, its document, and the pairs.
pub fn with_pairs<T>(
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
    work: impl FnOnce(&File, &Document, &[Paired]) -> Result<T>,
) -> Result<T> {
    let FileOptions { format, translated, .. } = options;
    ensure!(
        format.is_bilingual() || translated.is_some(),
        InvalidArgument,
        "a {format} file has one language, so this takes the source and its translation"
    );
    let source_file = File::decode(bytes, *format, request)?;
    let source = source_file.read()?;
    let Some(translated) = translated else { return work(&source_file, &source, &paired(&source, &source)) };
    let in_translation = |cause: crate::Error| cause.at("the translation");
    let file = File::decode(translated, *format, request).map_err(in_translation)?;
    let target = file.read_translation().map_err(in_translation)?;
    if source.outline.is_none() {
        let [expected, found] = [&source, &target]
            .map(|document| document.units.iter().filter(|unit| unit.id.is_empty()).count());
        ensure!(
            expected == found,
            InvalidData,
            "the source has {expected} units and the translation {found}, so they cannot be paired"
        );
        if let Some(unit) = first_shifted(&source, &target) {
            let line = line_of(&file.text, unit.span.start);
            return Err(error!(
                InvalidData,
                "the translation has gained and lost blocks around line {line}, so they cannot be paired"
            ));
        }
    }
    work(
        &file,
        &target,
        &paired(if format.is_bilingual() && !source.has_keys { &target } else { &source }, &target),
    )
}

/// The first of a page's blocks that stand equally far from their sources, as their own links and code show.
fn first_shifted<'d>(source: &Document, target: &'d Document<'d>) -> Option<&'d Unit<'d>> {
    let blocks = |document: &Document| {
        let messages = document.units.iter().filter(|unit| unit.id.is_empty()).map(|unit| &unit.messages[0]);
        Vec::from_iter(messages.map(|message| codes(&message.source, message.dialect.markup)))
    };
    let (sources, targets, mut places) =
        (blocks(source), blocks(target), FxHashMap::<&str, [Vec<usize>; 2]>::default());
    for (side, blocks) in [&sources, &targets].into_iter().enumerate() {
        let telling = blocks.iter().enumerate().filter(|(_, codes)| codes.replace("=\"\"", "").contains('='));
        telling.for_each(|(nth, codes)| places.entry(codes).or_default()[side].push(nth));
    }
    let unique = places.values().filter(|places| places.iter().all(|own| own.len() == 1));
    let mut shifts = Vec::from_iter(unique.map(|[old, new]| (new[0], new[0].wrapping_sub(old[0]))));
    shifts.sort_unstable();
    let shifted = shifts.windows(2).find(|pair| pair[0].1 != 0 && pair[0].1 == pair[1].1)?;
    target.units.iter().filter(|unit| unit.id.is_empty()).nth(shifted[0].0)
}

/// Pairs the units by their ids, and those with the same id in order.
fn paired<'d>(source: &'d Document<'d>, target: &'d Document<'d>) -> Vec<Paired<'d>> {
    let mut by_id = FxHashMap::<&str, VecDeque<_>>::default();
    let id = |unit: &'d Unit<'d>| if source.has_keys { &*unit.key } else { &*unit.id };
    target
        .units
        .iter()
        .enumerate()
        .for_each(|(nth, unit)| by_id.entry(id(unit)).or_default().push_back((nth, unit)));
    let pair = |source: &'d Unit<'d>| Paired {
        source,
        target: by_id.get_mut(id(source)).and_then(VecDeque::pop_front),
    };
    let has_other_shape = forms::has_other_shape(target);
    source.units.iter().map(pair).filter(|own| own.target.is_some() || !has_other_shape(own.source)).collect()
}

/// Adds the translations of a bilingual file to a memory, or those of a source file's
/// [translation](FileOptions::translated), and returns how many there were.
///
/// Drafts are left out. With the translation's [record](FileOptions::record), so is what termweave has
/// written, and what translates an earlier source.
pub fn add_file_to_memory(memory: &Memory, bytes: &[u8], options: &FileOptions) -> Result<usize> {
    let [from, to] = memory.languages();
    let request = &Request::new(from, to, "");
    let judge = Judge { request, score: None, is_bilingual: options.format.is_bilingual() };
    let record = Record::parse(&options.record, request)?;
    with_pairs(bytes, request, options, |_, document, pairs| {
        let (history, mut examples) = (History::new(document, &record, &judge), Vec::new());
        for (unit, (place, _)) in pairs.iter().filter_map(|pair| Some((pair.source, pair.target?))) {
            for (nth, message) in unit.messages.iter().enumerate().filter(|(_, own)| own.has_words()) {
                let text = history.get(place, nth).filter(|text| {
                    text.author() == Author::Person
                        && is_example(&message.source, text.text, text.message)
                        && matches!(judge.verdict(message, Some(*text)), Verdict::Current)
                        && judge.misfit(message, text.text).is_none()
                });
                examples.extend(
                    text.map(|text| ([&*message.source, text.text], &*unit.id, scope(unit, message))),
                );
            }
        }
        memory.add_all(examples)
    })
}
