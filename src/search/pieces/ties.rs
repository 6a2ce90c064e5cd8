//! Whether a word of an example's translation belongs to source words that the sentence has.
//!
//! The model's attention is a poor guide to a team's own words, which it has never seen in their sense. So it is only
//! the prior, and the likelihood is how often the rest of the memory has the word with each source word.

/// The prior's weight that is spread evenly over the source words.
const EVEN_WEIGHT: f32 = 0.2;

/// What the rest of the memory says of the word of a target token.
#[derive(Clone, Debug, PartialEq)]
pub struct Ties {
    pub letters: usize,
    /// For each source word of the example, how likely a translation of it is to have the word's stem.
    pub in_example: Vec<f32>,
    /// For each word of the sentence, the share of its other units that have the stem, and that have the very form.
    pub of_stem: Vec<f32>,
    pub of_form: Vec<f32>,
}

impl Ties {
    /// Those of a mark or a number, in an example and a sentence of so many words.
    pub fn none(in_example: usize, in_sentence: usize) -> Self {
        let none = vec![0.0; in_sentence];
        Self { letters: 0, in_example: vec![0.5; in_example], of_stem: none.clone(), of_form: none }
    }

    /// The probability that the token translates one of the example's source words that `is_lost`.
    pub(super) fn change(&self, attention: &[f32], is_lost: impl Fn(usize) -> bool) -> f32 {
        let even = EVEN_WEIGHT / self.in_example.len().max(1) as f32;
        let weight = |nth: usize| (attention[nth] + even) * self.in_example[nth];
        let words = 0..self.in_example.len();
        let all = words.clone().map(weight).sum::<f32>().max(f32::MIN_POSITIVE);
        words.filter(|&nth| is_lost(nth)).map(weight).sum::<f32>() / all
    }

    /// The strongest tie to any of the example's source words that `is_chosen`.
    pub(super) fn strongest(&self, is_chosen: impl Fn(usize) -> bool) -> f32 {
        let ties = self.in_example.iter().enumerate().filter(|&(nth, _)| is_chosen(nth));
        ties.map(|(_, tie)| *tie).fold(0.0, f32::max)
    }

    /// How far the memory has the word as the translation of any word of the sentence.
    pub(super) fn support(&self) -> f32 {
        self.of_stem.iter().copied().fold(0.0, f32::max)
    }
}
