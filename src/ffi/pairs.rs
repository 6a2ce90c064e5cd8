//! Aligning and scoring given sentence pairs.

use std::mem::MaybeUninit;

use super::boundary::{chosen, give, give_new, given, tw_text};
use super::links::tw_links;
use super::model::tw_model;
use super::status::{guard, tw_status};
use crate::{AlignMethod, Result, SentencePair};

/// How a given sentence pair is aligned.
pub type tw_align_method = u32;
/// The most accurate method that the model has.
pub const TW_ALIGN_BEST: tw_align_method = 0;
/// The EAM after it has read each target token.
pub const TW_ALIGN_EAM_INPUT: tw_align_method = 1;
/// The EAM before it has read each target token.
pub const TW_ALIGN_EAM_OUTPUT: tw_align_method = 2;
/// The model's own attention after it has read each target token.
pub const TW_ALIGN_ATT_INPUT: tw_align_method = 3;
/// The model's own attention before it has read each target token.
pub const TW_ALIGN_ATT_OUTPUT: tw_align_method = 4;

/// Aligns a sentence with a given translation. `reverse` may be NULL, or a model for the other direction,
/// whose links are merged in by grow-diag. With `spaced_words`, words are the runs between white space;
/// otherwise punctuation is split off.
#[unsafe(no_mangle)]
pub extern "C" fn tw_align(
    model: Option<&tw_model>,
    reverse: Option<&tw_model>,
    from: tw_text,
    to: tw_text,
    source: tw_text,
    target: tw_text,
    method: tw_align_method,
    spaced_words: bool,
    out: Option<&mut MaybeUninit<*mut tw_links>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            let model = &given(model, "model")?.0;
            let method = chosen(AlignMethod::ALL, method, "tw_align_method")?;
            let pairs =
                [sentence_pair([from, to, source, target])?.method(method).spaced_words(spaced_words)];
            let mut links = reverse
                .map_or_else(|| model.align(&pairs), |reverse| model.align_symmetrically(&reverse.0, &pairs));
            links.remove(0).map(tw_links)
        })
    })
}

/// A given translation's log-probability, and the number of tokens, with EOS, that it is summed over.
#[repr(C)]
pub struct tw_likelihood {
    log_probability: f64,
    tokens: usize,
}

/// Scores a given translation of one sentence. Load the model as exact to have the whole vocabulary in the
/// softmax.
#[unsafe(no_mangle)]
pub extern "C" fn tw_score(
    model: Option<&tw_model>,
    from: tw_text,
    to: tw_text,
    source: tw_text,
    target: tw_text,
    out: Option<&mut MaybeUninit<tw_likelihood>>,
) -> tw_status {
    guard(|| {
        give(out, || {
            let scores =
                given(model, "model")?.0.score(&[sentence_pair([from, to, source, target])?]).remove(0)?;
            Ok(tw_likelihood {
                log_probability: scores.iter().copied().map(f64::from).sum(),
                tokens: scores.len(),
            })
        })
    })
}

fn sentence_pair([from, to, source, target]: [tw_text; 4]) -> Result<SentencePair> {
    Ok(SentencePair::new(from.read("from")?, to.read("to")?, source.read("source")?, target.read("target")?))
}
