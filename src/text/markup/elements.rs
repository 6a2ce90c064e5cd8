//! What the elements of HTML, XLIFF, TMX and DITA mean for translation.

use super::tokens::Tag;

/// Elements that end a sentence.
const BLOCKS: &str = "address article aside blockquote body br caption cmd dd details div dl dt entry \
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html lb legend li main nav note ol \
    option p para pre row section select step summary table tbody td tfoot th thead title tr ul";
const HTML_VOID: &str = "area base br col embed hr img input link meta param source track wbr";
const HTML_OPTIONAL_END: &str = "dd dt li option p tbody td tfoot th thead tr";
/// Elements whose content is read but not translated.
const CODE: &str = "code codeblock codeph kbd pre samp";

fn lists(list: &str, name: &str) -> bool {
    let local = name.rsplit(':').next().unwrap_or(name);
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(local))
}

pub(super) fn is_block(name: &str) -> bool {
    lists(BLOCKS, name)
}

pub(super) fn is_html_void(name: &str) -> bool {
    lists(HTML_VOID, name)
}

pub(super) fn has_optional_end(name: &str) -> bool {
    lists(HTML_OPTIONAL_END, name)
}

/// Whether the start of `next` ends the HTML element `open` without an end tag.
pub(super) fn ends_implicitly(open: &str, next: &str) -> bool {
    let is_sibling = open.eq_ignore_ascii_case(next) || (lists("td th dt dd", open) && !lists("p li", next));
    has_optional_end(open) && has_optional_end(next) && (is_sibling || lists("p", open))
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

/// Whether the element is a short superscript or subscript that ends a word, as in `10<sup>3</sup>`.
/// Read as text, it would merge with that word.
pub(super) fn is_index(tag: &Tag, before: &str, content: &str) -> bool {
    const LONGEST: usize = 8;
    let ends_word = || {
        let length = content.bytes().take(LONGEST + 1).position(|byte| byte == b'<')?;
        let after = content[length..].strip_prefix("</")?.strip_prefix(tag.name)?.strip_prefix('>')?;
        Some(!after.starts_with(char::is_alphanumeric))
    };
    lists("sub sup", tag.name) && before.ends_with(char::is_alphanumeric) && ends_word() == Some(true)
}

/// Whether the element's text is part of the sentence but must stay as it is.
pub(super) fn is_protected(tag: &Tag) -> bool {
    match tag.attribute("translate").or_else(|| tag.attribute("its:translate")) {
        Some(value) => value.eq_ignore_ascii_case("no"),
        None => {
            lists(CODE, tag.name)
                || tag.attribute("mtype") == Some("protected")
                || tag
                    .attribute("class")
                    .is_some_and(|names| names.split(' ').any(|name| name == "notranslate"))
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
    if lists("bpt bx sc sm", tag.name) {
        Some(Half::Start(key()))
    } else {
        lists("ept ex ec em", tag.name).then(|| Half::End(key()))
    }
}
