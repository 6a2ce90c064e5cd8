//! What Apple's formats share: a string for Foundation's `printf`.

use crate::MessageFormat;
use crate::formats::dialect::Dialect;

pub fn dialect(text: &str) -> Dialect {
    Dialect::of_string(text).format(MessageFormat::Printf)
}

/// Whether a string only names the variables that hold its text, as `%#@files@` does.
pub fn is_only_variables(text: &str) -> bool {
    let is_variable = |word: &str| word.starts_with('%') && word.contains("#@") && word.ends_with('@');
    !text.trim().is_empty() && text.split_whitespace().all(is_variable)
}
