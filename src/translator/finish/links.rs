//! Aligns the translations whose links the host, the markup or a rescorer needs.

use crate::check::Finding;
use crate::translator::loaded::LoadedModel;
use crate::translator::outcome::Rendered;
use crate::translator::pairs;
use crate::translator::plan::{Plan, Sentence};
use crate::{Error, ErrorKind, Result, WarningCode};

pub fn add_links(model: &LoadedModel, sentences: &[(&Plan, &Sentence)], found: &mut [Result<Vec<Rendered>>]) {
    let chunk = 4 * model.workers().max(2);
    for (sentences, found) in sentences.chunks(chunk).zip(found.chunks_mut(chunk)) {
        let (mut pairs, mut wanting) = (Vec::new(), Vec::new());
        for (&(plan, sentence), ranked) in sentences.iter().zip(found) {
            let count = most_linked(plan, sentence);
            if let Some(stop) = plan.monitor.check().err().filter(|_| count > 0) {
                *ranked = Err(stop);
            }
            for rendered in ranked.iter_mut().flatten().take(count) {
                pairs.push(plan.pair(plan.source(sentence), &rendered.text));
                wanting.push(rendered);
            }
        }
        for (rendered, links) in
            wanting.into_iter().zip(pairs::located(pairs::word_links(model, &pairs), &pairs))
        {
            match links {
                Ok(links) => rendered.links = links,
                Err(error) => rendered.findings.push(unaligned(&error)),
            }
        }
    }
}

/// How many of a sentence's translations need links.
pub fn most_linked(plan: &Plan, sentence: &Sentence) -> usize {
    let places_tags = plan.recalled.whole.is_none() && plan.lifted.has_tags_in(&sentence.span.range());
    let is_reranked = plan.request.rescorer.is_some() && sentence.stored.is_none();
    if places_tags || is_reranked { usize::MAX } else { usize::from(plan.request.alignment) }
}

pub fn unaligned(cause: &Error) -> Finding {
    let message = match cause.kind() {
        ErrorKind::LimitExceeded => {
            "it is too long to align, so it has no word links and its tags may be misplaced".to_owned()
        }
        _ => format!("it has no word links: {cause}"),
    };
    Finding::new(WarningCode::Unaligned, message)
}
