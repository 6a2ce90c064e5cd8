//! The code of a template in a page, as the codes of a message.

use std::ops::Range;

use super::code::{Code, Kind, Layer, Order, Tally};
use super::notation::{Notation, Precedence, Reader, names_number};
use super::templates::{self, EMOJI, Role};

pub(super) static TEMPLATES: Notation =
    Notation { layer: Layer::Arguments, precedence: Precedence::Early, reader: Reader::Whole(read) };

fn read(text: &str) -> Vec<Code> {
    let found = templates::read(text);
    let code = |own: &templates::Code| {
        let written = &text[own.span.clone()];
        let (kind, named_by) = match (own.role, own.partner) {
            (Role::Value, _) if names_number(written) => (Kind::Number, own),
            (Role::Value, _) => (Kind::Word, own),
            (Role::Opening, Some(_)) => (Kind::Open, own),
            (Role::Closing, Some(opening)) => (Kind::Close, &found[opening]),
            _ => (Kind::Mark, own),
        };
        let key = templates::key(&text[named_by.span.clone()]);
        Code {
            order: if own.role == Role::Value { Order::Free } else { Order::Fixed },
            tally: if key.is_empty() { Tally::Never } else { Tally::AsOften },
            is_block: own.ends_sentence,
            ..Code::new(own.span.clone(), kind, key, Layer::Arguments)
        }
    };
    // The model would read an emoji's colons as punctuation.
    let is_free = |span: &Range<usize>| {
        let next = found.get(found.partition_point(|code| code.span.end <= span.start));
        next.is_none_or(|code| span.end <= code.span.start)
    };
    let emoji = EMOJI.find_iter(text).map(|own| own.range()).filter(is_free).map(|span| Code {
        tally: Tally::AsOften,
        ..Code::new(span.clone(), Kind::Mark, text[span].to_owned(), Layer::Arguments)
    });
    let mut codes = Vec::from_iter(found.iter().map(code).chain(emoji));
    codes.sort_by_key(|code| code.span.start);
    codes
}
