//! `tw_links`, and aligning given pairs.

use std::mem::MaybeUninit;

use super::boundary::{at, chosen, give, give_new, given, tw_span, tw_text};
use super::model::{sentence_pair, tw_model};
use super::status::{guard, tw_status};
use crate::{AlignMethod, Link};

/// Word links. They never change.
pub struct tw_links(pub Vec<Link>);

/// The bytes of a source word and of a target word that translate each other.
#[repr(C)]
pub struct tw_link {
    source: tw_span,
    target: tw_span,
}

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

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_links_free(links: Option<Box<tw_links>>) {
    drop(links);
}

/// How many links there are.
#[unsafe(no_mangle)]
pub extern "C" fn tw_links_count(
    links: Option<&tw_links>,
    out: Option<&mut MaybeUninit<usize>>,
) -> tw_status {
    guard(|| give(out, || Ok(given(links, "links")?.0.len())))
}

/// One link.
#[unsafe(no_mangle)]
pub extern "C" fn tw_links_get(
    links: Option<&tw_links>,
    index: usize,
    out: Option<&mut MaybeUninit<tw_link>>,
) -> tw_status {
    guard(|| {
        give(out, || {
            let Link { source, target } = at(&given(links, "links")?.0, index, "index")?.clone();
            Ok(tw_link { source: source.into(), target: target.into() })
        })
    })
}
