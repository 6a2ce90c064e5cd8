//! Builds the plain text, and notes where each tag stood in it.

use std::ops::Range;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::accelerator::{self, Accelerator};
use super::carve::{self, carve};
use super::tree::{Content, Item, Role, items};
use super::{Markup, MessageFormat, Syntax, tokens};
use crate::Result;
use crate::error::ensure;
use crate::text::interrupt::Interrupt;
use crate::text::offsets::OffsetMap;
use crate::text::sentences::trimmed;
use crate::text::words::is_unspaced;
use crate::text::wrapping::soft_breaks;
use crate::text::{MAX_TEXT_BYTES, placeholders};

/// A text without its markup, and all that is needed to put the markup back.
#[derive(Debug)]
pub struct Lifted<'t> {
    pub(super) markup: Markup,
    pub(super) format: MessageFormat,
    /// Whether placeholders that change places can be given numbers.
    pub(super) may_number: bool,
    pub(super) plain: String,
    pub(super) marks: Vec<Mark<'t>>,
    /// Each protected element: its mask in the plain text, and its own bytes.
    pub(super) protected: Vec<(Range<usize>, &'t str)>,
    /// Line breaks that were added to the plain text so that sentences end there.
    pub(super) added_breaks: Vec<usize>,
    /// The entities that the original uses, such as `&nbsp;`, by their character.
    pub(super) spellings: FxHashMap<char, &'t str>,
    pub(super) accelerator: Option<Accelerator>,
    kept: Vec<Range<usize>>,
    offsets: OffsetMap,
}

/// A tag, at its byte in the plain text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark<'t> {
    pub at: usize,
    pub role: Role,
    pub raw: &'t str,
    /// The tag stood like a word, with a space on this side.
    pub space_before: bool,
    pub space_after: bool,
}

/// Takes the tags, entities and menu accelerator out of `text`.
///
/// Malformed markup is an error with its byte position, and so is an ICU message with branches.
pub fn lift<'t, 's>(text: &'t str, syntax: impl Into<Syntax<'s>>) -> Result<Lifted<'t>> {
    ensure!(text.len() <= MAX_TEXT_BYTES, LimitExceeded, "the text passes the limit of 16 MiB");
    let syntax @ Syntax { markup, .. } = syntax.into();
    let never = Interrupt::default();
    let interrupt = syntax.interrupt.unwrap_or(&never);
    let mut items = items(text, &tokens::tokenize(text, markup, interrupt)?, markup, interrupt)?;
    if markup == Markup::Html {
        let spaces = carve::collapsed_spaces(text, &items);
        items = carve(items, spaces);
    } else if syntax.is_wrapped {
        let spaces =
            soft_breaks(text).into_iter().map(|span| Item { span, content: Content::Character(' ') });
        items = carve(items, spaces.collect());
    }
    if matches!(syntax.format, MessageFormat::Java | MessageFormat::Icu) {
        items = carve(items, carve::quoting(text));
    }
    let mut lifted = Lifted::build(text, &items, syntax)?;
    let pairs = if syntax.is_restored { lifted.placeholders_as_tags(&items) } else { Vec::new() };
    if !pairs.is_empty() {
        items = carve(items, pairs);
        lifted = Lifted::build(text, &items, syntax)?;
    }
    // A marker that a tag parts from its key is ordinary text, and so is one in what the user has protected.
    let found = accelerator::find(&lifted.plain, &lifted.kept, syntax.is_word)
        .filter(|(at, _)| lifted.marks.iter().all(|mark| mark.at != at + 1))
        .filter(|(at, _)| {
            let matches = syntax
                .patterns
                .iter()
                .flat_map(|pattern| pattern.find_iter(&lifted.plain).map(|found| found.range()));
            !matches
                .chain(lifted.protected.iter().map(|(range, _)| range.clone()))
                .any(|range| range.contains(at))
        });
    let Some((at, accelerator)) = found else { return Ok(lifted) };
    let span = lifted.offsets.to_marked(at..at + 1);
    match items.iter_mut().find(|item| item.span == span) {
        Some(whole) => whole.content = Content::Marker,
        None => items = carve(items, vec![Item { span, content: Content::Marker }]),
    }
    Ok(Lifted { accelerator: Some(accelerator), ..Lifted::build(text, &items, syntax)? })
}

impl<'t> Lifted<'t> {
    /// The text to translate. A block element such as `<li>` or `<br>` has become a line break.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// The ranges of the plain text that must come through byte for byte, in order and without overlap:
    /// placeholders, addresses, identifiers and protected elements.
    pub fn kept(&self) -> &[Range<usize>] {
        &self.kept
    }

    /// The plain text of a given translation, and the byte at which that had an accelerator's marker which lifting has
    /// missed. In a language whose words are not known, `Ebenen_größe` looks like an identifier.
    pub fn plain_of_translation(&self, translation: &Lifted) -> (String, Option<usize>) {
        let mut plain = translation.plain.clone();
        let missed = self.accelerator.filter(|_| translation.accelerator.is_none());
        let at = missed.and_then(|accelerator| accelerator.marker_in(&plain, &self.plain));
        at.map(|at| plain.remove(at));
        (plain, at)
    }

    /// Whether this kept range stands for a protected element, such as `<code>`.
    pub fn is_protected(&self, kept: &Range<usize>) -> bool {
        self.protected.binary_search_by_key(&kept.start, |(range, _)| range.start).is_ok()
    }

    /// Whether a term at `span` takes this kept range in.
    pub fn may_be_part_of(&self, kept: &Range<usize>, span: &Range<usize>) -> bool {
        span.start <= kept.start && kept.end <= span.end && !self.is_protected(kept)
    }

    /// The kept ranges that lie within this one.
    pub fn kept_in(&self, plain: &Range<usize>) -> &[Range<usize>] {
        let rest = &self.kept[self.kept.partition_point(|kept| kept.start < plain.start)..];
        &rest[..rest.partition_point(|kept| kept.end <= plain.end)]
    }

    /// Whether this range holds a placeholder that must keep its place among those of its kind.
    pub fn keeps_order(&self, plain: &Range<usize>) -> bool {
        self.kept_in(plain).iter().any(|kept| {
            let is_switch = placeholders::is_switch(&self.plain[kept.clone()]);
            is_switch || !self.may_number && placeholders::holds_unnumbered(self.original(kept))
        })
    }

    /// The same for a tag. Real tags may change places, unless their attributes take arguments.
    pub(super) fn mark_keeps_order(&self, Mark { raw, .. }: &Mark) -> bool {
        placeholders::is_switch(raw) && !raw.starts_with('<')
            || !self.may_number && placeholders::holds_unnumbered(raw)
    }

    /// What is written for a kept range.
    pub fn original(&self, kept: &Range<usize>) -> &str {
        let protected = self.protected.binary_search_by_key(&kept.start, |(range, _)| range.start);
        protected.map_or(&self.plain[kept.clone()], |nth| self.protected[nth].1)
    }

    /// Whether a tag stands inside this range of the plain text, so that word links are needed to place it.
    pub fn has_tags_in(&self, plain: &Range<usize>) -> bool {
        let first = self.marks.partition_point(|mark| mark.at <= plain.start);
        self.marks.get(first).is_some_and(|mark| mark.at < plain.end)
    }

    /// Another plain text with some of the same kept ranges. Each pair has such a range here, and there.
    pub fn relayed(&self, plain: &str, kept: &[(Range<usize>, Range<usize>)]) -> Self {
        let protected = kept
            .iter()
            .filter_map(|(old, new)| Some((new.clone(), self.protected.iter().find(|own| own.0 == *old)?.1)));
        Self {
            plain: plain.to_owned(),
            marks: Vec::new(),
            protected: protected.collect(),
            added_breaks: Vec::new(),
            spellings: Default::default(),
            accelerator: None,
            kept: kept.iter().map(|own| own.1.clone()).collect(),
            offsets: OffsetMap::replacing(plain, &[]).1,
            ..*self
        }
    }

    /// The map between the plain text and the original.
    pub fn offsets(&self) -> &OffsetMap {
        &self.offsets
    }

    fn build(text: &'t str, items: &[Item], syntax: Syntax) -> Result<Self> {
        let mut lifted = Self {
            markup: syntax.markup,
            format: syntax.format,
            may_number: false,
            plain: String::with_capacity(text.len()),
            marks: Vec::new(),
            protected: Vec::new(),
            added_breaks: Vec::new(),
            spellings: FxHashMap::default(),
            accelerator: None,
            kept: Vec::new(),
            offsets: OffsetMap::default(),
        };
        let runs = items.chunk_by(|a, b| is_tag(a) && is_tag(b));
        for run in runs.take_while(|_| syntax.interrupt.is_none_or(Interrupt::allows_step)) {
            let span = run[0].span.clone();
            match &run[0].content {
                Content::Tag { .. } => lifted.push_tags(text, run),
                Content::Text => lifted.push_text(text, span),
                Content::Marker => {}
                Content::Character(c) => {
                    if !c.is_ascii() || matches!(c, '"' | '\'') {
                        lifted.spellings.insert(*c, &text[span.clone()]);
                    }
                    lifted.push_whole(c.encode_utf8(&mut [0; 4]), span);
                }
                Content::Protected(shown) => {
                    let plain = lifted.push_whole(shown, span.clone());
                    lifted.protected.push((plain, &text[span]));
                }
            }
        }
        lifted.find_kept(syntax)?;
        lifted.protect_expressions(text);
        let all = lifted
            .kept
            .iter()
            .map(|range| lifted.original(range))
            .chain(lifted.marks.iter().map(|mark| mark.raw));
        // All must get a number or none. One inside other kept text cannot, and a `*` takes an argument of its own.
        let can_be_numbered =
            |text: &str| text.starts_with('%') && placeholders::is_unnumbered(text) && !text.contains('*');
        lifted.may_number = syntax.format == MessageFormat::Printf
            && syntax.is_restored
            && all.filter(|text| placeholders::holds_unnumbered(text)).all(can_be_numbered);
        Ok(lifted)
    }

    fn push_text(&mut self, text: &str, span: Range<usize>) {
        let start = self.plain.len();
        self.plain.push_str(&text[span.clone()]);
        self.offsets.push(start..self.plain.len(), span, true);
    }

    fn push_whole(&mut self, shown: &str, span: Range<usize>) -> Range<usize> {
        let plain = self.plain.len()..self.plain.len() + shown.len();
        self.plain.push_str(shown);
        self.offsets.push(plain.clone(), span, false);
        plain
    }

    /// Adds tags that have no text between them.
    fn push_tags(&mut self, text: &'t str, run: &[Item]) {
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
            self.marks.push(Mark {
                at: self.plain.len(),
                role,
                raw,
                space_before: false,
                space_after: false,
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

    /// Protected elements come first, then the host's patterns, and our own get what is left.
    fn find_kept(&mut self, syntax: Syntax) -> Result<()> {
        let (text, mut kept) =
            (&*self.plain, Vec::from_iter(self.protected.iter().map(|(range, _)| range.clone())));
        let with_matches = |kept: Vec<_>, pattern: &Regex| {
            let matches =
                |gap: &str| Ok(pattern.find_iter(gap).map(|found| trimmed(gap, found.range())).collect());
            with_found_between(text, &kept, matches)
        };
        kept = syntax.patterns.iter().try_fold(kept, with_matches)?;
        kept = with_found_between(text, &kept, |gap| {
            Ok(placeholders::find_until(gap, syntax.interrupt.unwrap_or(&Interrupt::default()))?
                .into_iter()
                .filter(|range| !placeholders::is_money(gap, range, syntax.language))
                .collect())
        })?;
        self.kept = syntax.variables.iter().try_fold(kept, with_matches)?;
        Ok(())
    }

    /// A template's `{{ a > b }}` and i18next's `<1>` would break if it were escaped as text is.
    fn protect_expressions(&mut self, text: &'t str) {
        let is_expression = |kept: &&Range<usize>| {
            let own = &self.plain[(*kept).clone()];
            (own.starts_with(['{', '$'])
                || own.trim_start_matches(['<', '/']).starts_with(|c: char| c.is_ascii_digit()))
                && own.contains(['&', '<', '>'])
                && !self.is_protected(kept)
                && !self.has_tags_in(kept)
        };
        let found = self.kept.iter().filter(|_| self.markup != Markup::None).filter(is_expression);
        let found =
            Vec::from_iter(found.map(|kept| (kept.clone(), &text[self.offsets.to_marked(kept.clone())])));
        self.protected.extend(found);
        self.protected.sort_by_key(|(range, _)| range.start);
    }

    /// Tags for the placeholders that enclose words, so that the model sees those words alone.
    fn placeholders_as_tags(&self, items: &[Item]) -> Vec<Item> {
        let pairs = carve::enclosing_placeholders(&self.plain, &self.kept).into_iter().filter_map(|pair| {
            let is_plain = !self.has_tags_in(&(pair[0].0.start..pair[1].0.end));
            let tags = pair.map(|(range, role)| Item {
                span: self.offsets.to_marked(range),
                content: Content::Tag { role, is_block: false },
            });
            (is_plain && tags.iter().all(|tag| carve::holder(items, &tag.span).is_some())).then_some(tags)
        });
        let mut tags = Vec::from_iter(pairs.flatten());
        tags.sort_by_key(|tag| tag.span.start);
        tags
    }
}

/// `taken`, and what `find` finds in the text between those ranges, in order.
fn with_found_between(
    text: &str,
    taken: &[Range<usize>],
    find: impl Fn(&str) -> Result<Vec<Range<usize>>>,
) -> Result<Vec<Range<usize>>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for next in taken.iter().map(Some).chain([None]) {
        let found = find(&text[start..next.map_or(text.len(), |range| range.start)])?;
        all.extend(
            found
                .into_iter()
                .filter(|range| !range.is_empty())
                .map(|range| start + range.start..start + range.end),
        );
        all.extend(next.cloned());
        start = next.map_or(start, |range| range.end);
    }
    Ok(all)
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
