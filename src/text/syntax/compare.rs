//! Which codes one text has and another lacks.

use rustc_hash::FxHashMap;

use super::code::{Code, Kind, Order, Tally};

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
        (Tally::AsOften, Some(count @ 1..)) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    own.iter().copied().filter(is_unmatched).collect()
}

/// In a translation with the codes of its source, the first that must keep its place and has not.
pub fn displaced<'c>(source: &[&Code], target: &[&'c Code]) -> Option<&'c Code> {
    let is_fixed = |code: &&&Code| code.order == Order::Fixed && code.tally != Tally::Never;
    let mut pairs = source.iter().filter(is_fixed).zip(target.iter().filter(is_fixed));
    pairs.find(|(old, new)| name(old) != name(new)).map(|(_, new)| *new)
}
