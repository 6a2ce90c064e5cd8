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

/// The codes of a translation without those that only set off a word which its source has plainly.
pub fn without_highlights<'c>([source, target]: [(&str, &[&'c Code]); 2]) -> Vec<&'c Code> {
    let is_highlight = |code: &Code| code.tally == Tally::AtLeast;
    if target.1.iter().filter(|code| is_highlight(code)).count() > MOST_HIGHLIGHTS {
        return target.1.to_vec();
    }
    let mut given =
        Vec::from_iter(source.1.iter().filter(|code| is_highlight(code)).map(|code| content(source.0, code)));
    let mut is_added = |own: String| match given.iter().position(|other| *other == own) {
        Some(nth) => {
            given.swap_remove(nth);
            false
        }
        None => {
            let [before, after] = [source.0, target.0].map(|text| text.to_lowercase().matches(&own).count());
            before >= after
        }
    };
    let kept = Vec::from_iter(
        target.1.iter().copied().filter(|code| !is_highlight(code) || !is_added(content(target.0, code))),
    );
    // They may as well stand for highlights of the source that have been translated.
    if surplus(source.1, &kept).len() > surplus(source.1, target.1).len() { target.1.to_vec() } else { kept }
}

/// In a translation with the codes of its source, the first that must keep its place and has not.
pub fn displaced<'c>(source: &[&Code], target: &[&'c Code]) -> Option<&'c Code> {
    let is_fixed = |code: &&&Code| code.order == Order::Fixed && code.tally != Tally::Never;
    let mut pairs = source.iter().filter(is_fixed).zip(target.iter().filter(is_fixed));
    pairs.find(|(old, new)| name(old) != name(new)).map(|(_, new)| *new)
}
