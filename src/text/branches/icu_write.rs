//! Makes one ICU message of the translations of its variants.

use std::ops::Range;

use super::icu_parse::{CHOICE_SIGNS, KEYWORDS};
use super::message::Kind;
use super::variants::{Case, number_placeholder};
use crate::Result;
use crate::error::ensure;
use crate::text::markup::{Markup, Part, parts};
use crate::text::offsets::OffsetMap;

/// A message, and for each translation its byte there and the map from it (the marked side) to what stands there.
pub type Written = (String, Vec<(usize, OffsetMap)>);

pub fn write(choices: &[Vec<Case>], texts: &[&str], markup: Markup) -> Result<Written> {
    let (mut message, mut places) = (String::new(), Vec::new());
    let mut open: &[Case] = &[];
    for (cases, text) in choices.iter().zip(texts) {
        let shared = open.iter().zip(cases).take_while(|(a, b)| a.is(b)).count();
        close(&mut message, open, shared + 1);
        for (depth, case @ Case { selector, key, .. }) in cases.iter().enumerate().skip(shared) {
            let (is_first, is_choice) = (open.is_empty() || depth > shared, selector.kind == Kind::Choice);
            let (name, keyword) = (selector.name, KEYWORDS.iter().find(|(kind, _)| *kind == selector.kind));
            let keyword = keyword.map_or("select", |(_, own)| own);
            let offset =
                if selector.offset > 0 { format!(" offset:{}", selector.offset) } else { String::new() };
            let syntax = match (is_choice, is_first) {
                (true, true) => format!("{{{name},choice,{key}"),
                (true, false) => format!("|{key}"),
                (false, true) => format!("{{{name}, {keyword},{offset} {} {{", case.key),
                (false, false) => format!("}} {key} {{"),
            };
            message += &(0..choices_in(&cases[..depth])).fold(syntax, |syntax, _| quoted(&syntax));
        }
        let (written, offsets) = OffsetMap::replacing(text, &replacements(text, cases, markup)?);
        places.push((message.len(), offsets));
        message += &written;
        open = cases;
    }
    close(&mut message, open, 0);
    Ok((message, places))
}

/// Ends all but the outermost `kept` selectors.
fn close(message: &mut String, open: &[Case], kept: usize) {
    for case in open.iter().skip(kept).rev() {
        *message += if case.selector.kind == Kind::Choice { "}" } else { "}}" };
    }
}

fn choices_in(cases: &[Case]) -> usize {
    cases.iter().filter(|case| case.selector.kind == Kind::Choice).count()
}

/// As Java's `ChoiceFormat` wants it inside a branch.
fn quoted(text: &str) -> String {
    text.replace('\'', "''").split_inclusive(CHOICE_SIGNS).fold(String::new(), |all, piece| {
        let plain = piece.trim_end_matches(CHOICE_SIGNS);
        let sign = &piece[plain.len()..];
        if sign.is_empty() { all + plain } else { format!("{all}{plain}'{sign}'") }
    })
}

/// What must be written otherwise in a variant's translation, now that it stands inside these cases.
fn replacements(text: &str, cases: &[Case], markup: Markup) -> Result<Vec<(Range<usize>, String)>> {
    let mut found: Vec<(Range<usize>, String)> = Vec::new();
    let innermost = cases.last().map(|case| case.selector).filter(|selector| selector.kind.counts());
    for selector in cases.iter().map(|case| case.selector).filter(|selector| selector.kind.counts()) {
        let name = selector.name;
        for (at, placeholder) in text.match_indices(&number_placeholder(name)) {
            let is_direct =
                innermost.is_some_and(|inner| (inner.name, inner.offset) == (name, selector.offset));
            ensure!(
                is_direct || selector.offset == 0,
                Unsupported,
                "the `#` of `{name:.40}` has an offset and would stand inside another selector; split the message"
            );
            let new = if is_direct { "#".to_owned() } else { format!("{{{name}, number}}") };
            found.push((at..at + placeholder.len(), new));
        }
    }
    let is_free = |span: &Range<usize>| found.iter().all(|(taken, _)| !taken.contains(&span.start));
    let mut signs = Vec::new();
    if choices_in(cases) > 0 {
        // How often Java unquotes a choice depends on its arguments, but a typographic apostrophe needs no quotes.
        signs.extend(text.match_indices("''").map(|(at, _)| (at..at + 2, "’".to_owned())));
        let own = runs(text, 0..text.len(), &CHOICE_SIGNS);
        ensure!(
            !text.replace("''", "").contains('\'') && (own.is_empty() || choices_in(cases) == 1),
            Unsupported,
            "quoted text cannot stand inside the message's choices; split the message"
        );
        signs.extend(own.into_iter().map(|run| (run.clone(), format!("'{}'", &text[run]))));
    } else if innermost.is_some() {
        let prose = parts(text, markup)?.into_iter().filter(|(_, part)| *part == Part::Text);
        let own = prose.flat_map(|(span, _)| runs(text, span, &['#']));
        let is_in_argument = |at: usize| text[..at].rfind('{') > text[..at].rfind('}');
        signs.extend(
            own.filter(|run| !is_in_argument(run.start))
                .map(|run| (run.clone(), format!("'{}'", &text[run]))),
        );
    }
    signs.retain(|(span, _)| is_free(span));
    found.append(&mut signs);
    found.sort_by_key(|(span, _)| span.start);
    found.dedup_by_key(|(span, _)| span.start);
    Ok(found)
}

fn runs(text: &str, within: Range<usize>, signs: &[char]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, sign) in text[within.clone()].match_indices(signs) {
        let span = within.start + at..within.start + at + sign.len();
        match runs.last_mut().filter(|run| run.end == span.start) {
            Some(run) => run.end = span.end,
            None => runs.push(span),
        }
    }
    runs
}
