//! The article of a German noun that takes the place of one of another gender.

use super::declension::{CONTRACTIONS, DETERMINERS, column};
use crate::features;
use crate::language::WordList;
use crate::language::features::Features;
use crate::language::morphology::{Exchange, Refit};

/// The cell of each case, for a masculine, a feminine and a neuter noun. A feminine one has only two.
const CELLS: [[Features; 3]; 4] = [
    [features![Nominative Singular]; 3],
    [features![Accusative Singular], features![Nominative Singular], features![Accusative Singular]],
    [features![Dative Singular]; 3],
    [features![Genitive Singular], features![Dative Singular], features![Genitive Singular]],
];
const PREPOSITIONS: WordList = WordList(
    "als an auf aus bei durch für gegen hinter in mit nach neben ohne per pro um unter von vor zu über",
);

pub fn refit(exchange: &Exchange) -> Vec<Refit> {
    if exchange.is_plural || has_relative_clause(exchange.after) {
        return Vec::new();
    }
    let (Some(old), Some(new)) = (column(exchange.old.gender()), column(exchange.new.gender())) else {
        return Vec::new();
    };
    let in_case = |case: usize, [was, is]: [String; 2]| {
        let before = exchange
            .replacing(&(was + " "), &(is + " "))
            .filter(|_| exchange.cells.contains(&CELLS[case][old]))?;
        Some(Refit { before, cell: CELLS[case][new] })
    };
    let contracted = CONTRACTIONS
        .iter()
        .filter_map(|(case, words)| in_case(*case, [old, new].map(|nth| words[nth].to_owned())));
    let mut refits = Vec::from_iter(contracted);
    if refits.is_empty() {
        let possible = if follows_preposition(exchange.before) { 1..3 } else { 0..4 };
        for (stem, endings) in
            DETERMINERS.iter().flat_map(|(stems, endings)| stems.words().map(move |stem| (stem, endings)))
        {
            let cases = endings.iter().enumerate().filter(|(case, _)| possible.contains(case));
            refits.extend(cases.filter_map(|(case, own)| {
                in_case(case, [old, new].map(|nth| format!("{stem}{}", own[nth])))
            }));
        }
    }
    // Without an article a noun shows no case.
    if refits.is_empty() && exchange.follows_only(PREPOSITIONS) {
        refits.push(Refit { before: exchange.before.to_owned(), cell: CELLS[0][new] });
    }
    refits
}

/// Whether the word before the article governs the accusative or the dative. `als` governs no case.
fn follows_preposition(before: &str) -> bool {
    let word = before.split_whitespace().nth_back(1).unwrap_or_default().to_lowercase();
    word != "als" && PREPOSITIONS.contains(&word)
}

/// Its pronoun may follow a preposition.
fn has_relative_clause(after: &str) -> bool {
    let is_pronoun =
        |word: &str| WordList("der die das den dem dessen deren").contains(word) || word.starts_with("welch");
    after.split(',').skip(1).any(|clause| clause.split_whitespace().take(2).any(is_pronoun))
}
