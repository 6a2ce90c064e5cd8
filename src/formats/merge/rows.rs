//! Finds each unit in the source, in the earlier output and in the merged text.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::merged::Scope;
use crate::formats::forms;
use crate::formats::unit::Document;

/// A unit by its number in each document that has it.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub source: Option<usize>,
    pub earlier: Option<usize>,
    pub merged: Option<usize>,
    /// The earlier bilingual unit that it replaces or follows. Its text has been seen to.
    pub precedent: Option<usize>,
    /// Whether it has been paired by its place, as an item or a block is.
    pub is_item: bool,
}

/// A row for each unit of the source in order, and then for the others.
pub fn rows<'d>([source, earlier, merged]: [&'d Document; 3], scopes: &[Scope]) -> Vec<Row> {
    let mut open_earlier = by_place(earlier, scopes, |scope| &scope.earlier);
    let mut open_merged = by_place(merged, scopes, |scope| &scope.merged);
    let mut take = |place: Place<'d>| {
        let [earlier, merged] =
            [&mut open_earlier, &mut open_merged].map(|open| open.get_mut(&place)?.pop_front());
        Row { earlier, merged, is_item: place.0.is_some(), ..Row::default() }
    };
    let (mut rows, has_other_shape) = (Vec::new(), forms::has_other_shape(merged));
    for (nth, place) in places(source, scopes, |scope| &scope.source).enumerate() {
        let precedent = place.0.and_then(|scope| earlier.units_in(scopes[scope].precedent.as_ref()?).next());
        let row = take(place);
        if row.merged.is_none() && row.earlier.is_none() && has_other_shape(&source.units[nth]) {
            continue;
        }
        rows.push(Row {
            source: Some(nth),
            precedent,
            earlier: row.earlier.filter(|_| precedent.is_none()),
            ..row
        });
    }
    let others = places(earlier, scopes, |scope| &scope.earlier).map(take);
    rows.extend(others.filter(|row| row.earlier.is_some()));
    rows
}

/// The first unit of a merged page that runs over the end of its block, and would take another's text along.
pub fn overrun(merged: &Document, scopes: &[Scope]) -> Option<usize> {
    let ends = places(merged, scopes, |scope| &scope.merged)
        .map(|(scope, _)| Some(scopes[scope?].merged.as_ref()?.end));
    merged.units.iter().zip(ends).position(|(unit, end)| end.is_some_and(|end| unit.span.end > end))
}

/// The number of the innermost scope around a unit, and its key.
type Place<'d> = (Option<usize>, &'d str);
type Side = fn(&Scope) -> &Option<Range<usize>>;

fn by_place<'d>(
    document: &'d Document,
    scopes: &[Scope],
    side: Side,
) -> FxHashMap<Place<'d>, VecDeque<usize>> {
    let mut units = FxHashMap::<_, VecDeque<_>>::default();
    places(document, scopes, side)
        .enumerate()
        .for_each(|(nth, place)| units.entry(place).or_default().push_back(nth));
    units
}

fn places<'d>(
    document: &'d Document,
    scopes: &[Scope],
    side: Side,
) -> impl Iterator<Item = Place<'d>> + use<'d> {
    let mut spans = Vec::from_iter(
        scopes.iter().enumerate().filter_map(|(nth, scope)| Some((side(scope).clone()?, nth))),
    );
    spans.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    let (mut spans, mut around) = (spans.into_iter().peekable(), Vec::new());
    let is_one_entry = Vec::from_iter(scopes.iter().map(|scope| scope.is_one_entry));
    let of_units = Vec::from_iter(document.units.iter().map(|unit| (unit.span.start, &*unit.key)));
    of_units.into_iter().map(move |(start, key)| {
        around.extend(std::iter::from_fn(|| spans.next_if(|(span, _)| span.start <= start)));
        while around.pop_if(|(span, _)| span.end <= start).is_some() {}
        let scope = around.last().map(|(_, nth)| *nth);
        (scope, if scope.is_some_and(|nth| is_one_entry[nth]) { "" } else { key })
    })
}
