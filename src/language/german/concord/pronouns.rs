//! The pronouns that may stand for a German noun.

use super::phrase::{CASES, Phrase, cases_after, narrow};
use crate::language::WordList;
use crate::language::concord::{Change, Gap, Tie};
use crate::language::german::declension::{Declension, LIKE_DIESER};

const RELATIVE: Declension =
    [["der", "die", "das"], ["den", "die", "das"], ["dem", "der", "dem"], ["dessen", "deren", "dessen"]];
const PERSONAL: Declension = [["er", "sie", "es"], ["ihn", "sie", "es"], ["ihm", "ihr", "ihm"], [""; 3]];
const POSSESSIVE: [&str; 3] = ["sein", "ihr", "sein"];

impl Phrase<'_> {
    /// The `nth` word in the new gender, if it is the `stem` with one of these endings in an old one.
    pub fn declined(&self, nth: usize, stem: &str, endings: &[[&str; 3]], tie: Tie) -> Option<Change> {
        let own = self.words[nth].text.strip_prefix(stem)?;
        let mut cases = Vec::from_iter(
            (0..endings.len()).filter(|&case| self.old.iter().any(|&old| endings[case][old] == own)),
        );
        narrow(&mut cases, |&case| {
            cases_after(self.words.before(nth)).is_some_and(|own| own.contains(&CASES[case]))
        });
        let forms = Vec::from_iter(cases.iter().map(|&case| [stem, endings[case][self.new]].concat()));
        (!forms.is_empty()).then(|| self.words.change(nth..nth + 1, &forms, tie))
    }

    pub fn pronoun(&self, nth: usize) -> Option<Change> {
        let word = Some(&self.words[nth]).filter(|word| !word.is_capitalised)?;
        let first = nth - usize::from(cases_after(self.words.before(nth)).is_some());
        if self.words[first].gap == Gap::Comma {
            // `die Entscheidung, die Steuer zu erhöhen` has an article.
            let may_be_article = !WordList("dessen deren").contains(&word.text)
                && self
                    .words
                    .after(nth)
                    .is_some_and(|next| next.is_capitalised || self.is_adjective(nth + 1));
            let tie = if first == self.words.noun + 1 && !may_be_article { Tie::Certain } else { Tie::Open };
            let relative = self
                .declined(nth, "", &RELATIVE, tie)
                .or_else(|| self.declined(nth, "welch", &LIKE_DIESER[..3], tie));
            if relative.is_some() {
                return relative;
            }
        }
        self.noun.may_have_pronoun.then_some(())?;
        let ending = self.old.iter().find_map(|&old| word.text.strip_prefix(POSSESSIVE[old]));
        let ending = ending.filter(|ending| ["", "e", "em", "en", "er", "es"].contains(ending));
        let has_noun =
            self.words.after(nth).is_some_and(|next| next.is_capitalised || self.is_adjective(nth + 1));
        match ending.filter(|_| has_noun) {
            Some(ending) => {
                Some(self.words.change(nth..nth + 1, &[[POSSESSIVE[self.new], ending].concat()], Tie::Open))
            }
            None => self.declined(nth, "", &PERSONAL, Tie::Open),
        }
    }
}
