//! The prepositions that may link a new noun of a finished sentence to its complement.

use std::ops::Range;

use super::Language;
use super::morphology::Families;

/// In letters.
const SHORTEST_STEM: usize = 2;

/// The other members of the families that have these `words`. Only a word that none lists goes by its ending.
pub(super) fn among(families: Families, words: &str) -> Vec<String> {
    let (mut listed, mut by_ending) = (Vec::new(), Vec::new());
    let joined = words.replace(' ', "_");
    for family in families {
        let members = Vec::from_iter(family.words());
        let endings = members.iter().filter_map(|member| member.strip_prefix('~'));
        let stems = endings.clone().filter_map(|ending| words.strip_suffix(ending));
        let stem = stems.filter(|stem| stem.chars().count() >= SHORTEST_STEM).min_by_key(|stem| stem.len());
        if let Some(stem) = stem.filter(|_| words.chars().all(char::is_alphabetic)) {
            by_ending.extend(endings.map(|ending| format!("{stem}{ending}")));
        } else if members.contains(&&*joined) {
            listed.extend(members.iter().map(|member| member.replace('_', " ")));
        }
    }
    let mut others = if listed.is_empty() { by_ending } else { listed };
    others.sort();
    others.dedup();
    others.retain(|other| other != words);
    others
}

/// Some bytes of a sentence, up to the next word.
pub struct Stretch {
    pub span: Range<usize>,
    /// What may stand in their place.
    pub others: Vec<String>,
    /// Whether it changes only along with the preposition before it.
    pub is_governed: bool,
}

/// The preposition at the start of some bytes after a noun, and the words that show its case. There are none if it suits any noun.
pub fn after_noun(language: &dyn Language, text: &str, span: Range<usize>) -> Vec<Stretch> {
    const WORDS_IN_CASE: usize = 2;
    let (Some(morphology), Some(rest)) =
        (language.morphology(), text.get(span.clone()).and_then(|own| own.strip_prefix(' ')))
    else {
        return Vec::new();
    };
    let is_neutral =
        |words: &str| morphology.links().iter().any(|family| family.words().next() == Some(words));
    let links = |words: &str| if is_neutral(words) { Vec::new() } else { among(morphology.links(), words) };
    let start = span.start + 1;
    let ends = rest.split_inclusive(' ').scan(start, |end, word| {
        *end += word.len();
        Some(*end)
    });
    let first_two = Vec::from_iter(ends.clone().take(2));
    // Two words may have one in their place: `sobre o` and `no`.
    let mut candidates = first_two.into_iter().rev().map(|end| stretch(text, start..end, &links));
    let Some(link) = candidates.find(|link| !link.others.is_empty()) else { return Vec::new() };
    let mut found = vec![link];
    let mut start = found[0].span.end;
    for end in ends.skip_while(move |&end| end <= start).take(WORDS_IN_CASE) {
        let word = stretch(text, start..end, &|word| morphology.other_cases(word));
        if word.others.is_empty() {
            break;
        }
        found.push(Stretch { is_governed: true, ..word });
        start = end;
    }
    found
}

/// Some words in lower case with the space after them, and the `others` that may stand there.
fn stretch(text: &str, span: Range<usize>, others: &dyn Fn(&str) -> Vec<String>) -> Stretch {
    let others =
        text[span.clone()].strip_suffix(' ').filter(|words| !words.contains(char::is_uppercase)).map(others);
    Stretch {
        span,
        others: others.into_iter().flatten().map(|other| other + " ").collect(),
        is_governed: false,
    }
}
