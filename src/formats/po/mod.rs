//! gettext's catalogues and templates.

mod entry;
mod header;
mod renewal;

use self::header::Header;
use super::outline::{Children, Content, Node, PairSource};
use super::splice::Edit;
use super::unit::{Context, Document, Format, Renewal};
use crate::Result;
use crate::text::encoding::{line_of, lines};
use crate::text::po::{self, Entry, Keyword};

pub struct Po;

impl Format for Po {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let mut entries = Vec::new();
        po::read(text, |entry| {
            entries.push(entry);
            Ok(())
        })?;
        let own = entries.iter().find(|entry| entry.is_header());
        let first = entries.first().map_or(text.len(), |entry| entry.span().start);
        let Header { forms, language, edits } = Header::new(own, first, context).map_err(|cause| {
            cause.at(format_args!("line {}", line_of(text, own.map_or(0, |own| own.fields[0].span.start))))
        })?;
        let mut nodes = Vec::from_iter(entries.iter().map(node));
        let is_between_entries = |obsolete: &Node| {
            let next = nodes.partition_point(|node| node.span.end <= obsolete.span.start);
            nodes.get(next).is_none_or(|next| obsolete.span.end <= next.span.start)
        };
        nodes.extend(Vec::from_iter(obsolete(text).into_iter().filter(is_between_entries)));
        nodes.sort_by_key(|node| node.span.start);
        let start = nodes.first().map_or(first, |node| node.span.start);
        let outline =
            Node::root(text, 0..text.len(), Content::Group(Children { start, separator: "\n\n", nodes }));
        let source_language = own.and_then(|own| own.header_field("X-Source-Language")).map(str::to_owned);
        // GNOME's programs show this message's translation as the list of their translators.
        let is_message = |entry: &&Entry| {
            !entry.is_header() && entry.first(Keyword::Singular) != Some("translator-credits")
        };
        let units = entries.iter().filter(is_message).map(|own| entry::unit(text, own, &forms, context));
        Ok(Document {
            units: units.collect(),
            outline: Some(outline),
            keys_are_sources: true,
            is_in_source_language: false,
            has_keys: context.has_keys,
            source_language,
            languages: language.into_iter().collect(),
            language_edits: edits,
        })
    }

    fn is_bilingual(&self) -> bool {
        true
    }

    fn has_notes(&self) -> bool {
        true
    }

    fn renewed(&self, new: &str, old: &str, renewal: Renewal) -> Result<String> {
        renewal::renewed(new, old, renewal)
    }

    fn obsolete(&self, entry: &str) -> Option<String> {
        let marked = entry.split_inclusive('\n').map(|line| match line.strip_prefix("#|") {
            Some(previous) => format!("#~|{previous}"),
            None if line.starts_with('#') || line.trim().is_empty() => line.to_owned(),
            None => format!("#~ {line}"),
        });
        Some(marked.collect())
    }

    fn declare_utf8(&self, text: &str) -> Option<Edit> {
        let name = po::charset(text.as_bytes())?;
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        Some(Edit::replace(start..start + name.len(), "UTF-8"))
    }

    /// ASCII is a template's word for having no encoding yet.
    fn encoding<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        po::charset(bytes).filter(|name| !name.to_uppercase().ends_with("ASCII"))
    }

    /// A catalogue has no escapes for characters, but typographic ones have plain spellings.
    fn escape(&self, character: char) -> Option<String> {
        let plain = match character {
            '„' | '“' | '”' => "\\\"",
            '‚' | '‘' | '’' => "'",
            '–' | '—' => "-",
            '…' => "...",
            '\u{202F}' => " ",
            'œ' => "oe",
            _ => return None,
        };
        Some(plain.to_owned())
    }
}

fn node(entry: &Entry) -> Node {
    let plural = entry.first(Keyword::Plural).unwrap_or_default().to_owned();
    Node {
        key: format!(
            "{:?} {}",
            entry.first(Keyword::Context),
            entry.first(Keyword::Singular).unwrap_or_default()
        ),
        span: entry.span(),
        value: entry.span(),
        content: if entry.is_header() {
            Content::Value
        } else {
            Content::Pair(PairSource { says: plural, codes: String::new() })
        },
        ..Node::default()
    }
}

/// The obsolete entries, since a catalogue may not have a new entry beside an obsolete one with its msgid.
fn obsolete(text: &str) -> Vec<Node> {
    // With spaces for their marks and for all other lines, they parse as entries and keep their bytes.
    let (mut bare, mut marks) = (String::with_capacity(text.len()), Vec::new());
    for line in lines(text) {
        let Some(own) = text[line.clone()].strip_prefix("#~") else { continue };
        let mark = line.start..line.end - own.trim_start_matches(' ').len();
        bare.extend(std::iter::repeat_n(' ', line.start - bare.len()));
        if line.start > 0 {
            bare.replace_range(line.start - 1.., "\n");
        }
        let is_comment = own.starts_with('|');
        bare.extend([if is_comment { "# " } else { "  " }, own]);
        marks.push(Edit::replace(mark, if is_comment { "#" } else { "" }));
    }
    let mut nodes = Vec::new();
    // One that does not parse is a comment like any other.
    let _ = po::read(&bare, |entry| {
        let span = entry.span();
        let from = |at: usize| marks.partition_point(|mark| mark.span.start < at);
        let end = span.start + bare[span.clone()].trim_end().len();
        nodes.push(Node {
            revival: marks[from(span.start)..from(end)].to_vec(),
            span: span.start..end,
            value: span.start..end,
            ..node(&entry)
        });
        Ok(())
    });
    nodes
}
