//! What XLIFF's `x` and `ph` stand for: a value, a mark, or as Angular writes them, half of a pair.

use super::tokens::Tag;
use crate::text::placeholders::is_placeholder;
use crate::text::syntax::names_number;
use crate::text::words::needs_no_space;

/// The attributes that show what a code holds.
const EQUIVALENTS: [&str; 3] = ["equiv-text", "disp", "equiv"];

fn is_stand_in(tag: &Tag) -> bool {
    matches!(tag.name.rsplit(':').next(), Some("x" | "ph"))
}

/// Such as `START_LINK_1` or `INTERPOLATION`.
fn angular_name<'t>(tag: &Tag<'t>) -> Option<&'t str> {
    let mut names = ["id", "equiv", "name"].into_iter().filter_map(|name| tag.attribute(name));
    let name =
        names.find(|name| name.starts_with(|c: char| c.is_ascii_uppercase())).filter(|_| is_stand_in(tag))?;
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('_');
    Some(unnumbered.unwrap_or(name))
}

/// Whether it is the start of one of Angular's pairs or the end, and the name that both have.
pub(super) fn angular_half<'t>(tag: &Tag<'t>) -> Option<(bool, &'t str)> {
    let name = angular_name(tag)?;
    name.strip_prefix("START_")
        .map(|name| (true, name))
        .or(name.strip_prefix("CLOSE_").map(|name| (false, name)))
}

/// The name of the element that a code stands for, by `ctype="x-li"` or its like.
pub(super) fn element<'t>(tag: &Tag<'t>) -> Option<&'t str> {
    if angular_half(tag).is_some_and(|(_, name)| name.starts_with("BLOCK_")) {
        return Some("div");
    }
    let kind = tag.attribute("ctype").or(tag.attribute("subType")).filter(|_| is_stand_in(tag));
    match kind.or(angular_name(tag).filter(|name| *name == "LINE_BREAK"))? {
        "lb" | "pb" | "xlf:lb" | "xlf:pb" | "LINE_BREAK" => Some("br"),
        "image" => Some("img"),
        other => other.strip_prefix("x-"),
    }
}

/// Whether it is the start of Angular's pair for an icon, whose text is its name.
pub(super) fn is_icon(tag: &Tag) -> bool {
    angular_half(tag) == Some((true, "TAG_MAT_ICON"))
}

pub(super) fn keeps_order(tag: &Tag) -> bool {
    matches!(tag.attribute("canReorder"), Some("no" | "firstNo"))
}

/// Whether a code with this `content` stands for a word or a number. Unless it says so, the text around it tells.
pub(super) fn is_value(tag: &Tag, content: &str, [before, after]: [&str; 2]) -> bool {
    if !is_stand_in(tag) || angular_half(tag).is_some() {
        return false;
    } else if matches!(angular_name(tag), Some("INTERPOLATION" | "PH" | "ICU")) {
        return true;
    }
    let held = EQUIVALENTS.iter().find_map(|name| tag.attribute(name)).unwrap_or(content);
    let is_formatting = ["&lt;", "<", "\\"].iter().any(|start| held.starts_with(start))
        || tag.attribute("type") == Some("fmt")
        || matches!(element(tag), Some("br" | "hr" | "img"))
        || !held.is_empty() && held.trim().is_empty();
    let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() || needs_no_space(c));
    let (previous, next) = (before.chars().next_back(), after.chars().next());
    if is_formatting || !is_edge(previous) || !is_edge(next) {
        return false;
    }
    // A bullet or an anchor comes before a sentence, and a footnote's mark touches its end.
    let begins_sentence = before.trim_end().chars().next_back().is_none_or(|c| ".!?".contains(c));
    let follows_gap = previous.is_none_or(|c| c.is_whitespace() || "([\"'“‘„«/-".contains(c));
    let goes_on = after.trim_start().starts_with(char::is_lowercase);
    is_placeholder(held) || follows_gap && (!begins_sentence || goes_on)
}

pub(super) fn is_number(tag: &Tag, content: &str) -> bool {
    let held = EQUIVALENTS.iter().find_map(|name| tag.attribute(name)).unwrap_or(content);
    names_number(held) || held.contains(".length") || held.starts_with('%') && held.ends_with(['d', 'u'])
}
