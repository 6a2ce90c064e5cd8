//! The article of a German noun that takes the place of one of another gender.

use crate::features;
use crate::language::WordList;
use crate::language::features::Features;
use crate::language::grammar::Gender;
use crate::language::morphology::{Exchange, Refit};

/// The cell of each case, for a masculine, a feminine and a neuter noun. A feminine one has only two.
const CELLS: [[Features; 3]; 4] = [
    [features![Nominative Singular]; 3],
    [features![Accusative Singular], features![Nominative Singular], features![Accusative Singular]],
    [features![Dative Singular]; 3],
    [features![Genitive Singular], features![Dative Singular], features![Genitive Singular]],
];
type Declension = [[&'static str; 3]; 4];
const DEFINITE: Declension = [["er", "ie", "as"], ["en", "ie", "as"], ["em", "er", "em"], ["es", "er", "es"]];
const LIKE_EIN: Declension = [["", "e", ""], ["en", "e", ""], ["em", "er", "em"], ["es", "er", "es"]];
const LIKE_DIESER: Declension =
    [["er", "e", "es"], ["en", "e", "es"], ["em", "er", "em"], ["es", "er", "es"]];
const DETERMINERS: [(WordList, Declension); 3] = [
    (WordList("d"), DEFINITE),
    (WordList("ein kein mein dein ihr unser"), LIKE_EIN),
    (WordList("dies jed welch"), LIKE_DIESER),
];
/// Prepositions that merge with the article, each in its case.
const CONTRACTIONS: [(usize, [&str; 3]); 6] = [
    (1, ["in den", "in die", "ins"]),
    (2, ["im", "in der", "im"]),
    (2, ["am", "an der", "am"]),
    (2, ["beim", "bei der", "beim"]),
    (2, ["vom", "von der", "vom"]),
    (2, ["zum", "zur", "zum"]),
];
const PREPOSITIONS: WordList = WordList(
    "als an auf aus bei durch für gegen hinter in mit nach neben ohne per pro um unter von vor zu über",
);

pub fn refit(exchange: &Exchange) -> Vec<Refit> {
    let column = |gender| {
        [Gender::Masculine, Gender::Feminine, Gender::Neuter].iter().position(|own| Some(*own) == gender)
    };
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
