//! The code of a template in a page, as the codes of a message.

use super::code::{Code, Kind, Layer, Order, Tally};
use super::notation::{Notation, Precedence, Reader, names_number};
use super::templates::{self, Role};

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
    found.iter().map(code).collect()
}
