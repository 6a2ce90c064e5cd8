//! Finds what looks like text to the markup's tokenizer but is none, and cuts it out of the text items.

use std::ops::Range;

use super::MAX_DEPTH;
use super::elements::Half;
use super::tree::{Content, Item, Role, pair_halves};
use crate::text::placeholders::is_placeholder;
use crate::text::sentences::is_line_break;
use crate::text::syntax::{Code, Kind};
use crate::text::words::joins;

/// Whether all of `span` is text. An entity or a value in it must lie there whole.
pub(super) fn is_text(items: &[Item], span: &Range<usize>) -> bool {
    let mut end = span.start;
    let rest = &items[items.partition_point(|item| item.span.end <= span.start)..];
    let mut touched = rest.iter().take_while(|item| item.span.start < span.end);
    let is_next = |item: &Item| {
        let is_whole = span.start <= item.span.start && item.span.end <= span.end;
        let may_be_covered = match item.content {
            Content::Text => true,
            Content::Character(_) | Content::Code(_) => is_whole,
            _ => false,
        };
        may_be_covered && item.span.start <= std::mem::replace(&mut end, item.span.end)
    };
    touched.all(is_next) && span.end <= end
}

/// Puts `parts`, which are in order, in place of the text that they cover. One that covers anything else is ignored.
pub(super) fn carve(items: Vec<Item>, mut parts: Vec<Item>) -> Vec<Item> {
    parts.retain(|part| is_text(&items, &part.span));
    let (mut carved, mut items) = (Vec::new(), items.into_iter().peekable());
    for part in parts {
        carved.extend(std::iter::from_fn(|| items.next_if(|item| item.span.end <= part.span.start)));
        let before =
            items.peek().map(|first| first.span.start..part.span.start).filter(|span| !span.is_empty());
        carved.extend(before.map(|span| Item { span, content: Content::Text }));
        while items.next_if(|item| item.span.end <= part.span.end).is_some() {}
        items.peek_mut().into_iter().for_each(|next| next.span.start = next.span.start.max(part.span.end));
        carved.push(part);
    }
    carved.extend(items);
    carved
}

/// Makes an item of each code that lies in no other. Only if the text `is_restored` does any leave it.
pub(super) fn with_codes(items: Vec<Item>, codes: &[Code], is_restored: bool) -> Vec<Item> {
    let (mut parts, mut pairs): (Vec<Item>, Vec<&Code>) = Default::default();
    for (nth, code @ Code { span, is_block, .. }) in codes.iter().enumerate() {
        if parts.last().is_some_and(|last| span.start < last.span.end) || !is_text(&items, span) {
            continue;
        }
        let content = match code.kind {
            Kind::Open | Kind::Close | Kind::Mark if is_restored => {
                pairs.extend((code.kind != Kind::Mark).then_some(code));
                Content::Tag { role: Role::Point, is_block: *is_block }
            }
            _ => Content::Code(nth),
        };
        parts.push(Item { span: span.clone(), content });
    }
    if parts.is_empty() {
        return items;
    }
    let mut items = carve(items, parts);
    let halves = Vec::from_iter(pairs.into_iter().map(|code| {
        let half = if code.kind == Kind::Open { Half::Start(&code.key) } else { Half::End(&code.key) };
        (items.partition_point(|item| item.span.end <= code.span.start), half)
    }));
    pair_halves(&mut items, &halves);
    items
}

/// The white space that HTML shows as one space: that between the words of a block.
pub(super) fn collapsed_spaces(text: &str, items: &[Item]) -> Vec<Item> {
    let (mut spaces, mut pending, mut follows_word) = (Vec::new(), Vec::new(), false);
    for item in items {
        let has_word = match item.content {
            Content::Tag { is_block, .. } => {
                follows_word &= !is_block;
                pending.retain(|_| !is_block);
                false
            }
            Content::Text => {
                let mut at = item.span.start;
                let bytes = &text.as_bytes()[item.span.clone()];
                for run in bytes.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
                    if !run[0].is_ascii_whitespace() {
                        spaces.append(&mut pending);
                        follows_word = true;
                    } else if follows_word && ![&b" "[..], b"  "].contains(&run) {
                        pending.push(Item { span: at..at + run.len(), content: Content::Character(' ') });
                    }
                    at += run.len();
                }
                false
            }
            _ => true,
        };
        if has_word {
            spaces.append(&mut pending);
            follows_word = true;
        }
    }
    spaces
}

/// The placeholders that enclose words as a pair of tags does: `{0}here{1}`, `%sSave%s`.
pub(super) fn enclosing_placeholders(text: &str, kept: &[Range<usize>]) -> Vec<[(Range<usize>, Role); 2]> {
    let is_escape = |range: &Range<usize>| range.len() == 2 && text[range.start..].starts_with('\\');
    let placeholders = Vec::from_iter(kept.iter().filter(|range| is_placeholder(&text[(*range).clone()])));
    let (mut pairs, mut open) = (Vec::new(), Vec::<&Range<usize>>::new());
    for range in placeholders {
        let (before, after) = (&text[..range.start], &text[range.end..]);
        let opens = !before.ends_with(joins)
            && after.chars().take(2).filter(|&c| joins(c) && c.is_alphabetic()).count() == 2;
        let closes = before.ends_with(|c: char| joins(c) || ".!?…".contains(c)) && !after.starts_with(joins);
        // Each may touch the next, as in `car{% endif %}{% endif %}`.
        let follows_pair =
            pairs.last().is_some_and(|pair: &[(Range<usize>, Role); 2]| pair[1].0.end == range.start);
        if is_escape(range) {
            open.clear();
        } else if let Some(first) = open.pop_if(|_| closes || follows_pair && !opens) {
            let pair = [(first.clone(), Role::Open), (range.clone(), Role::Close)];
            pairs.extend(Some(pair).filter(|_| !text[first.end..range.start].contains(is_line_break)));
        } else if opens && open.len() < MAX_DEPTH {
            open.push(range);
        }
    }
    pairs
}
