//! Finds a negation that the model has lost or added. People often say the same the other way round, so their
//! translations are not held to this.

use std::ops::Range;

use crate::WarningCode::NegationMismatch;
use crate::check::rule::Rule;
use crate::check::{Finding, Searched};
use crate::language::facts::FactWords;
use crate::text::span::{Source, Span, Target};

/// A word such as `impossible` renders a negation only if its source stands within so many words of that.
const REACH: usize = 5;

pub struct Negations;

impl Rule for Negations {
    fn review(&self, sentence @ Searched { source, target, .. }: &Searched) -> Vec<Finding> {
        let words = sentence.source_language.fact_words().zip(sentence.target_language.fact_words());
        let Some((from, to)) = words.filter(|_| sentence.prefix.is_empty()) else { return Vec::new() };
        let (read, written) = (negators(from, source), negators(to, target));
        let finding = if read.is_empty() && !written.is_empty() {
            added(sentence, from, written)
        } else {
            lost(sentence, [from, to], read, &written)
        };
        Vec::from_iter(finding.map(|finding| finding.harming(source.len())))
    }
}

fn added(sentence: &Searched, from: &FactWords, written: Vec<Range<usize>>) -> Option<Finding> {
    let mut own = written.into_iter().map(Span::<Target>::from);
    let span = own.find(|&span| sentence.terms.iter().all(|term| !term.overlaps(span)))?;
    let message = format!("the source has no negation for `{}`", &sentence.target[span]);
    (!from.negatives.is_in(sentence.source)).then(|| Finding::new(NegationMismatch, message).in_target(span))
}

fn lost(
    sentence: &Searched,
    [from, to]: [&FactWords; 2],
    mut read: Vec<Range<usize>>,
    written: &[Range<usize>],
) -> Option<Finding> {
    let source = sentence.source;
    if read.is_empty() {
        read.extend(from.lone_negators.find(source).into_iter().take(1));
    }
    let mut negators =
        Vec::from_iter(read.into_iter().map(Span::from).filter(|&span| !is_in_term(sentence, span)));
    let mut opposites =
        Vec::from_iter(negators.iter().filter_map(|&span| negated_opposite(sentence, from, span)));
    if negators.len() + opposites.len() <= written.len() {
        return None;
    }
    let negatives = to.negatives.find(sentence.target).into_iter().filter(|word| !written.contains(word));
    // The `ne` of `ne … pas` renders no further negation.
    let rendered = Vec::from_iter(
        written.iter().filter_map(|word| nearest(sentence, source_of(sentence, word)?, &negators)),
    );
    for read in negatives.filter_map(|word| source_of(sentence, &word)) {
        if opposites.contains(&read) {
            opposites.retain(|&own| own != read);
        } else if let Some(negator) = nearest(sentence, read, &negators).filter(|own| !rendered.contains(own))
        {
            negators.retain(|&own| own != negator);
        }
    }
    // Two negations may cancel each other out.
    let span = match (negators.len() + opposites.len()).checked_sub(written.len())? {
        missing if missing == 0 || missing == 2 * opposites.len() => None,
        missing if missing <= opposites.len() => least_read(sentence, opposites),
        _ => least_read(sentence, negators),
    }?;
    Some(
        Finding::new(NegationMismatch, format!("the negation `{}` is missing", &source[span]))
            .in_source(span),
    )
}

/// The `No` of `No. 5` is a number.
fn negators(words: &FactWords, text: &str) -> Vec<Range<usize>> {
    let is_number = |word: &Range<usize>| {
        text[word.end..].strip_prefix('.').is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
    };
    words.negators.find(text).into_iter().filter(|word| !is_number(word)).collect()
}

/// The second word of `not unavailable`, or the third of `not be invalid`.
fn negated_opposite(sentence: &Searched, words: &FactWords, negator: Span<Source>) -> Option<Span<Source>> {
    let later =
        sentence.alignment.free_source().map(|word| word.span).filter(|span| span.start > negator.end);
    let mut near =
        later.take(2).filter(|span| !sentence.source[negator.end..span.start].contains([',', ';', ':']));
    near.find(|&span| words.opposites.is_in(&sentence.source[span]))
}

/// Of a word in parts, such as `l'impossible`, the longest decides.
fn source_of(sentence: &Searched, word: &Range<usize>) -> Option<Span<Source>> {
    let parts = sentence.alignment.target.iter().filter(|own| own.span.overlaps(word.clone().into()));
    parts.max_by_key(|own| own.span.len())?.source
}

fn nearest(sentence: &Searched, word: Span<Source>, negators: &[Span<Source>]) -> Option<Span<Source>> {
    let position =
        |span: Span<Source>| sentence.alignment.source.partition_point(|own| own.span.end <= span.start);
    let distance = |&negator: &Span<Source>| position(negator).abs_diff(position(word));
    negators.iter().copied().min_by_key(distance).filter(|own| distance(own) <= REACH)
}

fn is_in_term(sentence: &Searched, span: Span<Source>) -> bool {
    sentence.alignment.source.iter().any(|word| word.is_term && word.span.overlaps(span))
}

fn least_read(sentence: &Searched, spans: Vec<Span<Source>>) -> Option<Span<Source>> {
    let coverage = |span: Span<Source>| -> f32 {
        sentence
            .alignment
            .source
            .iter()
            .filter(|word| word.span.overlaps(span))
            .map(|word| word.coverage)
            .sum()
    };
    spans.into_iter().min_by(|&a, &b| coverage(a).total_cmp(&coverage(b)))
}
