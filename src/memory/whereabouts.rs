//! Where a text stands, which decides among the units that have it as their source.

use crate::language::plurals::Plurals;

/// Parts the two neighbours in a context. gettext keeps it out of messages, and XML has no way to write it.
const BETWEEN: char = '\u{4}';

/// What a file knows of a text beside its words.
#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    /// Its `msgctxt`, key or id.
    pub name: String,
    /// The sources before and after it.
    pub neighbours: [String; 2],
    /// In a plural form, a number that takes it.
    pub count: Option<u32>,
}

/// Where a unit's translation has been made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope<'a> {
    /// A name, as a text's [`Whereabouts`] have one, or its [`neighbours`]. It may be empty.
    pub context: &'a str,
    /// Whether it is wrong in any other context, as OmegaT's alternative translations are.
    pub is_exclusive: bool,
    /// In a plural form, a number that takes it.
    pub count: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It is for another context or another plural form.
    Other,
    /// Nothing tells.
    Open,
    /// It is for another number that takes the same plural form.
    Alike,
    Same,
}

/// The context of a sentence between two others.
pub fn neighbours(before: &str, after: &str) -> String {
    format!("{before}{BETWEEN}{after}")
}

impl Whereabouts {
    pub fn fit_of_context(&self, Scope { context, .. }: Scope) -> Fit {
        let [before, after] = self.neighbours.each_ref().map(|text| text.trim());
        // A neighbour in a file may have several sentences.
        let is_between = |(last, next): (&str, &str)| {
            before.ends_with(last)
                && after.starts_with(next)
                && [before, after].map(str::is_empty) == [last, next].map(str::is_empty)
        };
        match context {
            "" => Fit::Open,
            _ if context == self.name || context.split_once(BETWEEN).is_some_and(is_between) => Fit::Same,
            _ => Fit::Other,
        }
    }

    /// `plurals` are those of the target language.
    pub fn fit_of_form(&self, scope: Scope, plurals: &Plurals) -> Fit {
        let Some(count) = self.count else { return Fit::Open };
        match scope.count {
            Some(own) if own == count => Fit::Same,
            Some(own) if plurals.category(own) == plurals.category(count) => Fit::Alike,
            // Its source is then the singular, or the language has one plural.
            None if count == 1
                || [2, 5, 25].iter().all(|&own| plurals.category(own) == plurals.category(count)) =>
            {
                Fit::Open
            }
            _ => Fit::Other,
        }
    }
}
