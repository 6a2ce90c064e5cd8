//! Takes all that is not text out of a message.

use super::accelerator;
use super::build::Source;
use super::carve::{self, carve};
use super::lifted::Lifted;
use super::options::Lifting;
use super::tree::{Content, Item, Role};
use super::{Markup, codes};
use crate::Result;
use crate::error::ensure;
use crate::text::MAX_TEXT_BYTES;
use crate::text::interrupt::Interrupt;
use crate::text::syntax::Syntax;
use crate::text::wrapping::soft_breaks;

/// Takes the tags, entities and menu accelerator out of `text`.
///
/// Malformed markup is an error with its byte position, and so is an ICU message with branches.
pub fn lift<'t, 's>(text: &'t str, how: impl Into<Lifting<'s>>) -> Result<Lifted<'t>> {
    ensure!(text.len() <= MAX_TEXT_BYTES, LimitExceeded, "the text passes the limit of 16 MiB");
    let (how, never) = (how.into(), Interrupt::default());
    let syntax = how.syntax.cloned().unwrap_or_else(|| Syntax::default().for_source(text));
    let (codes, items) = codes::read(text, &syntax, &how, how.interrupt.unwrap_or(&never))?;
    let mut items = carve::with_codes(items, &codes, how.is_restored);
    let is_lone =
        |item: &&Item| matches!(item.content, Content::Tag { role: Role::LoneOpen | Role::LoneClose, .. });
    let unpaired = items.iter().filter(is_lone).map(|item| item.span.clone()).collect();
    if how.markup == Markup::Html {
        let spaces = carve::collapsed_spaces(text, &items);
        items = carve(items, spaces);
    } else if how.is_wrapped {
        let spaces =
            soft_breaks(text).into_iter().map(|span| Item { span, content: Content::Character(' ') });
        items = carve(items, spaces.collect());
    }
    let source = Source { text, codes: &codes, format: syntax.format(), how: &how };
    let mut lifted = Lifted::build(&source, &items)?;
    let pairs = if how.is_restored { placeholders_as_tags(&lifted, &items) } else { Vec::new() };
    if !pairs.is_empty() {
        items = carve(items, pairs);
        lifted = Lifted::build(&source, &items)?;
    }
    let lifted = without_accelerator(lifted, &source, items)?;
    Ok(Lifted { codes, unpaired, ..lifted })
}

/// Tags for the placeholders that enclose words, so that the model sees those words alone.
fn placeholders_as_tags(lifted: &Lifted, items: &[Item]) -> Vec<Item> {
    let pairs = carve::enclosing_placeholders(&lifted.plain, &lifted.kept).into_iter().filter_map(|pair| {
        let is_plain = !lifted.has_tags_in(&(pair[0].0.start..pair[1].0.end));
        let tags = pair.map(|(range, role)| Item {
            span: lifted.offsets.to_marked(range),
            content: Content::Tag { role, is_block: false },
        });
        (is_plain && tags.iter().all(|tag| carve::is_text(items, &tag.span))).then_some(tags)
    });
    let mut tags = Vec::from_iter(pairs.flatten());
    tags.sort_by_key(|tag| tag.span.start);
    tags
}

/// A marker that a tag parts from its key is ordinary text, and so is one in what the user has protected.
fn without_accelerator<'t>(
    lifted: Lifted<'t>,
    source: &Source<'t, '_>,
    items: Vec<Item>,
) -> Result<Lifted<'t>> {
    let is_free = |at: usize| {
        let matches = source.how.patterns.iter().flat_map(|pattern| pattern.find_iter(&lifted.plain));
        let protected = lifted.protected.iter().map(|(range, _)| range.clone());
        lifted.marks.iter().all(|mark| mark.at != at + 1)
            && !matches.map(|found| found.range()).chain(protected).any(|range| range.contains(&at))
    };
    let found =
        accelerator::find(&lifted.plain, &lifted.kept, source.how.is_word).filter(|&(at, _)| is_free(at));
    let Some((at, accelerator)) = found else { return Ok(lifted) };
    let marker = Item { span: lifted.offsets.to_marked(at..at + 1), content: Content::Marker };
    Ok(Lifted { accelerator: Some(accelerator), ..Lifted::build(source, &carve(items, vec![marker]))? })
}
