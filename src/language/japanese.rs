//! Japanese.

use super::rules::Language;

pub struct Japanese;

impl Language for Japanese {
    /// 「はい。」と言った。
    fn continues_after_quotation(&self, mark: &str, after: &str) -> bool {
        mark.ends_with(['」', '』']) && after.starts_with(['と', 'っ'])
    }
}
