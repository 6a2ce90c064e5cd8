//! Codes such as `:rocket:`, for which a site shows an emoji or an icon.

use std::sync::LazyLock;

use regex::Regex;

pub static EMOJI: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u:\B):(?:[a-z][a-z0-9_+-]*|[+-]1|100):(?-u:\B)").expect("it is valid"));
