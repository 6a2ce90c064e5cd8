//! `tw_links`.

use std::mem::MaybeUninit;

use super::boundary::{at, give, given, tw_span};
use super::status::{guard, tw_status};
use crate::Link;

/// Word links. They never change.
pub struct tw_links(pub Vec<Link>);

/// The bytes of a source word and of a target word that translate each other.
#[repr(C)]
pub struct tw_link {
    source: tw_span,
    target: tw_span,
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
