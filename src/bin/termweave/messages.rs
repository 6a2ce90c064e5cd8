//! What the command says on standard error, and how it prints text that has come from a file.

use termweave::memory::guarded_cell;

/// Writes a line. `eprintln!` would panic if that is full or closed, and lose the results.
macro_rules! tell {
    ($($message:tt)+) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), "{}", $crate::messages::legible(&format!($($message)+)));
    }};
}
pub(crate) use tell;

/// A text with escapes for the control characters that a terminal would obey. Lines and tabs stay.
pub fn legible(text: &str) -> String {
    escaped(text, &['\n', '\t'])
}

/// A text as one cell between tabs, which neither a terminal nor a spreadsheet takes for a command.
pub fn cell(text: &str) -> String {
    escaped(&guarded_cell(text), &[])
}

fn escaped(text: &str, allowed: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_control() && !allowed.contains(&c) {
            true => escaped.extend(c.escape_default()),
            false => escaped.push(c),
        }
    }
    escaped
}
