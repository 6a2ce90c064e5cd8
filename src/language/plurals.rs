//! Which numbers take which plural form, by CLDR's rules.

use icu_locale::Locale;
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};

use super::tags::primary;

/// CLDR's categories, in its order.
pub const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
pub const OTHER: &str = "other";

/// Every rule for everyday numbers shows below this.
const SAMPLED_BELOW: u32 = 200;

pub struct Plurals(Option<PluralRules>);

impl Plurals {
    pub fn cardinal(tag: &str) -> Self {
        Self::new(tag, PluralRuleType::Cardinal)
    }

    pub fn ordinal(tag: &str) -> Self {
        Self::new(tag, PluralRuleType::Ordinal)
    }

    fn new(tag: &str, kind: PluralRuleType) -> Self {
        // The region matters: `pt-PT` counts otherwise than `pt`.
        let own = tag.replace('_', "-").parse::<Locale>().ok();
        let locale = own.filter(|own| own.id.language.as_str() == primary(tag)).or(primary(tag).parse().ok());
        Self(locale.and_then(|locale| PluralRules::try_new(locale.into(), kind.into()).ok()))
    }

    pub fn category(&self, number: u32) -> &'static str {
        self.0.as_ref().map_or(OTHER, |rules| name(rules.category_for(number)))
    }

    pub fn categories(&self) -> Vec<&'static str> {
        self.0.as_ref().map_or(vec![OTHER], |rules| rules.categories().map(name).collect())
    }

    /// Those that an everyday number takes. Where forms have no names, they stand in this order.
    pub fn everyday_categories(&self) -> Vec<&'static str> {
        self.categories().into_iter().filter(|category| self.form(category).sample().is_some()).collect()
    }

    pub fn form(&self, category: &str) -> PluralForm {
        PluralForm::of(|number| self.category(number) == category)
    }
}

fn name(category: PluralCategory) -> &'static str {
    let is_own = |name: &&str| PluralCategory::get_for_cldr_string(name) == Some(category);
    CATEGORIES.into_iter().find(is_own).unwrap_or(OTHER)
}

/// The everyday numbers that take one form. French `many` has none, since it begins at a million.
#[derive(Clone, Debug, Default)]
pub struct PluralForm {
    /// Those that make the best samples come first. Placeholders of other numbers are read as 12 and up.
    pub numbers: Vec<u32>,
}

impl PluralForm {
    pub fn of(takes: impl Fn(u32) -> bool) -> Self {
        let by_preference = (5..12).rev().chain(25..SAMPLED_BELOW).chain((0..5).rev()).chain(12..25);
        let mut numbers = Vec::from_iter(by_preference.filter(|&number| takes(number)));
        // A form that 1 shares with 21 and 31 is the source's singular.
        if !takes(11)
            && let Some(one) = numbers.iter().position(|&number| number == 1)
        {
            numbers.swap(0, one);
        }
        Self { numbers }
    }

    pub fn sample(&self) -> Option<u32> {
        self.numbers.first().copied()
    }

    /// Whether its text can name the number in words, as `one file` does.
    pub fn implies_number(&self) -> bool {
        (1..=2).contains(&self.numbers.len())
    }
}

/// The number that a placeholder stands for in one form of a message. The model reads it in the placeholder's place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub placeholder: String,
    pub value: u32,
    /// Whether the form implies the number, so that a translation may leave the placeholder out.
    pub is_implied: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_has_a_sample_that_takes_it() {
        assert_eq!(Plurals::cardinal("ro-RO").categories(), ["one", "few", "other"]);
        assert_eq!(Plurals::cardinal("deu_Latn").categories(), ["one", "other"]);
        assert_eq!(Plurals::ordinal("de").categories(), ["other"]);
        assert_eq!(["pt", "pt_PT"].map(|tag| Plurals::cardinal(tag).category(0)), ["one", "other"]);
        let samples = |tag| {
            let plurals = Plurals::cardinal(tag);
            Vec::from_iter(plurals.categories().into_iter().map(|category| plurals.form(category).sample()))
        };
        assert_eq!(samples("ro"), [Some(1), Some(11), Some(25)]);
        assert_eq!(samples("fr"), [Some(1), None, Some(11)]);
        assert_eq!(samples("ru"), [Some(1), Some(32), Some(11), None]);
        assert_eq!(samples("ja"), [Some(11)]);
    }
}
