//! Merges Markdown, HTML, text and subtitles, which have no keys: line by line, with each translation standing for its source.

mod lines;
mod three_way;
mod whole;
mod write;

use rustc_hash::FxHashMap;

use self::lines::Page;
use self::three_way::{Choice, choose};
use self::write::Writer;
use super::history::History;
use super::judge::Judge;
use super::merged::Merged;
use super::sequence::{Extent, align, common};
use crate::formats::file::Version;
use crate::formats::says::{codes, says};
use crate::memory;
use crate::text::encoding::line_of;

/// What the record keeps of a page's source.
pub fn recorded_lines(source: Version) -> Vec<String> {
    if source.file.package.is_some() {
        return whole::recorded(source);
    }
    let page = Page::new(source);
    let says = page.says();
    let keys = Vec::from_iter(page.keys(|block| Some(&says[block])).into_iter().zip(&page.lines));
    let runs = keys.split_inclusive(|(_, line)| !line.blocks.is_empty());
    runs.map(|run| Vec::from_iter(run.iter().map(|(key, _)| &**key)).join(" ")).collect()
}

pub fn merge(source: Version, earlier: Version, history: &History, judge: &Judge) -> Merged {
    let (new, old, mut merged) = (Page::new(source), Page::new(earlier), Merged::like(&earlier.file.text));
    let new_says = new.says();
    // What the source of each earlier block said.
    let said = if history.record.entries.is_empty() {
        if new.blocks.len() != old.blocks.len() && !old.blocks.is_empty() {
            merged.warnings.push(format!(
                "it has {} blocks of text for the source's {} and no record, so check that they are paired rightly",
                old.blocks.len(),
                new.blocks.len()
            ));
        }
        Vec::from_iter(
            guess_partners(&old, &new, judge).into_iter().map(|block| Some(new_says[block?].clone())),
        )
    } else {
        let recalled = old.blocks.iter().map(|(unit, _)| history.get(*unit, 0));
        Vec::from_iter(recalled.map(|text| Some(says(text?.source()?, text?.message.dialect.markup))))
    };
    if source.file.package.is_some() {
        return whole::merge(source, [&new, &old], &partners(&new_says, &said, &[]), history, merged);
    }
    let (new_keys, old_keys) =
        (new.keys(|block| Some(&new_says[block])), old.keys(|block| said[block].as_deref()));
    let base = match &history.record.lines[..] {
        [] => guess_base(&new, [&new_keys, &old_keys], &partners(&new_says, &said, &[])),
        lines => lines.iter().flat_map(|run| run.split(' ')).collect(),
    };
    let choices = choose(&base, &new_keys, &old_keys, |own, other| new.likeness(own, &old, other));

    let in_same_lines = choices.iter().flat_map(|choice| match *choice {
        Choice::Both(own, other) => new.lines[own].blocks.clone().zip(old.lines[other].blocks.clone()),
        _ => (0..0).zip(0..0),
    });
    let partners = partners(&new_says, &said, &Vec::from_iter(in_same_lines));
    if history.record.entries.is_empty() {
        merged.warnings.extend(unexplained_differences(&new, &old, &choices, &partners));
    }
    Writer { new: &new, old: &old, said: &said, partners: &partners, history, judge, merged }.write(&choices)
}

/// Without a record, nothing tells whether a person has changed a line of code or a link, or the source has.
fn unexplained_differences(
    new: &Page,
    old: &Page,
    choices: &[Choice],
    partners: &[Option<usize>],
) -> Option<String> {
    let lines = choices.iter().filter_map(|choice| match *choice {
        Choice::Earlier(line) if old.has_own_words(line) => Some(old.lines[line].span.start),
        _ => None,
    });
    let pairs = partners.iter().enumerate().filter_map(|(own, other)| Some((own, (*other)?)));
    let blocks = pairs
        .filter(|&(own, other)| new.addresses(own) != old.addresses(other))
        .map(|(_, other)| old.span(other).start);
    let places = Vec::from_iter(lines.chain(blocks));
    let first = line_of(old.text, *places.iter().min()?);
    Some(format!(
        "its code or links differ from the source's in {} places from line {first} on; without a record they stay, so check them",
        places.len()
    ))
}

/// For each block of the source, the earlier one that translates it or its earlier wording. `known` are such pairs.
fn partners(says: &[String], said: &[Option<String>], known: &[(usize, usize)]) -> Vec<Option<usize>> {
    let names = Vec::from_iter((0..known.len()).map(|nth| format!("\0{nth}")));
    let mut new_keys = Vec::from_iter(says.iter().map(|own| Some(&**own)));
    let mut old_keys = Vec::from_iter(said.iter().map(Option::as_deref));
    for (&(new, old), name) in known.iter().zip(&names) {
        (new_keys[new], old_keys[old]) = (Some(&**name), Some(&**name));
    }
    // What a person has added translates nothing.
    let (candidates, old_keys): (Vec<_>, Vec<_>) =
        old_keys.into_iter().enumerate().filter(|(_, key)| key.is_some()).unzip();
    let likeness = |pairs: &[(usize, usize)]| {
        let score =
            |&(new, old): &(usize, usize)| memory::score(&says[new], old_keys[old].unwrap_or_default());
        pairs.iter().map(|pair| f32::from(score(pair)) / 100.0).collect()
    };
    align(&new_keys, &old_keys, Extent::Likely, &likeness)
        .into_iter()
        .map(|partner| partner.map(|nth| candidates[nth]))
        .collect()
}

/// Without a record: for each earlier block, the block of the source that it seems to translate.
fn guess_partners(old: &Page, new: &Page, judge: &Judge) -> Vec<Option<usize>> {
    let [old_marks, new_marks] = [old, new].map(landmarks);
    let likeness = |pairs: &[(usize, usize)]| {
        judge.resemblance(pairs.iter().map(|&(own, source)| {
            ([&*new.message(source).source, &old.message(own).source], new.message(source).dialect.markup)
        }))
    };
    align(
        &Vec::from_iter(old_marks.iter().map(Option::as_deref)),
        &Vec::from_iter(new_marks.iter().map(Option::as_deref)),
        Extent::Likely,
        &likeness,
    )
}

/// For each block, its links and the code before it, if no other block has the same. A translation keeps those.
fn landmarks(page: &Page) -> Vec<Option<String>> {
    let mark = |block: usize| {
        let before = block.checked_sub(1).map_or(0, |last| page.span(last).end)..page.span(block).start;
        let message = page.message(block);
        String::from_iter(page.text[before].split_whitespace())
            + &codes(&message.source, message.dialect.markup)
    };
    let (marks, mut counts) =
        (Vec::from_iter((0..page.blocks.len()).map(mark)), FxHashMap::<&str, usize>::default());
    marks.iter().for_each(|mark| *counts.entry(mark).or_default() += 1);
    let is_telling = |mark: &&String| counts[mark.as_str()] == 1 && mark.contains(char::is_alphanumeric);
    marks.iter().map(|mark| Some(mark).filter(is_telling).cloned()).collect()
}

/// Without a record: the source as it may have been, without the lines that have come with its new blocks.
fn guess_base<'k>(
    new: &Page,
    [keys, old_keys]: [&'k [String]; 2],
    partners: &[Option<usize>],
) -> Vec<&'k str> {
    let is_new = |line: usize| partners[new.lines[line].blocks.clone()].contains(&None);
    let [own, others] = [keys, old_keys].map(|keys| Vec::from_iter(keys.iter().map(|key| Some(&**key))));
    let (mut base, mut start) = (Vec::new(), (0, 0));
    for (i, j) in common(&own, &others).into_iter().chain([(keys.len(), old_keys.len())]) {
        let is_all_new = j == start.1 && (start.0..i).any(is_new);
        let is_added = |line: usize| {
            is_all_new || is_new(line) || line > start.0 && new.is_blank(line) && is_new(line - 1)
        };
        base.extend(
            (start.0..i)
                .filter(|&line| !is_added(line))
                .map(|line| &*keys[line])
                .chain(keys.get(i).map(|key| &**key)),
        );
        start = (i + 1, j + 1);
    }
    base
}
