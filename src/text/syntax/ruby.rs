//! Ruby's and Rails' `%{name}` and `%<name>d`.

use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static ARGUMENTS: Notation = Notation::of_arguments(b"%", read).early();

fn read(at: &Cursor) -> Option<Token> {
    if at.ahead.starts_with("%%") {
        return Some(at.word(2).optional());
    }
    let parts =
        at.parts(pattern!(r"%(?:\{([^{}\s]+)\}|<([[:word:]]+)>[-+#0 ]*[0-9]*(?:\.[0-9]+)?[A-Za-z])"))?;
    let name = parts.get(1).or(parts.get(2))?.as_str();
    Some(at.value(parts[0].len()).key(format!("%{{{name}}}")))
}
