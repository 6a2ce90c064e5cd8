//! What the words of a finished sentence may become when one of its nouns gives way to another.

use std::ops::Range;

use super::Language;
use super::dictionary::folded;
use super::letters::capitalised;
use super::morphology::Families;

const APOSTROPHES: [char; 2] = ['\'', '’'];
/// In letters.
const SHORTEST_STEM: usize = 2;

/// The other members of the families that have these `words`. Only a word that none lists goes by its ending.
pub(super) fn among(families: &[Vec<String>], words: &str) -> Vec<String> {
    let (mut listed, mut by_ending) = (Vec::new(), Vec::new());
    for family in families {
        let endings = family.iter().filter_map(|member| member.strip_prefix('~'));
        let stems = endings.clone().filter_map(|ending| words.strip_suffix(ending));
        let stem = stems.filter(|stem| stem.chars().count() >= SHORTEST_STEM).min_by_key(|stem| stem.len());
        if let Some(stem) = stem.filter(|_| words.chars().all(char::is_alphabetic)) {
            by_ending.extend(endings.map(|ending| format!("{stem}{ending}")));
        } else if family.iter().any(|member| member == words) {
            listed.extend_from_slice(family);
        }
    }
    let mut others = if listed.is_empty() { by_ending } else { listed };
    others.sort();
    others.dedup();
    others.retain(|other| other != words);
    others
}

/// The members of each family, written out.
pub(super) fn spelled(families: Families) -> impl Iterator<Item = Vec<String>> {
    families.iter().map(|family| family.words().map(|own| own.replace('_', " ").replace('-', "")).collect())
}

/// Some bytes of a sentence, up to the next word.
pub struct Stretch {
    pub span: Range<usize>,
    /// What may stand in their place.
    pub others: Vec<String>,
    /// Whether it changes only along with the preposition before it.
    pub is_governed: bool,
}

/// Divides some bytes of a sentence into words that may agree with a new noun. Right after that, one may come in.
pub fn agreeing(language: &dyn Language, text: &str, span: Range<usize>, follows_noun: bool) -> Vec<Stretch> {
    let counterparts =
        |words: &str| language.morphology().map(|own| own.counterparts(words)).unwrap_or_default();
    let mut found = stretches(language, text, span, &counterparts);
    if let Some(space) = found.first_mut().filter(|first| follows_noun && &text[first.span.clone()] == " ") {
        space.others.extend(counterparts("").iter().map(|link| format!(" {link} ")));
    }
    found
}

/// The same, if only a preposition after a noun may change, with the words that show its case.
pub fn linking(language: &dyn Language, text: &str, span: Range<usize>, follows_noun: bool) -> Vec<Stretch> {
    const WORDS_IN_CASE: usize = 2;
    let families = Vec::from_iter(spelled(language.morphology().map_or(&[], |own| own.links())));
    let is_neutral = |words: &str| families.iter().any(|family| family[0] == words);
    let links = |words: &str| if is_neutral(words) { Vec::new() } else { among(&families, words) };
    let mut found = stretches(language, text, span.clone(), &links);
    let has_link = matches!(&found[..], [space, link, ..] if &text[space.span.clone()] == " " && !link.others.is_empty());
    found.truncate(if follows_noun && has_link { 2 } else { 0 });
    let may_change = if found.is_empty() { 0 } else { WORDS_IN_CASE };
    let mut rest =
        agreeing(language, text, found.last().map_or(span.start, |link| link.span.end)..span.end, false);
    rest.iter_mut().skip(may_change).for_each(|word| word.others.clear());
    found.extend(rest.into_iter().map(|word| Stretch { is_governed: true, ..word }));
    found
}

/// Whether a stretch is one word in lower case that can stand between a determiner and its noun.
pub fn may_be_adjective(language: &dyn Language, stretch: &str) -> bool {
    let word = stretch.strip_suffix(' ').filter(|word| word.chars().all(char::is_lowercase));
    word.is_some_and(|word| {
        language.is_content_word(word) && !language.is_determiner(word) && !language.is_preposition(word)
    })
}

type Others<'a> = &'a dyn Fn(&str) -> Vec<String>;

fn stretches(language: &dyn Language, text: &str, span: Range<usize>, others: Others) -> Vec<Stretch> {
    let (mut found, mut at) = (Vec::new(), span.start);
    let ends_piece = |c: char| c.is_whitespace() || c == '-' || APOSTROPHES.contains(&c);
    let mut pieces = text.get(span).unwrap_or_default().split_inclusive(ends_piece).peekable();
    while let Some(piece) = pieces.next() {
        // Two words may have one as their counterpart: `de la` and `du`.
        let two =
            pieces.peek().map(|next| stretch(language, text, at..at + piece.len() + next.len(), others));
        let two = two.filter(|two| !two.others.is_empty() && piece.starts_with(char::is_alphabetic));
        let own = two.inspect(|_| _ = pieces.next());
        let own = own.unwrap_or_else(|| stretch(language, text, at..at + piece.len(), others));
        at = own.span.end;
        found.push(own);
    }
    found
}

fn stretch(language: &dyn Language, text: &str, span: Range<usize>, others: Others) -> Stretch {
    let own = &text[span.clone()];
    let (lead, rest) = own.split_at(own.find(char::is_alphanumeric).unwrap_or(own.len()));
    let bare = rest.trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_elided =
        rest[bare.len()..].starts_with(APOSTROPHES) && text[span.end..].starts_with(char::is_alphabetic);
    let (words, trail) =
        if is_elided { (format!("{bare}'"), " ") } else { (bare.to_owned(), &rest[bare.len()..]) };
    // Inside a sentence, a capital shows a name or a noun.
    let before = text[..span.start + lead.len()].trim_end();
    let may_have_capital = !before.ends_with(|c: char| c.is_alphanumeric() || c == ',' || c == '-')
        || language.capitalised_pronouns().contains(bare);
    let is_ordinary = !bare.is_empty() && !bare.chars().skip(may_have_capital.into()).any(char::is_uppercase);
    // `Öffnen Sie` and `Öffne die` begin with a verb.
    let next = text[span.end..].split(' ').next().unwrap_or_default();
    let has_object = trail == " " && language.is_determiner(next) && !language.is_determiner(&folded(bare));
    let is_verb = bare.starts_with(char::is_uppercase)
        && (language.capitalised_pronouns().contains(next)
            || has_object && !language.is_preposition(&folded(bare)));
    let counterparts = if is_ordinary && !is_verb { others(&folded(&words)) } else { Vec::new() };
    let in_place = |other: String| {
        let other = if bare.starts_with(char::is_uppercase) { capitalised(&other) } else { other };
        match other.chars().next_back() {
            Some('\'') if text.contains('’') => {
                (trail == " ").then(|| format!("{lead}{}", other.replace('\'', "’")))
            }
            Some('\'') | None => (trail == " ").then(|| format!("{lead}{other}")),
            Some(_) => Some(format!("{lead}{other}{trail}")),
        }
    };
    Stretch { span, others: counterparts.into_iter().filter_map(in_place).collect(), is_governed: false }
}
