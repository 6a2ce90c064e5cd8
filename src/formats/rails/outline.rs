//! The entries and items of a locale. In a block each runs from the end of the line before it, so it has its comments.

use super::tree::{Kind, Value, line_end, skip_blank};
use crate::formats::forms;
use crate::formats::outline::{Children, Content, Node};
use crate::language::plurals::OTHER;

pub fn root(text: &str, key: &Value, entries: &Value) -> Node {
    let start = after_colon(text, key);
    let end = if is_block(entries) { line_end(text, entries.span.end) } else { entries.span.end };
    let content = if entries.span.is_empty() { Content::Blank } else { content(text, start, entries) };
    Node::root(text, start.min(end)..end, content)
}

pub fn is_plural(entries: &[(Value, Value)]) -> bool {
    let is_form = |(key, value): &(Value, Value)| {
        key.text().and_then(forms::category).is_some()
            && matches!(value.kind, Kind::Scalar { .. } | Kind::Alias)
    };
    entries.iter().all(is_form) && entries.iter().any(|(key, _)| key.text() == Some(OTHER))
}

fn is_block(value: &Value) -> bool {
    matches!(value.kind, Kind::Mapping { is_flow: false, .. } | Kind::Sequence { is_flow: false, .. })
}

fn after_colon(text: &str, key: &Value) -> usize {
    text.ceil_char_boundary(skip_blank(text, key.span.end) + 1)
}

/// That of a value whose key's colon ends at the byte `colon`.
fn content(text: &str, colon: usize, value: &Value) -> Content {
    let start = if is_block(value) { line_end(text, colon) } else { value.span.start + 1 };
    let mut children =
        Children { start, separator: if is_block(value) { "" } else { "," }, nodes: Vec::new() };
    match &value.kind {
        Kind::Mapping { entries, .. } if !entries.is_empty() => {
            let is_plural = entries.len() > 1 && is_plural(entries);
            for (key, value) in entries {
                let name = key.text().unwrap_or_default();
                let node = Node {
                    key: name.to_owned(),
                    content: content(text, after_colon(text, key), value),
                    is_optional: is_plural && forms::depends_on_language(name),
                    ..Node::default()
                };
                let Some(()) = push(text, &mut children, node, value.span.end) else { return Content::Value };
            }
            Content::Group(children)
        }
        Kind::Sequence { items, .. } if !items.is_empty() => {
            for item in items {
                let Some(()) = push(text, &mut children, Node::default(), item.span.end) else {
                    return Content::Value;
                };
            }
            Content::List(children)
        }
        Kind::Mapping { .. } | Kind::Sequence { .. } => Content::Blank,
        Kind::Scalar { .. } | Kind::Alias => Content::Value,
    }
}

/// Adds the node whose value ends at the byte `end`, unless it is written in some way that leaves it no bytes of its own.
fn push(text: &str, children: &mut Children, node: Node, end: usize) -> Option<()> {
    let is_block = children.separator.is_empty();
    let start = match children.nodes.last_mut() {
        None => children.start,
        Some(last) if is_block => last.span.end,
        Some(last) => {
            last.span.end = skip_blank(text, last.span.end);
            text[last.span.end..].starts_with(',').then_some(last.span.end + 1)?
        }
    };
    let first = Some(skip_blank(text, text.ceil_char_boundary(start))).filter(|first| *first <= end)?;
    children.nodes.push(match is_block {
        true => {
            let before = text[start..first].trim_end_matches(' ');
            let line = start + before.strip_suffix("\r\n").or(before.strip_suffix(['\r', '\n']))?.len();
            let (end, column) = (line_end(text, end), first - start - before.len());
            Node { span: start..end, value: line..end, column: Some(column), ..node }
        }
        false => Node { span: start..end, value: first..end, ..node },
    });
    Some(())
}
