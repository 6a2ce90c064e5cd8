//! Messages with branches: ICU's `{n, plural, one {# file} other {# files}}`, Java's `choice`, MediaWiki's `PLURAL`,
//! and forms between bars.
//!
//! A branch is seldom a whole sentence, and the words around it must agree with it. So the message is taken apart into
//! its [`Variant`]s, one whole text for each choice of branches, and is written again with its selectors outermost.

mod bars;
pub mod counter;
mod icu_parse;
mod icu_write;
mod intervals;
mod mediawiki;
mod message;
mod style;
mod variants;

pub use self::icu_parse::may_have_branches;
pub use self::icu_write::write;
pub use self::message::{Kind, Message, Selector, Style};
pub use self::variants::{Case, Variant};
