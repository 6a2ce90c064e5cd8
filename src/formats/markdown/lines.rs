//! Lines that a site's generator reads as directives, and CommonMark as text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::text::encoding::lines;
use crate::text::syntax::templates::{braced, bracketed, literal};

/// No component's tag and no expression of MDX is longer.
const LONGEST: usize = 1 << 14;
/// A title is read as a page in turn, so this bounds the depth.
const LONGEST_TITLE: usize = 512;

/// CommonMark for a block without text. With a list's marker, what is indented below it is its content and no code.
pub const PLAIN: &str = "#";
const ADMONITION: &str = "-   #";
const COMPONENT: &str = "- #";

pub struct Directive {
    pub span: Range<usize>,
    /// What the parser reads in its place.
    pub stand_in: &'static str,
    pub title: Option<Range<usize>>,
    /// What a translation must have of it. It may be empty.
    pub key: String,
}

#[derive(Default)]
pub struct Lines {
    pub directives: Vec<Directive>,
    /// The fenced blocks, at any indentation.
    pub fences: Vec<Range<usize>>,
}

/// A line without its indentation and the marks of quotations.
pub fn content(text: &str, line: Range<usize>) -> Range<usize> {
    let rest = text[line.clone()].trim_start_matches([' ', '\t', '>']);
    line.end - rest.len()..line.end - rest.len() + rest.trim_end().len()
}

pub fn read(text: &str) -> Lines {
    static FENCE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A(?:(?:[-*+:]|\d+[.)])\s+)?(?:(`{3,})[^`]*\z|(~{3,}))").expect("it is valid")
    });
    let (mut found, mut fence, mut read) = (Lines::default(), None::<(usize, &str)>, 0);
    for line in lines(text).map(|line| content(text, line)) {
        let own = &text[line.clone()];
        match fence {
            _ if line.start < read || own.is_empty() => {}
            Some((start, mark)) if own.starts_with(mark) && own.trim_start_matches(&mark[..1]).is_empty() => {
                found.fences.push(start..line.end);
                fence = None;
            }
            Some(_) => {}
            None if let Some(mark) = FENCE.captures(own).and_then(|marks| marks.get(1).or(marks.get(2))) => {
                fence = Some((line.start + mark.start(), mark.as_str()))
            }
            None => {
                found.directives.extend(directive(text, line));
                read = found.directives.last().map_or(0, |last| last.span.end);
            }
        }
    }
    found
}

fn directive(text: &str, line: Range<usize>) -> Option<Directive> {
    // Each has a `kind`, which must stay, and may have a `title`.
    static TITLED: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
        let kinds = "abstract|attention|caution|danger|details|error|example|hint|important|info|note|success|tip|warning";
        [
            (r#"(?<kind>(?:!!!|\?\?\?\+?) ?\w[^"]*|===[!+]{0,2} )(?:"(?<title>.*)")?"#.to_owned(), ADMONITION),
            (format!(r"(?<kind>:{{3,}} ?(?:{kinds}))(?:\[(?<title>.*)\].*|\s+(?<title2>[^{{\s].*))"), PLAIN),
            (r"(?<kind>/{3,} *(?:html\b.*|\w[\w-]*))(?: *\| *(?<title>.*))?".to_owned(), PLAIN),
            (r"(?<kind>\[![\w-]+\])[+-]?(?:\s+(?<title>.*))?".to_owned(), PLAIN),
            (r"(?<kind>:{3,} *\w*|/{3,}$|!!!|\?\?\?|-+8<-+|\[TOC\]$|\[\[_?(?i:toc)_?\]\]$).*|\*\[[^\]]+\]:.*".to_owned(), PLAIN),
        ]
        .map(|(pattern, stand_in)| (Regex::new(&format!(r"\A(?:{pattern})\z")).expect("it is valid"), stand_in))
    });
    let own = &text[line.clone()];
    let mut patterns = TITLED.iter().filter(|_| own.starts_with(['!', '?', '=', ':', '/', '[', '-', '*']));
    let Some((found, stand_in)) =
        patterns.find_map(|(pattern, stand_in)| Some((pattern.captures(own)?, *stand_in)))
    else {
        let (length, stand_in) = mdx(&text[line.start..])?;
        return Some(Directive {
            span: line.start..line.start + length,
            stand_in,
            title: None,
            key: String::new(),
        });
    };
    let key = found
        .name("kind")
        .map_or(String::new(), |kind| kind.as_str().to_lowercase().split_whitespace().collect());
    // A tab with one word is named for a system, a language or a tool.
    let is_name = |title: &str| {
        (key.starts_with("===") || key.ends_with("/tab"))
            && title.split(' ').filter(|word| word.contains(char::is_alphabetic)).count() < 2
    };
    let title = found
        .name("title")
        .or(found.name("title2"))
        .filter(|title| title.len() <= LONGEST_TITLE && !is_name(title.as_str()));
    let title = title.map(|title| line.start + title.start()..line.start + title.end());
    Some(Directive {
        stand_in: if line.len() < stand_in.len() { PLAIN } else { stand_in },
        span: line,
        title,
        key,
    })
}

/// The length of the lines at the start of a text that are a script, an expression, or tags around Markdown.
fn mdx(text: &str) -> Option<(usize, &'static str)> {
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        let start = r#"import\s(?:[^\n]*\sfrom\s)?['"]|import\s+(?:\w+,\s*)?\{|export\s(?:const|default|function|let|\{)"#;
        Regex::new(&format!(r"\A(?:{start})[^\r\n]*(?:\r?\n[ \t]*\S[^\r\n]*)*")).expect("it is valid")
    });
    let ends_line = |length: usize| {
        text[length..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| "\r\n".contains(c))
    };
    if text.starts_with('{') && !text[1..].starts_with(['{', '%']) {
        return bracketed(text, LONGEST).filter(|&length| ends_line(length)).map(|length| (length, PLAIN));
    }
    if !text.starts_with('<') {
        return SCRIPT.find(text).map(|script| (script.len(), PLAIN));
    }
    let mut length = 0;
    loop {
        let start = text.len() - text[length..].trim_start_matches(' ').len();
        let tag = &text[start..start + component(&text[start..])?];
        length = start + tag.len();
        if ends_line(length) {
            let opens =
                !tag.starts_with("</") && !tag.ends_with("/>") && tag[1..].starts_with(char::is_uppercase);
            return Some((length, if opens { COMPONENT } else { PLAIN }));
        }
    }
}

/// The length of a component's tag, or of an element's that says that it holds Markdown. One for code has its content.
fn component(text: &str) -> Option<usize> {
    static MARKDOWN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\smarkdown(?:[\s>]|=["']?(?:1|block|span))|\sclassName=|=\{[^{%]"#)
            .expect("it is valid")
    });
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let name =
        text.strip_prefix('<')?.trim_start_matches('/').split(|c: char| !c.is_alphanumeric()).next()?;
    let mut at = 1;
    while *text.as_bytes().get(at)? != b'>' {
        at += match text.as_bytes()[at] {
            b'<' => return None,
            b'{' => braced(&text[at..])?,
            b'"' | b'\'' => literal(&text[at..]).unwrap_or(1),
            _ => 1,
        };
    }
    let tag = &text[..=at];
    let is_component =
        name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase) && !tag.contains("://>");
    let end = format!("</{name}>");
    let holds_code = (name.contains("Code") && !name.contains("Group") && !name.contains("Tabs")
        || ["pre", "Mermaid"].contains(&name))
        && !tag.starts_with("</")
        && !tag.ends_with("/>");
    let length = text.find(&end).filter(|_| holds_code).map_or(tag.len(), |at| at + end.len());
    (is_component || MARKDOWN.is_match(tag) && !["script", "style"].contains(&name)).then_some(length)
}
