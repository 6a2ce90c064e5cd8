//! Finds a negation that the model has lost or added. People often say the same the other way round, so their
//! translations are not held to this.

use std::ops::Range;

use crate::WarningCode::NegationMismatch;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::language::facts::FactWords;
use crate::text::span::{Source, Span, Target};

pub struct Negations;

impl Rule for Negations {
    fn review(&self, sentence @ Searched { source, target, .. }: &Searched) -> Vec<Finding> {
        let words = sentence.source_language.fact_words().zip(sentence.target_language.fact_words());
        let Some((from, to)) = words.filter(|_| sentence.prefix.is_empty()) else { return Vec::new() };
        let (read, written) = (negators(from, source), negators(to, target));
        let is_in_term = |span: Span<Source>| {
            sentence.alignment.source.iter().any(|word| word.is_term && word.span.overlaps(span))
        };
        let owed = Vec::from_iter(read.iter().cloned().map(Span::from).filter(|&span| !is_in_term(span)));
        let finding = if owed.len() > written.len()
            && owed.len() > written.len() + to.negatives.find(target).len()
        {
            let least_read =
                owed.into_iter().min_by(|&a, &b| coverage(sentence, a).total_cmp(&coverage(sentence, b)));
            least_read.map(|span| {
                Finding::new(NegationMismatch, format!("the negation `{}` is missing", &source[span]))
                    .in_source(span)
            })
        } else if read.is_empty() && !written.is_empty() && from.negatives.find(source).is_empty() {
            let mut own = written.into_iter().map(Span::<Target>::from);
            own.find(|&span| sentence.terms.iter().all(|term| !term.overlaps(span))).map(|span| {
                Finding::new(NegationMismatch, format!("the source has no negation for `{}`", &target[span]))
                    .in_target(span)
            })
        } else {
            None
        };
        Vec::from_iter(finding.map(|finding| finding.harming(source.len())))
    }
}

/// The `No` of `No. 5` is a number.
fn negators(words: &FactWords, text: &str) -> Vec<Range<usize>> {
    let is_number = |word: &Range<usize>| {
        text[word.end..].strip_prefix('.').is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
    };
    words.negators.find(text).into_iter().filter(|word| !is_number(word)).collect()
}

fn coverage(sentence: &Searched, span: Span<Source>) -> f32 {
    sentence.alignment.source.iter().filter(|word| word.span.overlaps(span)).map(|word| word.coverage).sum()
}
