//! A Romance language as a source. Its nouns are not spelled like its infinitives, so no word is called a verb.

use std::ops::Range;

use super::Romance;
use crate::language::dictionary::folded;
use crate::language::features::Number;
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::language::morphology::{Morphology, Paradigm};
use crate::language::rows;
use crate::language::syntax::{Replaced, Syntax, Usage};

/// The words of the clause before a term, in lower case and the nearest first.
fn words_before(text: &str) -> impl Iterator<Item = String> {
    let clause = text.rsplit(|c: char| !c.is_alphanumeric() && !" '’".contains(c)).next().unwrap_or_default();
    clause.rsplit([' ', '\'', '’']).filter(|word| !word.is_empty()).map(folded)
}

impl Romance {
    /// Whether a noun could take the place of the one after `before`, and leave the source grammatical.
    fn fits_after(&self, noun: &Paradigm, is_plural: bool, before: &str) -> bool {
        let Some((gender, word)) = noun.gender().zip(words_before(before).next()) else { return true };
        let mut rows = self.rows().filter(|row| rows::governed([*row], &word).is_some()).peekable();
        let is_own = |form: &str| form.trim_end_matches('\'') == word;
        rows.peek().is_none() || rows.any(|row| row.form(gender, is_plural, noun.shape).is_some_and(is_own))
    }
}

impl Syntax for Romance {
    fn usage(&self, text: &str, span: Range<usize>) -> Usage {
        let nearest = words_before(&text[..span.start]).take(3).find(|word| !self.stands_before_noun(word));
        let is_determiner = |word: String| {
            rows::governed(&self.determiners, &word).is_some()
                || word.bytes().all(|byte| byte.is_ascii_digit())
        };
        Usage { has_determiner: nearest.is_some_and(is_determiner), ..Usage::default() }
    }

    fn is_plural(&self, phrase: &str) -> bool {
        let head = folded(phrase.split([' ', '-']).next().unwrap_or(phrase));
        self.tables.ending_letters.contains('s')
            && head.ends_with('s')
            && !self.tables.false_plurals.words().any(|ending| head.ends_with(ending))
    }

    fn may_refer_back(&self, after: &str) -> bool {
        after.split(|c: char| !c.is_alphabetic()).any(|word| self.tables.pronouns.contains(&folded(word)))
    }

    fn plural(&self, phrase: &str) -> String {
        let noun = self.paradigm(phrase, PartOfSpeech::Noun, Grammar::NONE, false, None);
        noun.as_ref().and_then(|own| own.text(Number::Plural)).unwrap_or(phrase).to_owned()
    }

    fn class_by_spelling(&self, phrase: &str) -> Option<PartOfSpeech> {
        let is_function_word = |word: Option<&str>| {
            word.is_some_and(|word| self.is_function_word(word) && !word.contains(['\'', '’']))
        };
        let mut words = phrase.split(' ');
        (is_function_word(words.next()) || is_function_word(words.next_back())).then_some(PartOfSpeech::Other)
    }

    fn verb_forms(&self, verb: &str) -> Vec<String> {
        let paradigm = self.paradigm(verb, PartOfSpeech::Verb, Grammar::NONE, false, None);
        paradigm.into_iter().flat_map(|own| own.cells).map(|cell| cell.text.value).collect()
    }

    fn in_place_of(&self, english: &str, replaced: &Replaced) -> Option<String> {
        let mut own = self.stand_ins.iter().filter(|own| own.english == english).map(|own| &own.paradigm);
        let own = own.find(|own| own.part_of_speech == replaced.class)?;
        let features = match replaced.class {
            PartOfSpeech::Noun => {
                let fits = self.fits_after(own, replaced.is_plural, replaced.before);
                fits.then(|| Number::of(replaced.is_plural).into())?
            }
            class => {
                let forms = self.paradigm(replaced.source, class, Grammar::NONE, false, None)?.cells;
                forms.iter().find(|cell| folded(&cell.text.value) == folded(replaced.found))?.features
            }
        };
        own.text(features).map(str::to_owned)
    }
}
