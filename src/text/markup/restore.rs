//! Writes the final text: the translation, escaped, with tags and protected elements in their places.

use std::ops::Range;

use super::arguments::{Reordering, reorder};
use super::lifted::{Lifted, Mark};
use super::links::Links;
use super::place::Placer;
use super::tree::Role;
use super::{Correspondence, Markup};
use crate::Result;
use crate::error::ensure;
use crate::text::offsets::OffsetMap;
use crate::text::placeholders::is_unnumbered;
use crate::text::syntax::closed_link;
use crate::text::words::needs_no_space;

/// A translation with its markup.
#[derive(Clone, Debug, Default)]
pub struct Restored {
    /// The final text.
    pub text: String,
    /// The map between the plain translation and `text`.
    pub offsets: OffsetMap,
    /// Whether placeholders that must keep their order belong to words that have changed places.
    pub has_moved_placeholders: bool,
}

/// Something to write at a place in the translation. At one place they go in this order.
enum Edit<'a> {
    Tag(Mark<'a>),
    /// An accelerator's marker, with its key if the translation lacks that.
    Marker(char, Option<char>),
    /// Stands in for the translation up to this byte.
    Replace(usize, &'a str),
    /// The same for the kept range with this number.
    Kept(usize, &'a str, usize),
}

impl<'t> Lifted<'t> {
    /// Puts the markup into a translation of [`Self::plain`]. Every tag comes back once and unchanged.
    ///
    /// Poor or missing word links give poor places but no error. Ranges that do not fit the texts do.
    pub fn restore(&self, translation: &str, given: &Correspondence) -> Result<Restored> {
        let terms = self.check(translation, given)?;
        let mut edits: Vec<(usize, Edit)> = Vec::new();
        let mut has_moved_placeholders = false;
        let (mut marks, replacements) = self.settle_protected(given);
        if !marks.is_empty() {
            self.check_sentences(translation, given)?;
            let links = || Links::new(&self.plain, translation, given, &terms);
            let (source, sentences) = (&self.plain, given.sentences);
            if marks.iter().filter(|mark| self.mark_keeps_order(mark)).count() > 1 {
                let placed = Placer { source, translation, marks: &marks, sentences, links: links() }.place();
                if !placed
                    .iter()
                    .map(|&(_, nth)| nth)
                    .filter(|&nth| self.mark_keeps_order(&marks[nth]))
                    .is_sorted()
                {
                    has_moved_placeholders = true;
                    marks.iter_mut().for_each(|mark| mark.role = mark.role.fixed_in_order());
                }
            }
            let placer = Placer { source, translation, marks: &marks, sentences, links: links() };
            edits.extend(placer.place().into_iter().map(|(at, mark)| (at, Edit::Tag(marks[mark]))));
            let breaks = self.added_breaks.iter().map(|&at| placer.between_sentences(at));
            edits.extend(
                breaks
                    .filter(|&at| translation[at..].starts_with('\n'))
                    .map(|at| (at, Edit::Replace(at + 1, ""))),
            );
        }
        if let Some(accelerator) = self.accelerator {
            let (at, key) = accelerator.place(translation, &terms);
            edits.push((at, Edit::Marker(accelerator.marker, key)));
        }
        edits.extend(replacements);
        edits.extend(self.kept_edits(translation, given));
        edits.sort_by_key(|&(at, _)| at);
        has_moved_placeholders |= !self.is_in_order(&edits, given);

        let mut unnumbered = Vec::from_iter(edits.iter_mut().filter_map(|(_, edit)| match edit {
            Edit::Tag(Mark { at, raw, .. }) => is_unnumbered(raw).then_some(((*at, false), raw)),
            Edit::Kept(_, text, nth) => is_unnumbered(text).then_some(((self.kept[*nth].start, true), text)),
            _ => None,
        }));
        let reordering = reorder(
            &Vec::from_iter(unnumbered.iter().map(|(place, text)| (*place, **text))),
            self.may_number,
        );
        if let Some(Reordering::Numbered(texts) | Reordering::Exchanged(texts)) = &reordering {
            unnumbered.iter_mut().zip(texts).for_each(|((_, text), new)| **text = new);
        }
        Ok(Restored { has_moved_placeholders, ..self.write(translation, edits) })
    }

    /// Whether the tags and the kept text that must keep their order have done so.
    fn is_in_order(&self, edits: &[(usize, Edit)], given: &Correspondence) -> bool {
        let tags = edits.iter().filter_map(|(at, edit)| match edit {
            Edit::Tag(mark) if self.mark_keeps_order(mark) => Some((*at, mark.at)),
            _ => None,
        });
        let kept = given.terms.iter().filter(|(source, _)| self.keeps_order(source));
        let mut places =
            Vec::from_iter(tags.chain(kept.map(|(source, target)| (target.start, source.start))));
        places.sort_by_key(|(target, _)| *target);
        places.is_sorted_by_key(|(_, source)| *source)
    }

    /// The kept text that is written with the source's own bytes, or may have to be numbered.
    fn kept_edits(&self, translation: &str, given: &Correspondence) -> Vec<(usize, Edit<'t>)> {
        let mut edits = Vec::new();
        for (source, target) in given.terms {
            let mut from = target.start;
            for nth in self.numbers_in(source) {
                let text = &self.plain[self.kept[nth].clone()];
                let Some(start) = translation[from..target.end].find(text).map(|at| from + at) else {
                    continue;
                };
                from = start + text.len();
                edits.extend(self.facts[nth].raw.map(|raw| (start, Edit::Kept(from, raw, nth))));
            }
        }
        edits
    }

    /// A translation that begins with a `prefix`, whose bytes stand as they are, with the accelerator after that.
    pub fn restore_after(&self, prefix: &str, translation: &str, given: &Correspondence) -> Result<Restored> {
        let terms = self.check(translation, given)?;
        let accelerator = self.accelerator.filter(|own| own.marker_in(prefix, &self.plain).is_none());
        let mut taken = Vec::from_iter(terms.into_iter().filter(|term| term.end > prefix.len()));
        taken
            .iter_mut()
            .for_each(|term| *term = term.start.saturating_sub(prefix.len())..term.end - prefix.len());
        let rest = translation.get(prefix.len()..).filter(|rest| rest.contains(char::is_alphanumeric));
        let marker =
            accelerator.zip(rest).filter(|(own, _)| !prefix.ends_with(own.marker)).map(|(own, rest)| {
                let (at, key) = own.place(rest, &taken);
                (
                    prefix.len() + at,
                    key.map_or(own.marker.to_string(), |key| format!("({}{key})", own.marker)),
                )
            });
        let (at, marker) = marker.unwrap_or_default();
        let mut output = Restored::default();
        output.push(0..at, &translation[..at], true);
        output.text += &marker;
        output.push(at..translation.len(), &translation[at..], true);
        Ok(output)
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
                gaps.is_some_and(|(source, target)| source.is_empty()
                    || source.trim().is_empty()
                        && (source == target
                            || target.is_empty() && source.bytes().all(|byte| byte == b' '))),
                InvalidArgument,
                "before byte {} the sentences are out of order, or the white space between them has changed",
                source.start
            );
            previous = (source.end, target.end);
        }
        Ok(())
    }

    /// A protected element takes the place of its mask. Where that was lost, it is placed like a tag.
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
                None => marks.push(Mark { space_after: true, ..Mark::new(source.start, Role::Point, raw) }),
            }
        }
        marks.sort_by_key(|mark| mark.at);
        (marks, replacements)
    }

    fn write(&self, translation: &str, edits: Vec<(usize, Edit)>) -> Restored {
        let mut output = Restored::default();
        let (mut written, mut end_of_kept) = (0, 0);
        // A tag that stood like a word is kept apart from the next word.
        let mut space_owed = false;
        // So is a code that no word may touch.
        let mut is_apart = false;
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
            if std::mem::take(&mut is_apart)
                && !is_more_tags
                && ahead.starts_with(|c: char| c.is_alphanumeric() || "([{".contains(c))
                && !output.text.ends_with(' ')
            {
                output.text.push(' ');
            }
            self.write_text(&mut output, translation, written..at);
            written = at;
            match edit {
                Some(Edit::Tag(mark)) => {
                    let has_spaces = !(translation[..at].chars().next_back().is_none_or(needs_no_space)
                        && translation[at..].chars().next().is_none_or(needs_no_space));
                    if has_spaces && mark.space_before && output.text.ends_with(|c: char| !c.is_whitespace())
                    {
                        output.text.push(' ');
                    }
                    output.part_if(mark.stands_apart && mark.role == Role::Open);
                    output.text.push_str(mark.raw);
                    is_apart = mark.stands_apart && mark.role != Role::Open;
                    let precedes_word = translation[at..].starts_with(char::is_alphanumeric);
                    space_owed |= has_spaces && (mark.space_after || mark.space_before && precedes_word);
                }
                Some(Edit::Marker(marker, key)) => {
                    let marker = self.escaped(marker, "").map_or(marker.to_string(), str::to_owned);
                    output.text += &key.map(|key| format!("({marker}{key})")).unwrap_or(marker);
                }
                Some(Edit::Replace(end, raw)) => {
                    written = end.max(at);
                    output.push(at..written, raw, false);
                }
                Some(Edit::Kept(end, raw, nth)) => {
                    let [starts_apart, ends_apart] = self.facts[nth].stands_apart;
                    output.part_if(starts_apart && at > end_of_kept);
                    (written, end_of_kept) = (end.max(at), end);
                    is_apart = ends_apart && !translation[written..].starts_with(['(', '[', '{']);
                    let touches_mark = translation[written..]
                        .starts_with(|c: char| !c.is_whitespace() && !c.is_alphanumeric());
                    match self.facts[nth].ends_at_space && touches_mark {
                        true => output.push(at..written, &closed_link(raw), false),
                        false => output.push(at..written, raw, translation[at..written] == *raw),
                    }
                }
                None => {}
            }
        }
        output
    }

    fn write_text(&self, output: &mut Restored, translation: &str, range: Range<usize>) {
        let mut start = range.start;
        for (offset, c) in translation[range.clone()].char_indices() {
            let at = range.start + offset;
            if let Some(entity) = self.escaped(c, &translation[at + c.len_utf8()..range.end]) {
                output.push(start..at, &translation[start..at], true);
                start = at + c.len_utf8();
                output.push(at..start, entity, false);
            }
        }
        output.push(start..range.end, &translation[start..range.end], true);
    }

    /// `after` is the text from there to the next tag or the end.
    fn escaped(&self, c: char, after: &str) -> Option<&'t str> {
        let spelled = self.spellings.get(&c).copied();
        match c {
            '\'' => spelled.or_else(|| self.format.apostrophe(after)),
            _ if self.markup == Markup::None => spelled,
            '&' => Some("&amp;"),
            '<' => Some("&lt;"),
            '>' => Some("&gt;"),
            _ => spelled,
        }
    }
}

impl Restored {
    /// Adds a space, if what comes next must not touch the word or the mark that it ends in.
    fn part_if(&mut self, stands_apart: bool) {
        if stands_apart && self.text.ends_with(|c: char| c.is_alphanumeric() || ".,;!?)".contains(c)) {
            self.text.push(' ');
        }
    }

    fn push(&mut self, plain: Range<usize>, text: &str, copied: bool) {
        if !text.is_empty() {
            self.offsets.push(plain, self.text.len()..self.text.len() + text.len(), copied);
            self.text.push_str(text);
        }
    }
}
