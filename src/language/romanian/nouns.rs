//! The declension of a Romanian noun with its adjectives. The definite article is an ending of the noun.

use super::Romanian;
use crate::features;
use crate::language::dictionary::{Dictionary, Known};
use crate::language::features::Features;
use crate::language::features::values::{Genitive, Plural};
use crate::language::grammar::{Gender, PLURAL};
use crate::language::lexicon::Tag;
use crate::language::morphology::{Paradigm, Shape, Target, is_ordinary, phrase};
use crate::language::{Language, WordList};

pub const FUNCTION_WORDS: WordList = WordList(
    "a al ale ai un o unui unei și şi sau care se să nu este sunt au în pe prin sub fără după între către spre despre",
);

/// The ends of English loans whose `e` is silent. They are neuter, and take their endings after a hyphen.
const LOANS: WordList = WordList("cache cookie drive mouse phone service ware update website");
/// These do not agree with their noun.
const INVARIABLE: WordList =
    WordList("audio auto foto hardware offline online radio software standard video web");

/// `site` is a plural of `sită` too, but a term is mostly the loan.
fn is_loan(word: &str) -> bool {
    word == "site" || LOANS.words().any(|end| word.ends_with(end))
}

fn takes_hyphen(noun: &str) -> bool {
    !is_ordinary(noun) || is_loan(noun)
}

pub fn is_function_word(word: &str) -> bool {
    Romanian.is_preposition(word) || FUNCTION_WORDS.contains(word)
}

/// Glossaries often give a phrase with its article, as in `sistemul de operare`.
pub fn without_article(dictionary: Dictionary, word: &str) -> String {
    let is_noun = |word: &str| dictionary.tags(word).any(|tag| tag.gender().is_some());
    let articles = [("ul", ""), ("ul", "u"), ("a", "ă"), ("ia", "ie"), ("a", ""), ("le", ""), ("ii", "i")];
    let mut bare = articles
        .iter()
        .filter_map(|(article, ending)| Some(format!("{}{ending}", word.strip_suffix(article)?)));
    let is_listed = dictionary.tags(word).next().is_some();
    bare.find(|bare| !is_listed && is_noun(bare)).unwrap_or_else(|| word.to_owned())
}

fn definite(noun: &str, gender: Gender) -> String {
    let articles: &[(&str, &str)] = match gender {
        _ if takes_hyphen(noun) => &[("", "-ul")],
        Gender::Feminine => &[("ă", "a"), ("ie", "ia"), ("e", "ea"), ("a", "aua"), ("i", "iua"), ("", "a")],
        _ => &[("u", "ul"), ("e", "ele"), ("ă", "ăl"), ("y", "y-ul"), ("", "ul")],
    };
    let with = |(ending, article): &(&str, &str)| Some(format!("{}{article}", noun.strip_suffix(ending)?));
    articles.iter().find_map(with).unwrap_or_default()
}

/// As in `strategie`, whose genitive is `strategiei`. After a vowel it follows the plural: `cheii`, `foii`.
fn stem_before_ie(noun: &str) -> Option<&str> {
    noun.strip_suffix("ie").filter(|stem| !stem.ends_with(['a', 'e', 'o', 'â']))
}

/// The forms of the noun alone.
fn head_forms(target: Target, head: &str, tag: Tag, gender: Gender) -> Vec<(Features, Known<String>)> {
    let plural = target.given_word(PLURAL, 0).or_else(|| match tag {
        Tag::Plural(_) => Some(Known::sure(head.to_owned())),
        _ if takes_hyphen(head) => Some(Known::guessed(format!("{head}-uri"))),
        _ => target.dictionary.form(head, tag, 0),
    });
    let mut forms = Vec::new();
    if !matches!(tag, Tag::Plural(_)) {
        let definite =
            target.given_word("definite", 0).unwrap_or_else(|| Known::sure(definite(head, gender)));
        let genitive = target.given_word("genitive", 0).unwrap_or_else(|| match (gender, &plural) {
            (Gender::Feminine, _) if stem_before_ie(head).is_some() => Known::sure(format!("{head}i")),
            (Gender::Feminine, Some(plural))
                if head.ends_with("ie")
                    || target.grammar.form(PLURAL).is_some() && !plural.value.ends_with("furi") =>
            {
                plural.map(|plural| format!("{plural}i"))
            }
            (Gender::Feminine, _) => target.dictionary.form_or_same(head, tag, 1),
            _ => definite.map(|definite| format!("{}ui", definite.trim_end_matches('e'))),
        });
        // Only a feminine noun shows its case without the article: `unei metode`, `unei strategii`.
        let indefinite = genitive.map(|genitive| match (gender, stem_before_ie(head)) {
            (Gender::Feminine, Some(stem)) => format!("{stem}ii"),
            (Gender::Feminine, None) => genitive.strip_suffix('i').unwrap_or(genitive).to_owned(),
            _ => head.to_owned(),
        });
        forms = vec![
            (features![Indefinite Nominative Singular], Known::sure(head.to_owned())),
            (features![Definite Nominative Singular], definite),
            (features![Definite Genitive Singular], genitive),
            (features![Indefinite Genitive Singular], indefinite),
        ];
    }
    if let Some(plural) = plural {
        let article = if gender == Gender::Masculine { "i" } else { "le" };
        let endings = [
            (features![Indefinite Nominative Plural], ""),
            (features![Definite Nominative Plural], article),
            (features![Definite Genitive Plural], "lor"),
        ];
        for (features, ending) in endings {
            forms.push((
                features,
                target
                    .given_word(&features.name(), 0)
                    .unwrap_or(plural.map(|plural| format!("{plural}{ending}"))),
            ));
        }
    }
    forms
}

/// Whether a word after the noun agrees with it, and is no name, genitive or second noun.
fn is_adjective(dictionary: Dictionary, word: &str) -> bool {
    let tags = Vec::from_iter(dictionary.tags(word));
    let is_genitive = ["lui", "lor", "ei", "ii"].iter().any(|ending| word.ends_with(ending));
    is_ordinary(word)
        && word.starts_with(char::is_lowercase)
        && !is_function_word(word)
        && !INVARIABLE.contains(word)
        && (tags.contains(&Tag::Adjective)
            || tags.contains(&Tag::FeminineAdjective)
            || word.ends_with('ă')
            || tags.is_empty() && !is_genitive)
}

/// The noun comes first, then its adjectives, and then perhaps a complement that does not change.
pub fn paradigm(target: Target) -> Option<Paradigm> {
    let Target { text, grammar, dictionary, is_source_plural } = target;
    let words = Vec::from_iter(text.split(' '));
    let head =
        if grammar.forms.is_empty() { without_article(dictionary, words[0]) } else { words[0].to_owned() };
    if !is_ordinary(&head) && grammar.gender.is_none() {
        return None;
    }
    let tag = match grammar.gender {
        None | Some(Gender::Neuter) if is_loan(&head) => Known::guessed(Tag::Noun(Gender::Neuter)),
        _ => dictionary.noun_tag(&head, grammar, is_source_plural)?,
    };
    let gender = tag.value.gender()?;
    let adjectives = 1..1 + words[1..].iter().take_while(|word| is_adjective(dictionary, word)).count();
    let mut paradigm =
        Paradigm::of_noun(&tag, grammar, if words.len() > 1 { Shape::Phrase } else { Shape::Plain });
    let given_plural = grammar.form(PLURAL).filter(|plural| plural.split(' ').count() == words.len());
    for (features, form) in head_forms(target, &head, tag.value, gender) {
        // A feminine adjective has its plural form in the genitive too.
        let changes = !matches!(tag.value, Tag::Plural(_))
            && (features.has(Plural) || gender == Gender::Feminine && features.has(Genitive));
        let others = words.iter().enumerate().skip(1).map(|(nth, &word)| match gender {
            _ if !changes => Known::sure(word.to_owned()),
            _ if let Some(given) = given_plural.and(target.given_word(PLURAL, nth)) => given,
            _ if !adjectives.contains(&nth) => Known::sure(word.to_owned()),
            Gender::Masculine => dictionary.form_or_same(word, Tag::Adjective, 0),
            Gender::Neuter => dictionary.form_or_same(word, Tag::Adjective, 2),
            Gender::Feminine => dictionary.form_or_same(word, Tag::FeminineAdjective, 0),
        });
        paradigm.push(features, phrase([form].into_iter().chain(others)));
    }
    Some(paradigm)
}
