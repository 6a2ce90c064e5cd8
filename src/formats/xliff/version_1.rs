//! The units of XLIFF 1.2, with the states that CAT tools add to them.

use super::parts::{AUTHOR, Notes, Parts, Slot, has_prose, state_of, without_passing_notes};
use crate::formats::splice::indentation;
use crate::formats::unit::{Message, Unit, Written};
use crate::formats::xml_tree::Element;
use crate::text::xml::xliff_state::{Stage, State, names_trados_segment};

const NEEDS_REVIEW: &str = "needs-review-translation";
/// What says of a unit that a machine has written it, in the words of XLIFF, memoQ and Phrase.
const DRAFT: [(&str, &str); 3] =
    [("approved", "no"), ("mq:status", "MachineTranslated"), ("m:confirmed", "0")];

/// They go after the target, where the schema wants them.
pub fn notes(text: &str, unit: &Element, source: &Element) -> Notes {
    let note = source.sibling_name("note");
    Notes {
        old: without_passing_notes(text, unit),
        at: unit.child("target").or(unit.child("seg-source")).unwrap_or(source).span.end,
        around: Default::default(),
        tags: [
            format!("{}<{note} from=\"{AUTHOR}\">", indentation(text, source.span.start)),
            format!("</{note}>"),
        ],
    }
}

pub fn unit<'t>(parts: &Parts<'t, '_>, unit: &Element<'t>) -> Option<Unit<'t>> {
    let (source, target) = (unit.child("source")?, unit.child("target"));
    let states = [target.map(state_of).unwrap_or_default(), state_of(unit)];
    let segmented = unit.child("seg-source").filter(|own| !segments(own).is_empty());
    let notes = notes(parts.text, unit, source);
    let mut whole = parts.slot(unit.child("seg-source").unwrap_or(source), target, Some(NEEDS_REVIEW), None);
    // A target without the segments of its source has been translated as a whole.
    let written = target.map(segments).unwrap_or_default();
    let is_whole = written.is_empty() && target.is_some_and(has_prose);
    let (mut messages, mut slots, mut skeleton) = (Vec::new(), Vec::new(), None);
    let as_draft = DRAFT
        .into_iter()
        .filter_map(|(name, value)| unit.attribute(name).map(|_| unit.set_attribute(name, value)));
    let marks = Vec::from_iter(std::mem::take(&mut whole.marks).into_iter().chain(as_draft));
    match segmented.filter(|_| !is_whole) {
        None => {
            let (message, as_cdata) = parts.message(source, target, &states);
            (messages, slots) = (vec![message], vec![Slot { as_cdata, ..whole }]);
        }
        Some(segmented) => {
            let own = segments(segmented);
            let partner = |segment: &Element| {
                written.iter().copied().find(|other| other.attribute("mid") == segment.attribute("mid"))
            };
            // A target that nobody has begun may have tags outside its segments which belong inside.
            let has_stray_tags =
                target.is_some_and(|own| !has_prose(own) && own.children.len() != segmented.children.len());
            let is_filled_in = !has_stray_tags && own.iter().all(|segment| partner(segment).is_some());
            for segment in own {
                let id = segment.attribute("mid").unwrap_or_default();
                // Trados keeps a state for each sentence.
                let mut definitions = unit.child("seg-defs").into_iter().flat_map(|all| &all.children);
                let definition = definitions
                    .find(|own| own.attribute("id").is_some_and(|own| names_trados_segment(id, own)));
                let state = definition.map(|own| {
                    let state = State::of_trados_segment(|name| own.attribute(name));
                    let is_copy = own.attribute("origin") == Some("source") && state.is_unfinished();
                    if is_copy { State { stage: Some(Stage::Untranslated), ..state } } else { state }
                });
                let states = [states[0], states[1], state.unwrap_or_default()];
                let (message, as_cdata) = parts.message(segment, partner(segment), &states);
                let (span, around) =
                    partner(segment).filter(|_| is_filled_in).unwrap_or(segment).content_place();
                messages.push(Message { label: format!("[{id}]"), ..message });
                let marks = definition.map(|own| own.set_attribute("conf", "Draft")).into_iter().collect();
                slots.push(Slot { marks, span, around, as_cdata });
            }
            skeleton = (!is_filled_in).then(|| (segmented.content.clone().unwrap_or_default(), whole));
        }
    }
    let (text, old) = (parts.text, Vec::from_iter(messages.iter().map(|message| message.target.clone())));
    let write = move |written: &Written| {
        let filled = slots.iter().zip(written.texts).filter(|(_, text)| text.is_some());
        let mut edits = Vec::from_iter(marks.iter().chain(filled.flat_map(|(slot, _)| &slot.marks)).cloned());
        match &skeleton {
            None => edits
                .extend(slots.iter().zip(written.texts).filter_map(|(slot, text)| Some(slot.edit((*text)?)))),
            // The target is a copy of the segmented source, with the translations in its segments.
            Some((span, whole)) => {
                let (mut copy, mut read) = (String::new(), span.start);
                for ((slot, new), old) in slots.iter().zip(written.texts).zip(&old) {
                    let own = slot.content(new.or(old.as_deref()).unwrap_or_default());
                    copy.extend([&text[read..slot.span.start], &slot.around[0], &own, &slot.around[1]]);
                    read = slot.span.end;
                }
                edits.push(whole.edit(&(copy + &text[read..span.end])));
            }
        }
        edits.extend(notes.edits(written.notes));
        Ok(edits)
    };
    let id = unit.attribute("resname").or(unit.attribute("id")).unwrap_or_default();
    Some(Unit::new(id, unit.span.clone(), messages, write))
}

/// The sentences that XLIFF 1.2 marks in a source or a target.
fn segments<'e, 't>(element: &'e Element<'t>) -> Vec<&'e Element<'t>> {
    let is_segment = |child: &Element| child.name() == "mrk" && child.attribute("mtype") == Some("seg");
    element
        .children
        .iter()
        .flat_map(|child| if is_segment(child) { vec![child] } else { segments(child) })
        .collect()
}
