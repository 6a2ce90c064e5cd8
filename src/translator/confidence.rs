//! How far a translation can be trusted: a logistic regression on what the search has seen.
//!
//! `make catalogues FLAGS=--fit` gives the weights. They are t5-small's, fitted to whether the translation of a
//! software message is above the worst fifth by chrF.

use super::word_alignment::WordAlignment;
use crate::search::Output;
use crate::subwords::Token;

const FEATURES: usize = 13;
const BIAS: f32 = -10.91;
const WEIGHTS: [f32; FEATURES] =
    [1.52, -5.03, -2.11, -2.44, -2.7, 1.92, 2.27, 6.89, -0.27, 0.27, 0.21, 0.17, 0.83];

/// The features, in the order of the weights. Terms and kept text are no work of the model's, and are left out.
/// Sizes are clamped to those of the messages that were fitted.
pub fn evidence(
    source: &str,
    text: &str,
    source_tokens: &[Token],
    output: &Output,
    alignment: &WordAlignment,
) -> [f32; FEATURES] {
    let read = alignment.source.iter().filter(|word| !word.is_term);
    let read = read.map(|word| (source[word.span.clone()].to_lowercase(), word));
    let read = Vec::from_iter(read.filter(|(letters, _)| letters.chars().all(char::is_alphabetic)));
    let written = alignment.target.iter().filter(|word| !word.is_term);
    let written = Vec::from_iter(written.map(|word| (text[word.span.clone()].to_lowercase(), word)));
    let (source_length, length) = (bytes(&read), bytes(&written));
    let (source_words, words) = (read.len().max(1) as f32, written.len().max(1) as f32);

    let improbable = share(&written, |_, word| 1.0 - word.score.min(0.0).exp());
    let copied = share(&read, |own, _| written.iter().any(|(other, _)| other == own).into());
    let shortfall = (0.1 - ((length + 3.0) / (source_length + 3.0)).ln()).max(0.0);
    let uncovered = share(&read, |_, word| (1.0 - 2.0 * word.coverage).max(0.0));
    let cognate = share(&written, |own, _| {
        let begins_alike = |other: &str| other != own && other.len() > 4 && other.get(..4) == own.get(..4);
        read.iter().any(|(other, _)| begins_alike(other)).into()
    });
    [
        output.score.max(-2.0),
        improbable,
        // Names and loan words are rightly copied, so only much copying counts.
        copied * copied,
        shortfall,
        uncovered,
        written.iter().map(|(_, word)| word.attention).sum::<f32>() / words,
        (source.len().clamp(16, 120) as f32).ln(),
        source_words.clamp(2.0, 20.0).powf(-0.5),
        (source_length / source_words).min(9.0),
        (length / words).min(12.0),
        rarity(source_tokens),
        rarity(&output.tokens),
        cognate,
    ]
}

pub fn confidence(evidence: &[f32; FEATURES]) -> f32 {
    let logit = BIAS + evidence.iter().zip(WEIGHTS).map(|(value, weight)| value * weight).sum::<f32>();
    1.0 / (1.0 + (-logit).exp())
}

fn bytes<W>(words: &[(String, W)]) -> f32 {
    words.iter().map(|(letters, _)| letters.len()).sum::<usize>().max(1) as f32
}

/// The mean of `value` over some words, in which a long one counts for more.
fn share<W>(words: &[(String, W)], value: impl Fn(&str, &W) -> f32) -> f32 {
    words.iter().map(|(letters, word)| letters.len() as f32 * value(letters, word)).sum::<f32>()
        / bytes(words)
}

/// Vocabularies list frequent tokens first, and a frequent word has more senses to choose from.
fn rarity(tokens: &[Token]) -> f32 {
    tokens.iter().map(|&token| (token as f32).ln_1p()).sum::<f32>() / tokens.len().max(1) as f32
}
