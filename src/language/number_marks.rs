//! How a locale writes numbers, from CLDR.

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale::Locale;

use super::tags::hyphenated;

/// The marks that group thousands and begin decimals, beside the digits of ASCII.
pub fn of(tag: &str) -> Option<[char; 2]> {
    let locale: Locale = format!("{}-u-nu-latn", hyphenated(tag)).parse().ok()?;
    let formatter = DecimalFormatter::try_new(locale.into(), Default::default()).ok()?;
    let sample = formatter.format(&Decimal::try_from_str("1234567.5").ok()?).to_string();
    let mut marks = sample.chars().filter(|c| !c.is_ascii_digit());
    Some([marks.next()?, marks.next_back()?])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_region_may_have_marks_of_its_own() {
        let found = ["en", "de", "fr", "pt_BR", "pt-PT", "es-MX"].map(|tag| super::of(tag).unwrap());
        assert_eq!(
            found,
            [[',', '.'], ['.', ','], ['\u{202f}', ','], ['.', ','], ['\u{a0}', ','], [',', '.']]
        );
    }
}
