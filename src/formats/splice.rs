//! Puts new text into a file's own.

use std::cmp::Reverse;
use std::ops::Range;

/// What takes the place of some bytes.
#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Range<usize>,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    /// Its lines end in LF, and get the file's own ends.
    New(String),
    /// Bytes from within the edit's span, with the edits that lie in them: a moved tag has its translated `title`.
    Old(Range<usize>),
}

impl Edit {
    pub fn replace(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, pieces: vec![Piece::New(text.into())] }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }
}

/// Insertions at one byte keep their order, and come before an edit that starts there.
pub fn splice(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty(), Reverse(edit.span.end)));
    let mut output = String::with_capacity(text.len());
    copy(text, 0..text.len(), &edits, line_end(text), &mut output);
    output
}

/// Some bytes of a text, with edits that lie in them.
pub fn splice_within(text: &str, span: &Range<usize>, mut edits: Vec<Edit>) -> String {
    edits.iter_mut().for_each(|edit| edit.span = edit.span.start - span.start..edit.span.end - span.start);
    splice(&text[span.clone()], edits)
}

/// Moves each line but the first from one column to another.
pub fn reindented(text: &str, from: usize, to: usize) -> String {
    let lines = text.split('\n').enumerate().map(|(nth, line)| {
        let own = line.trim_start_matches(' ');
        match nth == 0 || line.trim().is_empty() {
            true => line.to_owned(),
            false => " ".repeat((line.len() - own.len() + to).saturating_sub(from)) + own,
        }
    });
    Vec::from_iter(lines).join("\n")
}

pub fn with_line_ends(text: &str, line_end: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', line_end)
}

pub fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

fn copy(text: &str, span: Range<usize>, mut edits: &[Edit], line_end: &str, output: &mut String) {
    let mut read = span.start;
    while let [edit, rest @ ..] = edits {
        let inner;
        (inner, edits) = rest.split_at(rest.partition_point(|other| other.span.start < edit.span.end));
        if edit.span.start < read || edit.span.end > span.end {
            continue;
        }
        *output += &text[read..edit.span.start];
        for piece in &edit.pieces {
            match piece {
                Piece::New(new) => *output += &with_line_ends(new, line_end),
                Piece::Old(old) => {
                    let from = |at: usize| inner.partition_point(|other| other.span.start < at);
                    copy(text, old.clone(), &inner[from(old.start)..from(old.end)], line_end, output);
                }
            }
        }
        read = edit.span.end;
    }
    *output += &text[read..span.end];
}

/// The line break and the indentation before a byte that begins its line, for something to be put beside it.
pub fn indentation(text: &str, at: usize) -> String {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let space = &text[before.len()..at];
    if before.ends_with(['\n', '\r']) { format!("\n{space}") } else { space.to_owned() }
}
