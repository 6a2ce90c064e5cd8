//! English as a target: plurals, tenses, and `a` or `an`. Rules do for it, so it has no lexicon.

use std::ops::Range;
use std::sync::LazyLock;

use super::sound::shape;
use super::{English, verbs};
use crate::features;
use crate::language::concord::{Concord, Replacement};
use crate::language::dictionary::{Known, Rules};
use crate::language::grammar::Gender;
use crate::language::grammar::PLURAL;
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::morphology::{
    Exchange, Families, Governed, Morphology, Paradigm, Refit, StandIn, Target,
};
use crate::language::syntax::Syntax;
use crate::language::{Language, WordList};

const COUNTED: WordList = WordList("system machine product strategy tool company element object engine area");
const MASS_NOUNS: WordList = WordList("music tourism energy alcohol");
const VERBS: WordList = WordList("verify modify define install");
/// These have no plural in `-s`.
const UNCHANGING: WordList = WordList(
    "advice aircraft baggage data equipment evidence feedback firmware furniture hardware information knowledge \
     luggage machinery metadata personnel research series software species storage",
);

static STAND_INS: LazyLock<Vec<StandIn>> = LazyLock::new(|| {
    let nouns = [COUNTED, MASS_NOUNS].into_iter().flat_map(WordList::words).map(|word| (Noun, word, word));
    let words = Vec::from_iter(nouns.chain(VERBS.words().map(|word| (Verb, word, word))));
    let mut all = StandIn::regular(&English, &words);
    all.iter_mut().for_each(|own| own.is_mass_noun = MASS_NOUNS.contains(&own.english));
    all
});

impl Morphology for English {
    fn rules(&self) -> Rules {
        &[]
    }

    fn form_names(&self) -> &'static [&'static str] {
        &[PLURAL, "present", "past", "participle"]
    }

    fn parts_of_speech(&self, Target { text, .. }: Target) -> Vec<PartOfSpeech> {
        match self.class_by_spelling(text) {
            _ if text.starts_with("to ") => vec![Verb],
            Some(PartOfSpeech::Other) => Vec::new(),
            Some(_) => vec![Noun, Adjective],
            None if text.contains(' ') => vec![Noun],
            None => vec![Noun, Verb],
        }
    }

    fn noun(&self, Target { text, grammar, .. }: Target) -> Option<Paradigm> {
        let mut paradigm = Paradigm::new(Noun, shape(text));
        let given = grammar.form(PLURAL);
        if grammar.is_plural || given.is_none() && self.is_plural(text) {
            paradigm.push(features![Plural], Known::sure(text.to_owned()));
            return Some(paradigm);
        }
        let by_rule = || match UNCHANGING.contains(self.head(text)) {
            true => Known::sure(text.to_owned()),
            false => Known::guessed(super::plural(text)),
        };
        paradigm.push(features![Singular], Known::sure(text.to_owned()));
        paradigm.push(features![Plural], given.map_or_else(by_rule, |given| Known::sure(given.to_owned())));
        Some(paradigm)
    }

    fn adjective(&self, Target { text, .. }: Target) -> Option<Paradigm> {
        let mut paradigm = Paradigm::new(Adjective, shape(text));
        paradigm.push(features![], Known::sure(text.to_owned()));
        Some(paradigm)
    }

    fn verb(&self, Target { text, grammar, .. }: Target) -> Option<Paradigm> {
        let cells = [
            features![Infinitive],
            features![Present Third Singular],
            features![Past],
            features![Participle],
            features![Gerund],
        ];
        let forms = verbs::spelled_forms(text);
        let mut paradigm = Paradigm::new(Verb, shape(&forms[0]));
        for (features, form) in cells.into_iter().zip(forms) {
            let given = grammar.form(&features.name()).map(|given| Known::sure(given.to_owned()));
            paradigm.push(features, given.unwrap_or(Known { value: form, is_guessed: features != cells[0] }));
        }
        Some(paradigm)
    }

    fn needs_lexicon(&self) -> bool {
        false
    }

    fn head<'p>(&self, phrase: &'p str) -> &'p str {
        let before_complement = phrase.split(' ').take_while(|word| !self.is_preposition(word));
        before_complement.last().unwrap_or(phrase)
    }

    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, _: bool, before: &str) -> bool {
        one.shape == other.shape || super::sound::indefinite_article(before).is_none()
    }

    fn refit(&self, exchange: &Exchange) -> Vec<Refit> {
        let mut before = exchange.before.to_owned();
        if let Some((span, article)) = super::sound::article_for(&before, exchange.new.shape) {
            before.replace_range(span, &article);
        }
        exchange.with_before(&before)
    }

    fn governed(&self, _: &str) -> Option<Governed> {
        None
    }

    fn fit_to_sound(&self, before: &str, term: &str, _: Option<Gender>) -> Option<(Range<usize>, String)> {
        super::sound::article_for(before, shape(term))
    }

    fn concord(&self, noun: &Replacement) -> Option<Concord> {
        Some(Concord { cells: noun.cells_that(|_| true), changes: Vec::new() })
    }

    fn links(&self) -> Families {
        &[WordList("of about against at for from in on to with")]
    }

    fn stand_ins(&self) -> &[StandIn] {
        &STAND_INS
    }
}
