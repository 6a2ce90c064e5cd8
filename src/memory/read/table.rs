//! Reads tables with a source and a target in each row, with or without a header.

use super::loader::{Details, Loader};
use crate::Result;
use crate::error::{ensure, error};
use crate::glossary::{GlossaryOptions, pair_columns, rows_of};
use crate::memory::segment::from_text;
use crate::memory::whereabouts::Scope;

pub fn read(text: &str, loader: &mut Loader) -> Result<()> {
    let [from, to] = loader.options.languages();
    let options = GlossaryOptions::new(from, to);
    let (mut rows, ambiguity) = rows_of(text, &options);
    let remedy = "name the separator in a first line such as `sep=;`";
    loader
        .report
        .warnings
        .extend(ambiguity.map(|ambiguity| format!("{ambiguity}; if that is wrong, {remedy}")));
    rows.is_prose = true;
    let delimiter = rows.delimiter;
    let first = rows.clone().flatten().take(8).find(|row| row.filled_cells() >= 2);
    let header = first.as_ref().and_then(|row| {
        Some(pair_columns(row, &options)?.map_err(|cause| cause.at(format_args!("line {}", row.line))))
    });
    let header = header.transpose()?.zip(first.as_ref());
    let ((columns, id), width) =
        header.map_or((([0, 1], None), 2), |(columns, row)| (columns, row.cells.len()));
    // Weblate and Translate Toolkit write these columns.
    let [fuzzy, context] =
        ["fuzzy", "context"].map(|name| header?.1.cells.iter().position(|cell| cell == name));
    if let Some(row) = first.as_ref().filter(|row| header.is_none() && row.cells.len() > 2) {
        loader.note(
            row.line,
            "there is no header, so the first two columns are read as the source and the target",
        );
    }
    let (mut first_line, mut has_pair) = (None, false);
    for row in rows {
        let row = row?;
        first_line.get_or_insert(row.line);
        has_pair |= row.cells.len() >= 2;
        if header.is_some_and(|(_, header)| row.cells == header.cells)
            || row.cells.len() == 1 && row.cell(0).starts_with('#')
        {
            continue;
        }
        // A sentence that is cut at its comma would come back as an approved translation.
        ensure!(
            row.cells.len() <= width || delimiter == '\t',
            InvalidData,
            "line {}: more than {width} cells; quote a text that holds {delimiter:?}, or give the table a header",
            row.line
        );
        if fuzzy.is_some_and(|column| row.cell(column).eq_ignore_ascii_case("true")) {
            loader.report.unapproved += 1;
            continue;
        }
        let texts = columns.map(|column| from_text(&row.cell(column).replace("\r\n", "\n")));
        if texts.iter().any(String::is_empty) {
            loader.note(row.line, "no source or no target");
        }
        let [id, context] = [id, context.or(id)].map(|column| column.map_or("", |column| row.cell(column)));
        loader.add(
            texts.each_ref().map(String::as_str),
            id,
            Scope { context, ..Scope::default() },
            Details::default(),
        )?;
    }
    match first_line {
        Some(line) if !has_pair => Err(error!(
            InvalidData,
            "line {line}: this is not TMX, PO or XLIFF, and no tab, comma or semicolon parts two columns"
        )),
        _ => Ok(()),
    }
}
