//! HTML pages. A unit is a run of text with its inline elements, or the value of an attribute.

pub mod damage;
mod escapes;
pub mod findings;
mod tokens;

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

pub use self::escapes::defused;
use self::escapes::escaped_outside_code;
use self::tokens::{Attribute, Kind, Token, tokens};
use super::coding::character_reference;
use super::dialect::Dialect;
use super::splice::{Edit, Piece};
use super::unit::{Context, Document, Format, Message, Unit, Written};
use crate::language::tags::{hyphenated, may_be};
use crate::text::markup::elements::{is_block, lists};
use crate::text::markup::parts;
use crate::text::sentences::trimmed;
use crate::text::syntax::templates;
use crate::text::xml::declared_encoding;
use crate::{Markup, Result};

/// Elements that are no part of a sentence, beside the blocks.
const APART: &str = "audio button canvas center dialog frame frameset hgroup iframe label link menu meta noscript object \
    optgroup script style template textarea video";
const SHOWN_ATTRIBUTES: &str = "alt aria-description aria-label aria-placeholder placeholder title";
const SHOWN_METADATA: &str = "description keywords og:description og:title twitter:description twitter:title";

pub struct Html;

impl Format for Html {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let tokens = tokens(text, 0..text.len(), [context.from, context.to], context.is_translation);
        let root = tokens.iter().find(|token| token.name == "html").filter(|_| context.is_translation);
        let languages = root.and_then(|root| root.value("lang")).map(str::to_owned).into_iter().collect();
        let (tag, mut language_edits) = (format!("\"{}\"", hyphenated(context.to)), Vec::new());
        // As `<html <?php language_attributes(); ?>>` does.
        let may_print_language = |tag: &Token| {
            tag.attribute("th:lang").is_some() || !templates::read(&text[tag.span.clone()]).is_empty()
        };
        for token in tokens.iter().filter(|token| token.is_translated && token.kind != Kind::End) {
            let own = ["lang", "xml:lang"].into_iter().filter_map(|name| token.attribute(name));
            let is_stale = |tag: &str| tag.is_empty() || !may_be(tag, context.to);
            let stale = own.filter(|own| !own.span.is_empty() && !own.has_code && is_stale(&own.value));
            language_edits.extend(stale.map(|own| Edit::replace(own.span.clone(), &tag)));
            if token.name == "html" && token.attribute("lang").is_none() && !may_print_language(token) {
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
    units_of(text, &tokens(text, within, [context.from, context.to], context.is_translation))
}

fn units_of<'t>(text: &'t str, tokens: &[Token]) -> Vec<Unit<'t>> {
    let mut units = Vec::new();
    for token in tokens.iter().filter(|token| token.is_translated) {
        let shown = token.attributes.iter().filter(|own| is_shown(token, own));
        units.extend(shown.filter_map(|own| attribute(text, own)));
    }
    let ends_sentence = |token: &Token| {
        token.kind == Kind::Break
            || token.name != "br" && (is_block(&token.name) || lists(APART, &token.name))
    };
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

/// Whether there are letters outside entities.
fn has_words(text: &str) -> bool {
    static ENTITY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"&#?\w+;").expect("it is valid"));
    ENTITY.replace_all(text, "").contains(char::is_alphabetic)
}

/// The text of a page, with its entities and its template's code as the file spells them.
pub fn message(source: &str) -> Message {
    Message::monolingual(source, Dialect::page())
}

/// There is none without words, or if a template's conditions choose them.
fn attribute<'t>(text: &'t str, Attribute { name, span, has_code, .. }: &Attribute) -> Option<Unit<'t>> {
    let (span, quoted) = (span.clone(), text.get(span.clone())?);
    let (mark, entity) = if quoted.starts_with('\'') { ('\'', "&#39;") } else { ('"', "&quot;") };
    let value = quoted.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
    let value = value.or(Some(quoted).filter(|_| !has_code))?;
    let (codes, source) = (templates::read(value), escaped_outside_code(value, '<', "&lt;"));
    let starts = [0].into_iter().chain(codes.iter().map(|code| code.span.end));
    let ends = codes.iter().map(|code| code.span.start).chain([value.len()]);
    let is_prose = starts.zip(ends).any(|(start, end)| has_words(&value[start..end]));
    (is_prose && codes.iter().all(|code| !code.ends_sentence)).then_some(())?;
    let (whole, message) = (span.clone(), message(&source));
    let write = move |written: &Written| {
        let escaped =
            escaped_outside_code(&defused(written.text().unwrap_or_default(), &source), mark, entity);
        Ok(vec![Edit::replace(span.clone(), format!("{mark}{escaped}{mark}"))])
    };
    Some(Unit::new(name, whole, vec![message], write))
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
            tokens[(*child).clone()].iter().any(|token| {
                matches!(token.kind, Kind::Text | Kind::Value) && !text[token.span.clone()].trim().is_empty()
            })
        };
        if let Some((first, last)) = group.iter().find(has_text).zip(group.iter().rfind(has_text)) {
            units.push(sentence(text, &tokens[*first.start()..=*last.end()]));
        }
    }
}

fn sentence<'t>(text: &'t str, tokens: &[Token]) -> Unit<'t> {
    let span = trimmed(text, tokens[0].span.start..tokens[tokens.len() - 1].span.end);
    let mut tags = FxHashMap::<&str, VecDeque<Range<usize>>>::default();
    for Token { span, .. } in tokens.iter().filter(|token| !token.attributes.is_empty()) {
        tags.entry(&text[span.clone()]).or_default().push_back(span.clone());
    }
    Unit::new("", span.clone(), vec![message(&text[span.clone()])], move |written: &Written| {
        let new = defused(written.text().unwrap_or_default(), &text[span.clone()]);
        let (mut pieces, mut read) = (Vec::new(), 0);
        let mut left: FxHashMap<&str, _> = tags.clone();
        // A tag is taken from the file, so that it has the translations of its attributes.
        for (own, _) in parts(&templates::masked(&new, &templates::read(&new)), Markup::Html)? {
            if let Some(old) = left.get_mut(&new[own.clone()]).and_then(VecDeque::pop_front) {
                pieces.extend([Piece::New(new[read..own.start].to_owned()), Piece::Old(old)]);
                read = own.end;
            }
        }
        pieces.push(Piece::New(new[read..].to_owned()));
        Ok(vec![Edit { span: span.clone(), pieces }])
    })
}
