//! Builds the plain text, and notes where each tag stood in it.

use std::ops::Range;

use super::Markup;
use super::kept::{self, Facts};
use super::lifted::{Lifted, Mark};
use super::options::Lifting;
use super::tree::{Content, Item, Role};
use crate::Result;
use crate::text::interrupt::Interrupt;
use crate::text::placeholders;
use crate::text::syntax::printf::can_be_numbered;
use crate::text::syntax::{Code, Kind, MessageFormat, Order};
use crate::text::words::is_unspaced;

/// Signs that begin a code in some syntax. Written as entities they begin none, and so they stay entities.
const SIGNS: &str = "\"'{}[]%$#@|*`\\";

/// A message with all that has been read of it.
pub(super) struct Source<'t, 'r> {
    pub text: &'t str,
    pub codes: &'r [Code],
    pub format: MessageFormat,
    pub how: &'r Lifting<'r>,
}

impl<'r> Source<'_, 'r> {
    fn code_at(&self, span: &Range<usize>) -> Option<&'r Code> {
        let code = self.codes.get(self.codes.partition_point(|code| code.span.start < span.start))?;
        (code.span.start == span.start).then_some(code)
    }

    fn is_ordered(&self, span: &Range<usize>) -> bool {
        self.code_at(span).is_some_and(|code| code.order == Order::Fixed)
    }
}

/// A range of the plain text that stands for a code.
type Value<'t> = (Range<usize>, Facts<'t>);

impl<'t> Lifted<'t> {
    pub(super) fn build(
        source @ &Source { text, format, how, .. }: &Source<'t, '_>,
        items: &[Item],
    ) -> Result<Self> {
        let plain = String::with_capacity(text.len());
        let (mut lifted, mut values) =
            (Self { markup: how.markup, format, plain, ..Self::default() }, Vec::new());
        let runs = items.chunk_by(|a, b| is_tag(a) && is_tag(b));
        for run in runs.take_while(|_| how.interrupt.is_none_or(Interrupt::allows_step)) {
            let span = run[0].span.clone();
            match run[0].content {
                Content::Tag { .. } => lifted.push_tags(source, run),
                Content::Text => drop(lifted.push_text(text, span)),
                Content::Marker => {}
                Content::Character(c) => {
                    if !c.is_ascii() || SIGNS.contains(c) {
                        lifted.spellings.insert(c, &text[span.clone()]);
                    }
                    lifted.push_whole(c.encode_utf8(&mut [0; 4]), span);
                }
                Content::Code(nth) => values.extend(lifted.push_code(source, &source.codes[nth])),
                Content::Protected(ref shown) => drop(lifted.push_protected(text, shown, span)),
                Content::Value { is_number } => {
                    let facts = Facts {
                        is_value: true,
                        is_number,
                        is_ordered: source.is_ordered(&span),
                        ..Facts::default()
                    };
                    // It looks like a placeholder, so that it matches one in a memory.
                    values.push((lifted.push_protected(text, &format!("{{{}}}", values.len()), span), facts));
                }
            }
        }
        let protected = lifted.protected.iter().map(|(range, _)| range.clone()).collect();
        lifted.kept =
            kept::find(&lifted.plain, protected, values.iter().map(|(range, _)| range.clone()), how)?;
        lifted.facts = lifted.kept.iter().map(|range| lifted.facts_of(text, range, &values)).collect();
        let all = lifted
            .kept
            .iter()
            .map(|range| lifted.original(range))
            .chain(lifted.marks.iter().map(|mark| mark.raw));
        // All must get a number or none, and one inside other kept text cannot.
        lifted.may_number = format == MessageFormat::Printf
            && how.is_restored
            && all.filter(|text| placeholders::holds_unnumbered(text)).all(can_be_numbered);
        Ok(lifted)
    }

    fn push_text(&mut self, text: &str, span: Range<usize>) -> Range<usize> {
        let plain = self.plain.len()..self.plain.len() + span.len();
        self.plain.push_str(&text[span.clone()]);
        self.offsets.push(plain.clone(), span, true);
        plain
    }

    fn push_protected(&mut self, text: &'t str, shown: &str, span: Range<usize>) -> Range<usize> {
        let plain = self.push_whole(shown, span.clone());
        self.protected.push((plain.clone(), &text[span]));
        plain
    }

    /// An apostrophe is the model's to place, and any other escaped character is kept.
    fn push_code(&mut self, &Source { text, how, .. }: &Source<'t, '_>, code: &Code) -> Option<Value<'t>> {
        let (span, raw) = (code.span.clone(), &text[code.span.clone()]);
        let facts = Facts {
            raw: Some(raw),
            stands_apart: [code.stands_apart; 2],
            ends_at_space: code.ends_at_space,
            ..Facts::default()
        };
        if let Kind::Escape(c) = code.kind
            && how.is_restored
        {
            self.spellings.insert(c, raw);
            return Some((self.push_whole(c.encode_utf8(&mut [0; 4]), span), facts)).filter(|_| c != '\'');
        }
        let (is_number, is_ordered) =
            (code.kind == Kind::Number, code.order == Order::Fixed || !code.is_value());
        // A stray sign is shown as it is.
        Some((self.push_text(text, span), Facts { is_value: raw.len() > 1, is_number, is_ordered, ..facts }))
    }

    fn facts_of(&self, text: &'t str, kept: &Range<usize>, values: &[Value<'t>]) -> Facts<'t> {
        let rest = &values[values.partition_point(|(range, _)| range.start < kept.start)..];
        let inside = &rest[..rest.partition_point(|(range, _)| range.end <= kept.end)];
        let first = inside.first().filter(|(range, _)| range.start == kept.start).map(|(_, facts)| *facts);
        let last = inside.last().filter(|(range, _)| range.end == kept.end).map(|(_, facts)| *facts);
        let (plain, marked) = (&self.plain[kept.clone()], self.offsets.to_marked(kept.clone()));
        // What is written as it was cannot come alive, as `&#123;&#123;` would.
        let is_verbatim = !inside.is_empty()
            || placeholders::is_unnumbered(plain)
            || self.markup != Markup::None && is_escaped(&text[marked.clone()]);
        Facts {
            raw: (is_verbatim && !self.is_protected(kept) && !self.has_tags_in(kept)).then(|| &text[marked]),
            is_ordered: inside.iter().any(|(_, facts)| facts.is_ordered)
                || first.is_none() && placeholders::is_switch(plain),
            stands_apart: [first, last].map(|facts| facts.is_some_and(|facts| facts.stands_apart[0])),
            ends_at_space: last.is_some_and(|facts| facts.ends_at_space),
            ..first.unwrap_or_default()
        }
    }

    fn push_whole(&mut self, shown: &str, span: Range<usize>) -> Range<usize> {
        let plain = self.plain.len()..self.plain.len() + shown.len();
        self.plain.push_str(shown);
        self.offsets.push(plain.clone(), span, false);
        plain
    }

    /// Adds tags that have no text between them.
    fn push_tags(&mut self, source @ &Source { text, .. }: &Source<'t, '_>, run: &[Item]) {
        let roles = || run.iter().filter_map(tag_of);
        let next = text[run[run.len() - 1].span.end..].chars().next();
        let first_block = roles().position(|(_, is_block)| is_block);
        // `<ui>File</ui><ui>Open</ui>` and `one<x/>Two` are two phrases, but `<b>Power</b>Point` is one word.
        let only = |wanted: Role| roles().all(|(role, _)| role == wanted);
        let parts_phrases = !only(Role::Open)
            && !only(Role::Close)
            && self.plain.ends_with(|c: char| c.is_alphanumeric() || ".!?:".contains(c))
            && next.is_some_and(char::is_uppercase);
        let break_at = first_block
            .or_else(|| roles().position(|(role, _)| role != Role::Close).filter(|_| parts_phrases));

        let first_mark = self.marks.len();
        for (number, (item, (role, _))) in run.iter().zip(roles()).enumerate() {
            if break_at == Some(number) {
                self.added_breaks.push(self.plain.len());
                self.plain.push('\n');
            }
            let raw = &text[item.span.clone()];
            let code = source.code_at(&item.span);
            self.marks.push(Mark {
                is_ordered: source.is_ordered(&item.span)
                    || code.is_none() && !raw.starts_with('<') && placeholders::is_switch(raw),
                stands_apart: code.is_some_and(|code| code.stands_apart),
                ..Mark::new(self.plain.len(), role, raw)
            });
        }
        if break_at.is_none() && only(Role::Point) && !next.is_none_or(char::is_alphanumeric) {
            self.absorb_space(first_mark, next == Some(' '));
        } else if only(Role::Point) && self.plain.ends_with(is_unspaced) && next.is_some_and(is_unspaced) {
            // Here too it may stand for a word, although no space shows that.
            self.marks.last_mut().into_iter().for_each(|last| last.space_after = true);
        }
    }

    /// A tag that stands like a word takes the space before it along, so that `at least <x/> minutes`
    /// leaves one space and `Open <x/>.` none.
    fn absorb_space(&mut self, first_mark: usize, space_follows: bool) {
        let Some(before) = self.plain.strip_suffix(' ') else { return };
        let is_taken = first_mark > 0 && self.marks[first_mark - 1].at > before.len();
        if is_taken || !before.ends_with(|c: char| !c.is_whitespace()) {
            return;
        }
        self.plain.pop();
        self.offsets.truncate(self.plain.len());
        for mark in &mut self.marks[first_mark..] {
            mark.at -= 1;
        }
        self.marks[first_mark].space_before = true;
        if let Some(last) = self.marks.last_mut() {
            last.space_after = space_follows;
        }
    }
}

/// Not so the text of a CDATA section, whose brackets are not written again.
fn is_escaped(raw: &str) -> bool {
    let is_entity = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#').starts_with(';')
    };
    !raw.contains(['<', '>']) && raw.split('&').skip(1).all(is_entity)
}

fn tag_of(item: &Item) -> Option<(Role, bool)> {
    match item.content {
        Content::Tag { role, is_block } => Some((role, is_block)),
        _ => None,
    }
}

fn is_tag(item: &Item) -> bool {
    tag_of(item).is_some()
}
