//! Translates an ICU message with branches as one request for each of its variants.

use std::borrow::Cow;
use std::time::Instant;

use super::batch;
use super::loaded::Models;
use crate::error::ensure;
use crate::request::{merged, moved, variant_request};
use crate::text::icu::{self, Case, Message, Variant};
use crate::text::sentences::trimmed;
use crate::text::span::shifted;
use crate::{Request, Result, Translation};

/// Translates requests together, whether they have branches or not.
pub fn translate<'a>(
    models: Models,
    requests: impl Iterator<Item = &'a Request>,
) -> Vec<Result<Translation>> {
    let requests = Vec::from_iter(requests);
    let messages =
        Vec::from_iter(requests.iter().map(|request| request.has_branches().then(|| parse(request))));
    let expansions = requests.iter().zip(&messages).map(|(request, message)| {
        message.as_ref().map(|message| Expansion::new(request, message.as_ref().map_err(Clone::clone)?))
    });
    let expansions = Vec::from_iter(expansions);
    let all = requests.iter().zip(&expansions).flat_map(|(&request, expansion)| match expansion {
        None => vec![Cow::Borrowed(request)],
        Some(expansion) => {
            let variants = expansion.iter().flat_map(|expansion| &expansion.variants);
            variants.map(|variant| Cow::Owned(variant_request(request, variant))).collect()
        }
    });
    let all = Vec::from_iter(all);
    let mut translations =
        batch::translate(models, &Vec::from_iter(all.iter().map(|request| &**request)), Instant::now())
            .into_iter();
    let results = requests.iter().zip(expansions).map(|(request, expansion)| match expansion {
        None => translations.next().expect("each request has a result"),
        Some(expansion) => {
            let expansion = expansion?;
            let own = Vec::from_iter(translations.by_ref().take(expansion.variants.len()));
            expansion.join(request, own.into_iter().collect::<Result<_>>()?)
        }
    });
    results.collect()
}

fn parse(request: &Request) -> Result<Message<'_>> {
    request.check()?;
    ensure!(
        request.prefix.is_empty(),
        Unsupported,
        "a prefix cannot be combined with an ICU message's branches"
    );
    Message::parse(&request.text, request.markup, &request.from)
}

struct Expansion<'m> {
    choices: Vec<Vec<Case<'m>>>,
    variants: Vec<Variant>,
}

impl<'m> Expansion<'m> {
    fn new(request: &Request, message: &'m Message<'m>) -> Result<Self> {
        let choices = message.choices_in(&request.to)?;
        Ok(Self { variants: choices.iter().map(|cases| message.variant(cases)).collect(), choices })
    }

    fn join(&self, request: &Request, translations: Vec<Translation>) -> Result<Translation> {
        let texts = Vec::from_iter(translations.iter().map(|translation| translation.text.as_str()));
        let (message, places) = icu::write(&self.choices, &texts, request.markup)?;
        let own = trimmed(&request.text, 0..request.text.len());
        let text = [&request.text[..own.start], &message, &request.text[own.end..]].concat();
        let parts = translations.into_iter().zip(&self.variants).zip(&places).map(
            |((translation, variant), (at, map))| {
                moved(translation, &variant.offsets, |span| shifted(&map.to_plain(span), own.start + at))
            },
        );
        let whole = merged(text, parts.collect());
        request.control.progress.iter().for_each(|progress| progress(1, 1));
        Ok(whole)
    }
}
