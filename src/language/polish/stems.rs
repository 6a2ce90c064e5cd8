//! Recognises the forms of a Polish noun or adjective without a lexicon. There is no Snowball stemmer for it.

use crate::language::WordList;
use crate::language::stems::SHORTEST_BASE;

/// The longer come first.
const ENDINGS: WordList =
    WordList("owie ami ach ego emu imi owi ymi ich ych ej em im om um ym ów a e i o u y ą ę");
/// What a stem ends in before some endings, and what it has elsewhere.
const ALTERNATIONS: [(&str, &str); 11] = [
    ("śc", "st"),
    ("ść", "st"),
    ("dz", "d"),
    ("dź", "d"),
    ("rz", "r"),
    ("c", "t"),
    ("ć", "t"),
    ("k", "t"),
    ("g", "d"),
    ("ń", "n"),
    ("ł", "l"),
];
/// No word is longer. In bytes.
const LONGEST_WORD: usize = 128;

/// The word without each ending that it may have.
fn without_ending(word: &str) -> impl Iterator<Item = &str> {
    let stems = ENDINGS.words().filter_map(|ending| word.strip_suffix(ending));
    stems.filter(|stem| stem.chars().count() >= SHORTEST_BASE)
}

/// A stem without the changes that endings bring about: `błęd` for `błąd`, and `okn` for `okien`.
fn levelled(stem: &str) -> String {
    let stem = stem.trim_end_matches('i').replace('ó', "o").replace('ą', "ę");
    let mut changes = ALTERNATIONS.iter();
    let changed = changes.find_map(|(own, other)| Some(format!("{}{other}", stem.strip_suffix(own)?)));
    let mut stem = changed.unwrap_or(stem);
    let last = stem.pop();
    let short = stem.strip_suffix('e').map(|rest| rest.trim_end_matches('i')).filter(|rest| rest.len() > 1);
    String::from_iter(short.unwrap_or(&stem).chars().chain(last))
}

/// `system` looks as if it had an ending already, so all are taken off.
pub fn stem(word: &str) -> String {
    if word.len() > LONGEST_WORD {
        return word.to_owned();
    }
    levelled(std::iter::successors(Some(word), |word| without_ending(word).next()).last().unwrap_or(word))
}

pub fn is_form_of(base: &str, word: &str) -> bool {
    // The `em` of `system` is no ending, since no dictionary form has that one.
    let has_short_ending = |own: &&str| base[own.len()..].chars().count() == 1 || base.ends_with("um");
    let mut bases = without_ending(base).filter(has_short_ending).chain([base]);
    // `plik` and `plit` level alike, but only a `c` or a `dz` can come of another consonant.
    let is_softened = |own: &str| own.trim_end_matches('i').ends_with(['c', 'z', 'ć']);
    let last = |own: &str| own.trim_end_matches('i').chars().next_back();
    let are_alike = |one: &str, other: &str| {
        levelled(one) == levelled(other)
            && (last(one) == last(other)
                || is_softened(other)
                || one.ends_with(['ł', 'ń', 'ź'])
                || other.ends_with('ń'))
    };
    stem(base) == stem(word)
        && bases.any(|one| without_ending(word).chain([word]).any(|other| are_alike(one, other)))
}
