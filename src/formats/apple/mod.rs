//! The three formats of iOS and macOS.

mod catalog;
mod property_list;
mod strings;
mod text;

pub use self::catalog::Catalog;
pub use self::property_list::PropertyList;
pub use self::strings::Strings;
