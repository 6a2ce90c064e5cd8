//! The one judge of translations: the [`rules`], each of which gives [`Finding`]s. None needs a model.

mod checker;
mod excerpts;
mod finding;
mod forms;
mod pair;
mod presence;
mod rule;
mod rules;
mod searched;
mod terms;

pub use self::checker::{Checker, first_break, is_about_terms, is_broken, review, with_only};
pub use self::finding::Finding;
pub use self::forms::{Found, Place, SHORTEST_PART, find_forms};
pub use self::presence::Presence;
pub use self::rules::address::{other_form, wrong_address};
pub use self::rules::clock::in_24_hours;
pub use self::rules::spelling::unlisted;
pub use self::rules::{evasions::SHORTEST_BEGINNING, names::may_be_name, untranslated::unchanged_label};
pub use self::searched::{Searched, SourceWord, TargetWord, Tie, WordAlignment};
