//! Decides whether a stretch of text is an occurrence of a source term.

use super::index::{Pair, Rules};
use super::units::{Gap, fold, normalize, units};
use crate::language::Language;
use crate::language::hunspell::Inflector;
use crate::language::letters::{acronym_plural, is_acronym};
use crate::text::words::is_unspaced;

/// How closely the text follows the term. A smaller value is a closer match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Closeness {
    pub inflected: bool,
    pub other_case: bool,
}

/// The most letters at the end of a word that a dictionary's forms of it lack, as `složek` lacks the `ka` of `složka`.
const MOST_CHANGED: usize = 3;

/// What tells the forms of a source's words.
#[derive(Clone, Copy)]
pub(super) struct Forms<'a> {
    pub language: &'a dyn Language,
    pub dictionary: Option<&'a Inflector>,
}

impl Forms<'_> {
    fn has(self, base: &str, word: &str) -> bool {
        // To ask the dictionary about a new word takes much longer.
        let changed =
            || base.chars().count() - base.chars().zip(word.chars()).take_while(|(a, b)| a == b).count();
        self.language.is_form_of(base, word)
            || self.dictionary.is_some_and(|own| changed() <= MOST_CHANGED && own.is_form_of(base, word))
    }
}

/// How closely `found` follows a pair's source or, for a verb, one of its tenses.
pub(super) fn compare(pair: Pair, found: &str, forms: Forms) -> Option<Closeness> {
    compare_words(pair.source, found, pair.rules, forms).or_else(|| {
        let exactly = Rules { stemmed: false, ..pair.rules };
        let closeness = pair
            .verb_forms(forms.language)
            .iter()
            .find_map(|form| compare_words(form, found, exactly, forms));
        Some(Closeness { inflected: true, ..closeness? })
    })
}

fn compare_words(source: &str, found: &str, rules: Rules, forms: Forms) -> Option<Closeness> {
    let mut closeness = Closeness::default();
    if source == found {
        return Some(closeness);
    }
    let mut found_units = units(found);
    for unit in units(source) {
        // Some write `USB 设备`, and others `USB设备`.
        let (before, own) = source.split_at(unit.span.start);
        let may_differ = own.starts_with(is_unspaced) || before.trim_end().ends_with(is_unspaced);
        let other = found_units
            .next()
            .filter(|other| may_differ || (other.gap == Gap::None) == (unit.gap == Gap::None))?;
        let (base, word) = (normalize(&source[unit.span]), normalize(&found[other.span]));
        if base == word {
            continue;
        }
        let (folded_base, folded_word) = (fold(&base), fold(&word));
        let inflected = folded_base != folded_word;
        if inflected {
            let is_acronym_plural = is_acronym(&base) && word == acronym_plural(&base);
            // `AIDS` is no plural of `aid`.
            let is_form = is_acronym_plural || (!is_acronym(&word) && forms.has(&folded_base, &folded_word));
            if !rules.stemmed || !is_form {
                return None;
            }
        }
        let other_case = base.chars().zip(word.chars()).any(|(a, b)| a.is_uppercase() != b.is_uppercase());
        if other_case && rules.case_sensitive.unwrap_or_else(|| is_acronym(&base)) {
            return None;
        }
        closeness.inflected |= inflected;
        closeness.other_case |= other_case;
    }
    found_units.next().is_none().then_some(closeness)
}
