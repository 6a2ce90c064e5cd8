//! Chooses the byte of the translation at which each tag goes.
//!
//! A pair's children are placed within its span and apart from each other, so the result is well nested
//! whatever the links say. Within a sentence, tags follow their words and may change order. Tags between
//! sentences and tags without a partner keep theirs.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Link;
use super::lifted::Mark;
use super::links::Links;
use super::tree::Role;

/// A pair of tags with all between them, or a single tag.
struct Node {
    first: usize,
    last: usize,
    children: Vec<Node>,
}

pub(super) struct Placer<'a> {
    pub source: &'a str,
    pub translation: &'a str,
    pub marks: &'a [Mark<'a>],
    pub sentences: &'a [Link],
    pub links: Links<'a>,
}

impl Placer<'_> {
    /// Each mark's byte in the translation and its number, in the order of writing.
    pub fn place(&self) -> Vec<(usize, usize)> {
        let mut placed = Vec::with_capacity(self.marks.len());
        self.place_siblings(&nodes(self.marks, &mut 0), 0..self.translation.len(), &mut placed);
        placed
    }

    /// The byte of the translation for a byte of the source that lies between sentences.
    pub fn between_sentences(&self, at: usize) -> usize {
        let next = self.sentences.partition_point(|(source, _)| source.start < at);
        let gap_end = self.sentences.get(next).map_or(self.translation.len(), |(_, target)| target.start);
        let (source_start, start) =
            self.sentences[..next].last().map_or((0, 0), |(source, target)| (source.end, target.end));
        (start + at.saturating_sub(source_start)).min(gap_end)
    }

    /// The sentence that holds all of `range`, edges included.
    fn sentence_of(&self, range: &Range<usize>) -> Option<&Link> {
        let sentence = self.sentences
            [..self.sentences.partition_point(|(source, _)| source.start <= range.start)]
            .last()?;
        (range.end <= sentence.0.end).then_some(sentence)
    }

    fn source_range(&self, node: &Node) -> Range<usize> {
        self.marks[node.first].at..self.marks[node.last].at
    }

    /// The sentence within which the node may move, if it is free to.
    fn free_within(&self, node: &Node) -> Option<&Link> {
        let range = self.source_range(node);
        let sentence = self.sentence_of(&range)?;
        let is_at_edge = |at| at == sentence.0.start || at == sentence.0.end;
        let is_lone = matches!(self.marks[node.first].role, Role::LoneOpen | Role::LoneClose);
        let is_fixed = is_lone || (is_at_edge(range.start) && is_at_edge(range.end));
        (!is_fixed).then_some(sentence)
    }

    /// Where a single tag goes: with the word that it clings to, else before the word that follows it.
    fn anchor(&self, mark: &Mark) -> usize {
        let inside = |(source, _): &&Link| source.start < mark.at && mark.at < source.end;
        let Some(sentence) = self.sentence_of(&(mark.at..mark.at)).filter(inside) else {
            // Sentences that touch may have got a space between them, which stays outside the tags.
            let opened = self.sentence_of(&(mark.at..mark.at)).filter(|(source, _)| {
                source.start == mark.at && matches!(mark.role, Role::Open | Role::LoneOpen)
            });
            return opened.map_or_else(|| self.between_sentences(mark.at), |(_, target)| target.start);
        };
        if let Some(at) = self.after_same_mark(mark, sentence) {
            return at;
        }
        let clings_back = match mark.role {
            Role::Close | Role::LoneClose => true,
            Role::Open | Role::LoneOpen => false,
            Role::Point
                if self.source[mark.at..].starts_with([',', ';', ')', '，', '、', '；', '）', '،', '؛']) =>
            {
                true
            }
            Role::Point => {
                !mark.space_before
                    && !mark.space_after
                    && !self.source[..mark.at].ends_with(char::is_whitespace)
                    && !self.source[mark.at..].starts_with(char::is_alphanumeric)
            }
        };
        if clings_back {
            self.links.after_previous(mark.at, sentence)
        } else {
            self.links.before_next(mark.at, sentence)
        }
    }

    /// A tag between a colon, a comma or a semicolon and a space stays there if the translation has as many of those.
    /// The links of such marks are poor.
    fn after_same_mark(&self, mark: &Mark, (source, target): &Link) -> Option<usize> {
        let (before, after) = (&self.source[source.start..mark.at], &self.source[mark.at..source.end]);
        let is_lone = mark.role == Role::Point && !mark.space_before && after.starts_with(' ');
        let own = [": ", ", ", "; "].into_iter().find(|own| is_lone && before.ends_with(own.trim_end()))?;
        let places = Vec::from_iter(self.translation[target.clone()].match_indices(own));
        let nth = before.matches(own).count();
        (places.len() == nth + 1 + after.matches(own).count()).then(|| target.start + places[nth].0 + 1)
    }

    fn place_siblings(&self, nodes: &[Node], bounds: Range<usize>, placed: &mut Vec<(usize, usize)>) {
        let mut spans: Vec<(Range<usize>, &Node)> = Vec::with_capacity(nodes.len());
        let mut start = bounds.start;
        for group in nodes.split_inclusive(|node| self.free_within(node).is_none()) {
            let fixed = group.last().filter(|node| self.free_within(node).is_none());
            let fixed_span = fixed.map_or(bounds.end..bounds.end, |node| {
                let first = self.anchor(&self.marks[node.first]).clamp(start, bounds.end);
                first..self.anchor(&self.marks[node.last]).clamp(first, bounds.end)
            });
            let free = &group[..group.len() - usize::from(fixed.is_some())];
            spans.extend(self.place_free(free, start..fixed_span.start));
            start = fixed_span.end;
            spans.extend(fixed.map(|node| (fixed_span, node)));
        }
        for (span, node) in spans {
            placed.push((span.start, node.first));
            if node.last != node.first {
                self.place_siblings(&node.children, span.clone(), placed);
                placed.push((span.end, node.last));
            }
        }
    }

    /// Gives the nodes spans within `bounds` that do not overlap, and sorts them.
    fn place_free<'n>(&self, nodes: &'n [Node], bounds: Range<usize>) -> Vec<(Range<usize>, &'n Node)> {
        let mut claimed = BTreeMap::new();
        let claims: Vec<_> = nodes.iter().map(|node| self.claim(node, &bounds, &mut claimed)).collect();
        let mut spans: Vec<_> = claims
            .into_iter()
            .zip(nodes)
            .map(|(claim, node)| {
                let span = claim.unwrap_or_else(|| {
                    let at = self.anchor(&self.marks[node.first]).clamp(bounds.start, bounds.end);
                    let at = claimed
                        .range(..at)
                        .next_back()
                        .filter(|&(_, &end)| at < end)
                        .map_or(at, |(&start, _)| start);
                    at..at
                });
                (span, node)
            })
            .collect();
        spans.sort_by_key(|(span, _)| (span.start, span.end));
        spans
    }

    /// The words for a pair, less those that an earlier sibling has; `None` if there are none.
    fn claim(
        &self,
        node: &Node,
        bounds: &Range<usize>,
        claimed: &mut BTreeMap<usize, usize>,
    ) -> Option<Range<usize>> {
        let range = self.source_range(node);
        let sentence = self.sentence_of(&range).filter(|_| !self.source[range.clone()].trim().is_empty())?;
        let bounds = bounds.start.max(sentence.1.start)..bounds.end.min(sentence.1.end);
        let wanted = self.links.span(&range, sentence, &bounds).filter(|_| !bounds.is_empty())?;
        let taken_until = claimed.range(..=wanted.start).next_back().map_or(0, |(_, &end)| end);
        let first = self.links.next_atom(wanted.start.max(taken_until))?;
        let next_claim =
            claimed.range(first.start..).next().map_or(bounds.end, |(&start, _)| start.min(bounds.end));
        let span = self.links.trim(&(first.start..wanted.end.max(first.end).min(next_claim)))?;
        (bounds.start <= span.start && span.end <= next_claim).then(|| {
            claimed.insert(span.start, span.end);
            span
        })
    }
}

/// The nodes from mark `next` up to the end tag of their parent.
fn nodes(marks: &[Mark], next: &mut usize) -> Vec<Node> {
    let mut siblings = Vec::new();
    while let Some(mark) = marks.get(*next).filter(|mark| mark.role != Role::Close) {
        let first = *next;
        *next += 1;
        let mut node = Node { first, last: first, children: Vec::new() };
        if mark.role == Role::Open {
            node.children = nodes(marks, next);
            node.last = *next;
            *next += 1;
        }
        siblings.push(node);
    }
    siblings
}
