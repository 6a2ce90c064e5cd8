//! A cue's text with its tags as XML, and back.

use std::ops::Range;
use std::sync::LazyLock;

use quick_xml::escape::{escape, partial_escape, unescape};
use regex::Regex;

use crate::formats::xml_tree::content;
use crate::text::markup::{Part, parts};
use crate::text::words::is_unspaced;
use crate::{Markup, Result};

const CUE: &str = "<x cue=\"";
/// What sets off another speaker or a song.
const TURN_SIGNS: [char; 6] = ['-', '–', '—', '>', '♪', '♫'];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    SubRip,
    WebVtt,
}

pub fn cue_tag(name: &str) -> String {
    format!("{CUE}{name}\"/>")
}

pub fn begins_turn(line: &str) -> bool {
    static TAGS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A(?:\s|<[^<>]*>|\{\\[^{}]*\})*").expect("it is valid"));
    let own = &line[TAGS.find(line).map_or(0, |found| found.len())..];
    own.starts_with(TURN_SIGNS) || own.starts_with("&gt;")
}

/// WebVTT's tag that names the speaker, if a line begins with one.
pub fn voice(line: &str) -> &str {
    let line = line.trim_start();
    line.split_once('>')
        .map(|(tag, _)| tag)
        .filter(|tag| tag.starts_with("<v ") || tag.starts_with("<v."))
        .unwrap_or("")
}

fn name(tag: &str) -> String {
    tag.trim_start_matches(['<', '/'])
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

/// Each tag, with the number of its partner if it has one.
fn tags(text: &str, kind: Kind) -> Vec<(Range<usize>, Option<usize>)> {
    static OF_SUBRIP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)</?(?:[bius]|font)(?: [^<>\r\n]*)?>|\{\\[^{}\r\n]*\}").expect("it is valid")
    });
    static OF_WEBVTT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"</?\w[^<>\r\n]*>").expect("it is valid"));
    let pattern = if kind == Kind::SubRip { &OF_SUBRIP } else { &OF_WEBVTT };
    let (mut tags, mut open) = (Vec::<(Range<usize>, _)>::new(), Vec::<(usize, String)>::new());
    for (nth, found) in pattern.find_iter(text).enumerate() {
        let (own, closes) = (name(found.as_str()), found.as_str().starts_with("</"));
        let partner = open.pop_if(|(_, name)| closes && *name == own).map(|(start, _)| start);
        partner.iter().for_each(|&start| tags[start].1 = Some(nth));
        open.extend((!closes && own.starts_with(char::is_alphabetic)).then_some((nth, own)));
        tags.push((found.range(), partner));
    }
    tags
}

/// The bytes of some lines without the signs of a turn, and without the tags at their edges that are not around a part.
pub fn inner(text: &str, lines: Range<usize>, kind: Kind) -> Range<usize> {
    let own = &text[lines.clone()];
    let tags = tags(own, kind);
    let (mut start, mut end, mut within) = (0, own.len(), 0..tags.len());
    loop {
        let rest = own[start..end].trim_start_matches(|c: char| c.is_whitespace() || TURN_SIGNS.contains(&c));
        let is_negative =
            own[..end - rest.len()].ends_with('-') && rest.starts_with(|c: char| c.is_ascii_digit());
        let rest = &own[end - rest.len() - usize::from(is_negative && rest.len() < end - start)..end];
        let rest = rest.trim_start_matches("&gt;").trim_start();
        start = end - rest.len();
        end = start + rest.trim_end().len();
        let first = within.clone().next().filter(|&nth| tags[nth].0.start == start);
        let last = within.clone().next_back().filter(|&nth| tags[nth].0.end == end);
        let is_free = |nth: &usize| {
            tags[*nth].1.is_none_or(|partner| !within.contains(&partner) || Some(partner) == last)
        };
        match (first.filter(is_free), last.filter(is_free)) {
            (Some(nth), _) => (start, within.start) = (tags[nth].0.end, nth + 1),
            (_, Some(nth)) => (end, within.end) = (tags[nth].0.start, nth),
            _ => return lines.start + start..lines.start + end,
        }
    }
}

/// On one line: with its tags as XML, and without them.
pub fn marked(text: &str, kind: Kind) -> (String, String) {
    let text = Vec::from_iter(text.split_ascii_whitespace()).join(" ");
    // Each line may have its own pair.
    let text = text.replace("</i> <i>", " ");
    let (mut marked, mut plain, mut read) = (String::new(), String::new(), 0);
    let end = (text.len()..text.len(), None);
    for (nth, (tag, partner)) in tags(&text, kind).into_iter().chain([end]).enumerate() {
        let raw = &text[read..tag.start];
        let words = unescape(raw).ok().filter(|_| kind == Kind::WebVtt).unwrap_or(raw.into());
        plain += &words;
        marked += &content(&words, false);
        marked += &match (partner, escape(&text[tag.clone()])) {
            (_, spelling) if spelling.is_empty() => String::new(),
            (None, spelling) => format!("<x tag=\"{spelling}\"/>"),
            (Some(partner), spelling) if partner > nth => format!("<g tag=\"{spelling}\">"),
            _ => "</g>".to_owned(),
        };
        read = tag.end;
    }
    (marked, plain)
}

/// What stays on one line.
#[derive(Default)]
pub struct Word {
    /// With its tags, as the file spells it.
    pub spelled: String,
    pub plain: String,
    pub follows_space: bool,
    pub begins_cue: bool,
    /// The tags that are open before it.
    pub open: Vec<String>,
}

pub fn closing(tag: &str) -> String {
    format!("</{}>", name(tag))
}

pub fn words(marked: &str, kind: Kind) -> Result<Vec<Word>> {
    let mut splitter = Splitter::default();
    for (span, part) in parts(marked, Markup::Xml)? {
        let own = &marked[span];
        let spelling = own.split_once(" tag=\"").and_then(|(_, rest)| unescape(rest.split('"').next()?).ok());
        match part {
            Part::Text => own.chars().for_each(|c| splitter.character(c, kind)),
            Part::Character(c) => splitter.character(c, kind),
            Part::Point if own.starts_with(CUE) => splitter.is_cut = true,
            Part::Point => splitter.word(false).spelled += &spelling.unwrap_or_default(),
            Part::Open => {
                let tag = spelling.unwrap_or_default().into_owned();
                splitter.word(false).spelled += &tag;
                splitter.open.push(tag);
            }
            Part::Close => {
                let tag = splitter.open.pop().filter(|tag| !tag.is_empty());
                splitter
                    .words
                    .last_mut()
                    .zip(tag)
                    .into_iter()
                    .for_each(|(word, tag)| word.spelled += &closing(&tag));
            }
        }
    }
    Ok(splitter.words)
}

#[derive(Default)]
struct Splitter {
    words: Vec<Word>,
    open: Vec<String>,
    follows_space: bool,
    is_cut: bool,
}

impl Splitter {
    /// The word that the next character or tag is in.
    fn word(&mut self, may_part: bool) -> &mut Word {
        let follows = |last: &Word| !last.plain.is_empty() && (self.follows_space || self.is_cut || may_part);
        if self.words.last().is_none_or(follows) {
            let (follows_space, begins_cue) = (self.follows_space, self.is_cut);
            self.words.push(Word { follows_space, begins_cue, open: self.open.clone(), ..Word::default() });
        }
        (self.follows_space, self.is_cut) = (false, false);
        self.words.last_mut().expect("there is one now")
    }

    fn character(&mut self, c: char, kind: Kind) {
        if c.is_ascii_whitespace() {
            self.follows_space = true;
            return;
        }
        let word = self.word(is_unspaced(c) && c.is_alphabetic());
        word.plain.push(c);
        match kind {
            Kind::WebVtt => word.spelled += &partial_escape(c.to_string()),
            Kind::SubRip => word.spelled.push(c),
        }
    }
}
