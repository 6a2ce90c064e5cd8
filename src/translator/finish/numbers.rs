//! Gives a number that the model has copied the marks of the target's locale. In German, `1,200` is little more than one.

use std::ops::Range;

use crate::language::{Language, number_marks};
use crate::text::measures::{Quantity, quantities};
use crate::text::numbers::{self, plain_digit, regrouped};
use crate::translator::attempt::Attempt;

/// How a number at some bytes of the attempt's source is to be written.
pub fn localised(attempt: &Attempt, bytes: Range<usize>) -> String {
    let source = attempt.source();
    Numbers::new(attempt).map_or_else(|| plain(&source[bytes.clone()]), |numbers| numbers.localised(&bytes))
}

fn plain(number: &str) -> String {
    number.chars().map(plain_digit).collect()
}

/// What decides how the numbers of a source are written.
struct Numbers<'a> {
    source: &'a str,
    language: &'a dyn Language,
    /// The marks of the two locales.
    from: [char; 2],
    to: [char; 2],
    quantities: Vec<Quantity>,
}

impl<'a> Numbers<'a> {
    fn new(attempt: &Attempt<'a>) -> Option<Self> {
        let (source, request, language) =
            (attempt.source(), attempt.plan.request, attempt.plan.source_language);
        let (from, to) = number_marks::of(&request.from).zip(number_marks::of(&request.to))?;
        Some(Self { source, language, from, to, quantities: quantities(source, language) })
    }

    fn localised(&self, bytes: &Range<usize>) -> String {
        let (number, Self { from, to, .. }) = (plain(&self.source[bytes.clone()]), self);
        // A number with a full stop and no unit may be a version. With a comma, three decimals would be read as thousands.
        let has_three_decimals =
            from[1] == ',' && number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
        let is_decimal = number.chars().filter(|c| !c.is_ascii_digit()).eq([from[1]])
            && (has_three_decimals || self.is_amount(bytes));
        regrouped(&number, *from, *to)
            .unwrap_or_else(|| if is_decimal { number.replace(from[1], &to[1].to_string()) } else { number })
    }

    fn is_amount(&self, number: &Range<usize>) -> bool {
        self.source[number.end..].trim_start().starts_with('%')
            || self.quantities.iter().any(|own| own.number == *number)
    }

    /// Whether commas without spaces may part the items of a list, as in `ports 80,443`. A count has its noun after it.
    fn may_be_list(&self, number: &Range<usize>) -> bool {
        let (digits, after) = (&self.source[number.clone()], &self.source[number.end..]);
        let next =
            after.strip_prefix([' ', '-']).and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
        self.from[0] == ','
            && !digits.contains('.')
            && !digits.contains(",0")
            && !next.is_some_and(|word| self.language.is_content_word(word))
            && !self.is_amount(number)
    }
}

pub fn marks(attempt: &Attempt, text: &str) -> Vec<(Range<usize>, String)> {
    let source = attempt.source();
    let with_marks =
        Vec::from_iter(numbers::find(source).filter(|read| source[read.clone()].contains(['.', ','])));
    let Some(numbers) = with_marks.first().and_then(|_| Numbers::new(attempt)) else { return Vec::new() };
    let wanted = Vec::from_iter(with_marks.into_iter().map(|read| {
        let own = &source[read.clone()];
        (own, if numbers.may_be_list(&read) { own.to_owned() } else { numbers.localised(&read) })
    }));
    let edits = numbers::find(text).filter_map(|written| {
        let own = &text[written.clone()];
        // It may be right as it is, for another number of the source.
        let is_right = wanted.iter().any(|(_, localised)| localised == own);
        Some((written, wanted.iter().find(|(read, _)| *read == own && !is_right)?.1.clone()))
    });
    edits.collect()
}
