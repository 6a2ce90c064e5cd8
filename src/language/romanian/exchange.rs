//! The determiner of a Romanian noun that takes the place of one of another gender.

use crate::features;
use crate::language::WordList;
use crate::language::features::Definiteness::Definite;
use crate::language::grammar::Gender;
use crate::language::morphology::{Exchange, Paradigm, Refit};

/// Before a masculine or neuter singular, and before a feminine one.
const DETERMINERS: [[&str; 2]; 5] = [
    ["un ", "o "],
    ["unui ", "unei "],
    ["acest ", "această "],
    ["acestui ", "acestei "],
    ["niciun ", "nicio "],
];
const PREPOSITIONS: WordList = WordList("ca cu de despre din după fără în la pe pentru prin sub");
const LEADING: WordList = WordList("ca cu de despre din după fără în într la pe pentru prin sub un o");
/// A noun with its article has no adjective before it but these.
const BEFORE_DEFINITE: WordList = WordList("tot toată toți toate tuturor dintre");

pub fn refit(exchange: &Exchange) -> Vec<Refit> {
    let column = |noun: &Paradigm| Some(usize::from(noun.gender()? == Gender::Feminine));
    let (Some(old), Some(new)) = (column(exchange.old), column(exchange.new)) else { return Vec::new() };
    if !exchange.has_only_complements(|word| LEADING.contains(word)) {
        return Vec::new();
    }
    let is_definite = exchange.cells.iter().all(|cell| cell.has(Definite));
    let begins = exchange.follows_only(WordList(""));
    match DETERMINERS.iter().find_map(|words| exchange.replacing(words[old], words[new])) {
        Some(before) if !exchange.is_plural => exchange.with_before(&before),
        None if exchange.follows_only(PREPOSITIONS)
            || is_definite && (begins || !exchange.follows_only(BEFORE_DEFINITE)) =>
        {
            {
                // Only a determiner shows that case.
                exchange
                    .unchanged()
                    .into_iter()
                    .filter(|refit| !refit.cell.has(features![Indefinite Genitive]))
                    .collect()
            }
        }
        _ => Vec::new(),
    }
}
