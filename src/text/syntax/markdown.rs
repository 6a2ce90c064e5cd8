//! Markdown inside a string.

use super::code::Tally;
use super::notation::{Cursor, Notation, Token, pattern};

/// Links and images. A translation may lead to a page in its own language.
pub(super) static LINKS: Notation = Notation::of_markup(b"[!", link);
pub(super) static EMPHASIS: Notation = Notation::of_markup(b"*_~", emphasis).late();
/// Code, references and escapes, which only a file that has other Markdown is taken to have.
pub(super) static SPANS: Notation = Notation::of_markup(b"`[\\", span).late();

fn link(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(
        r#"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:\{[^()]*\}|[^()\s]|\([^()\s]*\))+)(?:\s+"[^"]*")?\)"#
    ))?;
    // `list[0](x)` and `[y/n](default)` are none.
    let is_address = parts[2].contains(['/', '.', '#', ':', '{', '%', '$'])
        || !at.follows_word() && parts[1].contains(' ');
    let (label, length) = (parts.get(1).filter(|_| is_address)?, parts[0].len());
    let token =
        if label.as_str().trim().is_empty() { at.word(length) } else { at.pair(label.range(), length) };
    Some(token.key(if at.ahead.starts_with('!') { "![" } else { "[" }))
}

pub(super) fn emphasis(at: &Cursor) -> Option<Token> {
    // `2*3*4`, `*.c,*.h`, `a_b_c` and `__init__` have none.
    let parts = at.parts(pattern!(
        r"(?x) \*\*\* ([^\s*] (?:[^*]*[^\s*])?) \*\*\*
             | \*\* ([^\s*] (?s:.*?[^\s*])??) \*\*
             | \* ([^\s*./,)] (?:[^*]*[^\s*])?) \*
             | __ ([^\s_]+ \x20 [^_]* [^\s_]) __
             | _ ([^\s_] (?:[^_]*[^\s_])?) _
             | ~~ ([^\s~] (?:[^~]*[^\s~])?) ~~"
    ))?;
    let (content, length) = (parts.iter().skip(1).flatten().next()?, parts[0].len());
    let (sign, width) = (at.after(0)?, content.start());
    let touches = |c: char| c == sign || c.is_ascii_alphanumeric() && (width == 1 || sign == '_');
    let is_emphasis = !at.before.is_some_and(touches)
        && !at.after(length).is_some_and(touches)
        && content.as_str().contains(char::is_alphanumeric);
    let token = is_emphasis.then(|| at.pair(content.range(), length).apart())?;
    Some(if width == 1 { highlight(token) } else { token.key(at.ahead[..width].replace('_', "*")) })
}

/// Italics and code, which a translator may exchange.
pub(super) fn highlight(token: Token) -> Token {
    token.key("highlight").tally(Tally::AtLeast)
}

fn span(at: &Cursor) -> Option<Token> {
    if let Some(length) = at.length(pattern!(r"\\[*_`\[\]]")) {
        return Some(at.word(length).optional());
    }
    if let Some(parts) =
        at.parts(pattern!(r"\[([^\[\]]+)\](\[[[:word:] -]+\])")).filter(|_| !at.follows_word())
    {
        return Some(at.pair(parts.get(1)?.range(), parts[0].len()).key(parts[2].to_lowercase()));
    }
    // A translator may well translate an example.
    Some(highlight(at.word(at.length(pattern!(r"(?s)```.+?```|``.+?``|`[^`\s](?:[^`]*[^`\s])?`"))?)))
}
