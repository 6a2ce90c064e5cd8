//! Texts of one file with the same source, which are to get one translation.
//!
//! The same request always gives the same translation, so a text needs only what its twins have and it lacks.

use std::collections::HashMap;

use super::record::Author;
use super::steps::{Action, Plan, Step};
use super::unit::Document;

/// A source, and a number that takes its plural form.
type Key<'a> = (&'a str, Option<u32>);

#[derive(Default)]
pub struct Twins<'a> {
    /// The old source and the translation of the first text whose source has changed to this one.
    outdated: HashMap<Key<'a>, [&'a str; 2]>,
    /// The first translation of a machine's that stays.
    drafts: HashMap<Key<'a>, &'a str>,
}

fn key<'a>(step: &'a Step) -> Key<'a> {
    (&step.message.source, step.message.sample)
}

fn own_outdated<'a>(step: &'a Step) -> Option<[&'a str; 2]> {
    step.outdated.map(|(source, earlier)| [source, earlier.text])
}

impl<'a> Twins<'a> {
    pub fn new(plans: &'a [Plan<'a>], source: &Document) -> Self {
        let mut twins = Self::default();
        // Where a source is its own key, it stands twice only because its contexts differ.
        for step in plans.iter().filter(|_| !source.keys_are_sources).flat_map(|plan| &plan.steps) {
            match (&step.action, own_outdated(step), step.earlier) {
                (Action::Translate, Some(outdated), _) => {
                    twins.outdated.entry(key(step)).or_insert(outdated);
                }
                (Action::Keep, None, Some(earlier)) if earlier.author() == Author::Termweave => {
                    twins.drafts.entry(key(step)).or_insert(earlier.text);
                }
                _ => {}
            }
        }
        twins
    }

    /// A text's own old source and translation, or else a twin's.
    pub fn outdated<'s>(&'s self, step: &'s Step) -> Option<[&'s str; 2]> {
        own_outdated(step).or_else(|| self.outdated.get(&key(step)).copied())
    }

    /// A machine's translation of a twin. A person's wording of the text, however old, says more.
    pub fn draft<'s>(&'s self, step: &'s Step) -> Option<&'s str> {
        let is_persons = step.outdated.is_some_and(|(_, earlier)| earlier.is_persons());
        self.drafts.get(&key(step)).copied().filter(|_| !is_persons)
    }
}
