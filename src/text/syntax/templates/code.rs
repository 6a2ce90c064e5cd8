//! A piece of a template's code, and what the readers of all template languages share.

use std::ops::Range;

/// Code nests no deeper. Giving up there keeps the time linear.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It prints something.
    Value,
    /// A comment or a statement.
    Mark,
    Opening,
    /// It parts a block, as `else` does.
    Branch,
    Closing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub span: Range<usize>,
    pub role: Role,
    /// For an opening or a closing, the number of the other.
    pub partner: Option<usize>,
    /// Whether no word and no value may move across it.
    pub ends_sentence: bool,
}

/// One form of a language's code.
pub struct Delimiters {
    pub start: &'static str,
    /// `read` is not called unless this follows somewhere.
    pub end: &'static str,
    /// Reads the code at the start of a text, which begins with `start`.
    pub read: for<'t> fn(&'t str) -> Option<Token<'t>>,
}

/// A code before it is paired.
#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub length: usize,
    /// Its role without a partner.
    pub role: Role,
    /// The name of the block that it may open or close.
    pub opens: Option<&'t str>,
    pub closes: Option<&'t str>,
    /// Whether it decides what is shown or what a name means, as a condition and an assignment do.
    pub is_flow: bool,
}

impl<'t> Token<'t> {
    pub fn value(length: usize) -> Self {
        Self { length, role: Role::Value, opens: None, closes: None, is_flow: false }
    }

    pub fn comment(length: usize) -> Self {
        Self { role: Role::Mark, ..Self::value(length) }
    }

    /// A statement. An opening and a closing belong to the block with this name.
    pub fn flow(length: usize, role: Role, name: &'t str) -> Self {
        let [opens, closes] = [Role::Opening, Role::Closing].map(|own| (role == own).then_some(name));
        Self { length, role, opens, closes, is_flow: true }
    }

    /// A block that has code or a catalogue's key in it, with both its tags.
    pub fn verbatim(block: &str) -> Self {
        if block.contains('\n') { Self::flow(block.len(), Role::Mark, "") } else { Self::value(block.len()) }
    }
}

/// Whether a site's tag with this name has something else than prose before its end tag.
pub fn holds_code(name: &str) -> bool {
    const NAMES: &str = "blocktrans blocktranslate chart code code-block code-toggle code_block codeblock command \
        comment console editor goat graphviz highlight javascript katex latex math mermaid plantuml prism \
        pygments schema script source sourcecode style stylesheet terminal tex text trans";
    NAMES.split(' ').any(|own| own == name)
}

/// The length of the code that `text` begins with, and what stands between its delimiters without the signs that trim
/// white space.
pub fn delimited<'t>(text: &'t str, start: &str, end: &str) -> Option<(usize, &'t str)> {
    let (inside, _) = text.strip_prefix(start)?.split_once(end)?;
    Some((start.len() + inside.len() + end.len(), inside.trim_matches(['-', '~', '+']).trim()))
}

pub fn first_word(code: &str) -> &str {
    code.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next().unwrap_or_default()
}

/// The length of the string literal that `text` begins with.
pub fn literal(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    let (_, quote) = bytes.next().filter(|(_, first)| b"\"'`".contains(first))?;
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' if quote != b'`' => break,
            _ if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// The length of the brackets that `text` begins with, if they close within `most` bytes and before an end tag.
pub fn bracketed(text: &str, most: usize) -> Option<usize> {
    let text = &text[..text.floor_char_boundary(most)];
    let bytes = text.as_bytes();
    let [open, close] = [*b"{}", *b"()"].into_iter().find(|pair| bytes.first() == Some(&pair[0]))?;
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = bytes.get(at).filter(|_| depth <= MAX_DEPTH) {
        match byte {
            b'"' | b'\'' | b'`' if !bytes[at - 1].is_ascii_alphanumeric() => {
                at += literal(&text[at..]).unwrap_or(1) - 1
            }
            b'<' if bytes.get(at + 1) == Some(&b'/') => break,
            _ if byte == open => depth += 1,
            _ if byte == close && depth == 1 => return Some(at + 1),
            _ if byte == close => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    None
}

/// The length of the braces that `text` begins with, whatever they hold.
pub fn braced(text: &str) -> Option<usize> {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0 || depth > MAX_DEPTH
    });
    end.filter(|_| depth == 0).map(|end| end + 1)
}

/// The role of some statements in a language with braces, by those that they leave open or close.
pub fn role_by_braces(code: &str) -> Role {
    let (mut at, mut opened, mut has_closed) = (0, 0_usize, false);
    while let Some(&byte) = code.as_bytes().get(at) {
        match byte {
            b'"' | b'\'' | b'`' => at += literal(&code[at..]).unwrap_or(1) - 1,
            b'{' => opened += 1,
            b'}' if opened > 0 => opened -= 1,
            b'}' => has_closed = true,
            _ => {}
        }
        at += 1;
    }
    role_of(has_closed, opened > 0)
}

pub fn role_of(closes: bool, opens: bool) -> Role {
    match (closes, opens) {
        (true, true) => Role::Branch,
        (true, false) => Role::Closing,
        (false, true) => Role::Opening,
        (false, false) => Role::Mark,
    }
}
