//! Arrays, whose items are paired by what they translate.

use std::ops::Range;

use super::{Merger, kind};
use crate::formats::merge::merged::Scope;
use crate::formats::merge::sequence::{Extent, align};
use crate::formats::outline::{Children, Node};
use crate::formats::says::says;
use crate::{Markup, Result, memory};

/// An earlier item.
struct Item<'n> {
    node: &'n Node,
    /// What its sources said, if the record knows.
    said: Option<String>,
    text: String,
    /// Whether the record knows it for a person's addition.
    is_own: bool,
}

impl Merger<'_> {
    /// Writes the bytes `around` the `old` items. They take the source's order, since programs find them by number.
    pub(super) fn list(
        &mut self,
        list: &Node,
        new: &Children,
        old: &Children,
        around: &Range<usize>,
    ) -> Result<()> {
        let sources = Vec::from_iter(new.nodes.iter().map(|node| self.source_says(node)));
        let items = Vec::from_iter(old.nodes.iter().map(|node| self.item(node)));
        let partners = self.item_partners(&new.nodes, &sources, &items);
        let mut is_paired = vec![false; items.len()];
        partners.iter().flatten().for_each(|&nth| is_paired[nth] = true);
        let has_unknown =
            items.iter().any(|item| item.said.is_none() && !item.is_own && !item.text.is_empty());
        if has_unknown && (sources.len() != items.len() || items.iter().any(|item| item.said.is_some())) {
            self.merged.warnings.push(format!(
                "the record does not say what all items of `{:.80}` translate, so check that they are in their places",
                list.key
            ));
        }

        self.keep(around.start..old.start);
        let mut list = List { separator: old.separator, is_empty: true };
        self.leftovers(&items, &is_paired, 0, &mut list);
        for (node, partner) in new.nodes.iter().zip(partners) {
            let start = list.next(self);
            match partner {
                Some(nth) => self.node(node, items[nth].node)?,
                None => self.copy(node, &node.span, old.nodes.first()),
            }
            let earlier = partner.map(|nth| items[nth].node.span.clone());
            self.merged.close(start, Scope { source: Some(node.span.clone()), earlier, ..Scope::default() });
            partner.into_iter().for_each(|nth| self.leftovers(&items, &is_paired, nth + 1, &mut list));
        }
        self.keep(old.nodes.last().map_or(old.start, |last| last.span.end)..around.end);
        Ok(())
    }

    /// The items from `first` on that have no partner. One whose source has gone goes too, and any other stays.
    fn leftovers(&mut self, items: &[Item], is_paired: &[bool], first: usize, list: &mut List) {
        for (item, _) in
            items[first..].iter().zip(&is_paired[first..]).take_while(|(_, is_paired)| !**is_paired)
        {
            if item.said.is_some() {
                self.remove(item.node);
            } else {
                let start = list.next(self);
                self.keep(item.node.span.clone());
                self.merged.close(start, Scope { earlier: Some(item.node.span.clone()), ..Scope::default() });
            }
        }
    }

    fn item_partners(&self, nodes: &[Node], sources: &[String], items: &[Item]) -> Vec<Option<usize>> {
        let candidates = Vec::from_iter((0..items.len()).filter(|&nth| !items[nth].is_own));
        let likeness = |pairs: &[(usize, usize)]| {
            let pairs =
                Vec::from_iter(pairs.iter().map(|&(source, item)| (source, &items[candidates[item]])));
            let unknown = pairs.iter().filter(|(_, item)| item.said.is_none());
            let unknown = Vec::from_iter(
                unknown.map(|(source, item)| ([&*sources[*source], &item.text], Markup::None)),
            );
            let mut resemblances = self.judge.resemblance(unknown.into_iter()).into_iter();
            let of_pair = |&(source, item): &(usize, &Item)| {
                let of_texts = match &item.said {
                    Some(said) => f32::from(memory::score(&sources[source], said)) / 100.0,
                    None => resemblances.next().unwrap_or_default(),
                };
                of_texts.midpoint((kind(&nodes[source]) == kind(item.node)).into())
            };
            pairs.iter().map(of_pair).collect()
        };
        let partners = align(
            &Vec::from_iter(sources.iter().map(|says| Some(&**says))),
            &Vec::from_iter(candidates.iter().map(|&nth| items[nth].said.as_deref())),
            Extent::All,
            &likeness,
        );
        partners.into_iter().map(|partner| partner.map(|nth| candidates[nth])).collect()
    }

    fn source_says(&self, node: &Node) -> String {
        let document = self.source.document;
        let messages = document.units[document.units_in(&node.span)].iter().flat_map(|unit| &unit.messages);
        joined(messages.filter(|own| !own.is_spare).map(|own| says(&own.source, own.dialect.markup)))
    }

    fn item<'n>(&self, node: &'n Node) -> Item<'n> {
        let texts = Vec::from_iter(self.history.of_units(self.earlier.document.units_in(&node.span)));
        let sources = Vec::from_iter(
            texts.iter().filter_map(|own| Some(says(own.source()?, own.message.dialect.markup))),
        );
        Item {
            node,
            text: joined(texts.iter().map(|own| says(own.text, own.message.dialect.markup))),
            is_own: sources.is_empty() && texts.iter().any(|own| own.entry.is_some()),
            // One without any text has nothing to lose.
            said: (!sources.is_empty() || texts.is_empty()).then(|| joined(sources.into_iter())),
        }
    }
}

fn joined(texts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(texts.filter(|text| !text.is_empty())).join(" ")
}

/// Puts separators between the items that are written.
struct List {
    separator: &'static str,
    is_empty: bool,
}

impl List {
    /// Returns the byte at which the next item begins.
    fn next(&mut self, merger: &mut Merger) -> usize {
        if !std::mem::take(&mut self.is_empty) {
            merger.merged.text += self.separator;
        }
        merger.merged.text.len()
    }
}
