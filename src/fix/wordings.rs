//! A translation with a term in the place of one word, in that word's form.

use std::ops::Range;

use crate::language::analysis::Analyser;
use crate::language::dictionary::folded;
use crate::language::features::Features;
use crate::language::features::VerbForm::Infinitive;
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::language::letters::capitalised;
use crate::language::morphology::{Exchange, Paradigm, Refit};
use crate::language::syntax::Usage;
use crate::language::{Language, determiners};

/// They mark the key of a menu's item.
const ACCELERATORS: [char; 2] = ['&', '_'];

/// A term, and how its source uses it.
pub struct Wanted<'a> {
    pub source: &'a str,
    pub target: &'a str,
    pub grammar: &'a Grammar,
    pub usage: Usage,
    pub is_plural: bool,
    /// Whether it is all that the source says.
    pub stands_alone: bool,
    /// Whether a pronoun in the source may refer to it.
    pub is_referred_to: bool,
}

/// A translation around the words that are wrong.
pub struct Place<'a> {
    before: &'a str,
    accelerator: &'a str,
    words: String,
    pub after: &'a str,
}

impl<'a> Place<'a> {
    /// There is none for a part of a longer word.
    pub fn new(text: &'a str, span: Range<usize>) -> Option<Self> {
        let start = span.start - usize::from(text[..span.start].ends_with(ACCELERATORS));
        let (before, own, after) = (&text[..start], &text[start..span.end], &text[span.end..]);
        let joins = |c: char| c.is_alphanumeric() || "-/".contains(c) || ACCELERATORS.contains(&c);
        let accelerator = own.matches(ACCELERATORS).next().unwrap_or_default();
        let words = own.replacen(ACCELERATORS, "", 1);
        let is_whole = !before.ends_with(joins) && !after.starts_with(joins) && !after.starts_with("(s)");
        (is_whole && words.chars().all(|c| c.is_alphabetic() || " '’".contains(c))).then_some(Self {
            before,
            accelerator,
            words,
            after,
        })
    }

    fn words_before(&self) -> String {
        self.before.replace(ACCELERATORS, "")
    }

    /// The text up to the end of a `form` in the place of the words.
    fn with(&self, before: &str, form: &str, language: &dyn Language) -> String {
        let has_own_capital = language.looks_like_noun(&self.words) && before.contains(char::is_alphabetic);
        let form = match self.words.starts_with(char::is_uppercase) {
            true if !self.words.contains(char::is_lowercase) => form.to_uppercase(),
            true if !has_own_capital => capitalised(form),
            _ => form.to_owned(),
        };
        format!("{before}{}{form}", self.accelerator)
    }
}

/// Each grammatical way to write the text up to the term's end. There is none where that is not known.
pub fn wordings(
    place: &Place,
    wanted: &Wanted,
    language: &dyn Language,
    analyser: Option<Analyser>,
) -> Vec<String> {
    let inflected = analyser.and_then(|analyser| {
        let class = *analyser.classes(wanted.source, wanted.target, wanted.grammar, wanted.usage).first()?;
        let term = analyser.paradigm(wanted.source, wanted.target, wanted.grammar, class)?;
        Some(match class {
            PartOfSpeech::Noun | PartOfSpeech::ProperNoun => nouns(place, wanted, &term, analyser),
            PartOfSpeech::Verb => infinitive(place, wanted, &term, language, analyser).into_iter().collect(),
            _ => Vec::new(),
        })
    });
    let mut forms = inflected.unwrap_or_default();
    let is_label = wanted.stands_alone
        && ![place.before, place.after].iter().any(|text| text.contains(char::is_alphanumeric));
    if forms.is_empty() && is_label {
        forms.push((place.before.to_owned(), wanted.target.to_owned()));
    }
    let mut wordings = Vec::from_iter(forms.iter().map(|(before, form)| place.with(before, form, language)));
    wordings.sort();
    wordings.dedup();
    wordings
}

/// The text before a noun, and its form.
fn nouns(place: &Place, wanted: &Wanted, term: &Paradigm, analyser: Analyser) -> Vec<(String, String)> {
    let Some((old, cells, is_plural)) = reading(place, wanted, analyser) else { return Vec::new() };
    let after = &place.after.replace(ACCELERATORS, "");
    let exchange = Exchange { before: place.before, after, old: &old, new: term, cells: &cells, is_plural };
    let refits = match term.gender.as_ref().is_some_and(|gender| !gender.is_guessed) {
        true if analyser.morphology.agree_alike(&old, term, is_plural, &place.words_before()) => {
            exchange.unchanged()
        }
        _ if wanted.is_referred_to && old.gender() != term.gender() => Vec::new(),
        _ => analyser.morphology.refit(&exchange),
    };
    let forms = |Refit { before, cell }| {
        term.cells
            .iter()
            .filter(move |own| own.features == cell)
            .map(move |own| (before.clone(), own.text.value.clone()))
    };
    refits.into_iter().flat_map(forms).collect()
}

/// The noun that stands there, the cells that it may be in, and its number. That is the source's if it can be.
fn reading(place: &Place, wanted: &Wanted, analyser: Analyser) -> Option<(Paradigm, Vec<Features>, bool)> {
    let in_number = |is_plural: bool| {
        let mut readings = analyser.noun_readings(&place.words, is_plural, true);
        if readings.is_empty() {
            readings.extend(unlisted(place, is_plural, analyser));
        }
        for (paradigm, cells) in &mut readings {
            cells.retain(|cell| {
                determiners::allows(analyser.morphology, paradigm, *cell, &place.words_before())
            });
        }
        readings.retain(|(_, cells)| !cells.is_empty());
        let (paradigm, cells) = readings.pop()?;
        readings
            .iter()
            .all(|(other, _)| other.gender() == paradigm.gender())
            .then_some((paradigm, cells, is_plural))
    };
    in_number(wanted.is_plural).or_else(|| in_number(!wanted.is_plural))
}

/// A compound or a phrase in its dictionary form, whose gender its head gives.
fn unlisted(place: &Place, is_plural: bool, analyser: Analyser) -> Option<(Paradigm, Vec<Features>)> {
    let paradigm = analyser.morphology.paradigm(
        &place.words,
        PartOfSpeech::Noun,
        Grammar::NONE,
        is_plural,
        analyser.lexicon,
    )?;
    let cells = paradigm.cells.iter().filter(|cell| {
        !cell.begins_compound()
            && cell.is_plural() == is_plural
            && folded(&cell.text.value) == folded(&place.words)
    });
    let cells = Vec::from_iter(cells.map(|cell| cell.features));
    paradigm.gender.as_ref().is_some_and(|gender| !gender.is_guessed).then_some((paradigm, cells))
}

/// An infinitive at either end of a command. Elsewhere a verb's particle or pronoun could stand anywhere.
fn infinitive(
    place: &Place,
    wanted: &Wanted,
    term: &Paradigm,
    language: &dyn Language,
    analyser: Analyser,
) -> Option<(String, String)> {
    let word = place.words.to_lowercase();
    let is_verb = analyser.lists_verb(&word) || language.looks_like_verb(&word);
    let old =
        analyser.paradigm(wanted.source, &word, Grammar::NONE, PartOfSpeech::Verb).filter(|_| is_verb)?;
    let [begins, ends] = [place.before, place.after].map(|text| !text.contains(char::is_alphanumeric));
    let previous = place.before.split_whitespace().next_back().unwrap_or_default();
    let is_free = match language.looks_like_noun(&place.words) {
        // With a capital it is a noun or an imperative.
        true => begins && ends,
        // An imperative may look like its infinitive.
        false if begins => old
            .beside(term)
            .all(|(was, is)| was.text.value != word || Some(&*is.text.value) == term.text(Infinitive)),
        false => ends && old.shape == term.shape && language.is_content_word(previous),
    };
    let has_one_word = !term.is_reflexive && !wanted.target.contains(' ');
    (is_free && has_one_word && old.text(Infinitive) == Some(&word))
        .then(|| Some((place.before.to_owned(), term.text(Infinitive)?.to_owned())))?
}
