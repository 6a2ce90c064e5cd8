//! The numbers that Laravel and Symfony write before a form.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::plurals::PluralForm;

pub(super) static INTERVAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:\{\s*([0-9]+(?:\s*,\s*[0-9]+)*)\s*\}|([\[\]])\s*(-?[0-9]+|-Inf|\*)\s*,\s*([0-9]+|\+?Inf|\*)\s*([\[\]]))\s*")
        .expect("it is valid")
});

/// The numbers of a key such as `{0,1}`, `[2,*]` or `]1,Inf[`.
pub(super) fn interval(key: &str) -> Option<PluralForm> {
    let parts = INTERVAL.captures(key)?;
    if let Some(list) = parts.get(1) {
        let numbers = list.as_str().split(',').filter_map(|number| number.trim().parse().ok());
        return Some(PluralForm { numbers: numbers.collect() });
    }
    let first = parts[3].parse().map_or(0, |first: u32| first.saturating_add(u32::from(&parts[2] == "]")));
    let end = parts[4].parse().map_or(u32::MAX, |last: u32| last.saturating_add(u32::from(&parts[5] == "]")));
    let mut form = PluralForm::of(|number| (first..end).contains(&number));
    form.numbers.extend(form.numbers.is_empty().then_some(first));
    Some(form)
}
