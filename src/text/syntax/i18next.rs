//! i18next's nested keys. Its `{{name}}` is read with other braces, and its `<0>` with other tags.

use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static NESTING: Notation = Notation::of_arguments(b"$", read);

/// `$t(key)` and `$t(key, {"count": {{n}} })`.
fn read(at: &Cursor) -> Option<Token> {
    let parts = at.parts(pattern!(r"\$t\(\s*([^(),]*?)\s*(?:,(?:[^()]|\([^()]*\))*)?\)"))?;
    Some(at.word(parts[0].len()).key(format!("$t({})", &parts[1])))
}
