//! The units grouped by term, so that a person can see each term's translations together.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::escape::escape;
use termweave::{TermReport, TermStatus};

use super::row::{Row, table, text_cells};

/// So many bytes are shown on each side of a term. Whole units would be repeated for each of their terms.
const CONTEXT: usize = 80;

/// A term in a unit, and the classes of that.
type Use<'a> = (&'a Row<'a>, &'a str, &'a TermReport);

/// The terms that are missing most often come first. It is empty if there are none.
pub fn html(rows: &[Row], languages: &[String; 2]) -> String {
    let classes = Vec::from_iter(rows.iter().map(Row::classes));
    let mut by_term = BTreeMap::<(String, &str), Vec<Use>>::new();
    for (row, classes) in rows.iter().zip(&classes) {
        let terms = row.unit.translation.terms.iter();
        for term in terms.filter(|term| matches!(term.status, TermStatus::Applied | TermStatus::Unmet)) {
            by_term.entry((term.source.to_lowercase(), &term.target)).or_default().push((row, classes, term));
        }
    }
    let mut groups = Vec::from_iter(by_term.into_values());
    groups.sort_by_cached_key(|uses| Reverse(missing(uses)));
    groups.iter().map(|uses| group(uses, languages)).collect()
}

fn missing(uses: &[Use]) -> usize {
    uses.iter().filter(|(.., term)| term.status == TermStatus::Unmet).count()
}

fn group(uses: &[Use], languages: &[String; 2]) -> String {
    let (.., term) = uses[0];
    let counts = match missing(uses) {
        0 => format!("{} applied", uses.len()),
        missing => format!("{} applied, {missing} missing", uses.len() - missing),
    };
    let rows = String::from_iter(uses.iter().map(|own| row(own, languages)));
    format!(
        "<details open><summary><bdi>{}</bdi> → <bdi>{}</bdi> <small>{counts}</small></summary>\n{}</details>\n",
        escape(&term.source),
        escape(&term.target),
        table(&rows, languages, "Written as")
    )
}

fn row(&(row, classes, term): &Use, languages: &[String; 2]) -> String {
    let (source, target) = (&row.unit.source, &row.unit.translation.text);
    let in_source = term.source_span.clone().unwrap_or_default();
    // A missing term would stand about as far into the translation.
    let guessed = target
        .floor_char_boundary((in_source.start as f64 / source.len() as f64 * target.len() as f64) as usize);
    let in_target = term.target_span.clone().unwrap_or(guessed..guessed);
    let texts = text_cells([excerpt(source, in_source), excerpt(target, in_target)], languages);
    let written = term.written.as_ref().map_or("<mark class=\"finding\">missing</mark>".into(), escape);
    format!("<tr class=\"{classes}\"><td>{}{texts}<td dir=\"auto\">{written}\n", row.place())
}

fn excerpt(text: &str, term: Range<usize>) -> String {
    let term = if text.get(term.clone()).is_some() { term } else { 0..0 };
    let start = text.ceil_char_boundary(term.start.saturating_sub(CONTEXT));
    let end = text.floor_char_boundary(term.end + CONTEXT);
    let [opening, closing] = [start > 0, end < text.len()].map(|is_cut| if is_cut { "…" } else { "" });
    let [before, own, after] =
        [start..term.start, term.clone(), term.end..end].map(|span| escape(&text[span]));
    let own = if own.is_empty() { own } else { format!("<mark class=\"term\">{own}</mark>").into() };
    format!("{opening}{before}{own}{after}{closing}")
}
