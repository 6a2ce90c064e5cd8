//! Writes a run's translation as Markdown. Whether a mark works depends on its neighbours, so the parser checks it.

use std::collections::VecDeque;

use pulldown_cmark::Options;
use rustc_hash::FxHashMap;

use super::inline::{Block, blocks};
use super::mark::{DESCRIBED_IMAGE, Mark};
use super::run::{Place, Run};
use crate::error::error;
use crate::formats::coding::character_reference;
use crate::formats::splice::Piece;
use crate::text::markup::{Part, parts};
use crate::text::syntax::templates;
use crate::{Error, Markup, Result};

/// A part of a text with the tags of [`Run::marked`].
enum Item<'a> {
    Text(String),
    /// What a page shows and how it spells that: an escaped character, or a template's code.
    Spelled(String, String),
    /// With whether it closes.
    Mark(Mark, bool),
    Html(&'a str),
}

fn items<'a>(marked: &'a str, run: &Run) -> Result<Vec<Item<'a>>> {
    let (mut items, mut open, mut unused) =
        (Vec::new(), Vec::new(), FxHashMap::<String, VecDeque<&Mark>>::default());
    run.marks.iter().for_each(|mark| unused.entry(mark.tag()).or_default().push_back(mark));
    let codes = templates::read(marked);
    let mut masked = marked.to_owned();
    codes.iter().for_each(|code| masked.replace_range(code.span.clone(), &"x".repeat(code.span.len())));
    let mut parts = parts(&masked, Markup::Html)?.into_iter();
    while let Some((span, part)) = parts.next() {
        let own = &marked[span.clone()];
        let mark = match unused.get_mut(own) {
            // Equal marks take turns.
            Some(equals) => {
                equals.rotate_left(1);
                equals.back().copied().cloned()
            }
            None => Mark::parse(own)
                .map(|(name, holds)| Mark::foreign(name, holds).ok_or_else(unspellable))
                .transpose()?,
        };
        let item = match part {
            Part::Text => {
                let mut read = span.start;
                let rest = &codes[codes.partition_point(|code| code.span.start < span.start)..];
                for code in rest.iter().take_while(|code| code.span.end <= span.end) {
                    marked[read..code.span.start]
                        .chars()
                        .for_each(|c| push_character(&mut items, c, false, run));
                    items.push(Item::Spelled(
                        marked[code.span.clone()].to_owned(),
                        marked[code.span.clone()].to_owned(),
                    ));
                    read = code.span.end;
                }
                marked[read..span.end].chars().for_each(|c| push_character(&mut items, c, false, run));
                continue;
            }
            Part::Character(c) => {
                push_character(&mut items, c, !"&<>".contains(c), run);
                continue;
            }
            Part::Close => open.pop().flatten().map_or(Item::Html(own), |mark| Item::Mark(mark, true)),
            Part::Open | Part::Point => {
                if own.starts_with("<code ") && mark.is_some() {
                    parts.find(|(_, part)| *part == Part::Close);
                } else if part == Part::Open {
                    open.push(mark.clone());
                }
                mark.map_or(Item::Html(own), |mark| Item::Mark(mark, false))
            }
        };
        items.push(item);
    }
    Ok(items)
}

/// A character gets the run's escape if the translation has it `as_entity`, or the run never has it as it is.
fn push_character(items: &mut Vec<Item>, c: char, as_entity: bool, run: &Run) {
    match (run.escapes.get(&c).filter(|_| as_entity || !run.plain.contains(&c)), items.last_mut()) {
        (Some(spelled), _) => items.push(Item::Spelled(c.to_string(), spelled.clone())),
        (None, Some(Item::Text(last))) => last.push(c),
        _ => items.push(Item::Text(c.to_string())),
    }
}

/// The text and the kinds of marks, for comparing two runs.
fn shape(items: &[Item]) -> String {
    let shown = items.iter().map(|item| match item {
        Item::Text(text) | Item::Spelled(text, _) => String::from_iter(text.split_whitespace()),
        Item::Mark(mark, closes) => format!("\0{}{closes}", mark.alone[0].replace('_', "*")),
        Item::Html(tag) => format!("\0{tag}"),
    });
    shown.collect()
}

/// The plainest spelling that parses as it is meant.
pub fn pieces(run: &Run, translation: &str) -> Result<Vec<Piece>> {
    let items = items(translation, run)?;
    let spellings = [(false, false), (true, false), (true, true)].into_iter();
    let mut written = spellings.map(|(escapes, with_asterisks)| spell(run, &items, escapes, with_asterisks));
    let meant = Some(shape(&items));
    let found = written.find(|(_, alone)| parsed_shape(alone, run.place) == meant);
    found.map(|(pieces, _)| pieces).ok_or_else(unspellable)
}

fn unspellable() -> Error {
    error!(Unsupported, "Markdown cannot spell the translation's emphasis or links")
}

/// The pieces for the file, and the same as a text that stands alone.
fn spell(run: &Run, items: &[Item], escapes: bool, with_asterisks: bool) -> (Vec<Piece>, String) {
    let (mut pieces, mut alone) = (Vec::new(), String::new());
    // These might find a partner that the check does not see, across the edge of an image or a link.
    let is_hidden_in = |sign: char, mark: &Mark| {
        mark.holds.starts_with(DESCRIBED_IMAGE) || mark.name != "code" && mark.holds.contains(sign)
    };
    let has_partner =
        |sign: &char| run.place == Place::Image || run.marks.iter().any(|mark| is_hidden_in(*sign, mark));
    let pairing = Vec::from_iter(['`', '$', '<'].into_iter().filter(has_partner));
    for item in items {
        let (own, old) = match item {
            Item::Text(text) => {
                let begins_line = alone.is_empty() || alone.ends_with('\n');
                let may_pair = text.contains(&*pairing);
                let text = if escapes || may_pair { escaped(text, begins_line) } else { text.clone() };
                let text = match run.place {
                    Place::Cell | Place::Image => text.replace('|', "\\|"),
                    Place::Title if !run.plain.contains(&'"') => text.replace('"', "&quot;"),
                    _ => text,
                };
                (text.replace(['\r', '\n'], " "), None)
            }
            Item::Spelled(_, spelled) => (spelled.clone(), None),
            Item::Html(tag) => ((*tag).to_owned(), None),
            Item::Mark(mark, closes) => match (mark, usize::from(*closes)) {
                // Unlike an underscore, an asterisk works inside a word.
                (mark, side) if with_asterisks && mark.alone[side].starts_with('_') => {
                    (mark.alone[side].replace('_', "*"), None)
                }
                (mark, side) => (mark.alone[side].to_owned(), Some(mark.pieces[side].clone())),
            },
        };
        alone += &own;
        pieces.push(old.unwrap_or(Piece::New(own)));
    }
    (pieces, alone)
}

fn escaped(text: &str, begins_line: bool) -> String {
    let number = text.len() - text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_mark = match c {
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => after.starts_with(|c: char| c.is_alphanumeric() || c == '#'),
            '=' | '^' | '+' if before.ends_with(c) => true,
            '!' | '#' if after.is_empty() => true,
            _ => "\\`*[]<~$".contains(c) || begins_line && at == number && c.is_ascii_punctuation(),
        };
        // Python-Markdown shows a backslash before the others.
        match c {
            _ if !is_mark => escaped.push(c),
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            _ if "\\`*_{}[]()>#+-.!".contains(c) => escaped.extend(['\\', c]),
            _ => escaped += &character_reference(c),
        }
    }
    escaped
}

fn parsed_shape(markdown: &str, place: Place) -> Option<String> {
    let whole = match place {
        Place::Paragraph | Place::Title => markdown.to_owned(),
        Place::Heading => format!("# {markdown}"),
        Place::Cell => format!("|{markdown}|\n|-|"),
        Place::Image => format!("![{markdown}](x)"),
    };
    let blocks = blocks(&whole, Options::empty());
    match (place, &blocks[..]) {
        (Place::Paragraph | Place::Title | Place::Heading, [Block::Inline(run)])
        | (Place::Cell, [.., Block::Other, Block::Inline(run)])
        | (Place::Image, [Block::Inline(run), Block::Inline(_)]) => {
            Some(shape(&items(&run.marked, run).ok()?))
        }
        _ => None,
    }
}
