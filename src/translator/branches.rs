//! Translates a message with branches as one request for each of its variants.

use std::borrow::Cow;
use std::time::Instant;

use super::batch;
use super::loaded::Models;
use crate::error::ensure;
use crate::request::{merged, moved, variant_request};
use crate::text::branches::{Case, Message, Style, Variant};
use crate::text::sentences::trimmed;
use crate::text::span::shifted;
use crate::text::syntax::Syntax;
use crate::{Request, Result, Translation};

/// Translates requests together, whether they have branches or not.
pub fn translate<'a>(
    models: Models,
    requests: impl Iterator<Item = &'a Request>,
) -> Vec<Result<Translation>> {
    let requests = Vec::from_iter(requests);
    let messages = Vec::from_iter(requests.iter().map(|request| Some(parse(request, request.branches()?))));
    let expansions = requests.iter().zip(&messages).map(|(request, message)| match message {
        Some(message) => {
            Some(message.as_ref().map_err(Clone::clone).and_then(|own| Expansion::new(request, own)))
        }
        None => Expansion::of_rewording(request).map(Ok),
    });
    let expansions = Vec::from_iter(expansions);
    let all = requests.iter().zip(&expansions).flat_map(|(&request, expansion)| match expansion {
        None => vec![Cow::Borrowed(request)],
        Some(expansion) => expansion.iter().flat_map(|own| own.requests(request)).map(Cow::Owned).collect(),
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

fn parse(request: &Request, style: Style) -> Result<Message<'_>> {
    request.check()?;
    ensure!(
        request.prefix.is_empty(),
        Unsupported,
        "a prefix cannot be combined with an ICU message's branches"
    );
    style.read(&request.text, request.markup, &request.syntax(), &request.from)
}

struct Expansion<'m> {
    /// A text that is only reworded has none.
    message: Option<&'m Message<'m>>,
    syntax: Syntax,
    choices: Vec<Vec<Case<'m>>>,
    variants: Vec<Variant>,
}

impl<'m> Expansion<'m> {
    fn new(request: &Request, message: &'m Message<'m>) -> Result<Self> {
        let (choices, syntax) = (message.choices_in(&request.to)?, message.style.within(request.syntax()));
        let variants = choices.iter().map(|cases| message.source_variant(cases, &syntax)).collect();
        Ok(Self { message: Some(message), syntax, choices, variants })
    }

    fn of_rewording(request: &Request) -> Option<Self> {
        let text = request.rewording.clone()?;
        let variant = Variant::whole(&request.text, request.counts.clone()).reworded(text);
        Some(Self { message: None, syntax: request.syntax(), choices: Vec::new(), variants: vec![variant] })
    }

    fn requests(&self, request: &Request) -> impl Iterator<Item = Request> {
        self.variants.iter().map(|variant| variant_request(request, &self.syntax, variant))
    }

    fn join(&self, request: &Request, mut translations: Vec<Translation>) -> Result<Translation> {
        request.control.progress.iter().for_each(|progress| progress(1, 1));
        let Some(message) = self.message else {
            return Ok(moved(translations.remove(0), &self.variants[0].offsets, |span| span));
        };
        let texts = Vec::from_iter(translations.iter().map(|translation| translation.text.as_str()));
        let (message, places) = message.write(&self.choices, &texts)?;
        let own = trimmed(&request.text, 0..request.text.len());
        let text = [&request.text[..own.start], &message, &request.text[own.end..]].concat();
        let parts = translations.into_iter().zip(&self.variants).zip(&places).map(
            |((translation, variant), (at, map))| {
                moved(translation, &variant.offsets, |span| shifted(&map.to_plain(span), own.start + at))
            },
        );
        Ok(merged(text, parts.collect()))
    }
}
