//! Whether a translation has the numbers of its source.

use std::cell::LazyCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::clock::afternoon_times;
use crate::WarningCode::NumberMismatch;
use crate::check::pair::{Pair, blanked};
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::text::markup::Lifted;
use crate::text::numbers;
use crate::text::placeholders::variables;
use crate::text::span::Span;
use crate::text::words::{is_direction_mark, needs_no_space};

/// Numbers up to this are often written in words, so they count only where another stands in their place.
const LARGEST_SPELLED: u32 = 12;
/// Centuries, monarchs and chapters are seldom counted higher.
const LARGEST_ROMAN: usize = 39;

pub struct Numbers;

impl Rule for Numbers {
    fn check(&self, pair: &Pair) -> Vec<Finding> {
        let [source, target] = pair.without_counts().map(|text| numbers_of(&text));
        let [lacking, foreign] = differences([pair.source.plain(), pair.target.plain()], &source, &target);
        let (lacking, foreign) = (marked(pair.source, &lacking), marked(pair.target, &foreign));
        let finding = Finding::of_differences(
            NumberMismatch,
            "number",
            (&pair.request.text, &lacking),
            (pair.translation, &foreign),
        );
        Vec::from_iter(finding.filter(|_| !lacking.is_empty()))
    }

    /// Here the attention shows a lost number too that is small, or stands twice. Each has a finding of its own.
    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let [source, target] = [sentence.source, sentence.target].map(numbers_of);
        let [lacking, foreign] = differences([sentence.source, sentence.target], &source, &target);
        let is_lost = |number: &&Number| {
            let words = sentence.alignment.source.iter().filter(|word| word.span.overlaps(number.span()));
            let is_passed_over = words.clone().all(|word| word.coverage < sentence.thresholds.least_coverage);
            let is_lacking = lacking.iter().any(|own| own.bytes == number.bytes);
            !words.clone().any(|word| word.is_term)
                && (is_lacking || is_passed_over && number.count_in(&target) < number.count_in(&source))
        };
        let mut foreign = foreign.into_iter().map(Number::span);
        let findings =
            source.iter().filter(|_| sentence.prefix.is_empty()).filter(is_lost).filter_map(|lost| {
                let instead = foreign.next();
                let finding = Finding::of_differences(
                    NumberMismatch,
                    "number",
                    (sentence.source, &[lost.span()]),
                    (sentence.target, instead.as_slice()),
                );
                Some(finding?.harming(lost.bytes.len()))
            });
        findings.collect()
    }
}

/// A number with its separators, which each language chooses otherwise.
struct Number {
    bytes: Range<usize>,
    sign: &'static str,
    groups: Vec<String>,
    /// As in `1990s`, which may be written with its century or without.
    is_decade: bool,
    /// As in `300万`, which is `3 million` and `3,000,000`.
    is_multiplied: bool,
}

impl Number {
    fn span<T: Copy>(&self) -> Span<T> {
        self.bytes.clone().into()
    }

    /// It as a whole, and then its groups, since `1, 2` may be written `1,2`. Three digits after a separator are
    /// taken for thousands, and any others for decimals.
    fn readings(&self) -> impl Iterator<Item = String> {
        let later = self.groups[1..]
            .iter()
            .map(|group| if group.len() == 3 { group.clone() } else { format!(".{group}") });
        let whole = String::from_iter(self.groups[..1].iter().cloned().chain(later));
        let all = [whole].into_iter().chain(self.groups.iter().cloned());
        all.map(|digits| format!("{}{}", self.sign, digits.trim_start_matches('0')))
    }

    fn is_among(&self, readings: &FxHashSet<String>) -> bool {
        let mut own = self.readings().map(|reading| readings.contains(&reading));
        own.next() == Some(true) || own.all(|is_there| is_there)
    }

    fn count_in(&self, numbers: &[Self]) -> usize {
        numbers.iter().filter(|other| self.is_among(&other.readings().collect())).count()
    }

    fn decade(&self) -> Option<&str> {
        let digits = &self.groups[0];
        matches!(digits.len(), 2 | 4).then(|| &digits[digits.len() - 2..])
    }

    /// Whether one of the two is multiplied, and they differ only in their zeros.
    fn is_rescaled(&self, other: &Self) -> bool {
        (self.is_multiplied || other.is_multiplied)
            && self.groups.concat().trim_matches('0') == other.groups.concat().trim_matches('0')
    }

    /// As in `século XVI` and `XVIe siècle`.
    fn roman(&self) -> Option<String> {
        const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
        let value = self.groups.concat().parse().ok().filter(|&value: &usize| value <= LARGEST_ROMAN)?;
        Some("X".repeat(value / 10) + UNITS[value % 10])
    }

    fn may_be_spelled(&self) -> bool {
        self.sign.is_empty() && self.groups.join(".").parse().is_ok_and(|value: u32| value <= LARGEST_SPELLED)
    }
}

/// The numbers that only the source has, and those that only the target has. A time of day explains the latter.
fn differences<'n>(
    [source_text, target_text]: [&str; 2],
    source: &'n [Number],
    target: &'n [Number],
) -> [Vec<&'n Number>; 2] {
    let [of_source, of_target] =
        [source, target].map(|all| FxHashSet::from_iter(all.iter().flat_map(Number::readings)));
    let has_multiplied = source.iter().chain(target).any(|own| own.is_multiplied);
    let is_rescaled =
        |own: &Number, others: &[Number]| has_multiplied && others.iter().any(|other| own.is_rescaled(other));
    let decades = FxHashSet::from_iter(source.iter().filter(|own| own.is_decade).filter_map(Number::decade));
    let written = FxHashSet::from_iter(target.iter().filter_map(Number::decade));
    let foreign = Vec::from_iter(target.iter().filter(|number| {
        !number.is_among(&of_source)
            && !is_rescaled(number, source)
            && number.decade().is_none_or(|own| !decades.contains(own))
    }));
    let is_explained = foreign.is_empty() || afternoon_times(source_text).next().is_some();
    // A single letter is more likely a word or an initial than a numeral.
    let capitals = LazyCell::new(|| {
        FxHashSet::from_iter(target_text.split(|c: char| !c.is_uppercase()).filter(|run| run.len() > 1))
    });
    let is_there = |number: &Number| {
        number.is_among(&of_target)
            || is_rescaled(number, target)
            || number.is_decade && number.decade().is_some_and(|own| written.contains(own))
            || number.roman().is_some_and(|own| capitals.contains(&*own))
            || is_explained && number.may_be_spelled()
    };
    [source.iter().filter(|number| !is_there(number)).collect(), foreign]
}

fn marked<T: Copy>(lifted: &Lifted, numbers: &[&Number]) -> Vec<Span<T>> {
    numbers.iter().map(|number| lifted.offsets().to_marked(number.bytes.clone()).into()).collect()
}

fn numbers_of(text: &str) -> Vec<Number> {
    if !text.contains(|c| numbers::plain_digit(c).is_ascii_digit()) {
        return Vec::new();
    }
    // `$2` may be an amount, and is the same on both sides if it is a variable.
    let variables =
        variables(text).into_iter().filter(|own| own.len() > 2 || !text[own.clone()].starts_with('$'));
    let (whole, text) = (text, blanked(text, variables.chain(afternoon_times(text))));
    let number = |bytes: Range<usize>| {
        let before = whole[..bytes.start].strip_suffix(['-', '−', '–']);
        let is_negative = before.is_some_and(|before| {
            before
                .chars()
                .next_back()
                .is_none_or(|c| " (".contains(c) || needs_no_space(c) || is_direction_mark(c))
        });
        let digits = String::from_iter(text[bytes.clone()].chars().map(numbers::plain_digit));
        let is_multiplied = numbers::begins_with_multiplier(&text[bytes.end..]);
        let groups = digits.split(|c: char| !c.is_ascii_digit()).map(str::to_owned).collect();
        let is_decade = text[..bytes.end].ends_with('0')
            && text[bytes.end..].trim_start_matches(['\'', '’']).starts_with('s');
        Number { is_decade, is_multiplied, bytes, sign: if is_negative { "-" } else { "" }, groups }
    };
    numbers::in_any_digits(&text).map(number).collect()
}
