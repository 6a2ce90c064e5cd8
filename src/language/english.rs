//! English.

mod address;
mod endings;
mod facts;
mod morphology;
mod sound;
mod syntax;
mod verbs;

use std::borrow::Cow;

use self::endings::ENDINGS;
use super::address::Cues;
use super::endings::{head_last, word_forms};
use super::facts::FactWords;
use super::morphology::Morphology;
use super::rules::{Abbreviations, Language, TableLabels};
use super::stems::SHORTEST_BASE;
use super::syntax::Syntax;
use super::word_list::WordList;

/// Plural and singular.
const IRREGULAR_PLURALS: &[(&str, &str)] = &[
    ("appendices", "appendix"),
    ("bacteria", "bacterium"),
    ("children", "child"),
    ("criteria", "criterion"),
    ("feet", "foot"),
    ("formulae", "formula"),
    ("fungi", "fungus"),
    ("geese", "goose"),
    ("indices", "index"),
    ("matrices", "matrix"),
    ("men", "man"),
    ("mice", "mouse"),
    ("nuclei", "nucleus"),
    ("phenomena", "phenomenon"),
    ("radii", "radius"),
    ("spectra", "spectrum"),
    ("teeth", "tooth"),
    ("vertices", "vertex"),
    ("women", "woman"),
];

/// Words that look like the plural of another word.
const FALSE_PLURALS: WordList = WordList(
    "besides customs does economics ethics goods hers means news odds ours physics politics premises sometimes \
     species theirs yours",
);

/// The plural of a noun phrase, whose noun is the last word before any complement.
fn plural(phrase: &str) -> String {
    let head = English.head(phrase);
    let irregular = IRREGULAR_PLURALS.iter().find(|(_, singular)| *singular == head);
    let regular = || word_forms(head, ENDINGS).into_iter().next().unwrap_or_else(|| head.to_owned());
    let plural = irregular.map_or_else(regular, |(plural, _)| (*plural).to_owned());
    let start = head.as_ptr().addr() - phrase.as_ptr().addr();
    [&phrase[..start], &plural, &phrase[start + head.len()..]].concat()
}

pub struct English;

impl Language for English {
    fn cues(&self, text: &str) -> Option<Cues> {
        Some(address::cues(text))
    }

    fn fact_words(&self) -> Option<&'static FactWords> {
        Some(&facts::WORDS)
    }

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new(
            "adm approx assoc asst atty capt cmdr col cpl det esp excl ft gen gov hon incl insp lt maj messrs mt \
             pres pvt rep reps rev sen sens sgt supt viz",
            "no nos art fig figs eq ch chap sec sect para pp vol ver ref tel ext est max min pt op jan feb mar \
             apr jun jul aug sep sept oct nov dec",
        )
    }

    fn sentence_openers(&self) -> WordList {
        WordList(
            "The This That These Those There Then They It He She We You But However If When In Our Please",
        )
    }

    fn ordinal_endings(&self) -> WordList {
        WordList("st nd rd th")
    }

    fn clause_openers(&self) -> WordList {
        WordList(
            "although and because but if or since so that though unless until when where whereas which while who",
        )
    }

    fn large_numbers(&self) -> WordList {
        WordList("million billion trillion")
    }

    fn capitalised_pronouns(&self) -> WordList {
        WordList("I")
    }

    fn and(&self) -> &'static str {
        "and"
    }

    fn has_title_case(&self) -> bool {
        true
    }

    fn particles(&self) -> WordList {
        WordList("back down in off on out over up")
    }

    fn stem<'w>(&self, word: &'w str) -> Cow<'w, str> {
        let irregular = IRREGULAR_PLURALS.iter().find(|(plural, _)| *plural == word);
        irregular
            .map_or(word, |(_, singular)| singular)
            .trim_end_matches(['s', 'e', 'i', 'y', 'f', 'v'])
            .into()
    }

    /// Only plurals: `filed` matches `file` only in an entry that says it is a verb.
    fn is_form_of(&self, base: &str, word: &str) -> bool {
        let swaps = |singular: &str, plural: &str| {
            base.strip_suffix(singular).is_some_and(|stem| word.strip_suffix(plural) == Some(stem))
        };
        let takes_es = ["s", "x", "z", "ch", "sh", "o"].iter().any(|ending| base.ends_with(ending));
        let is_regular = (swaps("", "s") && !base.ends_with('s'))
            || (swaps("", "es") && takes_es)
            || swaps("y", "ies")
            || swaps("sis", "ses")
            || swaps("lf", "lves")
            || swaps("ife", "ives");
        base.chars().count() >= SHORTEST_BASE
            && ((is_regular && !FALSE_PLURALS.contains(word)) || IRREGULAR_PLURALS.contains(&(word, base)))
    }

    fn has_genders(&self) -> bool {
        false
    }

    fn syntax(&self) -> Option<&'static dyn Syntax> {
        Some(&Self)
    }

    fn morphology(&self) -> Option<&'static dyn Morphology> {
        Some(&Self)
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("of for in per").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        head_last(words, ENDINGS)
    }

    fn is_singular_common_noun(&self, phrase: &str) -> bool {
        let head = phrase.rsplit([' ', '-']).next().unwrap_or(phrase);
        let looks_plural = head.ends_with('s') && !["ss", "us", "is"].iter().any(|end| head.ends_with(end));
        head.starts_with(char::is_lowercase) && !looks_plural
    }

    fn table_labels(&self) -> TableLabels {
        TableLabels {
            gender: WordList("gender grammaticalgender"),
            part_of_speech: WordList("pos partofspeech wordclass"),
            plural: WordList("plural pluralform pl"),
            masculine: WordList("m masc masculine male"),
            feminine: WordList("f fem feminine female"),
            neuter: WordList("n nt neut neuter neutral"),
            noun: WordList("n noun commonnoun nounphrase np"),
            verb: WordList("v vb vt vi verb"),
            adjective: WordList("a adj adjective"),
            proper_noun: WordList("propernoun propn propername name"),
            other_class: WordList("other adv adverb phrase preposition conjunction pronoun interjection"),
            ..TableLabels::default()
        }
    }

    /// The `t` is that of `can't`.
    fn polar_words(&self) -> WordList {
        WordList("after against all before must no nor not t until up without")
    }

    fn function_words(&self) -> WordList {
        WordList(
            "about after against all and any are because been before being between but can could did does during \
             each every for from had has have her his into its may might must nor not our shall should since some \
             than that the their these they this those through until was were when where which while who whose will \
             with within without would you your",
        )
    }
}
