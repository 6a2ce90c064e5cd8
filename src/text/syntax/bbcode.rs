//! Tags in square brackets: BBCode, as forums and games write it, and WordPress's shortcodes.

use super::code::Kind;
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static TAGS: Notation = Notation::of_markup(b"[", read);

/// These are tags even without a partner, where `[file]` may be a word of a synopsis.
const KNOWN: &str = "b i u color colour font size url center quote spoiler";
const BLOCKS: &str = "br hr p center left right quote list ul ol li table tr td cell";
const ALONE: &str = "br hr gallery playlist";
/// Their content is no prose.
const VERBATIM: &str = "code img email embed url video audio youtube";

fn read(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(
        r#"\[(/?)([A-Za-z][[:word:]-]*)(=[^\[\]\n]+?|(?:\s+[[:word:]-]+=(?:"[^"\n]*"|'[^'\n]*'|&quot;.*?&quot;|[^\s\[\]]+))+)?\s*(/?)\]"#
    ))?;
    let (length, name, attributes) = (parts[0].len(), parts[2].to_lowercase(), parts.get(3));
    let is_in = |list: &str| list.split(' ').any(|own| own == name);
    let token = |kind, length| Some(at.code(kind, length).key(format!("[{name}]")).block(is_in(BLOCKS)));
    if !parts[1].is_empty() {
        let is_opened = is_in(KNOWN) || at.behind.contains(&format!("[{}", &parts[2]));
        return token(Kind::Close, length).filter(|_| is_opened);
    }
    let closing = format!("[/{}]", &parts[2]);
    let has_named_attributes =
        attributes.is_some_and(|own| own.as_str().contains(['"', '&']) && !own.as_str().starts_with('='));
    match at.ahead[length..].find(&closing) {
        Some(content) if is_in(VERBATIM) && (name != "url" || attributes.is_none()) => {
            token(Kind::Word, length + content + closing.len())
        }
        Some(_) => token(Kind::Open, length),
        None if has_named_attributes || !parts[4].is_empty() || is_in(ALONE) => token(Kind::Mark, length),
        // `list[i]` is none.
        None if is_in(KNOWN)
            && !at.follows_word()
            && (name.len() == 1 || name == "color" && attributes.is_some()) =>
        {
            token(Kind::Word, length)
        }
        None => None,
    }
}
