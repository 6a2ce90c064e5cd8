//! The grammar that a table's column or a TBX note states, in the spellings that termbases use.

use super::entry::{clean, squash};
use crate::Result;
use crate::error::error;
use crate::language::grammar::{Gender, Grammar, PLURAL, PartOfSpeech, is_whole_form};
use crate::language::{self, WordList};

/// Word lists write these before a form.
const ARTICLES: WordList = WordList("der die das des dem den le la les");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    PartOfSpeech,
    Gender,
    Number,
    Invariable,
    Form(&'static str),
}

impl Feature {
    /// The feature that a heading, an element or a note's type names.
    pub fn named(name: &str) -> Option<Self> {
        let name = squash(name);
        let translated = language::all().map(|language| language.table_labels()).flat_map(|labels| {
            [
                (Self::PartOfSpeech, labels.part_of_speech),
                (Self::Gender, labels.gender),
                (Self::Form(PLURAL), labels.plural),
            ]
        });
        let others = [
            (Self::Number, WordList("number grammaticalnumber numerus")),
            (Self::Invariable, WordList("invariable invariant uninflected donotinflect")),
        ];
        let listed =
            translated.chain(others).find(|(_, names)| names.contains(&name)).map(|(feature, _)| feature);
        listed.or_else(|| language::form_names().find(|form| squash(form) == name).map(Self::Form))
    }

    /// Adds a value to the `grammar` of a target. One that is not understood is an error, and leaves it as it was.
    pub fn read(self, value: &str, target: &str, grammar: &mut Grammar) -> Result<()> {
        let label = squash(value);
        let unknown = |what: &str| error!(InvalidData, "\"{value:.40}\" is no {what}, and is ignored");
        match self {
            _ if label.is_empty() => {}
            Self::PartOfSpeech => {
                // Dictionaries write `n.f.` and `noun, m`.
                let first = value.split([' ', ',', '(', '/']).next().unwrap_or(value);
                let class = PartOfSpeech::from_label(value).or_else(|| PartOfSpeech::from_label(first));
                grammar.part_of_speech = Some(class.ok_or_else(|| unknown("part of speech"))?);
            }
            Self::Gender if WordList("pl plural").contains(&label) => grammar.is_plural = true,
            Self::Gender if WordList("other othergender common none").contains(&label) => {}
            Self::Gender => {
                let singular = value.trim_end_matches('.').strip_suffix("pl");
                grammar.gender =
                    Some(Gender::from_label(singular.unwrap_or(value)).ok_or_else(|| unknown("gender"))?);
                grammar.is_plural |= singular.is_some();
            }
            // A column of this name may just count the rows.
            Self::Number => grammar.is_plural |= label.starts_with("pl"),
            Self::Invariable => grammar.is_invariable = parse_flag(value)? == Some(true),
            Self::Form(name) => {
                let first =
                    clean(value.split([',', ';', '/']).next().unwrap_or(value)).replace(char::is_control, "");
                let form = first.split_once(' ').filter(|(word, _)| ARTICLES.contains(word));
                let form = form.map_or(&*first, |(_, noun)| noun);
                // `plural` may head a column of marks, and dictionaries write only the ending.
                if parse_flag(form).is_ok() || !is_whole_form(name, form, target) {
                    return Err(unknown("whole form"));
                }
                grammar.forms.push((name.to_owned(), form.to_owned()));
            }
        }
        Ok(())
    }
}

pub(super) fn parse_flag(cell: &str) -> Result<Option<bool>> {
    if cell.is_empty() {
        return Ok(None);
    }
    let word = squash(cell);
    let labels = || language::all().map(|language| language.table_labels());
    match &*word {
        "" => Ok(None),
        "yes" | "y" | "true" | "1" | "x" => Ok(Some(true)),
        "no" | "n" | "false" | "0" => Ok(Some(false)),
        _ if labels().any(|labels| labels.yes.contains(&word)) => Ok(Some(true)),
        _ if labels().any(|labels| labels.no.contains(&word)) => Ok(Some(false)),
        _ => Err(error!(InvalidData, "\"{cell:.40}\" is neither yes nor no")),
    }
}
