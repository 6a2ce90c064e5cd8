//! The forms of a word that agrees with a noun.

use crate::features;
use crate::language::features::Features;
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::morphology::{Governed, Shape};

/// The masculine, the feminine and their plurals, each by the next sound. Any may be missing. In a row of endings,
/// each begins with `~`.
#[derive(Clone)]
pub struct Row([Vec<String>; 4]);

/// What can follow a word, for each set of a row's columns.
static GOVERNED: [[(&[Gender], Features); 2]; 16] = {
    const GENDERS: [&[Gender]; 4] = [&[], &[Masculine], &[Feminine], &[Masculine, Feminine]];
    let (mut all, mut columns) = ([[(GENDERS[0], Features::NONE); 2]; 16], 0);
    while columns < all.len() {
        all[columns] =
            [(GENDERS[columns % 4], features![Singular]), (GENDERS[columns / 4], features![Plural])];
        columns += 1;
    }
    all
};

impl Row {
    /// A single cell serves for all four.
    pub fn parse(row: &str) -> Self {
        let forms = |cell: &str| {
            cell.split('/').filter(|form| *form != "-").map(|form| form.replace('_', " ")).collect()
        };
        let mut cells = row.split(' ').cycle();
        Self([(); 4].map(|()| cells.next().map(forms).unwrap_or_default()))
    }

    pub fn parse_all(rows: &[&str]) -> Vec<Self> {
        rows.iter().map(|row| Self::parse(row)).collect()
    }

    pub fn column(gender: Gender, is_plural: bool) -> usize {
        usize::from(gender == Feminine) + 2 * usize::from(is_plural)
    }

    pub fn has_in(&self, column: usize, words: &str) -> bool {
        self.0[column].iter().any(|form| form == words)
    }

    /// In a row of endings, a word without the one in this column.
    pub fn stem<'w>(&self, column: usize, word: &'w str) -> Option<&'w str> {
        word.strip_suffix(self.0[column].first()?.trim_start_matches('~'))
    }

    pub fn with_stem(&self, stem: &str, column: usize) -> String {
        [stem, self.0[column].first().map_or("", |ending| ending.trim_start_matches('~'))].concat()
    }

    pub fn has(&self, words: &str) -> bool {
        self.forms().any(|form| form == words)
    }

    /// Whether these words are one of several forms that differ by the next sound.
    pub fn varies(&self, words: &str) -> bool {
        self.0.iter().any(|forms| forms.len() > 1 && forms.iter().any(|form| form == words))
    }

    /// The forms of one gender and number.
    pub fn by_sound(&self, gender: Gender, is_plural: bool) -> &[String] {
        &self.0[Self::column(gender, is_plural)]
    }

    pub fn form(&self, gender: Gender, is_plural: bool, shape: Shape) -> Option<&str> {
        self.form_in(Self::column(gender, is_plural), shape)
    }

    pub fn form_in(&self, column: usize, shape: Shape) -> Option<&str> {
        let forms = &self.0[column];
        let sound = match shape {
            Shape::BeginsWithVowel => 1,
            Shape::BeginsWithCluster => 2,
            _ => 0,
        };
        forms.get(sound).or(forms.first()).map(String::as_str)
    }

    pub fn forms(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flatten()
    }
}

/// The nouns that can follow a word, if the rows have it.
pub fn governed<'r>(rows: impl IntoIterator<Item = &'r Row>, word: &str) -> Option<Governed> {
    let cells = rows.into_iter().flat_map(|row| row.0.iter().enumerate());
    let own = cells.filter(|(_, forms)| forms.iter().any(|form| form.trim_end_matches('\'') == word));
    let columns = own.fold(0, |columns, (column, _)| columns | 1 << column);
    (columns != 0).then_some(&GOVERNED[columns])
}
