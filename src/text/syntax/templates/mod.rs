//! The languages of templates in pages, a file for each kind of delimiter. A page does not say which it is in, and may
//! have several, so all are read.

mod code;
mod emoji;
mod erb;
mod hugo;
mod jsp;
mod key;
mod liquid;
mod mustache;
mod php;
mod scan;
mod thymeleaf;
mod unknown;

pub use self::code::{Code, Role};
pub(crate) use self::code::{braced, bracketed, literal};
pub(crate) use self::emoji::EMOJI;
pub use self::key::key;
pub use self::scan::{masked, read};
