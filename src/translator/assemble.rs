//! From translated sentences to a request's translation, n-best list and term report.

use std::ops::Range;

use super::plan::Plan;
use super::render::Rendered;
use super::{Alternative, TermReport, TermStatus, Translation};
use crate::glossary::Occurrence;

/// A choice of one translation for each sentence, as `(sentence, rank)` where it is not the best.
type Choice = Vec<(usize, usize)>;

/// Returns the translation, and where each sentence stands in its text.
pub fn assemble(plan: &Plan, sentences: &[Vec<Rendered>]) -> (Translation, Vec<Range<usize>>) {
    let (best, spans) = join(plan, sentences, &Choice::new());
    let mut n_best = vec![best.clone()];
    for choice in &best_choices(sentences, plan.request.n_best)[1..] {
        let (alternative, _) = join(plan, sentences, choice);
        if n_best.iter().all(|known| known.text != alternative.text) {
            n_best.push(alternative);
        }
    }
    let warnings = sentences.iter().enumerate().flat_map(|(nth, ranked)| {
        let place = if sentences.len() > 1 { format!("sentence {}: ", nth + 1) } else { String::new() };
        ranked[0].warnings.iter().map(move |warning| format!("{place}{warning}"))
    });
    let Alternative { text, score, terms } = best;
    (Translation { text, score, terms, warnings: warnings.collect(), n_best, alignment: Vec::new() }, spans)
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

fn join(plan: &Plan, sentences: &[Vec<Rendered>], choice: &Choice) -> (Alternative, Vec<Range<usize>>) {
    let (source, prefix) = (&plan.request.text, &plan.request.prefix);
    let mut terms = Vec::from_iter(plan.occurrences.iter().map(unapplied));
    let (mut text, mut spans, mut score, mut read) = (String::new(), Vec::new(), 0.0, 0);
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
        for (term, written) in sentence.terms.iter().zip(&rendered.written) {
            let Some((form, span)) = written else { continue };
            let report = &mut terms[term.occurrence];
            report.target.clone_from(&plan.occurrences[term.occurrence].targets[term.forms[*form].target]);
            report.written = Some(rendered.text[span.clone()].to_owned());
            (report.status, report.target_span) =
                (TermStatus::Applied, Some(start + span.start..start + span.end));
        }
        spans.push(start..text.len());
        (score, read) = (score + weighted_score(ranked, rank), sentence.span.end);
    }
    text += &source[read..];
    let tokens = sentences.iter().map(|ranked| ranked[0].tokens).sum::<usize>().max(1);
    (Alternative { text, score: (score / tokens as f64) as f32, terms }, spans)
}

fn unapplied(occurrence: &Occurrence) -> TermReport {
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
        source_span: occurrence.span.clone(),
        target_span: None,
    }
}
