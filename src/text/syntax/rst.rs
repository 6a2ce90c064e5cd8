//! reStructuredText's inline markup, with Sphinx's roles. Nothing nests in it, and no word may touch it.

use super::code::Kind;
use super::markdown::{emphasis, highlight};
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static INLINE: Notation = Notation::of_markup(b":`*|[\\", read).early();

/// The roles whose content is prose.
const PROSE: [&str; 7] =
    ["abbr", "dfn", "emphasis", "guilabel", "menuselection", "strong", "title-reference"];
/// Those whose content stays as it is, though a translator may change it.
const EXAMPLES: [&str; 6] = ["file", "kbd", "math", "samp", "sub", "sup"];

fn read(at: &Cursor) -> Option<Token> {
    if let Some(length) = at.length(pattern!(r"\\[*`|_\\]")) {
        return Some(at.word(length).optional());
    }
    let is_edge = |c: char, signs: &str| {
        c.is_whitespace() || signs.contains(c) || !c.is_ascii() && !c.is_alphanumeric()
    };
    at.before.is_none_or(|c| is_edge(c, "'\"<([{-/:")).then_some(())?;
    let token = match at.after(0)? {
        ':' => role(at)?,
        '`' => literal(at).or_else(|| link(at))?,
        '*' => emphasis(at)?,
        '|' => at.word(at.length(pattern!(r"\|[[:word:]](?:[[:word:] .-]*[[:word:]])?\|_{0,2}"))?),
        _ => at.code(Kind::Mark, at.length(pattern!(r"\[(?:[#*]|#?[[:word:].-]+)\]_"))?),
    };
    at.after(token.length()).is_none_or(|c| is_edge(c, "'\")]}>-/:.,;!?\\")).then(|| token.flat().apart())
}

/// A value with the ending that an escaped space joins to it, as in ``` ``int``\ s ```.
fn value(at: &Cursor, length: usize) -> Token {
    at.word(
        length
            + pattern!(r"\\ ?[a-z]{1,3}(?-u:\b)").find(&at.ahead[length..]).map_or(0, |ending| ending.end()),
    )
}

fn literal(at: &Cursor) -> Option<Token> {
    Some(highlight(value(at, at.length(pattern!(r"(?s)``\S(?:.*?\S)??```*"))?)))
}

/// A translation may give a reference a title of its own: `` :term:`Schleife <loop>` ``.
fn role(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(r":([A-Za-z][[:word:]+.:-]*):`([^`\s][^`]*?)(?:\s*<([^`<>]+)>)?`"))?;
    let (name, content, length) = (&parts[1], parts.get(2)?, parts[0].len());
    let key = |target: &str| {
        let target = target.trim_start_matches(['~', '!', '.']).trim_end_matches("()");
        format!(
            ":{}:{}",
            name.trim_start_matches("py:"),
            String::from_iter(target.split_whitespace()).to_lowercase()
        )
    };
    Some(match parts.get(3) {
        _ if PROSE.contains(&name) => at.pair(content.range(), length).key(name),
        _ if EXAMPLES.contains(&name) => value(at, length).key(name),
        Some(target) if !is_identifier(content.as_str()) => {
            at.pair(content.range(), length).key(key(target.as_str()))
        }
        target => value(at, length).key(key(target.unwrap_or(content).as_str())),
    })
}

/// As the title in `` :meth:`save() <Model.save>` `` is.
fn is_identifier(title: &str) -> bool {
    !title.contains(' ') && title.contains(|c: char| c.is_ascii_punctuation() && !"-'".contains(c))
}

/// `` `title <address>`_ ``, a reference by its name, or text in the default role.
fn link(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(r"`([^`\s][^`]*?)(\s+<[^`<>]+>)?`(_{0,2})"))?;
    let (title, length) = (parts.get(1)?, parts[0].len());
    Some(match (parts.get(2), &parts[3]) {
        (_, "") => highlight(at.word(length)),
        (None, "_") => at.word(length).key("link"),
        _ if title.as_str().starts_with('<') => at.word(length).key("link"),
        _ => at.pair(title.range(), length).key("link"),
    })
}

pub(super) fn is_shown(text: &str) -> bool {
    let has_role =
        || text.match_indices(':').any(|(at, _)| pattern!(":[A-Za-z][[:word:]-]*:`").is_match(&text[at..]));
    // In TeX's ``quotation'' there is no literal, and Markdown's fence has three.
    let has_literal = text.matches("``").count() >= 2 && !text.contains("```") && !text.contains("''");
    text.contains('`') && (has_literal || has_link(text) || has_role())
}

fn has_link(text: &str) -> bool {
    text.match_indices("`_").any(|(at, _)| {
        text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '>')
            && !text[at + 2..].trim_start_matches('_').starts_with(char::is_alphanumeric)
    })
}
