//! Gives a number that the model has copied the marks of the target's locale. In German, `1,200` is little more than one.

use std::ops::Range;

use crate::language::number_marks;
use crate::text::measures::quantities;
use crate::text::numbers::{self, plain_digit, regrouped};
use crate::translator::attempt::Attempt;

/// How a number at some bytes of the attempt's source is to be written.
pub fn localised(attempt: &Attempt, bytes: Range<usize>) -> String {
    let (source, request) = (attempt.source(), attempt.plan.request);
    let number = String::from_iter(source[bytes.clone()].chars().map(plain_digit));
    let marks = || number_marks::of(&request.from).zip(number_marks::of(&request.to));
    let Some((from, to)) = number.contains(|c: char| !c.is_ascii_digit()).then(marks).flatten() else {
        return number;
    };
    // Any other number with one such mark may be a version.
    let is_amount = source[bytes.end..].trim_start().starts_with('%')
        || quantities(source, attempt.plan.source_language).iter().any(|own| own.number == bytes);
    let is_decimal = is_amount && number.matches(|c: char| !c.is_ascii_digit()).eq([from[1].to_string()]);
    regrouped(&number, from, to)
        .unwrap_or_else(|| if is_decimal { number.replace(from[1], &to[1].to_string()) } else { number })
}

pub fn marks(attempt: &Attempt, text: &str) -> Vec<(Range<usize>, String)> {
    let source = attempt.source();
    let edits = numbers::find(text).filter_map(|written| {
        let read = numbers::find(source).find(|read| source[read.clone()] == text[written.clone()])?;
        Some((written.clone(), localised(attempt, read))).filter(|(_, own)| *own != text[written])
    });
    edits.collect()
}
