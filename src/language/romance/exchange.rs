//! The determiner of a noun that takes the place of one of another gender or first sound.

use super::Romance;
use crate::language::morphology::{Exchange, Paradigm, Refit};
use crate::language::rows::{self, Row};

impl Romance {
    pub(super) fn with_new_determiner(&self, exchange: &Exchange) -> Vec<Refit> {
        if exchange.old.gender() != exchange.new.gender() && !self.only_determiner_agrees(exchange) {
            return Vec::new();
        }
        let form = |row: &Row, noun: &Paradigm| {
            let form = row.form(noun.gender()?, exchange.is_plural, noun.shape)?;
            Some(format!("{form}{}", if form.ends_with('\'') { "" } else { " " }))
        };
        let mut rows = self.determiners.iter().chain(&self.elisions);
        match rows.find_map(|row| exchange.replacing(&form(row, exchange.old)?, &form(row, exchange.new)?)) {
            Some(before) => exchange.with_before(&before),
            None if exchange.follows_only(self.tables.prepositions) => exchange.unchanged(),
            None => Vec::new(),
        }
    }

    fn only_determiner_agrees(&self, exchange: &Exchange) -> bool {
        let words = exchange.before.rsplit([' ', '\'', '’']).filter(|word| !word.is_empty());
        let mut nearest = words.skip(1).take(2).map(str::to_lowercase);
        let is_elided = |word: &str| self.is_preposition(&format!("{word}'"));
        let leads = |word: &str| {
            self.is_preposition(word) || is_elided(word) || rows::governed(&self.determiners, word).is_some()
        };
        exchange.has_only_complements(leads)
            && !nearest.any(|word| self.predeterminers.iter().any(|row| row.has(&word)))
    }
}
