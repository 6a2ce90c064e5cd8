//! From translated sentences to a request's translation, n-best list and term report.

use std::ops::Range;

use super::plan::Plan;
use super::render::Rendered;
use super::translation::{Alternative, TermReport, TermStatus, Translation};
use crate::glossary::Occurrence;
use crate::text::markup::{self, Correspondence};
use crate::{Link, Result};

/// A choice of one translation for each sentence, as `(sentence, rank)` where it is not the best.
type Choice = Vec<(usize, usize)>;

pub fn assemble(plan: &Plan, sentences: &[Vec<Rendered>]) -> Result<Translation> {
    let (best, links) = join(plan, sentences, &Choice::new())?;
    let mut n_best = vec![best.clone()];
    for choice in &best_choices(sentences, plan.request.n_best)[1..] {
        let (alternative, _) = join(plan, sentences, choice)?;
        if n_best.iter().all(|known| known.text != alternative.text) {
            n_best.push(alternative);
        }
    }
    let warnings = sentences.iter().enumerate().flat_map(|(nth, ranked)| {
        let place = if sentences.len() > 1 { format!("sentence {}: ", nth + 1) } else { String::new() };
        ranked[0].warnings.iter().map(move |warning| format!("{place}{warning}"))
    });
    let Alternative { text, score, terms } = best;
    let alignment = if plan.request.alignment { links } else { Vec::new() };
    Ok(Translation { text, score, terms, warnings: warnings.collect(), n_best, alignment })
}

/// A sentence counts for as much as its best translation has tokens, so that each one's ranking holds.
fn weighted_score(ranked: &[Rendered], rank: usize) -> f64 {
    f64::from(ranked[rank].score) * ranked[0].tokens as f64
}

/// The `count` best choices, the best first.
fn best_choices(sentences: &[Vec<Rendered>], count: usize) -> Vec<Choice> {
    let mut choices = vec![(0.0, Choice::new())];
    for (sentence, ranked) in sentences.iter().enumerate() {
        let kept = choices.len();
        for rank in 1..ranked.len() {
            let loss = weighted_score(ranked, 0) - weighted_score(ranked, rank);
            for earlier in 0..kept.min(count / (rank + 1)) {
                choices.push((
                    choices[earlier].0 + loss,
                    [&choices[earlier].1[..], &[(sentence, rank)]].concat(),
                ));
            }
        }
        choices.sort_by(|a, b| a.0.total_cmp(&b.0));
        choices.truncate(count);
    }
    choices.into_iter().map(|(_, choice)| choice).collect()
}

fn shifted(span: &Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}

/// Joins the chosen sentences with the source's white space, and puts the markup back.
fn join(plan: &Plan, sentences: &[Vec<Rendered>], choice: &Choice) -> Result<(Alternative, Vec<Link>)> {
    let (source, prefix) = (plan.lifted.plain(), &plan.request.prefix);
    let mut reports = Vec::from_iter(plan.occurrences.iter().map(|occurrence| unapplied(plan, occurrence)));
    let (mut text, mut score, mut read) = (String::new(), 0.0, 0);
    let [mut sentence_links, mut word_links, mut term_links]: [Vec<markup::Link>; 3] = Default::default();
    // A prefix that no sentence has taken is all white space, or the source is.
    if plan.sentences.first().is_none_or(|first| first.prefix.is_empty()) && !source.starts_with(prefix) {
        text += prefix;
    }
    for (nth, (sentence, ranked)) in plan.sentences.iter().zip(sentences).enumerate() {
        let rank = choice.iter().find(|(sentence, _)| *sentence == nth).map_or(0, |(_, rank)| *rank);
        text += match sentence.prefix {
            "" => &source[read..sentence.span.start],
            given => &given[..given.len() - given.trim_start().len()],
        };
        let (start, rendered) = (text.len(), &ranked[rank]);
        text += &rendered.text;
        sentence_links.push((sentence.span.clone(), start..text.len()));
        word_links.extend(
            rendered
                .links
                .iter()
                .map(|link| (shifted(&link.source, sentence.span.start), shifted(&link.target, start))),
        );
        for (term, written) in sentence.terms.iter().zip(&rendered.written) {
            let Some((form, span)) = written else { continue };
            term_links.push((term.span.clone(), shifted(span, start)));
            if let Some(nth) = term.occurrence {
                reports[nth].target.clone_from(&plan.occurrences[nth].targets[term.forms[*form].target]);
                (reports[nth].status, reports[nth].target_span) =
                    (TermStatus::Applied, Some(shifted(span, start)));
            }
        }
        (score, read) = (score + weighted_score(ranked, rank), sentence.span.end);
    }
    text += &source[read..];

    // A prefix's bytes stand as they are, so no accelerator can go back.
    let correspondence =
        Correspondence { sentences: &sentence_links, words: &word_links, terms: &term_links };
    let restored = prefix.is_empty().then(|| plan.lifted.restore(&text, &correspondence)).transpose()?;
    let to_final = |span: Range<usize>| {
        restored.as_ref().map_or(span.clone(), |restored| restored.offsets.to_marked(span))
    };
    let links = word_links.into_iter().map(|(source, target)| Link {
        source: plan.lifted.offsets().to_marked(source),
        target: to_final(target),
    });
    let links = links.collect();
    reports.iter_mut().for_each(|report| report.target_span = report.target_span.take().map(to_final));
    let text = restored.map_or(text, |restored| restored.text);
    reports
        .iter_mut()
        .for_each(|report| report.written = report.target_span.clone().map(|span| text[span].to_owned()));
    let tokens = sentences.iter().map(|ranked| ranked[0].tokens).sum::<usize>().max(1);
    Ok((Alternative { text, score: (score / tokens as f64) as f32, terms: reports }, links))
}

fn unapplied(plan: &Plan, occurrence: &Occurrence) -> TermReport {
    TermReport {
        source: occurrence.source.clone(),
        target: occurrence.targets[0].clone(),
        written: None,
        status: match occurrence.span {
            None => TermStatus::NotInSource,
            Some(_) if occurrence.overlapped => TermStatus::Overlapped,
            Some(_) => TermStatus::Unmet,
        },
        origin: occurrence.origin.as_deref().unwrap_or("request").to_owned(),
        id: occurrence.id.clone(),
        source_span: occurrence.span.clone().map(|span| plan.lifted.offsets().to_marked(span)),
        target_span: None,
    }
}
