//! German inflection, and the words that stand in for German terms.

use std::ops::Range;
use std::sync::LazyLock;

use super::{German, adjectives, articles, compounds, nouns, verbs};
use crate::features;
use crate::language::Language;
use crate::language::concord::{Concord, Replacement};
use crate::language::dictionary::{Dictionary, Rules};
use crate::language::grammar::Gender::{self, Feminine, Masculine, Neuter};
use crate::language::grammar::Grammar;
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::letters::capitalised;
use crate::language::links;
use crate::language::morphology::{
    Exchange, Families, Governed, Morphology, Paradigm, Refit, StandIn, Target,
};

/// English, German and the German plural. `Stadt` shows a feminine dative plural, and `Kunde` the weak endings.
const NOUNS: &[(Gender, [&str; 3])] = &[
    (Masculine, ["sensor", "Sensor", "Sensoren"]),
    (Masculine, ["computer", "Computer", "Computer"]),
    (Masculine, ["switch", "Schalter", "Schalter"]),
    (Masculine, ["engine", "Motor", "Motoren"]),
    (Masculine, ["customer", "Kunde", "Kunden"]),
    (Masculine, ["student", "Student", "Studenten"]),
    (Masculine, ["tourism", "Tourismus", ""]),
    (Masculine, ["sugar", "Zucker", ""]),
    (Feminine, ["machine", "Maschine", "Maschinen"]),
    (Feminine, ["method", "Methode", "Methoden"]),
    (Feminine, ["camera", "Kamera", "Kameras"]),
    (Feminine, ["lamp", "Lampe", "Lampen"]),
    (Feminine, ["city", "Stadt", "Städte"]),
    (Feminine, ["energy", "Energie", ""]),
    (Feminine, ["music", "Musik", ""]),
    (Neuter, ["system", "System", "Systeme"]),
    (Neuter, ["device", "Gerät", "Geräte"]),
    (Neuter, ["model", "Modell", "Modelle"]),
    (Neuter, ["cable", "Kabel", "Kabel"]),
    (Neuter, ["material", "Material", ""]),
    (Neuter, ["water", "Wasser", ""]),
];

/// The verbs' participles differ from their present forms, unlike that of `installieren`.
const OTHERS: &[(PartOfSpeech, &str, &str)] = &[
    (Verb, "test", "testen"),
    (Verb, "check", "prüfen"),
    (Verb, "refuse", "sich weigern"),
    (Adjective, "modern", "modern"),
    (Adjective, "normal", "normal"),
];

static STAND_INS: LazyLock<Vec<StandIn>> = LazyLock::new(|| {
    let nouns = NOUNS.iter().flat_map(|&(gender, words @ [english, noun, plural])| {
        let ending = adjectives::endings(gender, features![Nominative Singular])[0];
        let phrase = [&*format!("modern {english}"), &format!("modern{ending} {noun}"), plural];
        [StandIn::noun(&German, words, gender), StandIn::noun(&German, phrase, gender)]
    });
    nouns.flatten().chain(StandIn::regular(&German, OTHERS)).collect()
});

impl Morphology for German {
    fn rules(&self) -> Rules {
        nouns::RULES
    }

    fn form_names(&self) -> &'static [&'static str] {
        &["plural", "genitive", "dative", "dative plural", "compound", "present", "past", "participle"]
    }

    fn parts_of_speech(&self, Target { text, .. }: Target) -> Vec<PartOfSpeech> {
        match text {
            _ if text.starts_with(verbs::REFLEXIVE) => vec![Verb],
            _ if text.contains(char::is_uppercase) => vec![Noun],
            _ if text.contains(' ') => Vec::new(),
            _ if self.looks_like_verb(text) => vec![Verb],
            _ => vec![Adjective],
        }
    }

    fn noun(&self, target: Target) -> Option<Paradigm> {
        nouns::paradigm(target)
    }

    fn adjective(&self, target: Target) -> Option<Paradigm> {
        adjectives::paradigm(target.text)
    }

    fn verb(&self, target: Target) -> Option<Paradigm> {
        verbs::paradigm(target)
    }

    fn verbal_noun(&self, target: Target) -> Option<Paradigm> {
        let text = &capitalised(Some(target.text).filter(|verb| verbs::is_infinitive(verb))?);
        let grammar = &Grammar { gender: Some(Neuter), ..Grammar::default() };
        let mut noun = nouns::paradigm(Target { text, grammar, ..target })?;
        noun.cells.retain(|cell| !cell.is_plural());
        Some(noun)
    }

    fn noun_endings(&self) -> &'static [(&'static str, &'static str)] {
        &[("s", ""), ("es", ""), ("n", ""), ("en", "")]
    }

    fn head<'p>(&self, phrase: &'p str) -> &'p str {
        phrase.rsplit(' ').next().unwrap_or(phrase)
    }

    /// A plural shows no gender, except in `eine der Pumpen`.
    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, is_plural: bool, before: &str) -> bool {
        let mut nearest = before.split_whitespace().rev().take(4).map(str::to_lowercase);
        is_plural && !nearest.any(|word| articles::picks_one(&word)) || one.gender() == other.gender()
    }

    fn refit(&self, exchange: &Exchange) -> Vec<Refit> {
        super::exchange::refit(exchange)
    }

    fn governed(&self, word: &str) -> Option<Governed> {
        articles::governed(word)
    }

    fn place_of_determiner(&self, before: &str) -> Option<Range<usize>> {
        articles::place(before)
    }

    fn avoid_case(&self, paradigm: &Paradigm, form: &str, before: &str) -> Vec<(Range<usize>, String)> {
        articles::avoid_genitive(paradigm, form, before).into_iter().collect()
    }

    fn stem_in_compounds<'f>(&self, form: &'f str) -> Option<&'f str> {
        compounds::stem(form)
    }

    fn concord(&self, noun: &Replacement) -> Option<Concord> {
        super::concord::of(noun)
    }

    fn other_cases(&self, word: &str) -> Vec<String> {
        links::among(articles::CASES, word)
    }

    fn last_part(&self, noun: &str, dictionary: Dictionary) -> Option<usize> {
        compounds::last_part(noun, dictionary)
    }

    fn links(&self) -> Families {
        articles::LINKS
    }

    fn stand_ins(&self) -> &'static [StandIn] {
        &STAND_INS
    }

    fn fit(
        &self,
        paradigm: &Paradigm,
        sentence: &str,
        span: Range<usize>,
        may_change: &dyn Fn(usize) -> bool,
    ) -> Vec<(Range<usize>, String)> {
        match paradigm.part_of_speech {
            Verb => verbs::place_particle(paradigm, sentence, span, may_change),
            _ => compounds::link(paradigm, sentence, span, may_change),
        }
    }
}
