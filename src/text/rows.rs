//! Splits delimited text into rows.
//!
//! The `csv` crate accepts any input, so an unclosed quotation mark swallows the rest of a file in
//! silence, and it drops the quotation marks that DeepL and OmegaT write as plain text between tabs.

use std::borrow::Cow;

use super::encoding::count_line_ends;
use crate::Result;
use crate::error::error;

/// More columns than any spreadsheet has.
const MAX_CELLS: usize = 1 << 15;

pub struct Row<'t> {
    pub line: usize,
    /// Trimmed, and without the empty ones at the end. Never empty.
    pub cells: Vec<Cow<'t, str>>,
    /// The line starts with `#`. Its cells are split without regard to quotation marks.
    pub is_comment: bool,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows of a text that are not blank. It ends after the first error.
#[derive(Clone)]
pub struct Rows<'t> {
    rest: &'t str,
    line: usize,
    pub delimiter: char,
    /// Whether cells are sentences. Those may begin with `#`, or with a quotation that a later row closes.
    pub is_prose: bool,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t str, first_line: usize, delimiter: char) -> Self {
        Self { rest: text, line: first_line, delimiter, is_prose: false }
    }

    fn row(&mut self) -> Result<Row<'t>> {
        let line = self.line;
        // A lone `#` heads a column of row numbers.
        let after_hash = self.rest.trim_start_matches([' ', '\u{FEFF}']).strip_prefix('#');
        let is_comment = !self.is_prose && after_hash.is_some_and(|rest| !rest.starts_with(self.delimiter));
        let mut cells = Vec::new();
        loop {
            let quoted = if is_comment { None } else { self.quoted_cell()? };
            cells.push(quoted.unwrap_or_else(|| self.plain_cell()));
            if cells.len() > MAX_CELLS {
                return Err(error!(InvalidData, "line {line}: more than {MAX_CELLS} columns"));
            }
            let Some(rest) = self.rest.strip_prefix(self.delimiter) else { break };
            self.rest = rest;
        }
        self.rest = self.rest.strip_prefix('\r').unwrap_or(self.rest);
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        self.line += 1;
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(Row { line, cells, is_comment })
    }

    fn plain_cell(&mut self) -> Cow<'t, str> {
        let end = self.rest.find([self.delimiter, '\r', '\n']).unwrap_or(self.rest.len());
        let (cell, rest) = self.rest.split_at(end);
        self.rest = rest;
        cell.trim().into()
    }

    /// `None` if the cell is not wholly in quotation marks, which makes them part of its text.
    fn quoted_cell(&mut self) -> Result<Option<Cow<'t, str>>> {
        let is_padding = |c: char| matches!(c, ' ' | '\t' | '\u{A0}' | '\u{FEFF}') && c != self.delimiter;
        let Some(inside) = self.rest.trim_start_matches(is_padding).strip_prefix('"') else {
            return Ok(None);
        };
        let length = closing_quote(inside).unwrap_or(inside.len());
        let content = &inside[..length];
        let after = inside.get(length + 1..).map(|after| after.trim_start_matches(is_padding));
        match after {
            _ if self.is_prose
                && self.delimiter == '\t'
                && content.contains('\t')
                && content.contains(['\r', '\n']) =>
            {
                Ok(None)
            }
            Some(after) if after.is_empty() || after.starts_with([self.delimiter, '\r', '\n']) => {
                self.line += count_line_ends(content.as_bytes());
                self.rest = after;
                let content = content.trim();
                Ok(Some(if content.contains('"') {
                    content.replace("\"\"", "\"").into()
                } else {
                    content.into()
                }))
            }
            _ if self.delimiter == '\t' => Ok(None),
            Some(_) if !content.contains([self.delimiter, '\r', '\n']) => Ok(None),
            _ => Err(error!(
                InvalidData,
                "line {}: a quotation mark opens a cell and does not close it", self.line
            )),
        }
    }
}

/// Whether a spreadsheet would run a cell, once it has taken off the apostrophes and quotation marks before it.
fn looks_like_formula(cell: &str) -> bool {
    let bare = cell.trim_start_matches(|c: char| c.is_whitespace() || "'\"".contains(c));
    bare.strip_prefix(['=', '+', '-', '@']).is_some_and(|rest| !rest.is_empty())
}

/// A text as a cell that a spreadsheet shows and does not run.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The text of a [`guarded`] cell.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| looks_like_formula(text)).unwrap_or(cell)
}

fn closing_quote(inside: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += inside[at..].find('"')?;
        if !inside[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

impl<'t> Iterator for Rows<'t> {
    type Item = Result<Row<'t>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                Ok(row) if row.cells.is_empty() => {}
                Ok(row) => return Some(Ok(row)),
                Err(cause) => {
                    self.rest = "";
                    return Some(Err(cause));
                }
            }
        }
        None
    }
}
