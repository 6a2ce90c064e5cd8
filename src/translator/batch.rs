//! Takes the requests of one call through the stages together.

use std::time::Instant;

use super::assemble::assemble;
use super::control::Monitor;
use super::decode::{Hypotheses, Job, decode};
use super::lead_in::{LeadIn, context_request};
use super::loaded::LoadedModel;
use super::memories::contrast::Unadapted;
use super::memories::recall::recall;
use super::pairs;
use super::plan::{Plan, Sentence, plan};
use super::render::{render, unchanged, widen_to_compounds};
use super::rendered::{Fault, Rendered};
use super::request::{Request, SentencePair};
use super::review::review;
use super::sentence_term::SentenceTerm;
use super::translation::Translation;
use super::word_alignment::WordAlignment;
use super::{copies, draft, retry, stand_ins, surface, swap};
use crate::{ErrorKind, Memory, Result, WarningCode};

/// How often a sentence, or what has been cut from it, is tried again.
const RETRIES: usize = 4;

const UNLINKED: &str = "it is too long to align, so it has no word links and its tags may be misplaced";

pub fn translate<'a>(
    model: &LoadedModel,
    requests: impl Iterator<Item = &'a Request>,
) -> Vec<Result<Translation>> {
    let (started, requests) = (Instant::now(), Vec::from_iter(requests));
    model.with_fallback(|| translate_on_device(model, &requests, started))
}

fn translate_on_device(
    model: &LoadedModel,
    requests: &[&Request],
    started: Instant,
) -> Vec<Result<Translation>> {
    let snapshots = Vec::from_iter(requests.iter().map(|request| Memory::snapshot(&request.memories)));
    let contexts = translate_contexts(model, requests, started);
    let plans = Vec::from_iter(requests.iter().zip(&snapshots).zip(contexts).map(
        |((request, snapshot), context)| {
            let monitor = Monitor::new(&request.control, started);
            monitor.check()?;
            request.check()?;
            let mut plan =
                plan(request, model.direction(&request.from, &request.to)?, &model.lexicons, monitor)?;
            let context = context.as_ref().map(|sides| sides.each_ref().map(String::as_str));
            let languages = [plan.source_language, plan.target_language];
            plan.lead_in = LeadIn::new(plan.direction, languages, plan.is_interface, context)?;
            recall(&mut plan, snapshot).map(|()| plan)
        },
    ));
    let jobs = plans
        .iter()
        .flatten()
        .flat_map(|plan| plan.sentences.iter().map(move |sentence| Job { plan, sentence }));
    let jobs = Vec::from_iter(jobs);

    let mut rendered = translate_sentences(model, &jobs, RETRIES, true);
    for (Job { plan, sentence }, ranked) in jobs.iter().zip(&mut rendered) {
        ranked.iter_mut().flatten().for_each(|one| copies::warn_of_unchanged_label(plan, sentence, one));
    }
    add_links(model, &jobs, &mut rendered);

    let mut rendered = jobs.iter().zip(rendered).map(|(job, ranked)| rerank(job, ranked?));
    let translations = plans.iter().map(|plan| {
        let plan = plan.as_ref().map_err(Clone::clone)?;
        let own = Vec::from_iter(rendered.by_ref().take(plan.sentences.len()));
        assemble(plan, &own.into_iter().collect::<Result<Vec<_>>>()?)
    });
    translations.collect()
}

/// The context of each request that has one, with its translation. A text does without one that has none.
fn translate_contexts(
    model: &LoadedModel,
    requests: &[&Request],
    started: Instant,
) -> Vec<Option<[String; 2]>> {
    let contexts = Vec::from_iter(requests.iter().map(|request| context_request(request)));
    let given = Vec::from_iter(contexts.iter().flatten());
    let translations =
        if given.is_empty() { Vec::new() } else { translate_on_device(model, &given, started) };
    let mut translations = translations.into_iter();
    let both = |context: Option<Request>| {
        let source = context?.text;
        Some([source, translations.next()?.ok()?.text])
    };
    contexts.into_iter().map(both).collect()
}

/// What is searched after a sentence's first translations.
#[derive(Clone)]
enum Next<'a> {
    Nothing,
    /// They lack a term, so this sentence's take their place.
    Redraft(Box<Sentence<'a>>),
    /// They have a fault, which the translations of these parts may not have.
    Retry(Vec<Sentence<'a>>),
}

/// Translates sentences, and again those that lack a term or have a fault. The parts of a cut one may be retried in
/// their turn. Progress is reported for the `outermost` sentences.
fn translate_sentences(
    model: &LoadedModel,
    jobs: &[Job],
    retries: usize,
    outermost: bool,
) -> Vec<Result<Vec<Rendered>>> {
    let report = |plan: &Plan| outermost.then(|| plan.monitor.sentence_done(plan.sentences.len()));
    let first = decode(model, jobs, |job @ Job { plan, sentence }, hypotheses| {
        let ranked = render_all(model, job, hypotheses);
        let retry = || {
            Some(retry::attempt(plan, sentence, &ranked[0])).filter(|parts| retries > 0 && !parts.is_empty())
        };
        let next = || {
            stand_ins::attempt(plan, sentence, &ranked)
                .map(|sentence| Next::Redraft(Box::new(sentence)))
                .or_else(|| retry().map(Next::Retry))
        };
        let next = sentence.stored.is_none().then(next).flatten();
        if next.is_none() {
            report(plan);
        }
        (ranked, next.unwrap_or(Next::Nothing))
    });
    let (first, next): (Vec<_>, Vec<_>) = first
        .into_iter()
        .map(|found| match found {
            Ok((ranked, next)) => (Ok(ranked), next),
            Err(error) => (Err(error), Next::Nothing),
        })
        .unzip();
    let (mut redrafts, mut retried) = (Vec::new(), Vec::new());
    for (&Job { plan, .. }, next) in jobs.iter().zip(&next) {
        match next {
            Next::Nothing => {}
            Next::Redraft(sentence) => redrafts.push(Job { plan, sentence }),
            Next::Retry(parts) => retried.extend(parts.iter().map(|sentence| Job { plan, sentence })),
        }
    }
    if redrafts.is_empty() && retried.is_empty() {
        return first;
    }
    // A redraft uses up no retry, since the guarantee rests on it.
    let mut redrafts = translate_sentences(model, &redrafts, retries, false).into_iter();
    let mut retried = translate_sentences(model, &retried, retries.saturating_sub(1), false).into_iter();
    let chosen = jobs.iter().zip(first).zip(&next).map(|((Job { plan, sentence }, first), next)| {
        let chosen = match next {
            Next::Nothing => return first,
            Next::Redraft(_) => redrafts.next().expect("each job has a result"),
            // A retry that fails leaves the first translation, with its warnings.
            Next::Retry(parts) => {
                match Vec::from_iter(retried.by_ref().take(parts.len())).into_iter().collect() {
                    Ok(found) => first.map(|first| retry::choose(plan, sentence, first, parts, found)),
                    Err(_) => first,
                }
            }
        };
        plan.monitor.check()?;
        report(plan);
        chosen
    });
    chosen.collect()
}

/// A sentence's translations, best first.
fn render_all(
    model: &LoadedModel,
    job @ Job { plan, sentence }: Job,
    hypotheses: Option<Hypotheses>,
) -> Vec<Rendered> {
    let Some(Hypotheses { prepared, outputs }) = hypotheses else {
        return vec![sentence.stored.as_deref().cloned().unwrap_or_else(|| unchanged(plan, sentence))];
    };
    let finish = |(output, unadapted): &(_, Unadapted)| {
        let mut rendered =
            render(plan, sentence, &prepared, output, |beginnings| likeliest(model, job, beginnings));
        if plan.request.is_raw {
            return rendered;
        }
        (rendered.faults, rendered.doubted) = (unadapted.faults.clone(), unadapted.example);
        let mut alignment = WordAlignment::new(plan, sentence, &prepared, output, &rendered);
        let mut swaps = Vec::new();
        if sentence.terms.iter().any(SentenceTerm::is_drafted) {
            draft::credit(plan, sentence, &alignment, &mut rendered);
            widen_to_compounds(&rendered.text, sentence, &mut rendered.written);
            swaps = swap::find(plan, sentence, &alignment, &mut rendered);
            alignment.mark_terms(sentence, &rendered);
        }
        if sentence
            .terms
            .iter()
            .zip(&rendered.written)
            .any(|(term, written)| term.is_drafted() && written.is_none())
        {
            rendered.adjectives = draft::adjectives(plan, sentence, &alignment, &rendered.text);
            rendered.opening = draft::opening(plan, sentence, &prepared, output);
        }
        review(plan, sentence, &prepared, output, &alignment, &mut rendered);
        surface::restore(plan, sentence, &prepared, &alignment, &mut rendered);
        swap::apply(&swaps, &mut rendered);
        rendered
    };
    outputs.iter().map(finish).collect()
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
    let chunk = 4 * model.workers().max(2);
    for (jobs, rendered) in jobs.chunks(chunk).zip(rendered.chunks_mut(chunk)) {
        let mut wanting = Vec::new();
        for (&job @ Job { plan, sentence }, ranked) in jobs.iter().zip(rendered) {
            let places_tags = plan.recalled.whole.is_none() && plan.lifted.has_tags_in(&sentence.span);
            let needs_all = plan.request.rescorer.is_some() && sentence.stored.is_none() || places_tags;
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
                    rendered.faults.push(Fault::new(WarningCode::Unaligned, UNLINKED))
                }
                Err(error) => rendered
                    .faults
                    .push(Fault::new(WarningCode::Unaligned, format!("it has no word links: {error}"))),
            }
        }
    }
}

/// Every hypothesis has its terms, so a new order cannot break the guarantee.
fn rerank(Job { plan, sentence }: &Job, mut ranked: Vec<Rendered>) -> Result<Vec<Rendered>> {
    if let Some(rescorer) = plan.request.rescorer.as_ref().filter(|_| sentence.stored.is_none()) {
        for rendered in &mut ranked {
            rendered.score =
                rescorer.rescore(plan.source(sentence), &rendered.text, &rendered.links, rendered.score)?;
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    Ok(ranked)
}
