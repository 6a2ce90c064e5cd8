//! Entries of a bilingual file, which show by themselves what their translation is of.

use super::Merger;
use crate::Result;
use crate::formats::merge::merged::Scope;
use crate::formats::outline::{Node, PairSource};
use crate::formats::splice::splice_within;
use crate::formats::unit::{Document, Message, Renewal};
use crate::memory;

/// A lost entry is taken for the earlier wording of a new one from this match score on, as CAT tools would show it.
const LEAST_MATCH: u8 = 50;

/// How far an entry's translation has come.
#[derive(PartialEq, PartialOrd)]
enum Progress {
    Empty,
    Draft,
    Done,
}

fn messages<'d>(document: &'d Document, node: &Node) -> impl Iterator<Item = &'d Message> + Clone {
    document.units[document.units_in(&node.span)].iter().flat_map(|unit| &unit.messages)
}

fn progress(document: &Document, node: &Node) -> Progress {
    let mut messages = messages(document, node);
    if document.is_in_source_language || messages.clone().all(|message| message.target.is_none()) {
        Progress::Empty
    } else if messages.any(|message| message.target.is_none() || message.is_draft) {
        Progress::Draft
    } else {
        Progress::Done
    }
}

impl Merger<'_> {
    pub(super) fn pair(&mut self, [new, old]: [&Node; 2], [is, was]: [&PairSource; 2]) -> Result<()> {
        let (format, source) = (self.source.file.format, &self.copied(new, &new.value, None));
        let entry = splice_within(&self.earlier.file.text, &old.value, old.revival.clone());
        let is_obsolete = !old.revival.is_empty();
        let is_settled = messages(self.earlier.document, old).any(|message| message.is_approved);
        let is_overtaken = !is_obsolete
            && !is_settled
            && progress(self.source.document, new) > progress(self.earlier.document, old);

        self.keep(old.span.start..old.value.start);
        let start = self.merged.text.len();
        let mut scope = Scope {
            source: Some(new.span.clone()),
            earlier: Some(old.span.clone()),
            is_one_entry: true,
            ..Scope::default()
        };
        if is.says != was.says || is_overtaken {
            let texts = Vec::from_iter(self.history.of_units(self.earlier.document.units_in(&old.span)));
            // What is obsolete or not to be translated has no history.
            let keeps_text = texts.is_empty() || texts.iter().any(|text| text.is_persons());
            self.merged.push_new(&format.renewed(source, &entry, Renewal::Replaces { keeps_text })?);
            scope.precedent = Some(old.span.clone());
        } else if is.codes != was.codes || new.key != old.key {
            self.merged.push_new(&format.recoded(source, &entry)?);
        } else {
            self.merged.text += &entry;
        }
        self.merged.close(start, scope);
        Ok(())
    }

    /// Writes an entry that the earlier output lacks. `lost` are those at its place that the source no longer has.
    pub(super) fn add(&mut self, new: &Node, lost: &[&Node], beside: Option<&Node>) -> Result<()> {
        let start = self.merged.text.len();
        let Some(old) = self.earlier_wording(new, lost) else {
            self.copy(new, &new.span, beside);
            self.close_copy(start, new);
            return Ok(());
        };
        let (source, entry) = (&self.copied(new, &new.span, None), &self.earlier.file.text[old.span.clone()]);
        self.merged.push_new(&self.source.file.format.renewed(source, entry, Renewal::Follows)?);
        let scope =
            Scope { source: Some(new.span.clone()), precedent: Some(old.span.clone()), ..Scope::default() };
        self.merged.close(start, scope);
        Ok(())
    }

    /// Where the source is the key, an entry whose source has changed is a new one beside a lost one.
    fn earlier_wording<'n>(&self, new: &Node, lost: &[&'n Node]) -> Option<&'n Node> {
        let (source, earlier) = (self.source.document, self.earlier.document);
        if !source.keys_are_sources || progress(source, new) != Progress::Empty {
            return None;
        }
        let unit = &source.units[source.units_in(&new.span).next()?];
        let scored =
            lost.iter().filter(|node| progress(earlier, node) != Progress::Empty).filter_map(|&node| {
                let other = &earlier.units[earlier.units_in(&node.span).next()?];
                let score = memory::score(&unit.messages.first()?.source, &other.messages.first()?.source);
                let has_same_context = !unit.id.is_empty() && unit.id == other.id;
                (score >= LEAST_MATCH || has_same_context).then_some((score, node))
            });
        scored.max_by_key(|(score, _)| *score).map(|(_, node)| node)
    }
}
