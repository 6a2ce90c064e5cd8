//! Keeps each unnumbered placeholder with its argument, wherever the translation has put it.

use crate::text::syntax::printf::with_number;

/// What to write for the unnumbered placeholders of a translation that has them out of order.
pub(super) enum Reordering {
    /// Each with the number of its argument.
    Numbered(Vec<String>),
    /// Those of the source, in its order. The program cannot crash, but they may stand in wrong places.
    Exchanged(Vec<String>),
}

/// `written` has the placeholders in the translation's order, each with its place in the source.
pub(super) fn reorder<K: Ord + Copy>(written: &[(K, &str)], may_number: bool) -> Option<Reordering> {
    let mut in_source = written.to_vec();
    in_source.sort_by_key(|(place, _)| *place);
    let numbered = |(place, text): &(K, &str)| {
        with_number(text, 1 + in_source.partition_point(|(other, _)| other < place))
    };
    (in_source != written).then(|| match may_number {
        true => Reordering::Numbered(written.iter().map(numbered).collect()),
        false => Reordering::Exchanged(in_source.iter().map(|(_, text)| (*text).to_owned()).collect()),
    })
}
