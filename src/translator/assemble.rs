//! From translated sentences to a request's translation, n-best list and term report.

use std::ops::Range;

use super::outcome::Rendered;
use super::plan::{Plan, Sentence};
use super::terms::term::Kind;
use crate::check::{Checker, Finding, unchanged_label};
use crate::text::markup::{self, Correspondence, Restored};
use crate::text::span::{Span, overlap, shifted};
use crate::{Alternative, Link, Result, TermReport, TermStatus, Translation, Warning, WarningCode};

/// A choice of one translation for each sentence, as `(sentence, rank)` where it is not the best.
type Choice = Vec<(usize, usize)>;

pub fn assemble(plan: &Plan, sentences: &[Vec<Rendered>]) -> Result<Translation> {
    let mut best = translation(plan, sentences, &Choice::new())?;
    for choice in &best_choices(sentences, plan.request.n_best)[1..] {
        let other: Alternative = translation(plan, sentences, choice)?.n_best.remove(0);
        if best.n_best.iter().all(|known| known.text != other.text) {
            best.n_best.push(other);
        }
    }
    if !plan.request.is_raw {
        check_whole(plan, &mut best);
    }
    let evidence = sentences.iter().map(|ranked| ranked[0].evidence.clone()).collect();
    Ok(Translation { evidence, matches: plan.recalled.matches.clone(), ..best })
}

/// Holds the final text to the rules that anyone's translation meets. The search and the memories have seen to its words.
fn check_whole(plan: &Plan, whole: &mut Translation) {
    let checked = Checker { skips_words: true, ..Checker::default() }.check(plan.request, &whole.text);
    for mut warning in checked.into_iter().flat_map(|own| own.warning_details) {
        let is_there = |span: &Range<usize>| overlap(span, &warning.source_span);
        let is_reused = plan.recalled.matches.iter().any(|own| own.is_reused && is_there(&own.source_span));
        if whole.warning_details.iter().any(|own| own.code == warning.code && is_there(&own.source_span)) {
            continue;
        } else if is_reused && warning.code == WarningCode::PlaceholderMismatch {
            warning.code = WarningCode::MatchPlaceholder;
        }
        whole.warn(warning);
    }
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
                let choice = [&choices[earlier].1[..], &[(sentence, rank)]].concat();
                choices.push((choices[earlier].0 + loss, choice));
            }
        }
        choices.sort_by(|a, b| a.0.total_cmp(&b.0));
        choices.truncate(count);
    }
    choices.into_iter().map(|(_, choice)| choice).collect()
}

fn translation(plan: &Plan, sentences: &[Vec<Rendered>], choice: &Choice) -> Result<Translation> {
    let (mut joined, mut score, mut doubt) = (Joined::new(plan), 0.0, 0.0);
    for (nth, (sentence, ranked)) in plan.sentences.iter().zip(sentences).enumerate() {
        let rank = choice.iter().find(|(sentence, _)| *sentence == nth).map_or(0, |(_, rank)| *rank);
        joined.push(sentence, &ranked[rank]);
        score += weighted_score(ranked, rank);
        doubt += (1.0 - ranked[rank].confidence) * ranked[0].tokens as f32;
    }
    let tokens = sentences.iter().map(|ranked| ranked[0].tokens).sum::<usize>().max(1);
    let (score, confidence) = ((score / tokens as f64) as f32, 1.0 - doubt / tokens as f32);
    joined.with_markup(Translation { score, confidence, ..Translation::default() })
}

/// The sentences so far, with white space between them. Its ranges are in the two plain texts.
struct Joined<'p> {
    plan: &'p Plan<'p>,
    text: String,
    reports: Vec<TermReport>,
    warnings: Vec<Warning>,
    sentences: Vec<markup::Link>,
    words: Vec<markup::Link>,
    terms: Vec<markup::Link>,
}

impl<'p> Joined<'p> {
    fn new(plan: &'p Plan<'p>) -> Self {
        // A prefix that no sentence has taken is all white space, or the source is.
        let prefix = &plan.request.prefix;
        let is_left = plan.sentences.first().is_none_or(|first| first.prefix.is_empty())
            && !plan.lifted.plain().starts_with(prefix)
            && plan.recalled.whole.is_none();
        let text = if is_left { prefix.clone() } else { String::new() };
        let reports = plan.occurrences.iter().map(|own| TermReport::unapplied(own, plan.lifted.offsets()));
        let (warnings, sentences, words, terms) = Default::default();
        Self { plan, text, reports: reports.collect(), warnings, sentences, words, terms }
    }

    fn unread_source(&self, until: usize) -> &'p str {
        &self.plan.lifted.plain()[self.sentences.last().map_or(0, |(source, _)| source.end)..until]
    }

    fn push(&mut self, sentence: &Sentence, rendered: &Rendered) {
        self.text += match (sentence.prefix, self.sentences.last()) {
            ("", None) => self.unread_source(sentence.span.start),
            ("", Some((last, _))) => self.plan.gap([last.clone().into(), sentence.span], &self.text),
            (given, _) => &given[..given.len() - given.trim_start().len()],
        };
        let (source, target) = (sentence.span.range(), shifted(&(0..rendered.text.len()), self.text.len()));
        let placed = |own: Range<usize>, other: Range<usize>| {
            (shifted(&own, source.start), shifted(&other, target.start))
        };
        self.text += &rendered.text;
        self.sentences.push((source.clone(), target.clone()));
        self.words.extend(rendered.links.iter().map(|link| placed(link.source.clone(), link.target.clone())));
        for (term, place) in sentence.terms.iter().zip(&rendered.written) {
            let Some(place) = place else { continue };
            let (_, span) = self.terms.push_mut(placed(term.span.range(), place.span.range()));
            if let Kind::Term(nth) = term.kind {
                let report = &mut self.reports[nth];
                report.target.clone_from(&self.plan.occurrences[nth].targets[place.target]);
                (report.status, report.target_span) = (TermStatus::Applied, Some(span.clone()));
            }
        }
        for finding in rendered.findings.iter().cloned().chain(last_finding(self.plan, sentence, rendered)) {
            let mut warning = finding.into_warning(self.plan.source(sentence), &rendered.text);
            if self.plan.sentences.len() > 1 {
                warning.message = format!("sentence {}: {}", self.sentences.len(), warning.message);
            }
            (warning.source_span, warning.target_span) = placed(warning.source_span, warning.target_span);
            self.warnings.push(warning);
        }
    }

    fn warn_of_refused_matches(&mut self) {
        for (span, fault) in &self.plan.recalled.refused {
            let sentences = self.sentences.iter().filter(|(source, _)| overlap(source, &span.range()));
            let target_span =
                sentences.map(|(_, target)| target.clone()).reduce(|first, last| first.start..last.end);
            self.warnings.push(Warning {
                code: WarningCode::MatchRepaired,
                message: format!("the memory's translation {fault}, so it has been changed"),
                source_span: span.range(),
                target_span: target_span.unwrap_or_default(),
            });
        }
    }

    fn restore(&self) -> Result<Restored> {
        let Self { plan, text, sentences, words, terms, .. } = self;
        let given = Correspondence { sentences, words, terms };
        match &plan.recalled.whole {
            Some(stored) => Ok(stored.clone()),
            None if plan.request.prefix.is_empty() => plan.lifted.restore(text, &given),
            None => plan.lifted.restore_after(&plan.request.prefix, text, &given),
        }
    }

    /// Puts the markup back, and moves all ranges into the two final texts.
    fn with_markup(mut self, scored: Translation) -> Result<Translation> {
        let (plan, source) = (self.plan, self.plan.lifted.plain());
        self.text += self.unread_source(source.len());
        self.warn_of_refused_matches();
        let Restored { text, offsets, has_moved_placeholders } = self.restore()?;
        if has_moved_placeholders {
            let message = "placeholders that must keep their order may stand in wrong places";
            self.warnings
                .push(Finding::new(WarningCode::DoubtfulPlacement, message).into_warning(source, &self.text));
        }
        let in_source = |span: &Range<usize>| plan.lifted.offsets().to_marked(span.clone());
        let in_target = |span: &Range<usize>| offsets.to_marked(span.clone());
        for report in &mut self.reports {
            report.target_span = report.target_span.as_ref().map(in_target);
            report.written = report.target_span.clone().map(|span| text[span].to_owned());
        }
        for Warning { source_span, target_span, .. } in &mut self.warnings {
            (*source_span, *target_span) = (in_source(source_span), in_target(target_span));
        }
        let words = self.words.iter().filter(|_| plan.request.alignment);
        let alignment =
            words.map(|(source, target)| Link { source: in_source(source), target: in_target(target) });
        Ok(Translation { alignment: alignment.collect(), ..scored }.with_text(
            text,
            self.reports,
            self.warnings,
        ))
    }
}

/// What is worth a warning, but no further search.
fn last_finding(plan: &Plan, sentence: &Sentence, rendered: &Rendered) -> Option<Finding> {
    let is_models_own = sentence.stored.is_none() && sentence.prefix.is_empty() && !plan.request.is_raw;
    if plan.is_interface && is_models_own && !rendered.has(WarningCode::Untranslated) {
        let terms = sentence.terms.iter().filter(|term| !term.is_kept());
        let terms: Vec<Span<_>> = terms.map(|term| term.span.placed_at(sentence.span.start)).collect();
        if let Some(finding) = unchanged_label(&plan.lifted, sentence.span, &terms, &rendered.text) {
            return Some(finding);
        }
    }
    let message = rendered.doubt.as_ref().filter(|_| rendered.findings.is_empty())?;
    Some(Finding::new(WarningCode::LowConfidence, message))
}
