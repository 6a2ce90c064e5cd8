//! What the elements of HTML, XLIFF, TMX and DITA mean for translation.

use std::ops::Range;

use super::tokens::Tag;
use super::xliff;
use crate::text::formulas::are_elements;
use crate::text::words::joins;

/// Elements that end a sentence.
const BLOCKS: &str = "address article aside blockquote body br caption cmd dd details div dl dt entry \
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html lb legend li main nav note ol \
    option p para pre row section select step summary table tbody td tfoot th thead title tr ul";
const HTML_VOID: &str = "area base br col embed hr img input link meta param source track wbr";
const HTML_OPTIONAL_END: &str = "dd dt li option p tbody td tfoot th thead tr";
/// Elements whose content is read but not translated.
const CODE: &str = "code codeblock codeph kbd pre samp tt var";
/// In bytes.
const LONGEST_INDEX: usize = 8;
const LONGEST_FORMULA: usize = 48;

pub(crate) fn lists(list: &str, name: &str) -> bool {
    let local = name.rsplit(':').next().unwrap_or(name);
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(local))
}

pub(crate) fn is_block(name: &str) -> bool {
    lists(BLOCKS, name)
}

pub(crate) fn is_html_void(name: &str) -> bool {
    lists(HTML_VOID, name)
}

pub(crate) fn is_code(name: &str) -> bool {
    lists(CODE, name)
}

pub(super) fn has_optional_end(name: &str) -> bool {
    lists(HTML_OPTIONAL_END, name)
}

/// Whether the start of `next` ends the HTML element `open` without an end tag.
pub(crate) fn ends_implicitly(open: &str, next: &str) -> bool {
    let is_sibling = open.eq_ignore_ascii_case(next) || (lists("td th dt dd", open) && !lists("p li", next));
    let ends_paragraph = lists("p", open) && is_block(next) && !lists("br select option", next);
    has_optional_end(open) && has_optional_end(next) && is_sibling || ends_paragraph
}

/// Whether the element holds the original document's own codes, which are no text at all.
///
/// XLIFF's and TMX's `ph` does, and has an id or starts like code. DITA's `ph` is a phrase to translate.
pub(super) fn holds_native_code(tag: &Tag, content: &str) -> bool {
    let has_id = || ["id", "x", "type", "ctype", "assoc"].iter().any(|name| tag.attribute(name).is_some());
    let starts_like_code =
        || ["&lt;", "<![CDATA[", "{", "%", "\\", "$", "["].iter().any(|start| content.starts_with(start));
    lists("bpt ept it ut", tag.name) || (lists("ph", tag.name) && (has_id() || starts_like_code()))
}

/// The length and the content of the short `<sub>` or `<sup>` element that `text` begins with.
fn index(text: &str) -> Option<(usize, &str)> {
    [("<sub>", "</sub>"), ("<sup>", "</sup>")].into_iter().find_map(|(open, close)| {
        let rest = text.strip_prefix(open)?;
        let content = &rest[..rest.bytes().take(LONGEST_INDEX + 1).position(|byte| byte == b'<')?];
        let is_plain = content.chars().all(|c| c.is_alphanumeric() || "+-−.,".contains(c));
        (is_plain && rest[content.len()..].starts_with(close))
            .then_some((open.len() + content.len() + close.len(), content))
    })
}

/// The formula, such as `H<sub>2</sub>O`, that goes on after an index at byte `at`: its span, which
/// starts no earlier than `from`, and its text. No tag can go back inside a word, so it stays as a whole.
pub(super) fn formula(text: &str, from: usize, at: usize) -> Option<(Range<usize>, String)> {
    let is_symbol = |c: char| c.is_ascii_alphanumeric();
    let (length, _) = index(&text[at..])?;
    // With nothing before it, an index begins a footnote.
    if from == at || !text[at + length..].starts_with(is_symbol) {
        return None;
    }
    let start = from + text[from..at].trim_end_matches(is_symbol).len();
    let (mut shown, mut end) = (String::new(), start);
    while shown.len() <= LONGEST_FORMULA {
        let symbols = &text[end..text.len() - text[end..].trim_start_matches(is_symbol).len()];
        are_elements(symbols).then_some(())?;
        let (length, content) = index(&text[end + symbols.len()..]).unwrap_or_default();
        shown.extend([symbols, content]);
        end += symbols.len() + length;
        if content.is_empty() {
            let is_word = !text[..start].ends_with(joins) && !text[end..].starts_with(joins);
            return is_word.then_some((start..end, shown));
        }
    }
    None
}

/// Whether the element is a short superscript or subscript that ends a word, as in `10<sup>3</sup>`, or a
/// number that begins one, as a footnote's does. Read as text, it would merge with that word.
pub(super) fn is_index(tag: &Tag, before: &str, content: &str) -> bool {
    let is_at_edge = || {
        let length = content.bytes().take(LONGEST_INDEX + 1).position(|byte| byte == b'<')?;
        let after = content[length..].strip_prefix("</")?.strip_prefix(tag.name)?.strip_prefix('>')?;
        let is_number = content[..length].chars().all(char::is_numeric);
        let [follows, precedes] =
            [before.ends_with(char::is_alphanumeric), after.starts_with(char::is_alphanumeric)];
        Some(follows != precedes && (follows || is_number))
    };
    lists("sub sup", tag.name) && is_at_edge() == Some(true)
}

/// The text of a Material icon is its name.
pub(crate) fn has_protected_class(names: &str) -> bool {
    let is_icon = |name: &str| name.starts_with("material-icons") || name.starts_with("material-symbols");
    names.split_whitespace().any(|name| name == "notranslate" || is_icon(name))
}

/// Whether the element's text is part of the sentence but must stay as it is.
pub(super) fn is_protected(tag: &Tag) -> bool {
    match tag.attribute("translate").or_else(|| tag.attribute("its:translate")) {
        Some(value) => value.eq_ignore_ascii_case("no"),
        None => {
            is_code(tag.name)
                || xliff::element(tag).is_some_and(is_code)
                    && xliff::angular_half(tag).is_some_and(|(starts, _)| starts)
                || xliff::is_icon(tag)
                || tag.name == "xliff:g"
                || tag.attribute("mtype") == Some("protected")
                || tag.attribute("class").is_some_and(has_protected_class)
        }
    }
}

/// One half of a pair that XLIFF and TMX write as two elements, such as `bpt` and `ept`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Half<'t> {
    Start(&'t str),
    End(&'t str),
}

pub(super) fn half<'t>(tag: &Tag<'t>) -> Option<Half<'t>> {
    let key =
        || ["rid", "startRef", "i", "id"].iter().find_map(|name| tag.attribute(name)).unwrap_or_default();
    if let Some((starts, name)) = xliff::angular_half(tag) {
        Some(if starts { Half::Start(name) } else { Half::End(name) })
    } else if lists("bpt bx sc sm", tag.name) {
        Some(Half::Start(key()))
    } else {
        lists("ept ex ec em", tag.name).then(|| Half::End(key()))
    }
}
