//! HTML pages. A unit is a run of text with its inline elements, or the value of an attribute.

mod tokens;

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex::Regex;

use self::tokens::{Attribute, Kind, Token, tokens};
use super::coding::character_reference;
use super::dialect::Dialect;
use super::splice::{Edit, Piece};
use super::unit::{Context, Document, Format, Message, Unit, Written};
use crate::language::tags::{hyphenated, may_be};
use crate::text::markup::elements::{is_block, lists};
use crate::text::markup::{Part, parts};
use crate::text::sentences::trimmed;
use crate::text::xml::declared_encoding;
use crate::{Markup, Result};

/// Elements that are no part of a sentence, beside the blocks.
const APART: &str = "audio button canvas center dialog frame frameset hgroup iframe label link menu meta noscript object \
    optgroup script style template textarea video";
const SHOWN_ATTRIBUTES: &str = "alt aria-description aria-label aria-placeholder placeholder title";
const SHOWN_METADATA: &str = "description keywords og:description og:title twitter:description twitter:title";

/// Those of Jinja, Django, Handlebars and their like, which may be long and span lines.
static TEMPLATE_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\{\{.*?\}\}+|\{%.*?%\}|\{#.*?#\}|\$\{[^{}]*\}").expect("it is valid"));

pub struct Html;

impl Format for Html {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let tokens = tokens(text, 0..text.len(), context);
        let root = tokens.iter().find(|token| token.name == "html").filter(|_| context.is_translation);
        let languages = root.and_then(|root| root.value("lang")).map(str::to_owned).into_iter().collect();
        let (tag, mut language_edits) = (format!("\"{}\"", hyphenated(context.to)), Vec::new());
        for token in tokens.iter().filter(|token| token.is_translated && token.kind != Kind::End) {
            let own = ["lang", "xml:lang"].into_iter().filter_map(|name| token.attribute(name));
            let is_stale =
                |tag: &str| tag.is_empty() || !may_be(tag, context.to) && !TEMPLATE_TAG.is_match(tag);
            let stale = own.filter(|own| !own.span.is_empty() && is_stale(&own.value));
            language_edits.extend(stale.map(|own| Edit::replace(own.span.clone(), &tag)));
            if token.name == "html" && token.attribute("lang").is_none() {
                language_edits.push(Edit::insert(token.span.start + "<html".len(), format!(" lang={tag}")));
            }
        }
        Ok(Document { units: units_of(text, &tokens), languages, language_edits, ..Document::default() })
    }

    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        static CHARSET: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
            regex::bytes::Regex::new(r#"(?i-u)<meta\s[^>]*charset\s*=\s*["']?([\w.:-]+)"#)
                .expect("it is valid")
        });
        let declared = CHARSET
            .captures(&bytes[..bytes.len().min(1 << 14)])
            .and_then(|found| str::from_utf8(found.get(1)?.as_bytes()).ok());
        declared.or_else(|| declared_encoding(bytes))
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }
}

/// The units of the HTML at some bytes of another document.
pub fn units<'t>(text: &'t str, within: Range<usize>, context: &Context) -> Vec<Unit<'t>> {
    units_of(text, &tokens(text, within, context))
}

fn units_of<'t>(text: &'t str, tokens: &[Token]) -> Vec<Unit<'t>> {
    let mut units = Vec::new();
    for token in tokens.iter().filter(|token| token.is_translated) {
        let shown = token
            .attributes
            .iter()
            .filter(|own| is_shown(token, own) && has_words(&own.value) && !own.value.contains("{%"));
        units.extend(shown.map(|own| attribute(text, own)));
    }
    let ends_sentence =
        |token: &Token| token.name != "br" && (is_block(&token.name) || lists(APART, &token.name));
    let mut start = 0;
    for run in tokens.split(|token| token.kind != Kind::Text && ends_sentence(token)) {
        sentences(text, tokens, start..start + run.len(), &mut units);
        start += run.len() + 1;
    }
    units.sort_by_key(|unit| unit.span.start);
    units
}

fn is_shown(token: &Token, attribute: &Attribute) -> bool {
    match (&*token.name, &*attribute.name) {
        ("input", "value") => token.value("type").is_some_and(|kind| lists("button reset submit", kind)),
        ("meta", "content") => token
            .value("name")
            .or(token.value("property"))
            .is_some_and(|name| SHOWN_METADATA.split(' ').any(|shown| shown.eq_ignore_ascii_case(name))),
        ("option" | "optgroup" | "track", "label") => true,
        // A style sheet's title is its name in scripts.
        ("link" | "style", _) => false,
        (_, name) => SHOWN_ATTRIBUTES.split(' ').any(|shown| shown == name),
    }
}

/// Whether there are letters outside entities and a template's tags.
fn has_words(text: &str) -> bool {
    static ENTITY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"&#?\w+;").expect("it is valid"));
    ENTITY.replace_all(&TEMPLATE_TAG.replace_all(text, ""), "").contains(char::is_alphabetic)
}

fn attribute<'t>(text: &'t str, Attribute { name, value, span }: &Attribute) -> Unit<'t> {
    let (whole, span, mark) =
        (span.clone(), span.clone(), if text[span.clone()].starts_with('\'') { '\'' } else { '"' });
    let write = move |written: &Written| {
        let own = if mark == '"' { "&quot;" } else { "&#39;" };
        let escaped =
            written.text().unwrap_or_default().replace('&', "&amp;").replace('<', "&lt;").replace(mark, own);
        Ok(vec![Edit::replace(span.clone(), format!("{mark}{escaped}{mark}"))])
    };
    Unit::new(name, whole, vec![Message::monolingual(value, Dialect::default())], write)
}

/// Adds the units of some inline tokens. Elements with no words between them, such as a menu's links, are not one sentence.
fn sentences<'t>(text: &'t str, tokens: &[Token], run: Range<usize>, units: &mut Vec<Unit<'t>>) {
    // Its elements and its text. A tag whose partner is not in the run ends a sentence.
    let (mut children, mut next) = (Vec::new(), run.start);
    while next < run.end {
        let last = tokens[next].partner.filter(|end| (next..run.end).contains(end)).unwrap_or(next);
        children.push(next..=last);
        next = last + 1;
    }
    let is_lone = |child: &RangeInclusive<usize>| {
        let inside = &tokens[child.clone()];
        inside.iter().any(|tag| {
            matches!(tag.kind, Kind::Start | Kind::End) && tag.partner.is_none_or(|own| !child.contains(&own))
        })
    };
    let enter = |child: &RangeInclusive<usize>, units: &mut Vec<_>| {
        sentences(text, tokens, child.start() + 1..*child.end(), units)
    };
    children.iter().filter(|child| is_lone(child)).for_each(|child| enter(child, units));
    for group in children.split(is_lone) {
        let is_prose = |token: &Token| {
            token.kind == Kind::Text && token.is_translated && has_words(&text[token.span.clone()])
        };
        if !group.iter().any(|child| is_prose(&tokens[*child.start()])) {
            group.iter().for_each(|child| enter(child, units));
            continue;
        }
        // What has no text, at either end, stays where it is.
        let has_text = |child: &&RangeInclusive<usize>| {
            tokens[(*child).clone()]
                .iter()
                .any(|token| token.kind == Kind::Text && !text[token.span.clone()].trim().is_empty())
        };
        if let Some((first, last)) = group.iter().find(has_text).zip(group.iter().rfind(has_text)) {
            units.push(sentence(text, &tokens[*first.start()..=*last.end()]));
        }
    }
}

fn sentence<'t>(text: &'t str, tokens: &[Token]) -> Unit<'t> {
    let span = trimmed(text, tokens[0].span.start..tokens[tokens.len() - 1].span.end);
    let tags = Vec::from_iter(
        tokens.iter().filter(|token| !token.attributes.is_empty()).map(|token| token.span.clone()),
    );
    let (whole, message) = (
        span.clone(),
        Message::monolingual(
            &text[span.clone()],
            Dialect::page(),
        ),
    );
    Unit::new("", whole, vec![message], move |written: &Written| {
        let (new, mut pieces, mut read, mut left) =
            (written.text().unwrap_or_default(), Vec::new(), 0, tags.clone());
        // A tag is taken from the file, so that it has the translations of its attributes.
        for (own, _) in parts(new, Markup::Html)?.into_iter().filter(|(_, part)| *part != Part::Text) {
            if let Some(nth) = left.iter().position(|tag| text[tag.clone()] == new[own.clone()]) {
                pieces.extend([Piece::New(new[read..own.start].to_owned()), Piece::Old(left.remove(nth))]);
                read = own.end;
            }
        }
        pieces.push(Piece::New(new[read..].to_owned()));
        Ok(vec![Edit { span: span.clone(), pieces }])
    })
}
