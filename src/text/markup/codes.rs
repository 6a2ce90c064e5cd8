//! The one reading of a message: its arguments, its tags, and the markup of its own syntax.

use std::borrow::Cow;
use std::ops::Range;

use super::options::Lifting;
use super::parts::{Part, parts_of};
use super::tokens::{Kind as TokenKind, Token, tokenize};
use super::tree::{Item, items};
use super::{Markup, xliff};
use crate::Result;
use crate::text::interrupt::Interrupt;
use crate::text::placeholders::is_money;
use crate::text::span::touching;
use crate::text::syntax::{Code, Kind, Layer, Order, Syntax, Tally};

/// The codes of a message, in the order of their starts. An argument may lie inside another code.
pub fn codes(text: &str, markup: Markup, syntax: &Syntax) -> Result<Vec<Code>> {
    Ok(read(text, syntax, &markup.into(), &Interrupt::default())?.0)
}

/// The same, and the text as XML or HTML divides it.
pub(super) fn read(
    text: &str,
    syntax: &Syntax,
    how: &Lifting,
    interrupt: &Interrupt,
) -> Result<(Vec<Code>, Vec<Item>)> {
    let mut arguments = syntax.read_where(text, Layer::Arguments, &|_| true, interrupt);
    arguments.retain(|code| !is_money(text, &code.span, how.language));
    let masked = if how.markup == Markup::None { text.into() } else { masked(text, &arguments) };
    let tokens = tokenize(&masked, how.markup, interrupt)?;
    let is_tag = |(_, part): &(Range<usize>, Part)| !matches!(part, Part::Text | Part::Character(_));
    let tags = Vec::from_iter(parts_of(&masked, &tokens, how.markup).into_iter().filter(is_tag));
    let walls = Vec::from_iter(tags.iter().map(|(span, _)| span.clone()));
    // XLIFF's codes are told by their ids, and a target need not repeat what they hold.
    let is_identified = |tag: &Range<usize>| how.markup == Markup::Xml && text[tag.clone()].contains(" id=");
    arguments.retain(|code| !touching(&walls, &code.span).iter().any(is_identified));

    let filled = Vec::from_iter(arguments.iter().map(|code| code.span.clone()));
    let protected =
        how.patterns.iter().map(|pattern| pattern.find_iter(text).map(|found| found.range()).collect());
    let protected: Vec<Vec<_>> = protected.collect();
    let fits = |span: &Range<usize>| {
        let is_inside = |own: &Range<usize>| span.start <= own.start && own.end <= span.end && own != span;
        touching(&walls, span).is_empty()
            && touching(&filled, span).iter().all(is_inside)
            && protected.iter().flat_map(|matches| touching(matches, span)).all(Range::is_empty)
    };
    let mut codes = syntax.read_where(text, Layer::Markup, &fits, interrupt);
    codes.append(&mut arguments);
    codes.extend(tags.into_iter().filter_map(|(span, part)| of_tag(&tokens, span, part)));
    codes.sort_by_key(|code| (code.span.start, std::cmp::Reverse(code.span.end)));
    Ok((codes, items(text, &tokens, how, interrupt)?))
}

/// The text without the signs of markup in its arguments, which a program replaces before any markup is parsed.
fn masked<'t>(text: &'t str, arguments: &[Code]) -> Cow<'t, str> {
    let mut masked = Cow::Borrowed(text);
    for Code { span, .. } in arguments {
        for (at, _) in text[span.clone()].match_indices(['<', '>', '&', '"', '\'']) {
            masked.to_mut().replace_range(span.start + at..=span.start + at, "_");
        }
    }
    masked
}

/// Its key is its name and its id. Other attributes may be localized, as a link's address is.
fn of_tag(tokens: &[Token], span: Range<usize>, part: Part) -> Option<Code> {
    let (name, tag) = match tokens.get(tokens.partition_point(|token| token.span.start < span.start))?.kind {
        TokenKind::Open(tag) | TokenKind::Empty(tag) => (tag.name.to_lowercase(), Some(tag)),
        TokenKind::Close(name) => (name.to_lowercase(), None),
        _ => return None,
    };
    let kind = match part {
        Part::Open => Kind::Open,
        Part::Close => Kind::Close,
        _ => Kind::Mark,
    };
    // A translator may add annotations, and places to break a word. `<x></x>` is `<x/>`.
    let is_free = ["mrk", "sm", "wbr"].contains(&&*name) || name == "x" && tag.is_none();
    let id = tag.and_then(|tag| tag.attribute("id").or(tag.attribute("startRef")));
    Some(Code {
        tally: if is_free { Tally::Never } else { Tally::AsOften },
        order: if tag.is_some_and(|tag| xliff::keeps_order(&tag)) { Order::Fixed } else { Order::Free },
        ..Code::new(span, kind, id.map_or(name.clone(), |id| format!("{name} {id}")), Layer::Markup)
    })
}
