//! Where a request's terms are in its text.

use std::ops::Range;
use std::sync::Arc;

use super::settings::Request;
use crate::Result;
use crate::glossary::{Occurrence, find_terms_until};
use crate::language::{self, lexicon::Lexicon};
use crate::text::interrupt::Interrupt;
use crate::text::markup::Lifted;
use crate::text::words::joins;

/// The lexicon that `load` gives for the source language, if its dictionary has a part in finding the request's terms.
pub fn source_lexicon(
    request: &Request,
    load: impl FnOnce(&str) -> Result<Option<Arc<Lexicon>>>,
) -> Result<Option<Arc<Lexicon>>> {
    let has_terms = !request.terms.is_empty() || !request.glossaries.is_empty();
    if has_terms && language::of(&request.from).matches_by_dictionary() {
        load(&request.from)
    } else {
        Ok(None)
    }
}

/// Their spans are in the plain text.
pub fn find_occurrences(
    request: &Request,
    lifted: &Lifted,
    source_lexicon: Option<&Lexicon>,
    interrupt: &Interrupt,
) -> Result<Vec<Occurrence>> {
    request.check_glossaries()?;
    // The `s` of `%sfile` is no part of the word.
    let mut text = lifted.plain().to_owned();
    for kept in lifted.kept() {
        let (own, after) = (&lifted.plain()[kept.clone()], &lifted.plain()[kept.end..]);
        if own.starts_with('%')
            && own.ends_with(|c: char| c.is_ascii_alphanumeric())
            && after.starts_with(joins)
        {
            text.replace_range(kept.end - 1..kept.end, "%");
        }
    }
    let dictionary = source_lexicon.and_then(|lexicon| lexicon.inflector.as_ref());
    if lifted.plain() == request.text {
        return find_terms_until(
            &text,
            &request.from,
            &request.terms,
            &request.glossaries,
            dictionary,
            interrupt,
        );
    }
    let to_plain = |pin: Range<usize>| {
        if request.text.get(pin.clone()).is_some() { lifted.offsets().to_plain(pin) } else { pin }
    };
    let terms = Vec::from_iter(request.terms.iter().map(|term| term.clone().map_pin(to_plain)));
    find_terms_until(&text, &request.from, &terms, &request.glossaries, dictionary, interrupt)
}
