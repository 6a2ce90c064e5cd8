//! A noun with the adjectives that agree with it, and with a complement that does not change.

use super::adjectives::Adjective;
use super::nouns::{Noun, is_listed};
use super::tables::Slavic;
use crate::features;
use crate::language::dictionary::{Dictionary, Known};
use crate::language::features::Features;
use crate::language::grammar::PartOfSpeech;
use crate::language::morphology::{Paradigm, Shape, Target, is_ordinary, phrase};

const NOMINATIVES: [Features; 4] = [
    features![Masculine Singular],
    features![Feminine Singular],
    features![Neuter Singular],
    features![Plural],
];

impl Noun {
    /// What an adjective shows of it in one of its cells.
    fn agreement(&self, cell: Features) -> Features {
        cell.with(self.gender.value).with(self.animacy)
    }
}

impl Slavic {
    pub(super) fn phrase(&self, target: Target) -> Option<Paradigm> {
        let words = Vec::from_iter(target.text.split(' '));
        let head = words
            .windows(2)
            .take_while(|pair| self.leads_to_noun(target.dictionary, pair[0], pair[1]))
            .count();
        let mut noun = self.decline(target, words[head], head)?;
        let adjectives =
            self.adjectives(target.dictionary, &words, head, noun.agreement(noun.forms.first()?.0));
        let genitive = noun.forms.iter().find(|(features, _)| *features == features![Genitive Singular]);
        let paucal =
            genitive.filter(|_| self.tables.has_paucal).map(|(_, form)| (features![Paucal], form.clone()));
        noun.forms.extend(paucal);

        let shape = if adjectives.iter().any(Option::is_some) { Shape::Phrase } else { Shape::Plain };
        let mut paradigm = Paradigm::new(PartOfSpeech::Noun, shape);
        (paradigm.gender, paradigm.animacy) = (Some(noun.gender.clone()), Some(noun.animacy));
        for (features, form) in &noun.forms {
            let declined =
                words.iter().zip(&adjectives).enumerate().map(|(nth, (&word, adjective))| match adjective {
                    _ if nth == head => form.clone(),
                    Some(adjective) => Known::sure(adjective.form(self.tables, noun.agreement(*features))),
                    None => Known::sure(word.to_owned()),
                });
            let given =
                target.grammar.form(&features.name()).filter(|own| own.split(' ').count() == words.len());
            paradigm
                .push(*features, given.map_or_else(|| phrase(declined), |own| Known::sure(own.to_owned())));
        }
        Some(paradigm)
    }

    /// Whether the noun of a phrase comes after its `word`. An adjective may be the noun itself, as in
    /// `zmienna lokalna` and `переменная окружения`, and a name may stand before it.
    fn leads_to_noun(&self, dictionary: Dictionary, word: &str, next: &str) -> bool {
        let is_adjective = |word, features| self.adjective_in(dictionary, word, features).is_some();
        let is_plain =
            is_ordinary(next) && !self.tables.prepositions.iter().any(|(own, _)| own.contains(next));
        let Some(features) = NOMINATIVES.into_iter().find(|&features| is_adjective(word, features)) else {
            return is_plain && !is_ordinary(word);
        };
        if !is_listed(dictionary, word) {
            // After a singular, a noun that is not in its dictionary form is a complement.
            let is_complement = !is_adjective(word, features![Plural])
                && !is_adjective(next, features)
                && !is_listed(dictionary, next)
                && self.is_noun(dictionary, next);
            return is_plain && !is_complement;
        }
        let has_gender =
            dictionary.tags(next).any(|tag| tag.gender().is_some() && tag.gender() == features.gender);
        has_gender && !is_adjective(next, features)
    }

    /// For each word, the adjective that it is, if it agrees with the `head`, which has the `given` features.
    fn adjectives<'w>(
        &self,
        dictionary: Dictionary,
        words: &[&'w str],
        head: usize,
        given: Features,
    ) -> Vec<Option<Adjective<'w>>> {
        let adjective = |word: &&'w str| self.adjective_in(dictionary, word, given);
        let after =
            words[head + 1..].iter().filter(|_| self.tables.has_adjectives_after).map_while(adjective);
        let mut found =
            Vec::from_iter(words[..head].iter().map(adjective).chain([None]).chain(after.map(Some)));
        found.resize(words.len(), None);
        found
    }
}
