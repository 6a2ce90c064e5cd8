//! A page as lines, each with the blocks of text that stand in it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::formats::digest::digest;
use crate::formats::file::Version;
use crate::formats::file_format::FileFormat;
use crate::formats::says::says;
use crate::formats::unit::{Message, Unit};
use crate::text::encoding::lines;

/// The digits of a line's digest that are kept.
const KEY_LENGTH: usize = 8;

pub struct Page<'a> {
    pub text: &'a str,
    /// The units that have text and lie in no other, each with its number.
    pub blocks: Vec<(usize, &'a Unit<'a>)>,
    /// They end with one that is blank and not in the text, so that the last paragraph is like any other.
    pub lines: Vec<Line>,
}

/// A line, or the lines that one block runs over. A cue is one too, so that no merge parts its times from its text.
pub struct Line {
    /// Without its end.
    pub span: Range<usize>,
    pub blocks: Range<usize>,
}

impl<'a> Page<'a> {
    pub fn new(Version { file, document }: Version<'a>) -> Self {
        let (text, mut blocks) = (&*file.text, Vec::<(usize, &Unit)>::new());
        for (nth, unit) in document.units.iter().enumerate() {
            let is_nested = blocks.last().is_some_and(|(_, last)| unit.span.start < last.span.end);
            if !is_nested && !text[unit.span.clone()].trim().is_empty() {
                blocks.push((nth, unit));
            }
        }
        let (mut all, mut next) = (Vec::<Line>::new(), 0);
        let has_cues = matches!(file.kind, FileFormat::Srt | FileFormat::Vtt);
        for span in lines(text) {
            let first = next;
            next += blocks[first..].iter().take_while(|(_, unit)| unit.span.start < span.end).count();
            let is_in_block = |last: &Line| first > 0 && blocks[first - 1].1.span.end > last.span.end;
            let is_in_cue = |last: &Line| {
                has_cues && [&last.span, &span].iter().all(|own| !text[(*own).clone()].trim().is_empty())
            };
            match all.last_mut() {
                Some(last) if is_in_block(last) || is_in_cue(last) => {
                    (last.span.end, last.blocks.end) = (span.end, next)
                }
                _ => all.push(Line { span, blocks: first..next }),
            }
        }
        all.push(Line { span: text.len()..text.len(), blocks: next..next });
        Self { text, blocks, lines: all }
    }

    pub fn message(&self, block: usize) -> &'a Message {
        &self.blocks[block].1.messages[0]
    }

    pub fn span(&self, block: usize) -> Range<usize> {
        self.blocks[block].1.span.clone()
    }

    /// What each block says.
    pub fn says(&self) -> Vec<String> {
        (0..self.blocks.len())
            .map(|nth| says(&self.message(nth).source, self.message(nth).dialect.markup))
            .collect()
    }

    /// The bytes of a line before, between and after its blocks.
    pub fn layout(&self, line: &Line) -> impl Iterator<Item = &'a str> {
        let starts = [line.span.start].into_iter().chain(line.blocks.clone().map(|nth| self.span(nth).end));
        let ends = line.blocks.clone().map(|nth| self.span(nth).start).chain([line.span.end]);
        starts.zip(ends).map(|(start, end)| &self.text[start.min(end)..end])
    }

    pub fn is_blank(&self, line: usize) -> bool {
        self.text[self.lines[line].span.clone()].trim().is_empty()
    }

    /// Whether a line has letters or digits outside its blocks.
    pub fn has_own_words(&self, line: usize) -> bool {
        self.layout(&self.lines[line]).any(|part| part.contains(char::is_alphanumeric))
    }

    /// The share of words outside their blocks that one of its lines has in common with one of another page.
    pub fn likeness(&self, line: usize, other: &Self, other_line: usize) -> f32 {
        let words = |page: &Self, line: usize| {
            let words =
                page.layout(&page.lines[line]).flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
            let kind = if page.lines[line].blocks.is_empty() { "" } else { " " };
            FxHashSet::from_iter(words.filter(|word| !word.is_empty()).chain([kind]))
        };
        let (own, others) = (words(self, line), words(other, other_line));
        own.intersection(&others).count() as f32 / own.union(&others).count() as f32
    }

    /// Where a block's links and images lead, and its inline code.
    pub fn addresses(&self, block: usize) -> FxHashSet<&'a str> {
        static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\s(?:href|src|data-md)=(?:"[^"]+"|'[^']+')"#).expect("it is valid")
        });
        ADDRESS.find_iter(&self.message(block).source).map(|found| found.as_str()).collect()
    }

    /// A key for each line, which a translation shares with its source. `source_of` gives what a block's source says.
    pub fn keys<'s>(&self, source_of: impl Fn(usize) -> Option<&'s str>) -> Vec<String> {
        static LANGUAGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"\s(?:xml:)?lang\s*=\s*(?:"[^"]*"|'[^']*'|[\w-]+)"#).expect("it is valid")
        });
        let key = |line: &Line| {
            let layout = self.layout(line).map(|part| LANGUAGE.replace_all(part, ""));
            let layout = Vec::from_iter(layout).join("\u{1}");
            // Indentation has a meaning in Markdown, and none in a digest.
            let indentation = layout.trim_end().len() - layout.trim().len();
            let sources = line.blocks.clone().map(|nth| source_of(nth).unwrap_or("\u{2}"));
            digest(&format!("{indentation} {layout} {}", Vec::from_iter(sources).join("\u{1}")))[..KEY_LENGTH]
                .to_owned()
        };
        self.lines.iter().map(key).collect()
    }
}
