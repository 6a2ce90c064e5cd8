//! Takes the requests of one call through the stages together.

use std::time::Instant;

use super::assemble::assemble;
use super::finish::links::add_links;
use super::loaded::Models;
use super::memories::recall::recall;
use super::outcome::Rendered;
use super::pivot::Relay;
use super::plan::build::plan;
use super::plan::lead_in::context_request;
use super::plan::{Plan, Sentence};
use super::schedule;
use crate::request::Monitor;
use crate::{Memory, Request, Result, Translation};

/// `started` is when the host's call began.
pub fn translate(models: Models, requests: &[&Request], started: Instant) -> Vec<Result<Translation>> {
    let model = models.last;
    let snapshots = Vec::from_iter(requests.iter().map(|request| Memory::snapshot(&request.memories)));
    let contexts = translate_contexts(models, requests, started);
    let plans = requests.iter().zip(&snapshots).zip(contexts).map(|((request, snapshot), context)| {
        let monitor = Monitor::new(&request.control, started);
        monitor.check()?;
        request.check()?;
        let direction = models.route(&request.from, &request.to)?;
        recall(plan(request, context, direction, &model.lexicons, monitor)?, snapshot)
    });
    let plans = Vec::from_iter(plans);

    let sentences = |is_relayed: bool| {
        let plans = plans.iter().flatten().filter(|plan| plan.direction.is_relayed == is_relayed);
        Vec::from_iter(plans.flat_map(|plan| plan.sentences.iter().map(move |own| (plan, own))))
    };
    let mut direct =
        schedule::translate(model, plans.iter().flatten().filter(|own| !own.direction.is_relayed));
    add_links(model, &sentences(false), &mut direct);
    let relayed = models.into_english.map(|into_english| {
        let translate = &|requests: &[&Request]| {
            translate(Models { into_english: None, last: into_english }, requests, started)
        };
        Relay { into_english, from_english: model, translate }.translate(&sentences(true))
    });

    let mut found = [direct, relayed.unwrap_or_default()].map(Vec::into_iter);
    let translations = plans.iter().map(|plan| {
        let plan = plan.as_ref().map_err(Clone::clone)?;
        let own =
            Vec::from_iter(plan.sentences.iter().zip(&mut found[usize::from(plan.direction.is_relayed)]));
        let ranked = own.into_iter().map(|(sentence, ranked)| rerank(plan, sentence, ranked?));
        assemble(plan, &ranked.collect::<Result<Vec<_>>>()?)
    });
    translations.collect()
}

/// The context of each request that has one, with its translation. A text does without one that has none.
fn translate_contexts(models: Models, requests: &[&Request], started: Instant) -> Vec<Option<[String; 2]>> {
    let contexts = Vec::from_iter(requests.iter().map(|request| context_request(request)));
    let given = Vec::from_iter(contexts.iter().flatten());
    let mut translations =
        if given.is_empty() { Vec::new() } else { translate(models, &given, started) }.into_iter();
    contexts.into_iter().map(|context| Some([context?.text, translations.next()?.ok()?.text])).collect()
}

/// Every hypothesis has its terms, so a new order cannot break the guarantee.
fn rerank(plan: &Plan, sentence: &Sentence, mut ranked: Vec<Rendered>) -> Result<Vec<Rendered>> {
    if let Some(rescorer) = plan.request.rescorer.as_ref().filter(|_| sentence.stored.is_none()) {
        for rendered in &mut ranked {
            rendered.score =
                rescorer.rescore(plan.source(sentence), &rendered.text, &rendered.links, rendered.score)?;
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    Ok(ranked)
}
