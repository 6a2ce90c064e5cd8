//! What both versions of XLIFF share: a source with its target, and notes.

use std::ops::Range;

use crate::Markup;
use crate::formats::dialect::Dialect;
use crate::formats::notes::is_passing;
use crate::formats::says::prose;
use crate::formats::splice::{Edit, indentation};
use crate::formats::unit::{Context, Message, is_key};
use crate::formats::xml_tree::{Element, content};
use crate::language::tags::{hyphenated, may_be};
use crate::text::xml::xliff_state::{Stage, State};

pub const AUTHOR: &str = "termweave";

/// How the translation of one message is written.
pub struct Slot {
    /// The edits that mark it for review.
    pub marks: Vec<Edit>,
    /// Its bytes, and what comes before and after it there.
    pub span: Range<usize>,
    pub around: [String; 2],
    /// `None` if its text has XLIFF's own markup.
    pub as_cdata: Option<bool>,
}

impl Slot {
    pub fn content(&self, text: &str) -> String {
        self.as_cdata.map_or(text.to_owned(), |as_cdata| content(text, as_cdata))
    }

    pub fn edit(&self, text: &str) -> Edit {
        Edit::replace(
            self.span.clone(),
            format!("{}{}{}", self.around[0], self.content(text), self.around[1]),
        )
    }
}

/// Where a unit's notes go.
pub struct Notes {
    /// Those of an earlier run.
    pub old: Vec<Edit>,
    pub at: usize,
    pub around: [String; 2],
    pub tags: [String; 2],
}

impl Notes {
    pub fn edits(&self, notes: &[String]) -> Vec<Edit> {
        self.with_elements(notes.iter().map(|note| self.element(note)).collect())
    }

    pub fn element(&self, note: &str) -> String {
        format!("{}{}{}", self.tags[0], content(note, false), self.tags[1])
    }

    pub fn with_elements(&self, elements: String) -> Vec<Edit> {
        let new = (!elements.is_empty()).then(|| Edit::insert(self.at, self.around.join(&elements)));
        new.into_iter().chain(self.old.iter().cloned()).collect()
    }
}

/// Whether it is a note of ours that goes when its unit is written again.
pub fn is_passing_note(element: &Element) -> bool {
    let is_ours = ["from", "category"].into_iter().any(|name| element.attribute(name) == Some(AUTHOR));
    element.name() == "note" && is_ours && is_passing(&element.inner())
}

/// What removes such notes.
pub fn without_passing_notes(text: &str, parent: &Element) -> Vec<Edit> {
    let notes = parent.children.iter().filter(|child| is_passing_note(child));
    notes.map(|note| Edit::replace(text[..note.span.start].trim_end().len()..note.span.end, "")).collect()
}

/// Whether an element has anything but tags and white space.
pub fn has_prose(element: &Element) -> bool {
    !prose(&element.inner(), Markup::Xml).trim().is_empty()
}

pub fn state_of(element: &Element) -> State {
    State::of(|name| element.attribute(name))
}

/// Reads the parts of a document's units.
pub struct Parts<'t, 'c> {
    pub text: &'t str,
    pub context: &'c Context<'c>,
}

impl Parts<'_, '_> {
    /// A source, the element with its translation, and the states of that and of what is around it, innermost first.
    pub fn message(
        &self,
        source: &Element,
        target: Option<&Element>,
        states: &[State],
    ) -> (Message, Option<bool>) {
        let (source, target) = match target.filter(|own| self.context.has_keys && has_prose(own)) {
            Some(text) => (text, None),
            None => (source, target),
        };
        // A key says nothing of the markup of its text.
        let plain =
            source.plain().filter(|own| !is_key(own) || target.is_none_or(|own| own.children.is_empty()));
        let text = |element: &Element| {
            element.plain().filter(|_| plain.is_some()).unwrap_or_else(|| element.inner())
        };
        let dialect = plain
            .as_deref()
            .map_or(Dialect { is_wrapped: true, ..Dialect::marked(Markup::Xml) }, Dialect::of_string);
        let is_approved = !self.context.has_keys && states.iter().copied().any(State::is_settled);
        let state = states.iter().rev().copied().reduce(State::or).unwrap_or_default();
        let is_open = [states[0], state].iter().any(|own| own.stage == Some(Stage::Untranslated));
        // CAT tools put the source's tags into a target that nobody has begun.
        let target = target.filter(|own| is_approved || has_prose(own) || !has_prose(source));
        let own = text(source);
        let message = Message {
            target: target
                .map(text)
                .filter(|target| !(target.trim().is_empty() || is_open && *target == own)),
            source: own,
            dialect,
            is_draft: state.is_unfinished(),
            is_approved,
            ..Message::default()
        };
        (message, plain.map(|_| source.has_cdata() && self.context.coding.is_unicode()))
    }

    /// The place of the whole of a `target`, or of a new one after `source`.
    pub fn slot(
        &self,
        source: &Element,
        target: Option<&Element>,
        state: Option<&str>,
        as_cdata: Option<bool>,
    ) -> Slot {
        let name = source.sibling_name("target");
        let Some(target) = target else {
            let space = source.attribute("xml:space").map(|space| format!(" xml:space=\"{space}\""));
            let state = state.map(|state| format!(" state=\"{state}\""));
            let attributes = String::from_iter(space.into_iter().chain(state));
            let around = [
                format!("{}<{name}{attributes}>", indentation(self.text, source.span.start)),
                format!("</{name}>"),
            ];
            return Slot { marks: Vec::new(), span: source.span.end..source.span.end, around, as_cdata };
        };
        let language = target.attribute("xml:lang").filter(|tag| !may_be(tag, self.context.to));
        let language = language.map(|_| target.set_attribute("xml:lang", &hyphenated(self.context.to)));
        let marks =
            state.map(|state| target.set_attribute("state", state)).into_iter().chain(language).collect();
        let (span, around) = target.content_place();
        Slot { marks, span, around, as_cdata }
    }
}
