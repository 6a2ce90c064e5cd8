//! Merges files that have keys. The earlier output keeps its order and all its own bytes, and gets what it lacks.

mod group;
mod list;
mod pair;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::history::History;
use super::judge::Judge;
use super::merged::{Merged, Scope};
use crate::Result;
use crate::error::ensure;
use crate::formats::file::Version;
use crate::formats::outline::{Content, Node};
use crate::formats::splice::{reindented, splice_within};

pub fn merge(
    [source, earlier]: [Version; 2],
    [new, old]: [&Node; 2],
    history: &History,
    judge: &Judge,
) -> Result<Merged> {
    let is_same_shape = new.key == old.key && kind(new) == kind(old);
    ensure!(
        is_same_shape || [new, old].iter().any(|node| is_empty(node)),
        InvalidArgument,
        "it has another shape than the source; choose another output, or overwrite it"
    );
    ensure!(
        judge.is_bilingual || !history.record.entries.is_empty() || !are_unrelated(new, old),
        InvalidArgument,
        "it has none of the source's keys, so it seems to be another file; choose another output, or overwrite it"
    );
    let mut merger = Merger { source, earlier, history, judge, merged: Merged::like(&earlier.file.text) };
    merger.node(new, old)?;
    let mut merged = merger.merged;
    if merged.text != earlier.file.text {
        let declarations = source.file.format.declarations(&source.file.text, &merged.text)?;
        merged.edit_head(declarations);
    }
    Ok(merged)
}

fn kind(node: &Node) -> std::mem::Discriminant<Content> {
    std::mem::discriminant(&node.content)
}

/// One entry is too little to tell by.
fn are_unrelated(new: &Node, old: &Node) -> bool {
    let keys = FxHashSet::from_iter(new.children().iter().map(|node| &*node.key));
    keys.len() > 1 && old.children().len() > 1 && old.children().iter().all(|node| !keys.contains(&*node.key))
}

fn is_indented(node: &Node) -> bool {
    node.children().first().is_some_and(|first| first.column.is_some())
}

fn is_empty(node: &Node) -> bool {
    !matches!(node.content, Content::Value | Content::Pair(_)) && node.children().is_empty()
}

struct Merger<'a> {
    source: Version<'a>,
    earlier: Version<'a>,
    history: &'a History<'a>,
    judge: &'a Judge<'a>,
    merged: Merged,
}

impl Merger<'_> {
    fn keep(&mut self, span: Range<usize>) {
        self.merged.text += &self.earlier.file.text[span];
    }

    /// Some bytes of a `new` node, as they are to stand beside an earlier one.
    fn copied(&self, new: &Node, span: &Range<usize>, beside: Option<&Node>) -> String {
        let text = splice_within(&self.source.file.text, span, new.clearings());
        match new.column.zip(beside.and_then(|old| old.column)) {
            Some((from, to)) if from != to => reindented(&text, from, to),
            _ => text,
        }
    }

    fn copy(&mut self, new: &Node, span: &Range<usize>, beside: Option<&Node>) {
        self.merged.push_new(&self.copied(new, span, beside));
    }

    /// Writes the `old` node as the `new` one needs it.
    fn node(&mut self, new: &Node, old: &Node) -> Result<()> {
        match (&new.content, &old.content) {
            // One of YAML's two ways to write a collection cannot take entries in the other.
            _ if kind(new) == kind(old) && is_indented(new) != is_indented(old) => {
                self.keep(old.span.clone())
            }
            (Content::Group(own), Content::Group(others)) => return self.group(own, others, &old.span),
            (Content::List(own), Content::List(others)) => return self.list(new, own, others, &old.span),
            (Content::Pair(own), Content::Pair(other)) => return self.pair([new, old], [own, other]),
            (Content::Value, Content::Value) | (Content::Blank, _) => self.keep(old.span.clone()),
            _ if self.may_give_way(old) => self.replace(new, old),
            _ => self.keep(old.span.clone()),
        }
        Ok(())
    }

    /// Whether the source is known to have had the shape of an earlier value, or that has no text to lose.
    fn may_give_way(&self, old: &Node) -> bool {
        self.history.of_units(self.earlier.document.units_in(&old.span)).all(|text| text.source().is_some())
    }

    fn replace(&mut self, new: &Node, old: &Node) {
        self.keep(old.span.start..old.value.start);
        old.children().iter().for_each(|child| self.keep_comments(child));
        let start = self.merged.text.len();
        self.copy(new, &new.value, Some(old));
        self.close_copy(start, new);
        self.keep(old.value.end..old.span.end);
    }

    /// A bilingual file's ids need not be unique, so only their places pair its units.
    fn close_copy(&mut self, start: usize, new: &Node) {
        if self.judge.is_bilingual {
            self.merged.close(start, Scope { source: Some(new.span.clone()), ..Scope::default() });
        }
    }

    /// Leaves a node out, but for its comments. Its units will have no place, and so be set aside.
    fn remove(&mut self, old: &Node) {
        self.keep_comments(old);
        self.merged.scopes.push(Scope { earlier: Some(old.span.clone()), ..Scope::default() });
    }

    fn keep_comments(&mut self, old: &Node) {
        let comments = self
            .earlier
            .file
            .format
            .comments_before(&self.earlier.file.text[old.span.start..old.value.start]);
        self.merged.text += comments;
        old.children().iter().for_each(|child| self.keep_comments(child));
    }
}
