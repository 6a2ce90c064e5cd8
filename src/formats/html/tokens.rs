//! A page as tags and text, each with its bytes, its partner, and whether it is to be translated.

use std::ops::Range;
use std::sync::LazyLock;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use regex::Regex;

use crate::language::tags::{self, may_be};
use crate::text::markup::MAX_DEPTH;
use crate::text::markup::elements::{ends_implicitly, has_protected_class, is_code, is_html_void, lists};
use crate::text::syntax::templates::{self, Code, Role};

/// Elements whose content is no prose, beside those for code.
const NOT_PROSE: &str = "iframe mat-icon math noembed plaintext script style svg textarea xmp";

/// The name of a template's code, which no element has.
const CODE: &str = "%";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Text,
    Start,
    End,
    /// A void element, a comment or a declaration.
    Point,
    /// A template's code that prints something.
    Value,
    /// One that ends a sentence.
    Break,
}

#[derive(Default)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// The number of an element's other tag, if it has both.
    pub partner: Option<usize>,
    /// For a start tag: whether its element is.
    pub is_translated: bool,
}

pub struct Attribute {
    pub name: String,
    pub value: String,
    /// The value's bytes, with its quotation marks.
    pub span: Range<usize>,
    /// Whether a template's code is in it. The value then has a mask for that.
    pub has_code: bool,
}

impl Token {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| &*attribute.value)
    }

    /// What its attributes say of translating it. Text in a third language stays, as in a menu of languages.
    fn translates(&self, [from, to]: [&str; 2], is_translation: bool) -> Option<bool> {
        // Translating has relabelled a part of the page, while a link in a menu of languages has always been so.
        let is_relabelled = is_translation && lists("article body div main section", &self.name);
        let is_own = |tag| may_be(tag, from) || is_relabelled && may_be(tag, to);
        let is_marked = self.value("class").is_some_and(has_protected_class);
        let is_foreign =
            self.name != "html" && self.value("lang").is_some_and(|tag| tags::is_code(tag) && !is_own(tag));
        self.value("translate")
            .map(|own| !own.eq_ignore_ascii_case("no"))
            .or((is_marked || is_foreign).then_some(false))
    }
}

/// The tokens of the bytes `within` a text, which is in the second of two `languages` if it `is_translation`.
pub fn tokens(text: &str, within: Range<usize>, languages: [&str; 2], is_translation: bool) -> Vec<Token> {
    let mut tokens = flat_tokens(&text[within.clone()]);
    for token in &mut tokens {
        let spans = token.attributes.iter_mut().map(|own| &mut own.span).chain([&mut token.span]);
        spans.for_each(|span| *span = within.start + span.start..within.start + span.end);
    }
    // Each open element, and whether its content is translated.
    let mut open: Vec<(usize, bool)> = Vec::new();
    for nth in 0..tokens.len() {
        let Token { kind, name, .. } = &tokens[nth];
        while open
            .pop_if(|(top, _)| *kind == Kind::Start && ends_implicitly(&tokens[*top].name, name))
            .is_some()
        {}
        let is_translated = tokens[nth]
            .translates(languages, is_translation)
            .unwrap_or(open.last().is_none_or(|(_, own)| *own));
        match kind {
            Kind::Start if open.len() < MAX_DEPTH => {
                let is_prose = !lists(NOT_PROSE, name) && !is_code(name)
                    || tokens[nth].translates(languages, is_translation) == Some(true);
                open.push((nth, is_translated && is_prose));
            }
            Kind::End
                if let Some(depth) = open.iter().rposition(|(start, _)| tokens[*start].name == *name) =>
            {
                let start = open[depth].0;
                open.truncate(depth);
                (tokens[start].partner, tokens[nth].partner) = (Some(nth), Some(start));
            }
            _ => {}
        }
        tokens[nth].is_translated = is_translated;
    }
    tokens
}

/// A block that a template puts into a style sheet or a script, such as `content_for :style`, becomes one code.
fn with_scripts_folded(text: &str, codes: Vec<Code>) -> Vec<Code> {
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"(?:\w*_)?(?:css|js|(?:java)?scripts?|styles?|stylesheets?)\b";
        Regex::new(&format!(r"\bjavascript_tag\b|\b(?:block|capture|content_for|provide)\W+{name}"))
            .expect("it is valid")
    });
    let (mut folded, mut next) = (Vec::new(), 0);
    while let Some(code) = codes.get(next) {
        let end = code.partner.filter(|&end| end > next && SCRIPT.is_match(&text[code.span.clone()]));
        folded.push(match end {
            Some(end) => Code {
                span: code.span.start..codes[end].span.end,
                role: Role::Mark,
                partner: None,
                ends_sentence: true,
            },
            None => code.clone(),
        });
        next = end.unwrap_or(next) + 1;
    }
    folded
}

/// The tags, the codes that are in no tag, and the text between them.
fn flat_tokens(text: &str) -> Vec<Token> {
    let codes = with_scripts_folded(text, templates::read(text));
    let masked = templates::masked(text, &codes);
    let mut tags = tags(&masked, 0..text.len(), true);
    for attribute in tags.iter_mut().flat_map(|tag| &mut tag.attributes) {
        attribute.has_code = masked.get(attribute.span.clone()) != text.get(attribute.span.clone());
    }
    let is_free = |code: &Code| {
        let next = tags.get(tags.partition_point(|tag| tag.span.end <= code.span.start));
        next.is_none_or(|tag| code.span.end <= tag.span.start)
    };
    let of_code = |code: &Code| {
        let kind = match code.role {
            _ if code.ends_sentence => Kind::Break,
            Role::Value => Kind::Value,
            Role::Opening => Kind::Start,
            Role::Closing => Kind::End,
            Role::Mark | Role::Branch => Kind::Point,
        };
        Token { kind, span: code.span.clone(), name: CODE.to_owned(), ..Token::default() }
    };
    let free = Vec::from_iter(codes.iter().filter(|code| is_free(code)).map(of_code));
    tags.extend(free);
    tags.sort_by_key(|tag| tag.span.start);
    let (mut tokens, mut read) = (Vec::new(), 0);
    for tag in tags.into_iter().chain([Token { span: text.len()..text.len(), ..Token::default() }]) {
        tokens.extend(
            (read < tag.span.start).then(|| Token { span: read..tag.span.start, ..Token::default() }),
        );
        read = tag.span.end;
        tokens.extend((!tag.span.is_empty()).then_some(tag));
    }
    tokens
}

fn tags(text: &str, within: Range<usize>, enters_noscript: bool) -> Vec<Token> {
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"^\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)"#).expect("it is valid"));
    let (mut found, mut start_tag) = (Vec::new(), None::<Token>);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, span: Span<usize>| {
        let span = within.start + span.start..within.start + span.end;
        let string = |bytes| String::from_utf8_lossy(bytes).into_owned();
        match (event, &mut start_tag) {
            (CallbackEvent::OpenStartTag { name }, _) => {
                start_tag = Some(Token { span, name: string(name), ..Token::default() })
            }
            (CallbackEvent::AttributeName { name }, Some(tag)) => {
                let value = text
                    .get(span.end..within.end)
                    .and_then(|rest| VALUE.captures(rest)?.get(1))
                    .map_or(0..0, |value| value.range());
                let span = span.end + value.start..span.end + value.end;
                tag.attributes.push(Attribute {
                    name: string(name),
                    value: String::new(),
                    span,
                    has_code: false,
                });
            }
            (CallbackEvent::AttributeValue { value }, Some(tag)) => {
                tag.attributes.last_mut().into_iter().for_each(|own| own.value = string(value))
            }
            (CallbackEvent::CloseStartTag { self_closing }, _) => {
                found.extend(start_tag.take().map(|tag| Token {
                    kind: if self_closing || is_html_void(&tag.name) { Kind::Point } else { Kind::Start },
                    span: tag.span.start..span.end,
                    ..tag
                }))
            }
            (CallbackEvent::EndTag { name }, _) => {
                found.push(Token { kind: Kind::End, span, name: string(name), ..Token::default() })
            }
            (
                CallbackEvent::Comment { .. }
                | CallbackEvent::Doctype { .. }
                | CallbackEvent::ProcessingInstruction { .. },
                _,
            ) => found.push(Token { kind: Kind::Point, span, ..Token::default() }),
            _ => {}
        }
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(&text[within.clone()], emitter).for_each(drop);

    let mut tags: Vec<Token> = Vec::new();
    for tag in found {
        let last = tags.last().map_or(within.start, |last| last.span.end);
        if tag.span.start < last || tag.span.end > within.end || text.get(tag.span.clone()).is_none() {
            continue;
        }
        // The tokenizer reads it as a browser with scripts does.
        if enters_noscript && tag.name == "noscript" && tag.kind == Kind::End {
            tags.extend(self::tags(text, last..tag.span.start, false));
        }
        tags.push(tag);
    }
    tags
}
