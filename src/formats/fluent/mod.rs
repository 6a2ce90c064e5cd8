//! Project Fluent's `.ftl` files. A unit is the value or an attribute of a message or a term.

mod pattern;
mod write;

use std::ops::Range;

use fluent_syntax::ast::{Attribute, Entry, Pattern};

use self::pattern::Reading;
use super::dialect::Dialect;
use super::key_path::KeyPath;
use super::outline::{Children, Content, Node};
use super::splice::Edit;
use super::unit::{Context, Document, Format, Message, Unit};
use crate::error::{ensure, error};
use crate::text::encoding::{count_line_ends, line_of, lines};
use crate::{MessageFormat, Result};

/// The parser recurses at each of these, and has no limit of its own.
const MAX_BRACKETS: usize = 256;
/// The attributes that Firefox's widgets take for a key or a size.
const SETTINGS: [&str; 6] = ["accesskey", "key", "keycode", "commandkey", "style", "modifiers"];

pub struct Fluent;

impl Format for Fluent {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let lone = text.match_indices('\r').find(|(at, _)| !text[at + 1..].starts_with('\n'));
        if let Some((at, _)) = lone {
            return Err(error!(
                InvalidData,
                "line {}: a line of Fluent ends in LF or CRLF, not in CR",
                line_of(text, at)
            ));
        }
        let mut reader = Reader { text, is_translation: context.is_translation, units: Vec::new() };
        let nodes =
            entries(text).into_iter().filter_map(|(start, entry)| reader.entry(start, entry).transpose());
        let nodes = nodes.collect::<Result<Vec<_>>>()?;
        let start = nodes.first().map_or(text.len(), |node| node.span.start);
        let entries = Content::Group(Children { start, separator: "\n", nodes });
        let outline = Some(Node::root(text, 0..text.len(), entries));
        Ok(Document { units: reader.units, outline, ..Document::default() })
    }
}

/// Whether a `.ftl` file is Fluent's, and no template of FreeMarker.
pub fn is_fluent(text: &str) -> bool {
    entries(text).first().is_none_or(|(_, first)| parse(text, first).is_ok())
}

/// The bytes of each entry, after the byte at which its comment begins. The parser gives only those of names.
fn entries(text: &str) -> Vec<(usize, Range<usize>)> {
    let (mut found, mut comment, mut is_open) = (Vec::<(usize, Range<usize>)>::new(), None, false);
    for line in lines(text) {
        let own = text[line.clone()].trim_end_matches(' ');
        let end = line.start + own.len();
        if own.is_empty() || own.starts_with('#') {
            let is_attached = own == "#" || own.starts_with("# ");
            comment = is_attached.then(|| comment.unwrap_or(line.start));
            is_open &= own.is_empty();
            continue;
        }
        match found
            .last_mut()
            .filter(|_| is_open && !own.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-'))
        {
            Some((_, last)) => last.end = end,
            None => found.push((comment.unwrap_or(line.start), line.start..end)),
        }
        (comment, is_open) = (None, true);
    }
    found
}

fn parse<'t>(text: &'t str, span: &Range<usize>) -> Result<Option<Entry<&'t str>>> {
    let entry = &text[span.clone()];
    ensure!(
        entry.matches(['{', '(']).count() <= MAX_BRACKETS,
        LimitExceeded,
        "line {}: this entry has more than {MAX_BRACKETS} brackets",
        line_of(text, span.start)
    );
    match fluent_syntax::parser::parse(entry) {
        Ok(resource) => Ok(resource.body.into_iter().next()),
        Err((_, causes)) => {
            let before = &entry.as_bytes()[..causes[0].pos.start.min(entry.len())];
            let line = line_of(text, span.start) + count_line_ends(before);
            Err(error!(InvalidData, "line {line}: malformed Fluent: {}", causes[0]))
        }
    }
}

struct Reader<'t> {
    text: &'t str,
    is_translation: bool,
    units: Vec<Unit<'t>>,
}

impl<'t> Reader<'t> {
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The byte after the `=` that follows a name.
    fn after_equals(&self, name: &str) -> usize {
        let start = self.offset(name);
        start + self.text[start..].find('=').map_or(name.len(), |at| at + 1)
    }

    fn entry(&mut self, start: usize, span: Range<usize>) -> Result<Option<Node>> {
        let (name, value, attributes, is_term) = match parse(self.text, &span)? {
            Some(Entry::Message(own)) => (own.id.name, own.value, own.attributes, false),
            Some(Entry::Term(own)) => (own.id.name, Some(own.value), own.attributes, true),
            _ => return Ok(None),
        };
        let key = format!("{}{name}", if is_term { "-" } else { "" });
        let (path, equals) = (KeyPath::default().property(&key), self.after_equals(name));
        // Each part ends where the white space before the next one's dot begins.
        let before = |own: &Attribute<&str>| {
            self.text[..self.offset(own.id.name) - 1].trim_end_matches([' ', '\r', '\n']).len()
        };
        let ends = Vec::from_iter(attributes.iter().map(before).chain([span.end]));
        let mut nodes = Vec::new();
        if let Some(value) = value {
            let is_text = !(is_term && name.contains("brand"));
            self.pattern(path.clone(), equals..ends[0], is_text.then_some(&value), (is_term, 1))?;
            nodes.push(Node { span: equals..ends[0], value: equals..ends[0], ..Node::default() });
        }
        for (Attribute { id, value }, ends) in attributes.iter().zip(ends.windows(2)) {
            // A term's attributes are its grammar, which is each language's own.
            let is_text = !is_term && !SETTINGS.contains(&&*id.name.to_lowercase());
            let place = self.after_equals(id.name)..ends[1];
            self.pattern(path.property(id.name), place, is_text.then_some(value), (is_term, 2))?;
            let (key, span) = (id.name.to_owned(), ends[0]..ends[1]);
            nodes.push(Node { key, value: span.clone(), span, is_optional: is_term, ..Node::default() });
        }
        let content = Content::Group(Children { start: equals, separator: "", nodes });
        Ok(Some(Node { key, span: start..span.end, value: span, content, ..Node::default() }))
    }

    /// Without a `pattern` it is a setting. Its lines are indented to this `depth`.
    fn pattern(
        &mut self,
        path: KeyPath,
        span: Range<usize>,
        pattern: Option<&Pattern<&str>>,
        (is_term, depth): (bool, usize),
    ) -> Result<()> {
        let (spelling, is_translation) = (&self.text[span.clone()], self.is_translation);
        let message = match pattern {
            None => Message::value(spelling),
            Some(pattern) => {
                let reading = Reading::of(pattern, is_translation, is_term)
                    .map_err(|cause| cause.at(format_args!("line {}", line_of(self.text, span.start))))?;
                let dialect = Dialect::of_string(&reading.message).format(MessageFormat::Icu);
                let native = reading.is_whole.then(|| spelling.to_owned());
                Message { native, ..Message::monolingual(reading.message, dialect) }
            }
        };
        self.units.push(path.unit(span.clone(), message, move |new, like| {
            let spelled = if like.is_value { new.to_owned() } else { spelled(new, like, depth)? };
            Ok(Edit::replace(span.clone(), spelled))
        }));
        Ok(())
    }
}

/// An ICU message as a pattern, with the placeables and selectors of another message.
fn spelled(message: &str, like: &Message, depth: usize) -> Result<String> {
    let has_grammar =
        || error!(Unsupported, "it has variants for the grammar of a term, which only a person can rewrite");
    let entry = format!("entry ={}", like.native.as_ref().ok_or_else(has_grammar)?);
    let Some(Entry::Message(parsed)) = parse(&entry, &(0..entry.len()))? else { return Err(has_grammar()) };
    let names = Reading::of(&parsed.value.ok_or_else(has_grammar)?, false, false)?.names;
    write::pattern(message, like.dialect.markup, &names, depth)
}
