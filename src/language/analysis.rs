//! Decides what kind of word a term's target is at one place, and gives its paradigm.

use super::Language;
use super::dictionary::{Dictionary, folded};
use super::features::Features;
use super::grammar::Grammar;
use super::grammar::PartOfSpeech::{self, Adjective, Noun, Other, ProperNoun, Verb};
use super::letters::unified;
use super::lexicon::{Lexicon, Tag};
use super::morphology::{Morphology, Paradigm, Site, Target, bases};
use super::syntax::{Syntax, Usage};

/// The grammar of one pair of languages.
#[derive(Clone, Copy)]
pub struct Analyser<'a> {
    pub syntax: Option<&'static dyn Syntax>,
    pub morphology: &'static dyn Morphology,
    pub lexicon: Option<&'a Lexicon>,
}

impl<'a> Analyser<'a> {
    /// There is none for a target language without a morphology.
    pub fn new(source: &dyn Language, target: &dyn Language, lexicon: Option<&'a Lexicon>) -> Option<Self> {
        Some(Self { syntax: source.syntax(), morphology: target.morphology()?, lexicon })
    }

    pub fn dictionary(self) -> Dictionary<'a> {
        Dictionary { lexicon: self.lexicon, rules: self.morphology.rules() }
    }

    /// Whether the lexicon has a word, perhaps without a noun's ending.
    pub fn knows(self, word: &str) -> bool {
        let word = word.to_lowercase();
        bases(&word, self.morphology.noun_endings())
            .any(|base| self.dictionary().tags(&base).next().is_some())
    }

    /// Whether it has the word as a noun or an adjective.
    pub fn is_nominal(self, word: &str) -> bool {
        let word = word.to_lowercase();
        let bases = bases(&word, self.morphology.noun_endings())
            .chain(bases(&word, self.morphology.adjective_endings()));
        bases.flat_map(|base| self.dictionary().tags(&base)).any(|tag| tag != Tag::Verb)
    }

    pub fn lists_verb(self, infinitive: &str) -> bool {
        self.dictionary().tags(infinitive).any(|tag| tag == Tag::Verb)
    }

    /// Each noun of the lexicon of which `word` is a form in this number, with the features of the cells that have it.
    /// There is none for a homograph, or for a word that may be an adjective unless it `is_surely_noun`.
    pub fn noun_readings(
        self,
        word: &str,
        is_plural: bool,
        is_surely_noun: bool,
    ) -> Vec<(Paradigm, Vec<Features>)> {
        let (word, dictionary) = (String::from_iter(word.chars().map(unified)), self.dictionary());
        if !is_surely_noun
            && dictionary.tags(&word).any(|tag| matches!(tag, Tag::Adjective | Tag::FeminineAdjective))
        {
            return Vec::new();
        }
        if !self.morphology.needs_lexicon() {
            return self.readings_by_rule(&word, is_plural);
        }
        let bases = bases(&word, self.morphology.noun_endings());
        let mut readings = Vec::new();
        for base in bases.filter(|base| dictionary.tags(base).any(|tag| tag.gender().is_some())) {
            let Some(paradigm) =
                self.morphology.paradigm(&base, Noun, Grammar::NONE, is_plural, self.lexicon)
            else {
                continue;
            };
            let cells = paradigm.cells.iter().filter(|cell| {
                cell.text.value.chars().map(unified).eq(word.chars())
                    && !cell.begins_compound()
                    && cell.is_plural() == is_plural
            });
            let features = Vec::from_iter(cells.map(|cell| cell.features));
            if !features.is_empty() {
                readings.push((paradigm, features));
            }
        }
        let is_sure =
            |(paradigm, _): &(Paradigm, _)| paradigm.gender.as_ref().is_some_and(|gender| !gender.is_guessed);
        if readings.iter().all(is_sure) { readings } else { Vec::new() }
    }

    /// The same for a word that stands after the text `before`, and whose source `is_plural` or not.
    pub fn noun_readings_after(
        self,
        before: &str,
        word: &str,
        is_plural: bool,
        is_surely_noun: bool,
    ) -> Vec<(Paradigm, Vec<Features>)> {
        let mut readings = self.noun_readings(word, is_plural, is_surely_noun);
        if self.morphology.sentence_chooses_number() {
            for (other, cells) in self.noun_readings(word, !is_plural, is_surely_noun) {
                match readings
                    .iter_mut()
                    .find(|(own, _)| own.text(Features::NONE) == other.text(Features::NONE))
                {
                    Some((_, own)) => own.extend(cells),
                    None => readings.push((other, cells)),
                }
            }
        }
        for (noun, cells) in &mut readings {
            self.morphology.narrow(cells, noun, Site { before, is_plural, dictionary: self.dictionary() });
        }
        readings
    }

    /// A noun is then in the number that its spelling shows.
    fn readings_by_rule(self, word: &str, is_plural: bool) -> Vec<(Paradigm, Vec<Features>)> {
        let paradigm = self.morphology.paradigm(word, Noun, Grammar::NONE, is_plural, None);
        let own = paradigm.filter(|own| own.cells[0].is_plural() == is_plural);
        Vec::from_iter(own.map(|own| (own.clone(), vec![own.cells[0].features])))
    }

    /// Whether a `word` is an adjective after the text `before` it. After a preposition it is rather a noun.
    pub fn is_adjective(self, word: &str, before: &str, language: &dyn Language) -> bool {
        let word = folded(word);
        let previous = before.trim_end().rsplit(' ').next().unwrap_or_default();
        let bases = bases(&word, self.morphology.adjective_endings());
        let mut tags = bases.flat_map(|base| self.dictionary().tags(&base));
        self.morphology.governed_by_adjective(&word).is_some()
            || tags.any(|tag| matches!(tag, Tag::Adjective | Tag::FeminineAdjective))
                && !language.is_preposition(previous)
                && !previous.ends_with(['\'', '’'])
    }

    /// Whether a phrase has a noun with a case ending or an article, and so is not as a dictionary lists it.
    pub fn is_declined(self, phrase: &str) -> bool {
        let head = self.morphology.head(phrase);
        self.morphology.needs_lexicon()
            && self.dictionary().tags(head).all(|tag| tag.gender().is_none())
            && [false, true]
                .into_iter()
                .any(|is_plural| !self.noun_readings(head, is_plural, true).is_empty())
    }

    /// The classes that a target may have, the likeliest first.
    pub fn classes(self, source: &str, text: &str, grammar: &Grammar, usage: Usage) -> Vec<PartOfSpeech> {
        let implied = (grammar.gender.is_some() || grammar.is_plural).then_some(Noun);
        if let Some(class) = grammar.part_of_speech.or(implied) {
            return vec![class];
        }
        let by_spelling = self.syntax.and_then(|syntax| syntax.class_by_spelling(source));
        if by_spelling == Some(Other) {
            return Vec::new();
        }
        let dictionary = self.dictionary();
        let mut classes =
            self.morphology.parts_of_speech(Target { text, grammar, is_source_plural: false, dictionary });
        let is_head = usage.has_determiner && !usage.may_modify;
        let order = match by_spelling {
            _ if usage.is_verb => [Verb, Adjective, Noun],
            Some(Adjective) if !is_head => [Adjective, Noun, Verb],
            _ if usage.has_determiner => [Noun, Adjective, Verb],
            _ => [Noun, Verb, Adjective],
        };
        classes.sort_by_key(|class| order.iter().position(|own| own == class));
        classes.dedup();
        // A noun cannot be declined in the place of a verb.
        if classes == [Noun] && usage.is_verb { Vec::new() } else { classes }
    }

    /// The noun for a verb that its source uses as one, as in `the mounting of a drive`.
    pub fn verbal_noun(self, text: &str, grammar: &Grammar, usage: Usage) -> Option<Paradigm> {
        let is_wanted = grammar.part_of_speech == Some(Verb)
            && usage.has_determiner
            && !usage.may_modify
            && !usage.is_verb;
        let target = Target { text, grammar, is_source_plural: false, dictionary: self.dictionary() };
        is_wanted.then(|| self.morphology.verbal_noun(target))?
    }

    pub fn paradigm(
        self,
        source: &str,
        text: &str,
        grammar: &Grammar,
        class: PartOfSpeech,
    ) -> Option<Paradigm> {
        let is_source_plural = self.syntax.is_some_and(|syntax| syntax.is_plural(source));
        let mut paradigm = self.morphology.paradigm(text, class, grammar, is_source_plural, self.lexicon)?;
        if grammar.is_invariable || class == ProperNoun && grammar.forms.is_empty() && source == text {
            paradigm.fix(text);
        }
        Some(paradigm)
    }
}
