//! Compares the code of a page and of its translation, most of which stands between their units.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Kind, tokens};
use crate::text::markup::elements::{is_block, lists};
use crate::text::syntax::templates::{self, Code, Role};

/// Their end tags may be left out.
const LOOSELY_CLOSED: &str = "body caption dd dt head html li option p tbody td tfoot th thead tr";

/// Something that a translation must have as its source does.
pub struct Landmark {
    pub span: Range<usize>,
    pub key: String,
    pub role: Role,
    /// Whether it is a block that what stands in it must not leave.
    pub is_scope: bool,
}

impl Landmark {
    pub fn point(span: Range<usize>, key: impl Into<String>) -> Self {
        Self { span, key: key.into(), role: Role::Mark, is_scope: false }
    }
}

/// The bytes of a landmark in the source, in the translation, or in both if it stands in another block there.
pub type Difference = [Option<Range<usize>>; 2];

/// Those of some codes of a text that are no comments and stand in none.
pub fn of_codes(text: &str, codes: &[Code]) -> Vec<Landmark> {
    let (masked, mut comments, mut read) = (templates::masked(text, codes), Vec::new(), 0);
    while let Some((start, length)) =
        masked[read..].find("<!--").and_then(|at| Some((read + at, masked[read + at..].find("-->")?)))
    {
        read = start + length;
        comments.push(start..read);
    }
    let is_in_comment = |at: usize| {
        comments.get(comments.partition_point(|own| own.end <= at)).is_some_and(|own| own.contains(&at))
    };
    let landmark = |code: &Code| Landmark {
        span: code.span.clone(),
        key: templates::key(&text[code.span.clone()]),
        role: code.role,
        is_scope: code.ends_sentence,
    };
    codes
        .iter()
        .filter(|code| !is_in_comment(code.span.start))
        .map(landmark)
        .filter(|own| !own.key.is_empty())
        .collect()
}

/// The codes of an HTML page, and the tags of blocks that lack their partners.
pub fn of_html(text: &str) -> Vec<Landmark> {
    let mut landmarks = of_codes(text, &templates::read(text));
    let lone = tokens(text, 0..text.len(), [""; 2], false).into_iter().filter(|token| {
        matches!(token.kind, Kind::Start | Kind::End)
            && token.partner.is_none()
            && is_block(&token.name)
            && !lists(LOOSELY_CLOSED, &token.name)
    });
    landmarks
        .extend(lone.map(|tag| Landmark::point(tag.span, format!("{} {}", tag.kind == Kind::End, tag.name))));
    landmarks.sort_by_key(|own| own.span.start);
    landmarks
}

/// What has been dropped or added, or else what has moved into another block. Whole blocks may change places.
pub fn differences(source: &[Landmark], target: &[Landmark]) -> Vec<Difference> {
    let [lacking, foreign] =
        unmatched([source, target], |landmarks| landmarks.iter().map(|own| [&*own.key, ""]).collect());
    if !(lacking.is_empty() && foreign.is_empty()) {
        let lacking = lacking.into_iter().map(|own| [Some(own.span.clone()), None]);
        return lacking.chain(foreign.into_iter().map(|own| [None, Some(own.span.clone())])).collect();
    }
    let [left, entered] = unmatched([source, target], with_scopes);
    let moved = entered.first().map(|new| (left.iter().find(|old| old.key == new.key), new));
    Vec::from_iter(moved.map(|(old, new)| [old.map(|old| old.span.clone()), Some(new.span.clone())]))
}

/// The key of each landmark, and that of the block or the branch in which it stands.
fn with_scopes(landmarks: &[Landmark]) -> Vec<[&str; 2]> {
    let mut open: Vec<&Landmark> = Vec::new();
    let mut placed = Vec::new();
    for landmark in landmarks {
        let is_edge = matches!(landmark.role, Role::Branch | Role::Closing);
        let around =
            if is_edge { open.pop() } else { open.iter().rev().take(8).find(|own| own.is_scope).copied() };
        placed.push([&*landmark.key, around.map_or("", |own| &*own.key)]);
        open.extend(matches!(landmark.role, Role::Opening | Role::Branch).then_some(landmark));
    }
    placed
}

/// The landmarks of each side whose names the other has less often.
fn unmatched(sides: [&[Landmark]; 2], names: fn(&[Landmark]) -> Vec<[&str; 2]>) -> [Vec<&Landmark>; 2] {
    let names = sides.map(names);
    [0, 1].map(|side| {
        let (own, others) = (&names[side], &names[1 - side]);
        let mut surplus = FxHashMap::<_, isize>::default();
        own.iter().for_each(|name| *surplus.entry(name).or_default() += 1);
        others.iter().for_each(|name| *surplus.entry(name).or_default() -= 1);
        // Of equal ones, those are likelier to be at fault that come after the first difference.
        let alike = own.iter().zip(others).take_while(|(a, b)| a == b).count();
        let mut found = Vec::new();
        for (name, landmark) in own.iter().zip(sides[side]).skip(alike) {
            if let Some(count @ 1..) = surplus.get_mut(name) {
                *count -= 1;
                found.push(landmark);
            }
        }
        found
    })
}
