//! `tw_etm`: extended translation models as a decoder's feature function. None of it loads ONNX Runtime.

use std::mem::MaybeUninit;

use super::boundary::{array, give, give_new, given, tw_text};
use super::status::{guard, tw_status};
use crate::Result;
use crate::etm::{Etm, Phrase, Scores, Sentence, State};

/// Extended translation models. They never change, and any number of threads may use them.
pub struct tw_etm(Etm);

/// A phrase pair prepared for one `tw_etm`, for use in any sentence. It never changes, and any number of
/// threads may use it.
pub struct tw_etm_phrase(Phrase);

/// A source sentence being decoded. It never changes, any number of threads may use it, and it keeps its
/// `tw_etm` alive.
pub struct tw_etm_sentence(Sentence);

/// A link between white-space words, each counted from 0.
#[repr(C)]
pub struct tw_word_link {
    source: usize,
    target: usize,
}

/// The four features, as natural logarithms. The reverse ones have the languages swapped.
#[repr(C)]
pub struct tw_etm_scores {
    eitm: f64,
    edtm: f64,
    eitm_reverse: f64,
    edtm_reverse: f64,
}

impl From<Scores> for tw_etm_scores {
    fn from(Scores { eitm, edtm, eitm_reverse, edtm_reverse }: Scores) -> Self {
        Self { eitm, edtm, eitm_reverse, edtm_reverse }
    }
}

/// What a hypothesis remembers; all zeros before the first phrase. Copy, compare and hash it as bytes:
/// hypotheses of one sentence with equal states may be recombined.
#[repr(C)]
pub struct tw_etm_state {
    opaque: [u64; 2],
}

/// The scores that a phrase adds to a hypothesis, and the state after it.
#[repr(C)]
pub struct tw_etm_step {
    scores: tw_etm_scores,
    state: tw_etm_state,
}

/// # Safety
/// Unless it is NULL, `links` points at `count` links.
unsafe fn word_links(links: *const tw_word_link, count: usize) -> Result<Vec<(usize, usize)>> {
    // SAFETY: the caller's promise.
    Ok(unsafe { array(links, count, "links") }?.iter().map(|link| (link.source, link.target)).collect())
}

/// Maps a file that `termweave etm train` wrote. While it is in use, the file may be replaced or deleted
/// but not changed in place.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_open(path: tw_text, out: Option<&mut MaybeUninit<*mut tw_etm>>) -> tw_status {
    guard(|| give_new(out, || Etm::open(path.read("path")?).map(tw_etm)))
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_free(etm: Option<Box<tw_etm>>) {
    drop(etm);
}

/// Scores a whole sentence pair with its `count` links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_etm_score(
    etm: Option<&tw_etm>,
    source: tw_text,
    target: tw_text,
    links: *const tw_word_link,
    count: usize,
    out: Option<&mut MaybeUninit<tw_etm_scores>>,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for `count` links.
        let links = unsafe { word_links(links, count) }?;
        give(out, || {
            Ok(given(etm, "etm")?.0.score(source.read("source")?, target.read("target")?, &links)?.into())
        })
    })
}

/// Prepares a phrase pair. Its `count` links number the words of the phrase, not of a sentence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_etm_phrase_new(
    etm: Option<&tw_etm>,
    source: tw_text,
    target: tw_text,
    links: *const tw_word_link,
    count: usize,
    out: Option<&mut MaybeUninit<*mut tw_etm_phrase>>,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for `count` links.
        let links = unsafe { word_links(links, count) }?;
        give_new(out, || {
            given(etm, "etm")?
                .0
                .phrase(source.read("source")?, target.read("target")?, &links)
                .map(tw_etm_phrase)
        })
    })
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_phrase_free(phrase: Option<Box<tw_etm_phrase>>) {
    drop(phrase);
}

/// The scores of the phrase without any context, for future costs. The two reverse scores are exact.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_phrase_estimate(
    phrase: Option<&tw_etm_phrase>,
    out: Option<&mut MaybeUninit<tw_etm_scores>>,
) -> tw_status {
    guard(|| give(out, || Ok(given(phrase, "phrase")?.0.estimate().into())))
}

/// Prepares a source sentence for decoding.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_sentence_new(
    etm: Option<&tw_etm>,
    source: tw_text,
    out: Option<&mut MaybeUninit<*mut tw_etm_sentence>>,
) -> tw_status {
    guard(|| give_new(out, || given(etm, "etm")?.0.sentence(source.read("source")?).map(tw_etm_sentence)))
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_sentence_free(sentence: Option<Box<tw_etm_sentence>>) {
    drop(sentence);
}

/// Scores `phrase` as the next one after `state`, its source side standing at white-space word `start`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_sentence_extend(
    sentence: Option<&tw_etm_sentence>,
    state: tw_etm_state,
    phrase: Option<&tw_etm_phrase>,
    start: usize,
    out: Option<&mut MaybeUninit<tw_etm_step>>,
) -> tw_status {
    guard(|| {
        give(out, || {
            let (sentence, phrase) = (&given(sentence, "sentence")?.0, &given(phrase, "phrase")?.0);
            let (scores, state) = sentence.extend(State::from_bits(state.opaque), phrase, start)?;
            Ok(tw_etm_step { scores: scores.into(), state: tw_etm_state { opaque: state.to_bits() } })
        })
    })
}

/// Scores the end of the sentence. Add it once, when a hypothesis covers the whole source.
#[unsafe(no_mangle)]
pub extern "C" fn tw_etm_sentence_finish(
    sentence: Option<&tw_etm_sentence>,
    state: tw_etm_state,
    out: Option<&mut MaybeUninit<tw_etm_scores>>,
) -> tw_status {
    guard(|| give(out, || Ok(given(sentence, "sentence")?.0.finish(State::from_bits(state.opaque))?.into())))
}
