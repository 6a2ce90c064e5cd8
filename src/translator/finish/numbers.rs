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
    // A number with a full stop and no unit may be a version. With a comma, three decimals would be read as thousands.
    let has_three_decimals =
        from[1] == ',' && number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    let is_decimal = number.matches(|c: char| !c.is_ascii_digit()).eq([from[1].to_string()])
        && (has_three_decimals || is_amount(attempt, &bytes));
    regrouped(&number, from, to)
        .unwrap_or_else(|| if is_decimal { number.replace(from[1], &to[1].to_string()) } else { number })
}

fn is_amount(attempt: &Attempt, number: &Range<usize>) -> bool {
    let source = attempt.source();
    source[number.end..].trim_start().starts_with('%')
        || quantities(source, attempt.plan.source_language).iter().any(|own| own.number == *number)
}

/// Whether commas without spaces may part the items of a list, as in `ports 80,443`. A count has its noun after it.
fn may_be_list(attempt: &Attempt, number: &Range<usize>) -> bool {
    let (source, language) = (attempt.source(), attempt.plan.source_language);
    let (digits, after) = (&source[number.clone()], &source[number.end..]);
    let next =
        after.strip_prefix([' ', '-']).and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
    number_marks::of(&attempt.plan.request.from).is_some_and(|[thousands, _]| thousands == ',')
        && !digits.contains('.')
        && !digits.contains(",0")
        && !next.is_some_and(|word| language.is_content_word(word))
        && !is_amount(attempt, number)
}

pub fn marks(attempt: &Attempt, text: &str) -> Vec<(Range<usize>, String)> {
    let source = attempt.source();
    let wanted = numbers::find(source).filter(|read| source[read.clone()].contains(['.', ','])).map(|read| {
        let own = &source[read.clone()];
        (own, if may_be_list(attempt, &read) { own.to_owned() } else { localised(attempt, read) })
    });
    let wanted = Vec::from_iter(wanted);
    let edits = numbers::find(text).filter_map(|written| {
        let own = &text[written.clone()];
        // It may be right as it is, for another number of the source.
        let is_right = wanted.iter().any(|(_, localised)| localised == own);
        Some((written, wanted.iter().find(|(read, _)| *read == own && !is_right)?.1.clone()))
    });
    edits.collect()
}
