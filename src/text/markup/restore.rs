//! Writes the final text: the translation, escaped, with tags and protected elements in their places.

use std::ops::Range;

use super::lift::{Lifted, Mark};
use super::links::Links;
use super::place::Placer;
use super::tree::Role;
use super::{Correspondence, Markup};
use crate::Result;
use crate::error::ensure;
use crate::text::offsets::OffsetMap;

/// A translation with its markup.
#[derive(Clone, Debug, Default)]
pub struct Restored {
    /// The final text.
    pub text: String,
    /// The map between the plain translation and `text`.
    pub offsets: OffsetMap,
}

/// Something to write at a place in the translation. At one place they go in this order.
enum Edit<'a> {
    Tag(Mark<'a>),
    Marker(char),
    /// Stands in for the translation up to this byte.
    Replace(usize, &'a str),
}

impl<'t> Lifted<'t> {
    /// Puts the markup into a translation of [`Self::plain`]. Every tag comes back once and unchanged.
    ///
    /// Poor or missing word links give poor places but no error. Ranges that do not fit the texts do.
    pub fn restore(&self, translation: &str, given: &Correspondence) -> Result<Restored> {
        let terms = self.check(translation, given)?;
        let mut edits: Vec<(usize, Edit)> = Vec::new();
        let (marks, replacements) = self.settle_protected(given);
        if !marks.is_empty() {
            self.check_sentences(translation, given)?;
            let links = Links::new(&self.plain, translation, given, &terms);
            let placer =
                Placer { source: &self.plain, translation, marks: &marks, sentences: given.sentences, links };
            edits.extend(placer.place().into_iter().map(|(at, mark)| (at, Edit::Tag(marks[mark]))));
            let breaks = self.added_breaks.iter().map(|&at| placer.between_sentences(at));
            edits.extend(
                breaks
                    .filter(|&at| translation[at..].starts_with('\n'))
                    .map(|at| (at, Edit::Replace(at + 1, ""))),
            );
        }
        if let Some(accelerator) = self.accelerator {
            edits.push((accelerator.position(translation, &terms), Edit::Marker(accelerator.marker)));
        }
        edits.extend(replacements);
        edits.sort_by_key(|&(at, _)| at);
        Ok(self.write(translation, edits))
    }

    /// Checks that the ranges fit the texts, and returns the terms' ranges in the translation, sorted.
    fn check(&self, translation: &str, given: &Correspondence) -> Result<Vec<Range<usize>>> {
        for (source, target) in given.sentences.iter().chain(given.words).chain(given.terms) {
            ensure!(
                self.plain.get(source.clone()).is_some() && translation.get(target.clone()).is_some(),
                InvalidArgument,
                "the link from {source:?} to {target:?} cuts a character or lies outside its text"
            );
        }
        let mut terms: Vec<_> = given.terms.iter().map(|(_, target)| target.clone()).collect();
        terms.sort_by_key(|term| term.start);
        let are_apart = terms.windows(2).all(|pair| pair[0].end <= pair[1].start);
        ensure!(
            are_apart && !terms.iter().any(Range::is_empty),
            InvalidArgument,
            "terms overlap or are empty"
        );
        Ok(terms)
    }

    fn check_sentences(&self, translation: &str, given: &Correspondence) -> Result<()> {
        let end = (self.plain.len()..self.plain.len(), translation.len()..translation.len());
        let mut previous = (0, 0);
        for (source, target) in given.sentences.iter().chain([&end]) {
            let gaps =
                self.plain.get(previous.0..source.start).zip(translation.get(previous.1..target.start));
            ensure!(
                gaps.is_some_and(
                    |(source, target)| source.is_empty() || (source == target && source.trim().is_empty())
                ),
                InvalidArgument,
                "before byte {} the sentences are out of order, or the white space between them has changed",
                source.start
            );
            previous = (source.end, target.end);
        }
        Ok(())
    }

    /// A protected element takes the place of its stand-in. Where that was lost, it is placed like a tag.
    fn settle_protected(&self, given: &Correspondence) -> (Vec<Mark<'t>>, Vec<(usize, Edit<'t>)>) {
        let mut targets = vec![None; self.protected.len()];
        for (source, target) in given.terms {
            if let Ok(number) = self.protected.binary_search_by_key(&source.start, |(range, _)| range.start) {
                targets[number] = Some(target);
            }
        }
        let (mut marks, mut replacements) = (self.marks.clone(), Vec::new());
        for (&(ref source, raw), target) in self.protected.iter().zip(targets) {
            match target {
                Some(target) => replacements.push((target.start, Edit::Replace(target.end, raw))),
                None => marks.push(Mark {
                    at: source.start,
                    role: Role::Point,
                    raw,
                    space_before: false,
                    space_after: true,
                }),
            }
        }
        marks.sort_by_key(|mark| mark.at);
        (marks, replacements)
    }

    fn write(&self, translation: &str, edits: Vec<(usize, Edit)>) -> Restored {
        let mut output = Restored::default();
        let mut written = 0;
        // A tag that stood like a word is kept apart from the next word.
        let mut space_owed = false;
        for (at, edit) in
            edits.into_iter().map(|(at, edit)| (at, Some(edit))).chain([(translation.len(), None)])
        {
            let at = at.max(written);
            let ahead = &translation[written..];
            let is_more_tags =
                at == written && matches!(edit, Some(Edit::Tag(mark)) if mark.role != Role::Open);
            if !is_more_tags
                && std::mem::take(&mut space_owed)
                && ahead.starts_with(|c: char| !c.is_whitespace() && !".,;:!?)".contains(c))
            {
                output.text.push(' ');
            }
            self.write_text(&mut output, translation, written..at);
            written = at;
            match edit {
                Some(Edit::Tag(mark)) => {
                    if mark.space_before && output.text.ends_with(|c: char| !c.is_whitespace()) {
                        output.text.push(' ');
                    }
                    output.text.push_str(mark.raw);
                    space_owed |= mark.space_after
                        || (mark.space_before && translation[at..].starts_with(char::is_alphanumeric));
                }
                Some(Edit::Marker(marker)) => {
                    output.text.push_str(self.escaped(marker).unwrap_or(marker.encode_utf8(&mut [0; 4])))
                }
                Some(Edit::Replace(end, raw)) => {
                    written = end.max(at);
                    output.push(at..written, raw, false);
                }
                None => {}
            }
        }
        output
    }

    fn write_text(&self, output: &mut Restored, translation: &str, range: Range<usize>) {
        let mut start = range.start;
        for (offset, c) in translation[range.clone()].char_indices() {
            if let Some(entity) = self.escaped(c) {
                let at = range.start + offset;
                output.push(start..at, &translation[start..at], true);
                start = at + c.len_utf8();
                output.push(at..start, entity, false);
            }
        }
        output.push(start..range.end, &translation[start..range.end], true);
    }

    fn escaped(&self, c: char) -> Option<&'t str> {
        match c {
            _ if self.markup == Markup::None => None,
            '&' => Some("&amp;"),
            '<' => Some("&lt;"),
            '>' => Some("&gt;"),
            _ => self.spellings.get(&c).copied(),
        }
    }
}

impl Restored {
    fn push(&mut self, plain: Range<usize>, text: &str, copied: bool) {
        if !text.is_empty() {
            self.offsets.push(plain, self.text.len()..self.text.len() + text.len(), copied);
            self.text.push_str(text);
        }
    }
}
