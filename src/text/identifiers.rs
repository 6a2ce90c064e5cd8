//! Finds what a program reads and a translation must not touch: identifiers, paths, options and their like.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{is_direction_mark, joins_latin, needs_no_space};

/// `W` stands for a letter, a digit or an underscore.
fn any_of(patterns: &[&str]) -> Regex {
    let alternatives = patterns.join("|").replace('W', "[A-Za-z0-9_]");
    Regex::new(&format!("^(?:{alternatives})")).expect("the patterns are fixed")
}

/// It may touch a word on either side.
static ENTITY: LazyLock<Regex> = LazyLock::new(|| any_of(&[r"&#?W+;"]));

/// These begin with a sign, which in other places is punctuation.
static SIGNED: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"`[^`'\s]+'\B|`[^`\s][^`\n]*`",
        r"--?[A-Za-z](?:-?W)*(?:\[=[^\s\]]+\]|=(?:W|[%<>{}/-])+)?",
        r"[@#][A-Za-z_](?:[.-]?W)*",
        r"(?:~|\.\.?)?(?:/\.?(?:W|\*)(?:[.-]?(?:W|\*))*)+/?",
        r"\*?(?:\.[a-z]W+)+", // .bashrc, *.txt
        r"&&?\B",
    ])
});

static NAMES: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?:/W(?:[.?=&#-]?W)*)+/?", // example.org/help/topics
        r"(?:W(?:[.-]?W)*/)+(?:W|-)+(?:\.[a-z]W*)+",           // src/main.rs
        r"W+(?:(?:::|->|\.)W+)*\(\)|W+(?:(?:::|->)W+)+",       // std::move, print()
        r"[A-Za-z_]W*=(?:W|%W)(?:[./-]?W)*",
        r"W(?:-?W)+(?:\.W+)*\.[a-z]W+(?:\.W+)*", // settings.json
        r"W*_W*(?:\.W+)*",
        r"[a-z]{2,}[A-Z][a-z]W*",
        r"[A-Z]+&[A-Z]+",
    ])
});

/// After a tab in a menu's label, the program parses this. Elsewhere a key's name may be translated.
static SHORTCUT: LazyLock<Regex> =
    LazyLock::new(|| any_of(&[r"(?i:(?:Ctrl|Alt|Shift|Cmd|Meta)\+)+(?:W+|\S)"]));

/// Whether kept text is a key combination.
pub fn is_shortcut(kept: &str) -> bool {
    SHORTCUT.is_match(kept)
}

/// The length of the identifier that `ahead` begins with. `before` is the character before it.
pub fn length(before: Option<char>, ahead: &str) -> Option<usize> {
    let first = ahead.chars().next().filter(|first| !first.is_whitespace())?;
    let patterns = if before == Some('\t') && is_shortcut(ahead) {
        Some(&SHORTCUT)
    } else if joins_latin(first) || first == '_' {
        (!before.is_some_and(joins_latin)).then_some(&NAMES)
    } else if let Some(entity) = ENTITY.find(ahead) {
        return Some(entity.end());
    } else {
        before
            .is_none_or(|c| {
                c.is_whitespace() || needs_no_space(c) || is_direction_mark(c) || "([|,'\"‘“«„".contains(c)
            })
            .then_some(&SIGNED)
    };
    Some(patterns?.find(ahead)?.end()).filter(|&end| !ahead[end..].starts_with(joins_latin))
}
