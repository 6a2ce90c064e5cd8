//! Pairs up the tags of a segment and folds each protected element into one item.

use std::ops::{Range, RangeInclusive};

use super::elements::{self, Half};
use super::options::Lifting;
use super::tokens::{Kind, Tag, Token, malformed};
use super::{MAX_DEPTH, Markup, xliff};
use crate::Result;
use crate::error::ensure;
use crate::text::interrupt::Interrupt;
use crate::text::sentences::is_line_break;

/// Protected text up to this length is shown to the model. Longer text could hold sentences of its own.
const MAX_SHOWN_BYTES: usize = 48;
/// What the model sees in place of protected text that it is not shown.
const MASK: &str = "X";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Open,
    Close,
    /// An element without text.
    Point,
    /// A start tag whose partner is elsewhere. It keeps its order among its neighbours.
    LoneOpen,
    LoneClose,
}

impl Role {
    /// The role in which a tag keeps its place among the others.
    pub fn fixed_in_order(self) -> Self {
        match self {
            Self::Close | Self::LoneClose => Self::LoneClose,
            _ => Self::LoneOpen,
        }
    }
}

pub(super) enum Content {
    Text,
    Character(char),
    /// An accelerator's marker.
    Marker,
    /// An element that stays as it is, with the words that stand for it in the plain text.
    Protected(String),
    /// An element that stands for a value.
    Value {
        is_number: bool,
    },
    /// The code with this number, which stays in the plain text.
    Code(usize),
    Tag {
        role: Role,
        is_block: bool,
    },
}

/// A stretch of the original text. The `Open` and `Close` items are well nested.
pub(super) struct Item {
    pub span: Range<usize>,
    pub content: Content,
}

pub(super) fn items(text: &str, tokens: &[Token], how: &Lifting, interrupt: &Interrupt) -> Result<Vec<Item>> {
    let markup = how.markup;
    let partners = pair_elements(tokens, markup)?;
    let mut items: Vec<Item> = Vec::new();
    let mut halves = Vec::new();
    let mut next = 0;
    while let Some(token) = tokens.get(next).filter(|_| interrupt.allows_step()) {
        let text_before = items.last().filter(|item| matches!(item.content, Content::Text));
        let from = text_before.map_or(token.span.start, |item| item.span.start);
        if let Kind::Open(_) = token.kind
            && let Some((span, shown)) = elements::formula(text, from, token.span.start)
        {
            if let Some(before) = items.last_mut() {
                before.span.end = before.span.end.min(span.start);
            }
            next += tokens[next..].partition_point(|token| token.span.end <= span.end);
            items.push(Item { span, content: Content::Protected(shown) });
            continue;
        }
        let partner = partners[next];
        let mut last = next;
        let tag_item = |role, name| Content::Tag { role, is_block: elements::is_block(name) };
        let content = match &token.kind {
            Kind::Open(tag) | Kind::Empty(tag)
                if how.has_kept_text
                    && let Some(is_number) = value(text, tokens, next..=partner.unwrap_or(next), tag) =>
            {
                last = partner.unwrap_or(next);
                Content::Value { is_number }
            }
            Kind::Open(Tag { name: "x", .. }) if partner == Some(next + 1) => {
                last = next + 1;
                tag_item(Role::Point, "x")
            }
            Kind::Text => Content::Text,
            // As a raw character it would add a line to the output.
            Kind::Character(c) if c.is_control() || is_line_break(*c) => {
                Content::Tag { role: Role::Point, is_block: true }
            }
            Kind::Character(c) => Content::Character(*c),
            Kind::UnknownEntity => Content::Protected(MASK.to_owned()),
            Kind::Aside => tag_item(Role::Point, ""),
            Kind::Close(name) => {
                tag_item(if partner.is_some() { Role::Close } else { Role::LoneClose }, name)
            }
            Kind::Open(tag) if !is_void(tag.name, markup) => {
                let (before, content) = (&text[..token.span.start], &text[token.span.end..]);
                let is_native =
                    elements::holds_native_code(tag, content) || elements::is_index(tag, before, content);
                if !is_native && !elements::is_protected(tag) {
                    tag_item(if partner.is_some() { Role::Open } else { Role::LoneOpen }, tag.name)
                } else if let Some(end) = partner {
                    last = end;
                    halves.extend(elements::half(tag).map(|half| (items.len(), half)));
                    let is_read = !is_native && !elements::is_block(tag.name);
                    let shown = is_read.then(|| shown_text(text, &tokens[next + 1..end])).flatten();
                    shown.map_or_else(
                        || tag_item(Role::Point, xliff::element(tag).unwrap_or(tag.name)),
                        Content::Protected,
                    )
                } else {
                    last = unclosed_extent(tokens, &partners, next, tag);
                    tag_item(Role::LoneOpen, tag.name)
                }
            }
            Kind::Empty(tag) if let Some(end) = protected_stretch(tokens, &partners, next, tag) => {
                last = end;
                shown_text(text, &tokens[next + 1..end])
                    .map_or_else(|| tag_item(Role::Point, tag.name), Content::Protected)
            }
            Kind::Open(tag) | Kind::Empty(tag) => {
                halves.extend(elements::half(tag).map(|half| (items.len(), half)));
                tag_item(Role::Point, xliff::element(tag).unwrap_or(tag.name))
            }
        };
        // A CDATA section's token leaves out its brackets, which a protected stretch has to keep.
        let ends_in_data = last > next
            && matches!(tokens[last].kind, Kind::Text)
            && text[..tokens[last].span.start].ends_with("<![CDATA[");
        let end = tokens[last].span.end + if ends_in_data { "]]>".len() } else { 0 };
        // A formula may have taken the start of a text.
        let start = items.last().map_or(0, |item| item.span.end).max(token.span.start);
        items.push(Item { span: start..end.min(text.len()), content });
        next = last + 1;
    }
    pair_halves(&mut items, &halves);
    Ok(items)
}

/// If the element in these tokens stands for a value: whether that is a number.
fn value(text: &str, tokens: &[Token], element: RangeInclusive<usize>, tag: &Tag) -> Option<bool> {
    let (first, last) = (&tokens[*element.start()], &tokens[*element.end()]);
    let content = text.get(first.span.end..last.span.start).unwrap_or_default();
    let is_empty = content.is_empty() && !matches!(last.kind, Kind::Open(_));
    (is_empty || !content.is_empty() && elements::holds_native_code(tag, content)).then_some(())?;
    // Another element without text hides what is beyond it, as a letter would.
    let text_of = |token: &Token| match token.kind {
        Kind::Text => Some(&text[token.span.clone()]),
        Kind::Character(c) if c.is_whitespace() => Some(" "),
        Kind::Character('"' | '\'') => Some("\""),
        Kind::Open(tag) if !elements::is_block(tag.name) => None,
        Kind::Close(name) if !elements::is_block(name) => None,
        Kind::Open(_) | Kind::Close(_) => Some(""),
        _ => Some(MASK),
    };
    let before = tokens[..*element.start()].iter().rev().take(MAX_DEPTH).find_map(text_of);
    let after = tokens[element.end() + 1..].iter().take(MAX_DEPTH).find_map(text_of);
    // A space alone follows some other element, which may well hold words.
    let before = before.map(|own| if own == " " && *element.start() > 1 { "X " } else { own });
    let around = [before, after].map(Option::unwrap_or_default);
    xliff::is_value(tag, content, around).then(|| xliff::is_number(tag, content))
}

fn is_void(name: &str, markup: Markup) -> bool {
    markup == Markup::Html && elements::is_html_void(name)
}

/// The partner of each start and end tag that has one in this segment.
fn pair_elements(tokens: &[Token], markup: Markup) -> Result<Vec<Option<usize>>> {
    let is_html = markup == Markup::Html;
    let same = |a: &str, b: &str| if is_html { a.eq_ignore_ascii_case(b) } else { a == b };
    let mut partners = vec![None; tokens.len()];
    let mut open: Vec<(usize, &str)> = Vec::new();
    for (number, token) in tokens.iter().enumerate() {
        let at = token.span.start;
        match token.kind {
            Kind::Open(Tag { name, .. }) if !is_void(name, markup) => {
                while open.pop_if(|(_, other)| is_html && elements::ends_implicitly(other, name)).is_some() {}
                ensure!(
                    open.len() < MAX_DEPTH,
                    LimitExceeded,
                    "at byte {at} the markup nests deeper than {MAX_DEPTH}, the limit"
                );
                open.push((number, name));
            }
            Kind::Close(name) if !is_void(name, markup) => {
                while open
                    .pop_if(|(_, other)| is_html && !same(other, name) && elements::has_optional_end(other))
                    .is_some()
                {}
                if let Some((start, other)) = open.pop() {
                    if !same(other, name) {
                        let start_at = tokens[start].span.start;
                        return Err(malformed(
                            at,
                            format_args!(
                                "</{name:.40}> comes while <{other:.40}> from byte {start_at} is open"
                            ),
                        ));
                    }
                    (partners[start], partners[number]) = (Some(number), Some(start));
                }
            }
            _ => {}
        }
    }
    Ok(partners)
}

/// The last token of a protected element without an end tag: it runs to its next sibling, its parent's end
/// or the end of the segment.
fn unclosed_extent(tokens: &[Token], partners: &[Option<usize>], start: usize, tag: &Tag) -> usize {
    let mut last = start;
    while let Some(token) = tokens.get(last + 1) {
        match (&token.kind, partners[last + 1]) {
            (Kind::Close(_), _) => break,
            (Kind::Open(next), _) if elements::ends_implicitly(tag.name, next.name) => break,
            (_, partner) => last = partner.unwrap_or(last + 1),
        }
    }
    last
}

/// The `em` that ends what an XLIFF `sm` protects, if no element crosses the stretch between them.
fn protected_stretch(tokens: &[Token], partners: &[Option<usize>], start: usize, tag: &Tag) -> Option<usize> {
    let Half::Start(key) = elements::half(tag).filter(|_| elements::is_protected(tag))? else { return None };
    let mut next = start + 1;
    loop {
        match &tokens.get(next)?.kind {
            Kind::Empty(end) if elements::half(end) == Some(Half::End(key)) => return Some(next),
            Kind::Empty(other) if elements::is_protected(other) => return None,
            Kind::Close(_) => return None,
            _ => next = partners[next].unwrap_or(next) + 1,
        }
    }
}

/// The words that stand for a protected element, or `None` if it has no text.
fn shown_text(text: &str, content: &[Token]) -> Option<String> {
    let mut shown = String::new();
    for token in content {
        match token.kind {
            Kind::Text => shown.push_str(&text[token.span.clone()]),
            Kind::Character(c) => shown.push(c),
            Kind::UnknownEntity => shown.push_str(MASK),
            _ => {}
        }
    }
    let shown = shown.trim();
    let has_stop = shown.contains(['!', '?', '。', '…']) || shown.contains(". ") || shown.ends_with('.');
    let is_phrase = shown.len() <= MAX_SHOWN_BYTES
        && !has_stop
        && !shown.contains(|c: char| c == '{' || c.is_control() || is_line_break(c));
    (!shown.is_empty()).then(|| if is_phrase { shown } else { MASK }.to_owned())
}

/// Makes a pair of each `bpt` and `ept`, and their like, that nest with all else. The others become lone.
pub(super) fn pair_halves(items: &mut [Item], halves: &[(usize, Half)]) {
    let set_role = |item: &mut Item, role| {
        item.content =
            Content::Tag { role, is_block: matches!(item.content, Content::Tag { is_block: true, .. }) }
    };
    let mut halves = halves.iter().peekable();
    // `None` stands for an element's own start tag.
    let mut open: Vec<Option<(usize, &str)>> = Vec::new();
    for number in 0..items.len() {
        match (halves.next_if(|(at, _)| *at == number), &items[number].content) {
            (Some(&(_, Half::Start(key))), _) => {
                set_role(&mut items[number], Role::LoneOpen);
                if open.len() < MAX_DEPTH {
                    open.push(Some((number, key)));
                }
            }
            (Some(&(_, Half::End(key))), _) => {
                match open.pop_if(|top| top.is_some_and(|(_, other)| other == key)) {
                    Some(Some((start, _))) => {
                        set_role(&mut items[start], Role::Open);
                        set_role(&mut items[number], Role::Close);
                    }
                    _ => set_role(&mut items[number], Role::LoneClose),
                }
            }
            (_, Content::Tag { role: Role::Open, .. }) => open.push(None),
            (_, Content::Tag { role: Role::Close, .. }) => while let Some(Some(_)) = open.pop() {},
            // A pair may move, and a lone tag must not move with it.
            (_, Content::Tag { role: Role::LoneOpen | Role::LoneClose, .. }) => {
                while open.pop_if(|top| top.is_some()).is_some() {}
            }
            _ => {}
        }
    }
}
