//! Merges a Word file, whose layout cannot be merged by lines: it is all the earlier output's, or all the source's.

use super::lines::Page;
use crate::formats::digest::digest;
use crate::formats::file::Version;
use crate::formats::merge::history::History;
use crate::formats::merge::merged::{Merged, Scope};

/// What the record keeps of the source.
pub fn recorded(source: Version) -> Vec<String> {
    vec![digest(&source.file.text)]
}

/// The source's layout holds if that has changed. `partners` has the earlier block for each of the source's.
pub fn merge(
    source: Version,
    [new, old]: [&Page; 2],
    partners: &[Option<usize>],
    history: &History,
    mut merged: Merged,
) -> Merged {
    let has_changed = !history.record.lines.is_empty() && history.record.lines != recorded(source);
    let mut is_paired = vec![false; old.blocks.len()];
    partners.iter().flatten().for_each(|&block| is_paired[block] = true);
    let of_source = partners.iter().enumerate().map(|(block, partner)| (Some(block), *partner));
    let others = (0..old.blocks.len()).filter(|&block| !is_paired[block]).map(|block| (None, Some(block)));
    for (own, other) in of_source.chain(others) {
        let (source, earlier) = (own.map(|block| new.span(block)), other.map(|block| old.span(block)));
        let place = if has_changed { source.clone() } else { earlier.clone() };
        merged.scopes.push(Scope { source, earlier, merged: place, ..Scope::default() });
    }
    merged.text += if has_changed { new.text } else { old.text };
    if has_changed {
        merged.package = source.file.package.clone();
        merged.warnings.push(
            "its source has changed, so it has that one's layout and images again, with its own translations"
                .to_owned(),
        );
    }
    merged
}
