//! Agreement in a language whose determiners come before the noun, and whose adjectives mostly follow it.

use std::ops::Range;

use super::lexis::{Adjective, Lexis, Shift};
use super::words::{Gap, Words};
use super::{Change, Replacement, Tie};
use crate::language::features::values::Definite;
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::morphology::Shape;
use crate::language::rows::Row;

/// How many words may stand between a determiner and its noun.
const MOST_LEADING: usize = 4;

/// The search for the words that agree with one noun.
pub(super) struct Walk<'a> {
    pub lexis: &'a Lexis,
    pub noun: &'a Replacement<'a>,
    pub words: &'a Words<'a>,
    /// For the adjectives that stand with the noun, and for all other words.
    beside: Shift,
    pub apart: Shift,
    /// If not, only the noun's first sound matters.
    changes_gender: bool,
    /// The words that stand with the noun.
    pub phrase: Range<usize>,
    has_determiner: bool,
    pub has_preposition: bool,
    changes: Vec<Change>,
}

impl Lexis {
    /// The changes for a noun, and the number of the first word after its adjectives. `column` is that of a word that agrees
    /// with a noun of some gender, and `column_beside` that of an adjective which stands with it.
    pub fn changes(
        &self,
        noun: &Replacement,
        words: &Words,
        column: impl Fn(Gender) -> usize,
        column_beside: impl Fn(Gender) -> usize,
    ) -> (Vec<Change>, usize) {
        let new = noun.new.gender().unwrap_or(Masculine);
        let other = if column(new) == column(Feminine) { Masculine } else { Feminine };
        let mut walk = Walk {
            lexis: self,
            noun,
            words,
            beside: Shift { from: column_beside(other), to: column_beside(new) },
            apart: Shift { from: column(other), to: column(new) },
            changes_gender: noun.gender.is_none_or(|old| column(old) != column(new)),
            phrase: words.noun..words.noun + 1,
            has_determiner: false,
            has_preposition: false,
            changes: Vec::new(),
        };
        walk.words_before();
        walk.adjectives_after();
        if walk.changes_gender {
            walk.distant_words();
        }
        (walk.changes, walk.phrase.end)
    }
}

impl<'a> Walk<'a> {
    pub(super) fn offer(&mut self, words: Range<usize>, forms: &[impl AsRef<str>], tie: Tie) {
        self.changes.push(self.words.change(words, forms, tie));
    }

    pub(super) fn shape_of(&self, word: &str) -> Shape {
        (self.lexis.shape)(word, self.noun.new.gender().unwrap_or(Masculine))
    }

    /// The determiner that ends with the `nth` word, if it has the noun's number.
    pub(super) fn determiner(&self, nth: usize) -> Option<(Range<usize>, &'a Row)> {
        let Shift { from, to } = self.apart;
        self.words.ending_with(nth).find_map(|(words, text)| {
            let fits = |row: &&Row| row.has_in(to, &text) || row.has_in(from, &text);
            Some((words, self.lexis.determiners.iter().find(fits)?))
        })
    }

    /// Whether a word is an article and a preposition alike, as the Portuguese `a` is.
    fn is_ambiguous(&self, nth: usize) -> bool {
        let word = &self.words[nth].text;
        self.lexis.bare_prepositions.contains(word)
            && self.determiner(nth).is_some_and(|(_, row)| row.has_in(1, word) && !row.has_in(0, word))
    }

    /// The words between the noun and its determiner or preposition, the nearest first.
    fn leading_words(&self) -> Vec<(usize, Option<Adjective>)> {
        let (lexis, mut passed) = (self.lexis, Vec::new());
        // No adjective comes before a noun that has the article as its ending.
        let has_article =
            !self.noun.cells.is_empty() && self.noun.cells.iter().all(|cell| cell.has(Definite));
        for nth in (0..self.words.noun).rev().take(if has_article { 0 } else { MOST_LEADING }) {
            let Some(word) = self.words.before(nth + 1) else { break };
            if self.determiner(nth).is_some() {
                break;
            }
            let adjective = lexis
                .leading_adjective(&word.text, self.apart, self.noun.dictionary)
                .or_else(|| lexis.adjective(&word.text, self.beside, self.noun.dictionary));
            let joins_adjectives =
                lexis.is_adverb(&word.text) || lexis.tables.conjunctions.contains(&word.text);
            let is_passed = word.is_number()
                || self.is_numeral(nth)
                || self.words[nth + 1].gap == Gap::Hyphen && !lexis.is_preposition(&word.text)
                || joins_adjectives && !passed.is_empty();
            // A word that the lexicon lacks may be an adjective too, if a determiner comes right before it.
            let may_lead = || {
                let has_determiner = self.words.before(nth).is_some() && self.determiner(nth - 1).is_some();
                has_determiner
                    && !lexis.is_function_word(&word.text)
                    && lexis.genders(&word.text, self.noun.dictionary).is_empty()
            };
            match adjective {
                None if !is_passed && may_lead() => passed.push((nth, Some(Adjective::Possible(Vec::new())))),
                None if !is_passed => break,
                adjective => passed.push((nth, adjective)),
            }
        }
        passed
    }

    /// Whether a word is one, or a part of one such as the Romanian `astfel de`.
    fn is_numeral(&self, nth: usize) -> bool {
        let phrases = [nth, nth + 1].into_iter().flat_map(|last| self.words.ending_with(last));
        let mut own = phrases.filter(|(words, _)| words.contains(&nth));
        own.any(|(_, text)| self.lexis.tables.numerals.contains(&text.replace(' ', "_")))
    }

    fn words_before(&mut self) {
        let passed = self.leading_words();
        let first = self.words.noun - passed.len();
        let opener = self.words.before(first);
        let is_opened = opener.is_some_and(|word| {
            self.lexis.is_preposition(&word.text) || self.determiner(first - 1).is_some()
        });
        let is_doubtful = passed.iter().any(|(_, own)| matches!(own, Some(Adjective::Possible(_))));
        let tie = if is_opened && !is_doubtful { Tie::Certain } else { Tie::Open };
        let mut shape = self.noun.new.shape;
        for (nth, adjective) in passed {
            let text = &self.words[nth].text;
            let listed = self.lexis.adjectives.iter().find(|row| row.has(text));
            match (listed.and_then(|row| row.form_in(self.beside.to, shape)), adjective) {
                (Some(form), _) => {
                    self.offer(nth..nth + 1, &[form], if is_doubtful { tie } else { Tie::Certain })
                }
                _ if !self.changes_gender => {}
                (_, Some(Adjective::Sure(form))) => self.offer(nth..nth + 1, &[form], tie),
                (_, Some(Adjective::Possible(forms))) if is_opened => self.offer(nth..nth + 1, &forms, tie),
                _ => {}
            }
            shape = self.shape_of(text);
        }
        if is_opened {
            self.phrase.start = first;
            self.determiners(shape, tie);
        }
    }

    /// Those before the phrase, whose first word has this `shape`.
    fn determiners(&mut self, mut shape: Shape, tie: Tie) {
        while let Some(word) = self.words.before(self.phrase.start).filter(|_| !self.has_preposition) {
            let nth = self.phrase.start - 1;
            let is_ambiguous = self.is_ambiguous(nth);
            let is_article = !is_ambiguous || self.noun.gender != Some(Masculine);
            let Some((words, row)) = self.determiner(nth).filter(|_| is_article) else {
                self.has_preposition = self.lexis.is_preposition(&word.text);
                self.phrase.start -= usize::from(self.has_preposition);
                break;
            };
            // The model may have given its noun another gender than the lexicon does.
            self.changes_gender |=
                !row.has_in(self.apart.to, &word.text) && row.has_in(self.apart.from, &word.text);
            let Some(form) = row.form_in(self.apart.to, shape) else { break };
            self.offer(
                words.clone(),
                &[form],
                if is_ambiguous && self.has_determiner { Tie::Open } else { tie },
            );
            self.has_preposition = !is_ambiguous && self.lexis.is_preposition(&self.words[words.start].text);
            self.has_determiner |= !self.lexis.bare_prepositions.contains(&word.text) || is_ambiguous;
            (self.phrase.start, shape) = (words.start, self.shape_of(form));
            if self.lexis.tables.relative_pronouns.contains(&word.text) {
                break;
            }
        }
        if self.has_preposition && self.noun.is_plural {
            self.partitive();
        }
    }

    /// The `um` of `um dos projetos`.
    fn partitive(&mut self) {
        let Some(word) = self.words.before(self.phrase.start) else { return };
        let singular = Row::column(self.noun.new.gender().unwrap_or(Masculine), false);
        let shifts = [Shift { from: 1 - singular, to: singular }, self.apart];
        let mut cells = self.lexis.determiners.iter().flat_map(|row| shifts.map(|shift| (row, shift)));
        let found = cells.find(|(row, shift)| row.has_in(shift.from, &word.text));
        if let Some(form) = found.and_then(|(row, shift)| row.form_in(shift.to, Shape::Plain)) {
            self.phrase.start -= 1;
            self.offer(self.phrase.start..self.phrase.start + 1, &[form], Tie::Open);
        }
    }

    fn adjectives_after(&mut self) {
        let (lexis, dictionary) = (self.lexis, self.noun.dictionary);
        // After a bare complement, an adjective may as well belong to the noun before: `política de segurança europeia`.
        let mut tie = if self.has_preposition && !self.has_determiner { Tie::Open } else { Tie::Certain };
        let shift =
            if self.changes_gender { self.beside } else { Shift { from: self.beside.to, ..self.beside } };
        for nth in self.phrase.end..self.words.len() {
            let word = &self.words[nth];
            let is_compared = self.words.after(nth).is_some_and(|next| lexis.is_adverb(&next.text));
            let article = self.determiner(nth).filter(|_| is_compared && !lexis.is_preposition(&word.text));
            let is_verb =
                || lexis.may_be_verb(&word.text, dictionary) && lexis.is_verb(&word.text, dictionary);
            let forms = match lexis.adjective(&word.text, shift, dictionary) {
                _ if word.gap != Gap::Space => break,
                _ if self.is_adverb(nth) => continue,
                _ if lexis.tables.conjunctions.contains(&word.text) && nth > self.words.noun + 1 => {
                    tie = Tie::Open;
                    continue;
                }
                _ if let Some((_, row)) = article => vec![row.with_stem("", self.apart.to)],
                Some(Adjective::Sure(form)) => {
                    if word.is_capitalised || lexis.may_be_verb(&word.text, dictionary) {
                        tie = Tie::Open;
                    }
                    vec![form]
                }
                Some(Adjective::Possible(forms)) if !word.is_capitalised && !is_verb() => {
                    tie = Tie::Open;
                    forms
                }
                Some(Adjective::Common) => Vec::new(),
                _ => break,
            };
            self.phrase.end = nth + 1;
            if self.changes_gender && !forms.is_empty() {
                self.offer(nth..nth + 1, &forms, tie);
            }
        }
    }

    /// Whether a word only grades an adjective, as both words of the Romanian `atât de` do.
    pub(super) fn is_adverb(&self, nth: usize) -> bool {
        let phrase = self.words.ending_with(nth).find(|(words, _)| words.len() > 1);
        self.lexis.is_adverb(&self.words[nth].text)
            || phrase.is_some_and(|(_, text)| self.lexis.tables.adverbs.contains(&text.replace(' ', "_")))
    }
}
