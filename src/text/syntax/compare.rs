//! Which codes one text has and another lacks.

use rustc_hash::FxHashMap;

use super::code::{Code, Kind, Order, Tally};

/// Each takes a pass over both texts.
const MOST_HIGHLIGHTS: usize = 64;

fn name(code: &Code) -> (&str, bool) {
    (&code.key, code.kind == Kind::Close)
}

/// Those of `own` that the `others` lack, or have less often.
pub fn surplus<'c>(own: &[&'c Code], others: &[&'c Code]) -> Vec<&'c Code> {
    let mut left = FxHashMap::<_, usize>::default();
    others
        .iter()
        .filter(|code| code.tally != Tally::Never)
        .for_each(|code| *left.entry(name(code)).or_default() += 1);
    let is_unmatched = |code: &&'c Code| match (code.tally, left.get_mut(&name(code))) {
        (Tally::Never, _) | (Tally::AtAll, Some(_)) => false,
        (Tally::AsOften | Tally::AtLeast, Some(count @ 1..)) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    own.iter().copied().filter(is_unmatched).collect()
}

/// What a code of [`Tally::AtLeast`] sets off, in lower case.
fn content(text: &str, code: &Code) -> String {
    let sign = &text[code.span.start..=code.span.start];
    text[code.span.start..].trim_start_matches(sign).split(sign).next().unwrap_or_default().to_lowercase()
}

/// Of the highlights that a translation has too many, leaves only one that repeats a highlight of its source more often
/// than the source has its words. Each side is a text with its codes.
pub fn forgive_highlights<'c>(foreign: &mut Vec<&'c Code>, [source, target]: [(&str, &[&'c Code]); 2]) {
    let is_highlight = |code: &Code| code.tally == Tally::AtLeast;
    let [given, written] = [source, target].map(|(text, codes)| {
        Vec::from_iter(
            codes.iter().filter(|code| is_highlight(code)).map(|code| (*code, content(text, code))),
        )
    });
    if written.len() <= given.len() || written.len() > MOST_HIGHLIGHTS {
        return;
    }
    let prose = source.0.to_lowercase();
    let is_fault = |(_, own): &&(&Code, String)| {
        let times = written.iter().filter(|(_, other)| other == own).count();
        given.iter().any(|(_, other)| other == own) && times > prose.matches(own).count()
    };
    foreign.retain(|code| !is_highlight(code));
    foreign.extend(written.iter().rfind(is_fault).map(|(code, _)| *code));
}

/// In a translation with the codes of its source, the first that must keep its place and has not.
pub fn displaced<'c>(source: &[&Code], target: &[&'c Code]) -> Option<&'c Code> {
    let is_fixed = |code: &&&Code| code.order == Order::Fixed && code.tally != Tally::Never;
    let mut pairs = source.iter().filter(is_fixed).zip(target.iter().filter(is_fixed));
    pairs.find(|(old, new)| name(old) != name(new)).map(|(_, new)| *new)
}
