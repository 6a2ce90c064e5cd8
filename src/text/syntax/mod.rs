//! The syntaxes in which programs write their messages.
//!
//! A message is text and [`Code`]s. A [`Notation`] is one way of writing codes, and a [`Syntax`] is the notations that
//! hold in a message. A program first fills in its arguments, wherever they stand, and then renders its markup; a
//! message is read in the same two [`Layer`]s.

mod bbcode;
mod braces;
mod code;
mod compare;
mod dollar;
mod escapes;
mod evidence;
mod flags;
mod format;
mod i18next;
mod icu;
mod java;
mod laravel;
mod markdown;
mod mediawiki;
mod notation;
mod page;
pub(crate) mod printf;
mod qt;
mod rst;
mod ruby;
mod scan;
mod selection;
mod strftime;
mod symfony;
mod tags;
pub mod templates;
mod unknown;
mod vue;

pub use self::code::{Code, Kind, Layer, Order, Tally};
pub use self::compare::{displaced, forgive_highlights, surplus};
pub use self::evidence::Evidence;
pub use self::format::MessageFormat;
pub(crate) use self::notation::names_number;
pub use self::selection::{Bars, Syntax};
pub(crate) use self::unknown::{guess_at, recognise};
pub(crate) use self::vue::closed_link;
