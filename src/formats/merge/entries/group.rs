//! Entries that are paired by their keys.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Merger;
use crate::Result;
use crate::formats::outline::{Children, Content, Node};

/// So many lost entries after a place may be the one that a new entry there follows.
const NEAREST_LOST: usize = 16;

impl Merger<'_> {
    /// Writes the bytes `around` the `old` entries. A new entry goes after the one that it follows in the source.
    pub(super) fn group(&mut self, new: &Children, old: &Children, around: &Range<usize>) -> Result<()> {
        let wanted = Vec::from_iter(new.nodes.iter().filter(|node| node.revival.is_empty()));
        let partners = self.partners(&wanted, &old.nodes);
        // `added[0]` is before the first.
        let (mut sources, mut added, mut place) =
            (vec![None; old.nodes.len()], vec![Vec::new(); old.nodes.len() + 1], 0);
        for (&node, partner) in wanted.iter().zip(partners) {
            match partner {
                Some(nth) => (sources[nth], place) = (Some(node), nth + 1),
                None if node.is_optional => {}
                None => added[place].push(node),
            }
        }
        let lost_from = |place: usize| {
            let lost =
                old.nodes[place..].iter().zip(&sources[place..]).take_while(|(_, source)| source.is_none());
            Vec::from_iter(lost.map(|(node, _)| node).take(NEAREST_LOST))
        };
        let keys = FxHashSet::from_iter(wanted.iter().map(|node| &*node.key));

        let mut read = old.start;
        self.keep(around.start..read);
        for (nth, node) in added[0].iter().enumerate() {
            let is_on_open_line = old.nodes.is_empty() && nth == 0 && old.separator.starts_with('\n');
            if is_on_open_line && !self.merged.text.ends_with(['\r', '\n']) {
                self.merged.push_new("\n");
            }
            self.add(node, &lost_from(0), old.nodes.first())?;
            if nth + 1 < added[0].len() || !old.nodes.is_empty() {
                self.merged.push_new(old.separator);
            }
        }
        for (nth, node) in old.nodes.iter().enumerate() {
            self.keep(read..node.span.start);
            match sources[nth] {
                Some(source) => self.node(source, node)?,
                // Another unit has been given its id.
                None if self.is_renumbered(node) && keys.contains(&*node.key) => self.remove(node),
                None => self.keep(node.span.clone()),
            }
            for source in &added[nth + 1] {
                self.merged.push_new(old.separator);
                self.add(source, &lost_from(nth + 1), Some(node))?;
            }
            read = node.span.end;
        }
        self.keep(read..around.end);
        Ok(())
    }

    /// Whether a node's key is only an id that tools may give to another.
    fn is_renumbered(&self, node: &Node) -> bool {
        matches!(node.content, Content::Pair(_)) && !self.source.document.keys_are_sources
    }

    fn partners(&self, new: &[&Node], old: &[Node]) -> Vec<Option<usize>> {
        let mut pairing =
            Pairing { new, old, partners: vec![None; new.len()], is_taken: vec![false; old.len()] };
        if self.judge.is_bilingual && !self.source.document.keys_are_sources {
            pairing.by(|node| Some((&*node.key, says(node)?)), |_, _| true);
            // Ids that count the units shift when one is added. Only a clash shows that, since a file may be a part.
            let [new_keys, old_keys] = [pairing.open_new_keys(), pairing.open_old_keys()];
            pairing.by(says, |new, old| old_keys.contains(&*new.key) || new_keys.contains(&*old.key));
        }
        pairing.by(|node| node.revival.is_empty().then_some(&*node.key), |_, _| true);
        pairing.by(|node| Some(&*node.key), |_, _| true);
        if self.judge.is_bilingual {
            // A file or a group that has been renamed.
            pairing.by(first_says, |new, _| !new.children().is_empty());
        }
        pairing.partners
    }
}

fn says(node: &Node) -> Option<&str> {
    if let Content::Pair(source) = &node.content { Some(&source.says) } else { None }
}

/// What the first entry within a group says.
fn first_says(node: &Node) -> Option<&str> {
    node.children().iter().find_map(|child| says(child).or_else(|| first_says(child)))
}

struct Pairing<'n> {
    new: &'n [&'n Node],
    old: &'n [Node],
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'n> Pairing<'n> {
    /// Pairs the open nodes that have the same key, in order.
    fn by<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'n Node) -> Option<K>,
        allows: impl Fn(&Node, &Node) -> bool,
    ) {
        let mut open = FxHashMap::<K, VecDeque<usize>>::default();
        for (nth, node) in self.old.iter().enumerate().filter(|&(nth, _)| !self.is_taken[nth]) {
            key(node).into_iter().for_each(|key| open.entry(key).or_default().push_back(nth));
        }
        for (partner, node) in self.partners.iter_mut().zip(self.new).filter(|(partner, _)| partner.is_none())
        {
            let candidates = key(node).and_then(|key| open.get_mut(&key));
            *partner = candidates.and_then(|own| own.pop_front_if(|nth| allows(node, &self.old[*nth])));
            partner.iter().for_each(|&nth| self.is_taken[nth] = true);
        }
    }

    fn open_new_keys(&self) -> FxHashSet<&'n str> {
        self.new
            .iter()
            .zip(&self.partners)
            .filter(|(_, partner)| partner.is_none())
            .map(|(node, _)| &*node.key)
            .collect()
    }

    fn open_old_keys(&self) -> FxHashSet<&'n str> {
        self.old
            .iter()
            .zip(&self.is_taken)
            .filter(|(_, is_taken)| !**is_taken)
            .map(|(node, _)| &*node.key)
            .collect()
    }
}
