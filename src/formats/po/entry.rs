//! An entry as a unit, and its translation as lines of the file.

use std::ops::Range;

use crate::formats::dialect::Dialect;
use crate::formats::digest::digest;
use crate::formats::notes::{as_comment, is_passing_comment};
use crate::formats::plural::SourceForms;
use crate::formats::splice::Edit;
use crate::formats::unit::{Context, Message, Unit, Written};
use crate::language::plurals::{OTHER, PluralForm};
use crate::text::po::{Entry, Field, Keyword};
use crate::text::syntax::Syntax;

/// That of gettext's own tools.
const WIDTH: usize = 79;

pub fn unit<'t>(text: &'t str, entry: &Entry<'t>, forms: &[PluralForm], context: &Context) -> Unit<'t> {
    let dialect =
        |text: &str| Dialect { syntax: Syntax::of_flags(entry.flags()), ..Dialect::of_string(text) };
    let texts =
        Vec::from_iter(entry.all(Keyword::Translation).filter(|text| context.has_keys && !text.is_empty()));
    let form = |keyword, text: Option<&&str>| {
        let source = entry.first(keyword).map(|key| text.copied().unwrap_or(key));
        source.map(|source| (source.to_owned(), dialect(source)))
    };
    let (singular, plural) =
        (form(Keyword::Singular, texts.first()).unwrap_or_default(), form(Keyword::Plural, texts.last()));
    let is_plural = plural.is_some();
    let mut messages = match plural {
        None => vec![Message { source: singular.0, dialect: singular.1, ..Message::default() }],
        Some(plural) => {
            let sources = SourceForms(vec![("one", singular), (OTHER, plural)]);
            let message =
                |(nth, form)| Message { label: format!("[{nth}]"), ..sources.message(None, form, context) };
            forms.iter().enumerate().map(message).collect()
        }
    };
    let old = Vec::from_iter(entry.fields.iter().filter(|field| field.keyword == Keyword::Translation));
    for (message, field) in messages.iter_mut().zip(&old).filter(|_| !context.has_keys) {
        message.target = Some(field.text.clone()).filter(|text| !text.is_empty());
        message.is_draft = entry.is_fuzzy();
        let ends = |text: &str| [text.starts_with('\n'), text.ends_with('\n')];
        message.defect = (message.target.is_some() && ends(&field.text) != ends(&message.source)).then_some(
            "msgfmt wants a line break at the start and at the end exactly where the source has one",
        );
    }
    let (marks, start) = (fuzzy_marks(text, entry), entry.span().start);
    let old_notes = Vec::from_iter(
        entry
            .comments
            .iter()
            .filter(|(line, _)| is_passing_comment(&line[1..]))
            .map(|(_, line)| with_end(text, line)),
    );
    let is_wrapped = entry.flags().all(|flag| flag != "no-wrap");
    let is_own = |field: &&Field| {
        !context.has_keys
            && !field.text.is_empty()
            && entry.all(Keyword::Plural).all(|source| source != field.text)
    };
    let filled = old.iter().rposition(is_own).map_or(0, |last| last + 1);
    let old = Vec::from_iter(old.into_iter().map(|field| field.span.clone()));
    let write = move |written: &Written| {
        let fields = (0..written.texts.len().max(old.len())).filter_map(|nth| {
            let new = written.texts.get(nth).copied().flatten();
            // A template's spare form goes, and a person's stays.
            if nth >= written.texts.len().max(filled) {
                return None;
            }
            let keyword = if is_plural { format!("msgstr[{nth}]") } else { "msgstr".to_owned() };
            Some(match (new, old.get(nth)) {
                (None, Some(span)) => text[span.clone()].to_owned(),
                _ => field(&keyword, new.unwrap_or_default(), is_wrapped),
            })
        });
        let notes = written.notes.iter().map(|note| format!("# {}\n", as_comment(note)));
        let mut edits = vec![Edit::insert(start, String::from_iter(notes))];
        edits.extend(marks.clone());
        edits.extend(old_notes.iter().map(|line| Edit::replace(line.clone(), "")));
        edits.push(Edit::replace(old[0].start..old[old.len() - 1].end, Vec::from_iter(fields).join("\n")));
        Ok(edits)
    };
    let [context, source] =
        [Keyword::Context, Keyword::Singular].map(|own| entry.first(own).unwrap_or_default());
    // Unlike a digest, a key tells sources apart by their white space.
    let key = digest(&serde_json::json!([context, source]).to_string().replace(' ', "\\s"));
    Unit::new(context, entry.fields[0].span.start..entry.span().end, messages, write).with_key(key)
}

/// A line with its end.
pub fn with_end(text: &str, line: &Range<usize>) -> Range<usize> {
    line.start..text.len().min(line.end + if text[line.end..].starts_with("\r\n") { 2 } else { 1 })
}

fn fuzzy_marks(text: &str, entry: &Entry) -> Option<Edit> {
    let line_with =
        |start: &str| entry.comments.iter().find(|(line, _)| line.starts_with(start)).map(|(_, span)| span);
    let edit = match line_with("#,") {
        Some(flags) => {
            let at = flags.start + text[flags.clone()].find(',').unwrap_or(0);
            Edit::insert(at, ", fuzzy")
        }
        None => Edit::insert(line_with("#|").unwrap_or(&entry.fields[0].span).start, "#, fuzzy\n"),
    };
    (!entry.is_fuzzy()).then_some(edit)
}

/// A keyword with its string, in lines as gettext breaks them.
pub fn field(keyword: &str, text: &str, is_wrapped: bool) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.split_inclusive('\n') {
        lines.push(String::new());
        for word in line.split_inclusive(' ').map(escaped) {
            match lines.last_mut() {
                Some(last)
                    if last.is_empty()
                        || !is_wrapped
                        || last.chars().count() + word.chars().count() + 2 <= WIDTH =>
                {
                    *last += &word
                }
                _ => lines.push(word),
            }
        }
    }
    if !matches!(&lines[..], [only] if !is_wrapped || keyword.len() + only.chars().count() + 3 <= WIDTH) {
        lines.insert(0, String::new());
    }
    format!("{keyword} \"{}\"", lines.join("\"\n\""))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match "\x07\x08\x0C\n\r\t\x0B\\\"".find(c) {
            Some(nth) => escaped.extend(['\\', char::from(b"abfnrtv\\\""[nth])]),
            None => escaped.push(c),
        }
    }
    escaped
}
