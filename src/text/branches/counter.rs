//! The value that holds the number of a plural, where no syntax names it.

use std::ops::Range;

use crate::text::markup::{Lifting, Markup, lift};
use crate::text::syntax::{Code, Kind, Layer, Syntax, Tally, names_number};

pub struct Counter {
    /// In the plural.
    pub span: Range<usize>,
    /// Whether anything but its being a value speaks for it.
    pub is_likely: bool,
}

/// The best is one that the singular lacks, then one that looks like a count, then the last before the forms differ.
pub fn find([singular, plural]: [&str; 2], markup: Markup, syntax: &Syntax) -> Option<Counter> {
    let shared = singular.bytes().zip(plural.bytes()).take_while(|(a, b)| a == b).count();
    let lifted = lift(plural, Lifting { syntax: Some(syntax), ..markup.into() }).ok()?;
    let is_argument =
        |code: &&Code| code.layer == Layer::Arguments && code.is_value() && code.tally != Tally::Never;
    let arguments = lifted.codes().iter().filter(is_argument).map(|code| (code.span.clone(), code.kind));
    // An element of XLIFF that holds an argument is placed and counted as a whole.
    let elements = lifted.kept().iter().filter(|kept| lifted.is_protected(kept)).filter_map(|kept| {
        let span = lifted.offsets().to_marked(kept.clone());
        Some((span, lifted.kind_of_value(kept)?))
    });
    let (span, kind) =
        elements.chain(arguments).filter(|(span, _)| span.len() > 1).min_by_key(|(span, kind)| {
            let own = &plural[span.clone()];
            (
                singular.contains(own),
                !names_number(own),
                *kind != Kind::Number,
                span.start > shared,
                span.start.abs_diff(shared),
            )
        })?;
    let is_before_difference =
        plural.get(span.end..shared).is_some_and(|between| between.split_whitespace().count() <= 2);
    let counts_noun =
        is_before_difference && !plural[..shared].ends_with(' ') && singular.len() <= plural.len();
    Some(Counter {
        is_likely: kind == Kind::Number || !singular.contains(&plural[span.clone()]) || counts_noun,
        span,
    })
}

/// A singular that has the `placeholder` of its plural: `%d file` for `One file` and `%d files`. Where the two differ in
/// more than that, as `Yesterday` and `%d days ago` do, it is the plural.
pub fn with_number([singular, plural]: [&str; 2], placeholder: &str) -> String {
    // A placeholder may hold spaces.
    const NUMBER: &str = "\u{FFFC}";
    let general = plural.replacen(placeholder, NUMBER, 1);
    let (mut words, others) = (Vec::from_iter(singular.split(' ')), Vec::from_iter(general.split(' ')));
    let Some(place) = others.iter().position(|word| word.contains(NUMBER)) else { return plural.to_owned() };
    let is_replaced = words.len() == others.len();
    let is_inserted = words.len() + 1 == others.len() && words[..place] == others[..place];
    let noun = words.get(place + usize::from(is_replaced));
    let is_alike = match (noun, others.get(place + 1)) {
        (Some(own), Some(other)) => {
            let stem = |word: &str| String::from_iter(word.to_lowercase().chars().take(2));
            stem(own) == stem(other)
        }
        (own, other) => own.is_none() && other.is_none(),
    };
    if !is_alike || !is_replaced && !is_inserted {
        return plural.to_owned();
    }
    words.splice(place..place + usize::from(is_replaced), [others[place]]);
    words.join(" ").replacen(NUMBER, placeholder, 1)
}
