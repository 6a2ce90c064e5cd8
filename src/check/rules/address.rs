//! Whether a translation addresses its reader in the wanted form.

use std::ops::Range;

use crate::check::Finding;
use crate::check::pair::Pair;
use crate::check::rule::Rule;
use crate::language::address::{self, Cues, Form, Given, NO_DICTIONARY, Sentence, can_read, marks};
use crate::text::span::Span;
use crate::text::words::find_whole;
use crate::{WarningCode, language};

pub struct Address;

impl Rule for Address {
    fn check(&self, Pair { request, source, target, .. }: &Pair) -> Vec<Finding> {
        let [from, to] = [&request.from, &request.to].map(|tag| language::of(tag));
        let fits = can_read([source.plain(), target.plain()]);
        let Some((wanted, address)) = request.stated_address().zip(to.address()).filter(|_| fits) else {
            return Vec::new();
        };
        let cues = from.cues(source.plain()).unwrap_or_else(Cues::unknown);
        let kept = Vec::from_iter(target.kept().iter().map(|span| (span.clone(), Given::Kept)));
        let sentence = Sentence::new(target.plain(), &kept, &cues, NO_DICTIONARY);
        let first = other_form(address, &sentence, source.plain(), wanted).next();
        let finding = |span: Range<usize>| {
            wrong_address(address, wanted, target.plain(), span.clone())
                .in_target(Span::from(target.offsets().to_marked(span)))
        };
        Vec::from_iter(first.map(finding))
    }
}

/// The words that are not of the `wanted` form. One that the source has too is a copy, such as `dir`.
pub fn other_form<'s>(
    address: &'s dyn address::Address,
    sentence: &'s Sentence,
    source: &'s str,
    wanted: Form,
) -> impl Iterator<Item = Range<usize>> + 's {
    marks(address, sentence)
        .filter(move |&(nth, form)| {
            form != wanted && find_whole(source, sentence.written(nth)).next().is_none()
        })
        .map(|(nth, _)| sentence.span(nth))
}

pub fn wrong_address(
    address: &dyn address::Address,
    wanted: Form,
    text: &str,
    span: Range<usize>,
) -> Finding {
    let message =
        format!("`{:.80}` does not address the reader as `{}`", &text[span.clone()], address.pronoun(wanted));
    Finding::new(WarningCode::WrongAddress, message).harming(span.len()).in_target(Span::from(span))
}
