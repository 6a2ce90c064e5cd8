//! A stored translation as that of a text which differs from its source only in numbers, placeholders and tags.
//!
//! It is refused wherever there is doubt which of them stands for which.

use super::counted::{noun_after, take_one_form};
use super::items::{Item, Items, Kind, tags};
use super::segment::Segment;
use crate::Markup;
use crate::language::plurals::Plurals;
use crate::text::markup::are_paired;
use crate::text::placeholders::is_unnumbered;

/// Comparing every item with every other takes quadratic time.
const MOST_ITEMS: usize = 2048;

/// A `stored` target as the translation of `text`, and whether its source is the same in all but its tags' names.
/// `plurals` are the target language's.
pub fn reuse(text: &str, markup: Markup, stored: [Segment; 2], plurals: &Plurals) -> Option<(String, bool)> {
    let mut own = Items::of_marked(text.trim(), markup)?;
    // A file without codes may have markup in its text, or only what looks like it.
    let as_marked = || {
        stored.iter().all(|side| markup == Markup::None || !side.has_codes()).then_some(())?;
        let [source, target] = stored.map(|side| Items::of_marked(side.native().trim(), markup));
        Some([source?, target?])
    };
    let as_coded = (markup != Markup::None).then(|| stored.map(Items::of_coded));
    let readings = Vec::from_iter(
        as_marked().map(|sides| (sides, true)).into_iter().chain(as_coded.map(|sides| (sides, false))),
    );
    let (mut opening, mut closing) = (String::new(), String::new());
    let (translation, is_same) = loop {
        if let Some(found) = readings
            .iter()
            .find_map(|([source, target], is_marked)| carry_over(&own, [source, target], *is_marked, plurals))
        {
            break found;
        }
        // The unit may lack an element around the whole text, such as `<p>`.
        let [start, end] = own.take_outer_tags()?;
        (opening, closing) = (opening + &start, end + &closing);
    };
    let [source, target] = stored.map(Segment::native);
    let [before, after] = if margins(text) == margins(&source) { margins(&target) } else { margins(text) };
    Some((format!("{before}{opening}{translation}{closing}{after}"), is_same))
}

/// The same for a sentence from which the markup has been lifted.
pub fn reuse_plain(sentence: &str, pair: [&str; 2], plurals: &Plurals) -> Option<String> {
    reuse(sentence, Markup::None, pair.map(|text| Segment(text.trim())), plurals).map(|(text, _)| text)
}

fn margins(text: &str) -> [&str; 2] {
    [&text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..]]
}

/// The tags of a target that `is_marked` are in the request's markup, so it may have some of its own.
fn carry_over(
    own: &Items,
    [source, target]: [&Items; 2],
    is_marked: bool,
    plurals: &Plurals,
) -> Option<(String, bool)> {
    let pairs = || own.0.iter().zip(&source.0);
    let fits =
        |(new, old): (&Item, &Item)| new.kind == old.kind && (new.kind != Kind::Text || new.key == old.key);
    (own.0.len() == source.0.len() && own.0.len().max(target.0.len()) <= MOST_ITEMS && pairs().all(fits))
        .then_some(())?;
    let counterparts = source.counterparts(target);
    let is_changed = |(new, old): &(&Item, &Item)| {
        matches!(new.kind, Kind::Number | Kind::Placeholder) && new.written != old.written
    };
    let extras = || {
        target
            .0
            .iter()
            .zip(&counterparts)
            .filter(|(_, counterpart)| counterpart.is_none())
            .map(|(item, _)| item)
    };
    (tags(extras()).next().is_none() || is_marked && are_paired(tags(extras()))).then_some(())?;
    for (nth, pair @ (new, old)) in pairs().enumerate() {
        let uses = counterparts.iter().filter(|&&counterpart| counterpart == Some(nth)).count();
        // In `5 of 5`, nothing tells which number the target has first.
        let has_double = || {
            pairs().any(|(other, same)| {
                same.kind == Kind::Number && same.key == old.key && other.written != new.written
            })
        };
        let counts_noun = || noun_after(own, nth).is_some() && !take_one_form([new, old], plurals);
        let is_sure = match new.kind {
            Kind::Tag(_) => uses == 1,
            _ if !is_changed(&pair) => true,
            // A number of the target's own may be a conversion, as in `10 ft (3 m)`.
            Kind::Number => {
                uses > 0 && !has_double() && !counts_noun() && extras().all(|item| item.kind != Kind::Number)
            }
            _ => uses > 0,
        };
        is_sure.then_some(())?;
    }
    let (mut text, mut arguments) = (String::new(), Vec::new());
    for (item, counterpart) in target.0.iter().zip(counterparts.iter().copied()) {
        let pair = counterpart.map(|nth| (&own.0[nth], &source.0[nth]));
        let written = match (item.kind, pair.filter(is_changed)) {
            (Kind::Tag(_), _) => pair.map_or(item, |(new, _)| new).written.clone(),
            (_, None) => item.written.clone(),
            (Kind::Number, Some((new, old))) => localised(&new.written, &old.written, &item.written)?,
            (_, Some((new, _))) => new.written.clone(),
        };
        arguments.extend(counterpart.filter(|_| item.kind == Kind::Placeholder && is_unnumbered(&written)));
        text += &written;
    }
    let is_same = !pairs().any(|pair| is_changed(&pair));
    let expected = (0..own.0.len())
        .filter(|&nth| own.0[nth].kind == Kind::Placeholder && is_unnumbered(&own.0[nth].written));
    // A program takes unnumbered arguments in their order.
    let has_new_placeholder = pairs().any(|pair| pair.0.kind == Kind::Placeholder && is_changed(&pair));
    (!has_new_placeholder || arguments.into_iter().eq(expected)).then_some((text, is_same))
}

/// The `new` number with the separators that the translator has given the `old` one in `translated`.
fn localised(new: &str, old: &str, translated: &str) -> Option<String> {
    let separators = |number: &str| Vec::from_iter(number.chars().filter(|c| !c.is_ascii_digit()));
    let (before, after) = (separators(old), separators(translated));
    let write = |c: char| match before.iter().position(|&own| own == c) {
        _ if c.is_ascii_digit() => Some(c),
        Some(nth) if before.len() == after.len() => Some(after[nth]),
        _ => None,
    };
    new.chars().map(write).collect()
}
