//! What a model is given to read, and how its search is pruned and steered, under every method.

use serde::{Deserialize, Serialize};

/// Margins and penalties are in nats. Each penalty is finite, so that no term can be kept out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// The most source tokens that the model translates to their end.
    pub longest_source: usize,
    /// The most terms and masks in one sentence. The search takes longer with each, and the model loses count.
    pub most_terms: usize,
    /// The masks of kept text, the least like words first.
    pub mask_letters: String,
    /// Kept text of more tokens than this is masked, since the model would not copy it.
    pub most_tokens_shown: usize,

    /// How far behind the leader a hypothesis is hopeless. For t5-small on newstest2013, a wider margin gains no BLEU.
    pub pruning_margin: f32,
    /// The same for a narrow search, which is to take about half the time.
    pub narrow_margin: f32,
    /// The qualities at which the search is narrow where it has nothing to place.
    pub narrow_at: Vec<String>,
    /// A hypothesis that has ended in the same tokens as a better one for so long, and is so far behind it, seldom
    /// catches up. On the same set, dropping those saves a tenth of the time and costs no BLEU.
    pub recombined_tokens: usize,
    pub recombined_margin: f32,
    /// A hypothesis is given up when it would lose even if so many more tokens cost nothing.
    pub horizon: f32,
    /// A draft has settled how the sentence begins, and a wider beam than this gains nothing for its time.
    pub beam_after_draft: usize,

    /// For an end with none of the words translated that an earlier search left out.
    pub early_end_penalty: f32,
    /// The attention that such a word's token has had in all once it is translated.
    pub enough_coverage: f32,
    /// For each time that a term is written too often.
    pub repeat_penalty: f32,
    /// For a word that begins like one with which the model got round a ban.
    pub evasion_penalty: f32,
    /// For each token beyond a limit of length, and the beam of the search that is to keep to it.
    pub length_penalty: f32,
    pub beam_for_length: usize,
    /// By how much a translation that keeps to it may be less likely in all.
    pub most_cost_of_fitting: f32,
    /// The same for one that is rid of a doubtful word.
    pub most_cost_of_rewording: f32,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            longest_source: 96,
            most_terms: 20,
            mask_letters: "XYZQWVKJBCFGHLMNPRTU".to_owned(),
            most_tokens_shown: 12,
            pruning_margin: 1.5,
            narrow_margin: 0.3,
            narrow_at: Vec::new(),
            recombined_tokens: 4,
            recombined_margin: 0.3,
            horizon: 3.0,
            beam_after_draft: 3,
            early_end_penalty: 8.0,
            enough_coverage: 0.4,
            repeat_penalty: 8.0,
            evasion_penalty: 12.0,
            length_penalty: 12.0,
            beam_for_length: 16,
            most_cost_of_fitting: 4.0,
            most_cost_of_rewording: 1.5,
        }
    }
}
