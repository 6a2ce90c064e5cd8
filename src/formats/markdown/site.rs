//! Markdown as sites write it. What CommonMark does not know is found first, and the parser reads a copy of the page with
//! the same length, in which that is masked.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::lines::{self, Directive, Lines, PLAIN};
use crate::text::syntax::templates::{self, Code, EMOJI, Role};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It stands between blocks or between sentences.
    Break,
    /// A template's code or an emoji's, which a message has as the page does.
    Raw,
    /// A list such as `{ .button }`, which belongs to what stands before it.
    Attributes,
    /// A word that stays as it is: a wiki link, a key, or a formula such as `H~2~O`.
    Protected,
    /// With the element that it stands for.
    Opening(&'static str),
    Closing(&'static str),
}

pub struct Site {
    pub masked: String,
    /// In order and without overlap.
    pub extensions: Vec<(Range<usize>, Kind)>,
    pub directives: Vec<Directive>,
    /// Those outside fences and code spans.
    pub codes: Vec<Code>,
}

/// Puts `start` and then spaces in place of some bytes.
fn blank(text: &mut String, span: &Range<usize>, start: &str) {
    text.replace_range(span.clone(), &(start.to_owned() + &" ".repeat(span.len() - start.len())));
}

fn fill(text: &mut String, span: &Range<usize>, filler: &str) {
    text.replace_range(span.clone(), &filler.repeat(span.len()));
}

impl Site {
    pub fn read(text: &str) -> Self {
        let Lines { mut directives, fences } = lines::read(text);
        let mut prose = text.to_owned();
        fences.iter().for_each(|span| fill(&mut prose, span, "\n"));
        code_spans(&prose).iter().for_each(|span| fill(&mut prose, span, "`"));
        // In a page of PHP the code need not end, but here that is an example.
        let last_end = prose.rfind("?>").unwrap_or(0);
        Vec::from_iter(prose[last_end..].match_indices("<?").map(|(at, _)| last_end + at))
            .into_iter()
            .for_each(|at| fill(&mut prose, &(at..at + 1), " "));
        let codes = templates::read(&prose);
        // A template runs first, so a directive in its code is none.
        let is_in_code = |at: usize| {
            let next = codes.get(codes.partition_point(|code| code.span.end <= at));
            next.is_some_and(|code| code.span.start < at)
        };
        directives.retain(|own| !is_in_code(own.span.start) && !is_in_code(own.span.end));

        let mut site = Self {
            masked: text.to_owned(),
            extensions: Vec::new(),
            directives: Vec::new(),
            codes: Vec::new(),
        };
        for directive in directives {
            blank(&mut site.masked, &directive.span, directive.stand_in);
            fill(&mut prose, &directive.span, "\n");
            site.extensions.push((directive.span.clone(), Kind::Break));
            site.directives.push(directive);
        }
        site.add_codes(
            text,
            &Vec::from_iter(codes.iter().filter(|code| !prose[code.span.clone()].starts_with('\n'))),
        );
        codes.iter().for_each(|code| fill(&mut prose, &code.span, "`"));
        for (span, kind) in inline_extensions(&prose) {
            fill(
                &mut site.masked,
                &span,
                if matches!(kind, Kind::Opening(_) | Kind::Closing(_)) { "%" } else { "x" },
            );
            site.extensions.push((span, kind));
        }
        site.extensions.sort_by_key(|(span, _)| span.start);
        Self { codes, ..site }
    }

    fn add_codes(&mut self, text: &str, codes: &[&Code]) {
        let is_next = |a: &&Code, b: &&Code| text[a.span.end..b.span.start].bytes().all(|byte| byte == b' ');
        for row in codes.chunk_by(is_next) {
            let span = row[0].span.start..row[row.len() - 1].span.end;
            let (before, after) = (
                text[..span.start].trim_end_matches([' ', '\t', '>']),
                text[span.end..].trim_start_matches([' ', '\t']),
            );
            let is_alone = (before.is_empty() || before.ends_with(['\r', '\n']))
                && (after.is_empty() || after.starts_with(['\r', '\n']));
            // A tag on a line of its own may print a block.
            let is_tag = |code: &&Code| {
                code.role != Role::Value
                    || ["{%", "{{<", "{{%", "<"]
                        .iter()
                        .any(|start| text[code.span.start..].starts_with(start))
            };
            if is_alone && row.iter().any(is_tag) {
                blank(&mut self.masked, &span, PLAIN);
                self.extensions.push((span, Kind::Break));
                continue;
            }
            for Code { span, ends_sentence, .. } in row {
                let kind = match is_attribute_list(&text[span.clone()]) {
                    true if text[..span.start].ends_with(|c: char| ")]`*_:>".contains(c)) => Kind::Attributes,
                    is_list if is_list || *ends_sentence => Kind::Break,
                    _ => Kind::Raw,
                };
                fill(&mut self.masked, span, "x");
                self.extensions.push((span.clone(), kind));
            }
        }
    }

    /// Those that overlap some bytes.
    pub fn extensions_in(&self, span: &Range<usize>) -> &[(Range<usize>, Kind)] {
        let rest = &self.extensions[self.extensions.partition_point(|(own, _)| own.end <= span.start)..];
        &rest[..rest.partition_point(|(own, _)| own.start < span.end)]
    }
}

/// With MDX's `{/* id */}` after a heading.
pub fn is_attribute_list(code: &str) -> bool {
    static LIST: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A\{(?::|\s*(?:[#.]\w|[\w-]+=[^=>])|/\*)").expect("it is valid"));
    LIST.is_match(code)
}

/// Each run of backticks with the next one of its length in its paragraph.
fn code_spans(text: &str) -> Vec<Range<usize>> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`+|\n[ \t>]*\r?\n").expect("it is valid"));
    /// So many other runs are not in one code span.
    const MOST_INSIDE: usize = 16;
    let (marks, mut spans, mut next) = (Vec::from_iter(MARK.find_iter(text)), Vec::new(), 0);
    while let Some(first) = marks.get(next) {
        next += 1;
        let mut rest =
            marks[next..].iter().take(MOST_INSIDE).take_while(|mark| mark.as_str().starts_with('`'));
        let opens = first.as_str().starts_with('`') && !text[..first.start()].ends_with('\\');
        if let Some(nth) = rest.position(|mark| mark.len() == first.len()).filter(|_| opens) {
            spans.push(first.start()..marks[next + nth].end());
            next += nth + 1;
        }
    }
    spans
}

fn inline_extensions(prose: &str) -> Vec<(Range<usize>, Kind)> {
    static EXTENSION: LazyLock<Regex> = LazyLock::new(|| {
        let enclosed = |name: &str, sign: &str| {
            format!(r"{sign}{sign}(?<{name}>[^\s{sign}](?:[^{sign}\n]*[^\s{sign}])?){sign}{sign}")
        };
        let patterns = [
            r"\[\[[^\[\]|\n]+\|(?<a>[^\[\]\n]+)\]\]",
            r"!?\[\[[^\[\]\n]+\]\]",
            r"(?-u:\B)\+\+[\w-]+(?:\+[\w-]+)*\+\+",
            r"\\\([^\n]{1,200}?\\\)",
            &format!("(?<emoji>{})", EMOJI.as_str()),
            r"[[:alnum:]]+(?:[~^](?:[[:alnum:]+-]|\\ ){1,20}[~^][[:alnum:]]*)+",
            &enclosed("mark", "="),
            &enclosed("ins", r"\^"),
        ];
        Regex::new(&patterns.join("|")).expect("it is valid")
    });
    let mut extensions = Vec::new();
    for found in EXTENSION.captures_iter(prose) {
        let (span, is_emoji) = (found.get_match().range(), found.name("emoji").is_some());
        let (before, after) = (&prose[..span.start], &prose[span.end..]);
        // `[[1]](address)` is a link with brackets in its text.
        if before.ends_with('\\') || prose[span.clone()].ends_with(']') && after.starts_with(['(', '[']) {
            continue;
        }
        match ["a", "mark", "ins"].into_iter().find_map(|name| Some((name, found.name(name)?))) {
            Some((name, text)) => extensions.extend([
                (span.start..text.start(), Kind::Opening(name)),
                (text.end()..span.end, Kind::Closing(name)),
            ]),
            None => extensions.push((span, if is_emoji { Kind::Raw } else { Kind::Protected })),
        }
    }
    extensions
}
