//! The words beyond a noun's phrase that may agree with it: pronouns, and what is said of it.

use std::ops::Range;

use super::Tie;
use super::head_first::Walk;
use super::lexis::Adjective;
use super::words::{Gap, Word};
use crate::language::grammar::Gender::{self, Feminine};
use crate::language::morphology::Shape;
use crate::language::rows::Row;

/// How far before a noun's phrase a word may agree with it, as in `Foi ontem anunciado um acordo`.
const REACH_BACK: usize = 3;
/// The same for how far an adjective may stand from its copula.
const REACH_OF_COPULA: usize = 4;

impl<'a> Walk<'a> {
    pub(super) fn distant_words(&mut self) {
        let near = self.phrase.start.saturating_sub(REACH_BACK)..self.phrase.start;
        let before =
            (0..self.phrase.start).filter(|nth| !self.has_preposition && (*nth == 0 || near.contains(nth)));
        let mut last_offered = None;
        for nth in Vec::from_iter(before).into_iter().chain(self.phrase.end..self.words.len()) {
            if let Some((words, forms)) = self.pronoun(nth) {
                self.offer(words, &forms, Tie::Open);
            } else if let Some(forms) = self.predicate(nth, last_offered) {
                self.offer(nth..nth + 1, &forms, Tie::Open);
                last_offered = Some(nth);
            }
        }
    }

    /// The pronoun that ends with the `nth` word, with the forms that it may get.
    fn pronoun(&self, nth: usize) -> Option<(Range<usize>, Vec<&'a str>)> {
        let (lexis, word) = (self.lexis, &self.words[nth]);
        (nth > self.words.noun && !word.is_capitalised).then_some(())?;
        let next = self.words.after(nth).filter(|_| word.gap != Gap::Hyphen);
        let shape = || next.map_or(Shape::Plain, |next| self.shape_of(&next.text));
        let among = |rows: &'a [Row]| {
            self.words.ending_with(nth).find_map(|(words, text)| {
                let own = rows.iter().filter(|row| row.has_in(self.apart.from, &text));
                let forms = Vec::from_iter(own.filter_map(|row| row.form_in(self.apart.to, shape())));
                (!forms.is_empty()).then_some((words, forms))
            })
        };
        let [personal, objects, others] = &lexis.pronouns;
        let of_source = || among(personal).or_else(|| among(objects).filter(|_| !self.is_article(nth)));
        among(others).or_else(|| self.noun.may_have_pronoun.then(of_source)?)
    }

    /// An object's pronoun may look like one, but it stands with a verb.
    fn is_article(&self, nth: usize) -> bool {
        let (lexis, word) = (self.lexis, &self.words[nth]);
        let is_verb = |next: &Word| {
            let is_other = next.is_capitalised || next.is_number() || lexis.is_determiner(&next.text);
            !is_other
                && !lexis.tables.relative_pronouns.contains(&next.text)
                && lexis.is_verb(&next.text, self.noun.dictionary)
        };
        word.gap != Gap::Hyphen
            && lexis.is_determiner(&word.text)
            && !self.words.after(nth).is_some_and(is_verb)
    }

    /// The new forms of the `nth` word, if it may be said of the noun. So may what goes with the one `last_offered`.
    fn predicate(&self, nth: usize, last_offered: Option<usize>) -> Option<Vec<String>> {
        let (lexis, tables, word) = (self.lexis, self.lexis.tables, &self.words[nth]);
        let is_passed =
            |&at: &usize| self.is_adverb(at) || tables.conjunctions.contains(&self.words[at].text);
        let joined = (0..nth).rev().take_while(|&at| self.words[at + 1].is_joined());
        let previous = joined.clone().find(|at| !is_passed(at));
        let before = previous.map_or("", |at| &self.words[at].text);
        let follows_copula = tables.copulas.contains(before) && self.may_be_subject(nth);
        let next = self.words.after(nth).map_or("", |next| &next.text);
        if let Some((_, row)) = self.determiner(nth).filter(|_| !word.is_capitalised) {
            // `Este é o preço`, and `é um dos melhores`
            let stands_alone = tables.copulas.contains(next)
                || follows_copula && (lexis.is_adverb(next) || lexis.is_preposition(next));
            let is_old = row.has_in(self.apart.from, &word.text) && !lexis.is_preposition(&word.text);
            return (stands_alone && is_old).then(|| vec![row.with_stem("", self.apart.to)]);
        }
        let is_free = match previous {
            _ if word.is_capitalised => false,
            None => true,
            Some(_) if follows_copula || previous == last_offered => true,
            // French has `la décision qu'il a prise`.
            Some(_) if tables.auxiliaries.contains(before) => {
                tables.agrees_with_object && self.has_clause_before(nth)
            }
            Some(_) => {
                !tables.copulas.contains(before)
                    && !lexis.is_preposition(before)
                    && !lexis.is_determiner(before)
            }
        };
        let forms = match lexis.adjective(&word.text, self.apart, self.noun.dictionary).filter(|_| is_free)? {
            Adjective::Sure(form) => vec![form],
            Adjective::Possible(forms)
                if follows_copula || previous.is_some() && previous == last_offered =>
            {
                forms
            }
            _ => return None,
        };
        // In `o projeto de lei aprovado` and `este în mod firesc incapabil`, the word before need not be its noun.
        let is_complement = previous == Some(self.phrase.end + 1)
            && lexis.bare_prepositions.contains(&self.words[self.phrase.end].text);
        let is_near_copula =
            joined.take(REACH_OF_COPULA).any(|at| tables.copulas.contains(&self.words[at].text));
        let is_adverbial = is_near_copula && !self.has_preposition;
        let is_claimed = !follows_copula
            && !is_complement
            && !is_adverbial
            && previous != last_offered
            && self.is_like_old_noun(before);
        (!is_claimed).then_some(forms)
    }

    /// Whether a word is a noun or an adjective of the gender that the noun had.
    fn is_like_old_noun(&self, word: &str) -> bool {
        let (lexis, dictionary) = (self.lexis, self.noun.dictionary);
        let is_old = |gender: &Gender| (*gender == Feminine) == (self.apart.from % 2 == 1);
        !lexis.tables.auxiliaries.contains(word)
            && (lexis.genders(word, dictionary).iter().any(is_old)
                || matches!(lexis.adjective(word, self.apart, dictionary), Some(Adjective::Sure(_))))
    }

    /// Whether a relative pronoun stands between the noun and the `nth` word.
    fn has_clause_before(&self, nth: usize) -> bool {
        let between = self.words.get(self.phrase.end..nth).unwrap_or_default();
        between.iter().any(|word| self.lexis.tables.relative_pronouns.contains(&word.text))
    }

    /// After a preposition the noun is no subject. But a pronoun for it may be, and so may `a maioria dos projetos`.
    fn may_be_subject(&self, nth: usize) -> bool {
        let is_share = || self.words[..self.phrase.start].iter().rev().take(REACH_BACK).any(Word::is_number);
        !self.has_preposition
            || self.noun.is_plural
            || self.noun.may_have_pronoun
            || is_share()
            || self.has_clause_before(nth)
    }
}
