//! Reads CSV and TSV, as DeepL, Google, OmegaT and spreadsheets write them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::columns::{Columns, Role};
use super::entry::{Entry, Status, clean};
use super::features::parse_flag;
use super::loader::Loader;
use crate::Result;
use crate::error::{ensure, error};
use crate::glossary::GlossaryOptions;
use crate::language::grammar::Grammar;
use crate::language::pair::LanguagePair;
use crate::language::tags::is_undetermined;
use crate::text::rows::{Row, Rows, unguarded};

/// The rows that decide the delimiter and the columns.
const SAMPLE_ROWS: usize = 200;
/// A header lies within this many rows of two or more cells.
const HEADER_ROWS: usize = 8;

pub(super) fn read(text: &str, loader: &mut Loader) -> Result<()> {
    let (rows, ambiguity) = rows_of(text, loader.options);
    let remedy = "name the separator with --glossary-separator, or in a first line such as `sep=;`";
    loader
        .report
        .warnings
        .extend(ambiguity.map(|ambiguity| format!("{ambiguity}; if that is wrong, {remedy}")));
    let sample = sample(rows.clone());
    let (header, columns) = match find_header(&sample, loader.options)? {
        Some((header, columns)) => (Some(header), columns),
        None => (None, Columns::from_sample(&sample)),
    };
    let languages = row_languages(rows.clone(), header, &columns, loader.options)?;
    loader.report.ignored_columns = columns.ignored(header, &sample);
    let delimiter = rows.delimiter;
    let mut has_two_columns = header.is_some();
    for row in rows {
        let row = row?;
        has_two_columns |= row.cells.len() >= 2;
        match header {
            _ if row.is_comment && row.filled_cells() < 2 => {}
            _ if row.is_comment => {
                loader.note(row.line, format_args!("a comment; quote a term that starts with #"))
            }
            Some(header) if row.line < header.line => {
                loader.note(row.line, format_args!("above the header, not read"))
            }
            Some(header) if row.cells == header.cells => {}
            _ => {
                if delimiter != '\t' && header.is_some_and(|header| row.cells.len() > header.cells.len()) {
                    loader.note(
                        row.line,
                        format_args!("more cells than headings; quote a term that holds {delimiter:?}"),
                    );
                }
                match entry_of(&row, &columns, delimiter, languages.as_ref(), loader)? {
                    Some(entry) => loader.add_entry(entry, row.line)?,
                    None => loader.skip(row.line, "another language pair"),
                }
            }
        }
    }
    match sample.first() {
        Some(row) if !has_two_columns => Err(error!(
            InvalidData,
            "line {}: no tab, comma or semicolon parts a source from a target", row.line
        )),
        _ => Ok(()),
    }
}

fn sample(rows: Rows) -> Vec<Row> {
    rows.flatten().filter(|row| !row.is_comment).take(SAMPLE_ROWS).collect()
}

/// The rows under the delimiter that the options or Excel's `sep=` line name, or else the one that fits best. If another
/// fits as well, a message says so.
pub fn rows_of<'t>(text: &'t str, options: &GlossaryOptions) -> (Rows<'t>, Option<String>) {
    const DELIMITERS: [char; 4] = ['|', ',', ';', '\t'];
    for delimiter in DELIMITERS {
        let rest = text.strip_prefix("sep=").and_then(|rest| rest.strip_prefix(delimiter));
        if let Some(rest) = rest.filter(|rest| rest.starts_with(['\r', '\n'])) {
            return (Rows::new(rest, 1, options.separator.unwrap_or(delimiter)), None);
        }
    }
    if let Some(delimiter) = options.separator {
        return (Rows::new(text, 1, delimiter), None);
    }
    let fit = |delimiter: &char| {
        let rows = sample(Rows::new(text, 1, *delimiter));
        let widths: Vec<usize> =
            rows.iter().filter(|row| row.filled_cells() >= 2).map(|row| row.cells.len()).collect();
        let has_header = !matches!(find_header(&rows, options), Ok(None));
        // Terms and notes are full of commas, but hardly ever hold a tab.
        let is_tabbed = *delimiter == '\t' && 2 * widths.len() > rows.len();
        let is_regular = widths.windows(2).all(|pair| pair[0] == pair[1]);
        // A source has a comma or a semicolon less often than a list of targets does.
        let source = rows.first().filter(|row| row.cells.len() == 2).map(|row| Reverse(row.cell(0).len()));
        ((has_header, is_tabbed, widths.len()), is_regular, source)
    };
    let mut fits = DELIMITERS.map(|delimiter| (fit(&delimiter), delimiter));
    // Of equals, the last wins.
    fits.sort_by_key(|(fit, _)| *fit);
    let [.., ((second, ..), rival), ((best, ..), delimiter)] = fits;
    let ambiguity = (best == second && matches!(best, (false, false, 1..))).then(|| {
        format!("both {delimiter:?} and {rival:?} could part the columns, and {delimiter:?} has been taken")
    });
    (Rows::new(text, 1, delimiter), ambiguity)
}

/// The columns of the sources, the targets and the ids, if `row` is a header.
pub fn pair_columns(row: &Row, options: &GlossaryOptions) -> Option<Result<([usize; 2], Option<usize>)>> {
    let pair = |columns: Columns| {
        Some(([columns.first(Role::Source)?, columns.first(Role::Target)?], columns.first(Role::Id)))
    };
    Columns::from_header(row, options)?.map(pair).transpose()
}

fn find_header<'s, 't>(
    sample: &'s [Row<'t>],
    options: &GlossaryOptions,
) -> Result<Option<(&'s Row<'t>, Columns)>> {
    let candidates = sample.iter().filter(|row| row.filled_cells() >= 2).take(HEADER_ROWS);
    // DeepL's rows end in two language codes, which are no headings.
    if Columns::from_sample(sample).first(Role::SourceLanguage).is_some() {
        let first =
            candidates.take(1).filter_map(|row| Some((row, Columns::from_header(row, options)?.ok()?)));
        return Ok(first.into_iter().find(|(_, columns)| columns.first(Role::SourceLanguage).is_some()));
    }
    let mut wrong_languages = None;
    for (number, row) in candidates.enumerate() {
        match Columns::from_header(row, options) {
            Some(Ok(columns)) => return Ok(Some((row, columns))),
            // Further down, `it,es` is more likely an entry than a header.
            Some(Err(cause)) if number == 0 => {
                wrong_languages = Some(cause.at(format_args!("line {}", row.line)))
            }
            _ => {}
        }
    }
    wrong_languages.map_or(Ok(None), Err)
}

/// The wanted languages, in a table whose rows each name their own.
fn row_languages(
    rows: Rows,
    header: Option<&Row>,
    columns: &Columns,
    options: &GlossaryOptions,
) -> Result<Option<LanguagePair>> {
    let tag_columns = [Role::SourceLanguage, Role::TargetLanguage].map(|role| columns.first(role));
    let [Some(source), Some(target)] = tag_columns else { return Ok(None) };
    let mut present = BTreeSet::new();
    for row in rows {
        let row = row?;
        if !row.is_comment && header.is_none_or(|header| row.line > header.line) {
            present.extend([source, target].map(|column| row.cell(column).to_owned()));
        }
    }
    present.remove("");
    if present.is_empty() || is_undetermined(&options.source_language) {
        return Ok(None);
    }
    LanguagePair::choose(&present, options.languages(), "terms").map(Some)
}

/// `None` for a row of another language pair.
fn entry_of(
    row: &Row,
    columns: &Columns,
    delimiter: char,
    languages: Option<&LanguagePair>,
    loader: &mut Loader,
) -> Result<Option<Entry>> {
    let cell = |role| columns.first(role).map_or("", |column| row.cell(column));
    let (mut source_role, mut target_role) = (Role::Source, Role::Target);
    if let Some(LanguagePair { source, target }) = languages {
        let (from, to) = (cell(Role::SourceLanguage), cell(Role::TargetLanguage));
        if !((from.is_empty() || source.contains(from)) && (to.is_empty() || target.contains(to))) {
            if !(source.contains(to) && target.contains(from)) {
                return Ok(None);
            }
            (source_role, target_role) = (target_role, source_role);
        }
    }
    let terms = |role, status| {
        let term = |column| {
            let text = row.cell(column);
            ensure!(
                !(text.contains(['\r', '\n']) && text.contains(delimiter)),
                InvalidData,
                "line {}: a quotation mark opens a term that runs on into other rows",
                row.line
            );
            Ok((clean(unguarded(text)), status))
        };
        columns.all(role).map(term).collect::<Result<Vec<_>>>()
    };
    let flag = |role| parse_flag(cell(role)).map_err(|cause| cause.at(format_args!("line {}", row.line)));
    let targets =
        terms(target_role, Status::parse(cell(Role::Status)))?.into_iter().zip(columns.all(target_role));
    let targets = targets.map(|((text, status), target_column)| {
        let mut grammar = Grammar::default();
        for (feature, column) in columns.features_of(target_column) {
            if let Err(cause) = feature.read(row.cell(column), &text, &mut grammar) {
                loader.note(row.line, format_args!("{cause}"));
            }
        }
        (text, status, grammar)
    });
    Ok(Some(Entry {
        sources: terms(source_role, Status::Admitted)?,
        targets: targets.collect(),
        id: Some(cell(Role::Id).to_owned()),
        case_sensitive: flag(Role::CaseSensitive)?,
        stemmed: flag(Role::Stemmed)?,
        required: flag(Role::Required)?,
        verbatim: flag(Role::DoNotTranslate)? == Some(true),
    }))
}
