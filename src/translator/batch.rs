//! Takes the requests of one call through the stages together.

use std::time::Instant;

use super::assemble::assemble;
use super::control::Monitor;
use super::decode::{Hypotheses, Job, decode};
use super::loaded::LoadedModel;
use super::pairs;
use super::plan::plan;
use super::render::{Rendered, render};
use super::request::{Request, SentencePair};
use super::translation::Translation;
use crate::{ErrorKind, Result};

const UNLINKED: &str = "it is too long to align, so it has no word links and its tags may be misplaced";

pub fn translate<'a>(
    model: &LoadedModel,
    requests: impl Iterator<Item = &'a Request>,
) -> Vec<Result<Translation>> {
    let started = Instant::now();
    let plans = Vec::from_iter(requests.map(|request| {
        let monitor = Monitor::new(&request.control, started);
        monitor.check()?;
        request.check()?;
        plan(request, model.direction(&request.from, &request.to)?, monitor)
    }));
    let jobs = plans
        .iter()
        .flatten()
        .flat_map(|plan| plan.sentences.iter().map(move |sentence| Job { plan, sentence }));
    let jobs = Vec::from_iter(jobs);

    let mut rendered = decode(model, &jobs, |job, hypotheses| render_all(model, job, hypotheses));
    add_links(model, &jobs, &mut rendered);

    let mut rendered = jobs.iter().zip(rendered).map(|(job, ranked)| rerank(job, ranked?));
    let translations = plans.iter().map(|plan| {
        let plan = plan.as_ref().map_err(Clone::clone)?;
        let own = Vec::from_iter(rendered.by_ref().take(plan.sentences.len()));
        assemble(plan, &own.into_iter().collect::<Result<Vec<_>>>()?)
    });
    translations.collect()
}

/// A sentence's translations, best first.
fn render_all(
    model: &LoadedModel,
    job @ Job { plan, sentence }: Job,
    hypotheses: Option<Hypotheses>,
) -> Vec<Rendered> {
    let likeliest = |beginnings: &[String]| likeliest(model, job, beginnings);
    let ranked = match hypotheses {
        Some(Hypotheses { prepared, outputs }) => {
            outputs.iter().map(|output| render(plan, sentence, &prepared, output, likeliest)).collect()
        }
        None => vec![Rendered::unchanged(plan, sentence)],
    };
    plan.monitor.sentence_done(plan.sentences.len());
    ranked
}

fn pair_of(Job { plan, sentence }: Job, translation: &str) -> SentencePair {
    SentencePair::new(&plan.request.from, &plan.request.to, plan.source(sentence), translation)
}

/// Which of some beginnings of a sentence's translation the model finds likeliest.
fn likeliest(model: &LoadedModel, job: Job, beginnings: &[String]) -> Option<usize> {
    // One at a time: together they would grow the caches far beyond what the search needs.
    let scores = beginnings.iter().flat_map(|text| pairs::score(model, &[pair_of(job, text)])).enumerate();
    let without_end =
        scores.filter_map(|(nth, scores)| Some((nth, scores.ok()?.split_last()?.1.iter().sum::<f32>())));
    without_end.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(nth, _)| nth)
}

/// Aligns the translations whose links the host, the markup or a rescorer needs.
fn add_links(model: &LoadedModel, jobs: &[Job], rendered: &mut [Result<Vec<Rendered>>]) {
    let chunk = 4 * model.workers.max(2);
    for (jobs, rendered) in jobs.chunks(chunk).zip(rendered.chunks_mut(chunk)) {
        let mut wanting = Vec::new();
        for (&job @ Job { plan, sentence }, ranked) in jobs.iter().zip(rendered) {
            let needs_all = plan.request.rescorer.is_some() || plan.lifted.has_tags_in(&sentence.span);
            let count = if needs_all { usize::MAX } else { usize::from(plan.request.alignment) };
            if let Some(stop) = plan.monitor.check().err().filter(|_| count > 0) {
                *ranked = Err(stop);
            }
            wanting.extend(ranked.iter_mut().flatten().take(count).map(|one| (pair_of(job, &one.text), one)));
        }
        let (pairs, wanting): (Vec<_>, Vec<_>) = wanting.into_iter().unzip();
        for (rendered, links) in
            wanting.into_iter().zip(pairs::located(pairs::word_links(model, &pairs), &pairs))
        {
            match links {
                Ok(links) => rendered.links = links,
                Err(error) if error.kind() == ErrorKind::LimitExceeded => {
                    rendered.warnings.push(UNLINKED.to_owned())
                }
                Err(error) => rendered.warnings.push(format!("it has no word links: {error}")),
            }
        }
    }
}

/// Every hypothesis has its terms, so a new order cannot break the guarantee.
fn rerank(Job { plan, sentence }: &Job, mut ranked: Vec<Rendered>) -> Result<Vec<Rendered>> {
    if let Some(rescorer) = &plan.request.rescorer {
        for rendered in &mut ranked {
            rendered.score =
                rescorer.rescore(plan.source(sentence), &rendered.text, &rendered.links, rendered.score)?;
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    Ok(ranked)
}
