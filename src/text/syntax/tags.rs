//! Tags in a string that is not read as XML or HTML: those of HTML itself, the numbered ones of i18next and Lingui,
//! and Phrase's.

use super::code::Kind;
use super::notation::{Cursor, Notation, Token, pattern};
use crate::text::markup::elements::{is_block, is_code, lists};

pub(super) static TAGS: Notation = Notation::of_markup(b"<{", |at| phrase(at).or_else(|| angled(at)));

/// These are tags even without a partner, where `<file>` is a word of a synopsis.
const KNOWN: &str = "b i u em strong span div p li ul";

/// `{1>bold<1}`.
fn phrase(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(r"\{([0-9]+|[biu^_]{1,4})(?:>|&gt;)|<([0-9]+|[biu^_]{1,4})\}"))?;
    let (kind, name) =
        parts.get(1).map(|name| (Kind::Open, name)).or(parts.get(2).map(|name| (Kind::Close, name)))?;
    Some(at.code(kind, parts[0].len()).key(format!("{{{}>", name.as_str())))
}

fn angled(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(r"<(/?)([A-Za-z][[:word:]:.-]*|[0-9]+)(\s[^<>]*=[^<>]*?)?\s*(/?)>"))?;
    let (length, name) = (parts[0].len(), &parts[2]);
    let token = |kind, length| at.code(kind, length).key(name.to_lowercase()).block(is_block(name));
    if lists("br hr", name) {
        return Some(token(Kind::Mark, length));
    } else if !parts[1].is_empty() {
        let is_opened = lists(KNOWN, name) || name == "a" || at.behind.contains(&format!("<{name}"));
        return Some(if is_opened { token(Kind::Close, length) } else { at.word(length) });
    }
    let closing = format!("</{name}>");
    match at.ahead[length..].find(&closing).filter(|_| parts[4].is_empty()) {
        Some(content) if content == 0 || is_code(name) => {
            Some(token(Kind::Word, length + content + closing.len()))
        }
        Some(_) => Some(token(Kind::Open, length)),
        // An element may be longer than a cursor sees.
        None if parts[4].is_empty() && parts.get(3).is_some() && !lists("img input", name) => {
            Some(token(Kind::Open, length))
        }
        None => {
            let is_numbered = name.starts_with(|c: char| c.is_ascii_digit());
            let is_tag = is_numbered || lists(KNOWN, name) || parts.get(3).is_some() || !parts[4].is_empty();
            is_tag.then(|| token(Kind::Word, length))
        }
    }
}
