//! German articles, and the words that are declined like them.

use std::ops::Range;

use super::adjectives;
use crate::features;
use crate::language::WordList;
use crate::language::grammar::Gender::{self, Feminine, Masculine, Neuter};
use crate::language::letters::capitalised;
use crate::language::morphology::{Governed, Paradigm, last_word};

const ALL: &[Gender] = &[Masculine, Feminine, Neuter];
const LIKE_EIN: WordList = WordList("ein kein mein sein ihr unser");
const LIKE_DIESER: WordList = WordList("dies jed all");
/// These do not take `von` in place of a genitive.
const GENITIVE_ONLY: WordList = WordList("anstatt statt trotz während wegen");

/// The words that differ by their case.
pub const CASES: &[WordList] = &[
    WordList("der die das den dem"),
    WordList("ein eine einem einen einer"),
    WordList("sein seine seinem seinen seiner"),
    WordList("ihr ihre ihrem ihren ihrer"),
    WordList("~e ~em ~en ~er ~es"),
];

pub const LINKS: &[WordList] = &[
    WordList("von an auf aus für gegen in mit nach über um vor zu"),
    WordList(
        "vom am im zum zur zu_dem zu_der zu_den an_der an_den auf_das auf_den auf_die aus_dem aus_der für_das für_den für_die \
         gegen_das gegen_den gegen_die über_das über_den über_die",
    ),
];

/// `sein` and `ihr` are left out, which are a verb and a pronoun too.
pub fn governed(word: &str) -> Option<Governed> {
    let ending_after = |stems: WordList| stems.words().find_map(|stem| word.strip_prefix(stem));
    let (like_ein, like_dieser) = (ending_after(LIKE_EIN), ending_after(LIKE_DIESER));
    Some(match (word, like_ein.or(like_dieser)) {
        ("ein" | "kein" | "mein" | "unser", _) => &[
            (&[Masculine, Neuter], features![Nominative Singular]),
            (&[Neuter], features![Accusative Singular]),
        ],
        ("das" | "ins", _) => {
            &[(&[Neuter], features![Nominative Singular]), (&[Neuter], features![Accusative Singular])]
        }
        ("die", _) | (_, Some("e")) => {
            &[(&[Feminine], features![Nominative Singular]), (ALL, features![Nominative Plural])]
        }
        ("der" | "zur", _) | (_, Some("er")) => &[
            (&[Masculine], features![Nominative Singular]),
            (&[Feminine], features![Dative Singular]),
            (ALL, features![Genitive Plural]),
        ],
        ("den", _) | (_, Some("en")) => {
            &[(&[Masculine], features![Accusative Singular]), (ALL, features![Dative Plural])]
        }
        ("dem" | "am" | "beim" | "im" | "vom" | "zum", _) | (_, Some("em")) => {
            &[(&[Masculine, Neuter], features![Dative Singular])]
        }
        _ if like_dieser == Some("es") => &[
            (&[Masculine, Neuter], features![Genitive Singular]),
            (&[Neuter], features![Nominative Singular]),
            (&[Neuter], features![Accusative Singular]),
        ],
        ("des", _) | (_, Some("es")) => &[(&[Masculine, Neuter], features![Genitive Singular])],
        _ => return None,
    })
}

/// Whether a word may pick one of several things, and so has their gender.
pub fn picks_one(word: &str) -> bool {
    adjectives::stem(word).is_some_and(|stem| WordList("ein kein jed").contains(stem))
}

/// It stands before the noun or its adjective. After a comma, it may be a relative pronoun.
pub fn place(before: &str) -> Option<Range<usize>> {
    let last = last_word(before)?;
    let word = &before[last.clone()];
    let is_adjective =
        governed(word).is_none() && word.starts_with(char::is_lowercase) && adjectives::stem(word).is_some();
    let place = if is_adjective { last_word(&before[..last.start])? } else { last };
    let follows_comma =
        before[..place.start].split_whitespace().rev().take(2).any(|word| word.ends_with(','));
    (!follows_comma || !before[place.clone()].starts_with('d')).then_some(place)
}

/// A noun that may not take its genitive ending stands in the dative after `von`.
pub fn avoid_genitive(paradigm: &Paradigm, form: &str, before: &str) -> Option<(Range<usize>, String)> {
    let place = place(before).filter(|_| {
        paradigm.gender() != Some(Feminine) && paradigm.text(features![Dative Singular]) == Some(form)
    })?;
    let previous = last_word(&before[..place.start]).map(|span| before[span].to_lowercase());
    let article = &before[place.clone()];
    let dative = match article.to_lowercase().strip_suffix("es")? {
        _ if previous.as_ref().is_some_and(|word| GENITIVE_ONLY.contains(word)) => return None,
        "d" => "vom".to_owned(),
        stem if LIKE_EIN.contains(stem) => format!("von {stem}em"),
        _ => return None,
    };
    // The capital of the polite `Ihres` stays with it.
    let is_polite = article == "Ihres";
    let dative = if is_polite { "von Ihrem".to_owned() } else { dative };
    let begins = article.starts_with(char::is_uppercase) && (!is_polite || previous.is_none());
    Some((place, if begins { capitalised(&dative) } else { dative }))
}
