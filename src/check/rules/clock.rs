//! Finds a time of the afternoon that has become one of the morning, as `3 p.m.` has in `3 Uhr`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::WarningCode::NumberMismatch;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::text::span::Span;

static TIME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i-u)[0-9][0-9:.]* ?p\.?m\b").expect("it is valid"));

/// The times that a text gives with `p.m.`, without the last full stop.
pub fn afternoon_times(text: &str) -> impl Iterator<Item = Range<usize>> {
    TIME.find_iter(text).map(|time| time.range())
}

/// Such a time on a clock of 24 hours, as `15:30`.
pub fn in_24_hours(time: &str) -> Option<String> {
    afternoon_times(time).next()?;
    let (hour, minutes) = hour_and_minutes(time)?;
    Some(format!("{}:{minutes:02}", hour + 12))
}

/// Noon is the same on both clocks.
fn hour_and_minutes(time: &str) -> Option<(u32, u32)> {
    let mut numbers = numbers(time);
    Some((numbers.next().filter(|hour| (1..12).contains(hour))?, numbers.next().unwrap_or(0)))
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

pub struct Clock;

impl Rule for Clock {
    fn review(&self, sentence @ Searched { source, target, .. }: &Searched) -> Vec<Finding> {
        let Some(words) = sentence.target_language.fact_words().filter(|_| sentence.prefix.is_empty()) else {
            return Vec::new();
        };
        let is_changed = |time: &Range<usize>| {
            hour_and_minutes(&source[time.clone()]).is_some_and(|(hour, _)| {
                let says_afternoon =
                    afternoon_times(target).next().is_some() || words.afternoon.is_in(target);
                // The hour may be written in words.
                let has_other_hour =
                    numbers(target).any(|own| own != hour && numbers(source).all(|read| read != own));
                let is_same_hour =
                    says_afternoon && (numbers(target).any(|own| own == hour) || !has_other_hour);
                !is_same_hour && numbers(target).all(|own| own != hour + 12)
            })
        };
        let finding = |time: Range<usize>| {
            // Inside a sentence the last full stop belongs to it.
            let has_stop = source[time.clone()].ends_with(".m") && source[time.end..].starts_with('.');
            let time = time.start..time.end + usize::from(has_stop && time.end + 1 < source.len());
            let message = format!("the time `{:.80}` is missing", &source[time.clone()]);
            Finding::new(NumberMismatch, message).harming(time.len()).in_source(Span::from(time))
        };
        afternoon_times(source).filter(is_changed).map(finding).collect()
    }
}
