//! The kinds of markup that a whole text can be in.

use crate::named::named_enum;

named_enum! {
    /// The kind of markup in a text.
    #[derive(Default)]
    Markup, "kind of markup" {
        /// Plain text: `<` and `&` are ordinary characters.
        #[default]
        None = "none",
        /// XML inline elements, such as XLIFF's and DITA's.
        Xml = "xml",
        /// An HTML fragment.
        Html = "html",
    }
}
