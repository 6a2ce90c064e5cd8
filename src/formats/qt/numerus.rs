//! Qt's plural forms. A file does not name them, so their order is that of Qt's own rule for the language.

use crate::formats::unit::Context;
use crate::language::plurals::PluralForm;
use crate::language::tags::primary;

pub fn forms(context: &Context) -> Vec<PluralForm> {
    let Some((count, form_of)) = own_rule(&primary(context.to)) else {
        let plurals = &context.target_plurals;
        let forms = plurals.categories().into_iter().map(|category| plurals.form(category));
        return forms.filter(|form| form.sample().is_some()).collect();
    };
    (0..count).map(|nth| PluralForm::of(|number| form_of(number) == nth)).collect()
}

/// The number of forms, and the form of a number.
type Rule = (u32, fn(u32) -> u32);

/// Where Qt's rule is not CLDR's.
fn own_rule(language: &str) -> Option<Rule> {
    Some(match language {
        "fa" | "hu" | "om" | "tr" | "tt" => (1, |_| 0),
        "he" => (2, |n| u32::from(n != 1)),
        "br" => (2, |n| u32::from(n > 1)),
        "ga" => (3, |n| if matches!(n, 1 | 2) { n - 1 } else { 2 }),
        "mk" => (3, |n| if matches!(n % 10, 1 | 2) { n % 10 - 1 } else { 2 }),
        "lv" => (3, |n| match n {
            0 => 2,
            _ => u32::from(n % 10 != 1 || n % 100 == 11),
        }),
        "mt" => (4, |n| match (n, n % 100) {
            (1, _) => 0,
            (0, _) | (_, 1..=10) => 1,
            (_, 11..=19) => 2,
            _ => 3,
        }),
        "cy" => (5, |n| match n {
            0 | 1 => n,
            2..=5 => 2,
            6 => 3,
            _ => 4,
        }),
        _ => return None,
    })
}
