//! How a model's attention is read, once it has written a sentence.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Review {
    /// A source word with less attention in all has not been translated. One that has gets about 1 for each token.
    pub least_coverage: f32,
    /// From this many source words on, the model may have stopped for the length alone.
    pub long_sentence: usize,
    /// A target word with less attention than this on any one source word translates none.
    pub least_attention: f32,
    /// A term is in doubt if no alignment gives its source this much.
    pub least_tie: f32,
    /// In nats, for a word that gets round a ban. One that the model means to write, such as a compound, costs less.
    pub least_evasion_cost: f32,
    /// In nats. A word that has cost more is a guess, which may be no word or a changed name.
    pub least_guess_cost: f32,
    /// A word of a draft counts as a term from this share of its attention on the term's source.
    pub credited_share: f32,
    /// The model's own word for a term gives its source this much.
    pub own_word_share: f32,
    /// From this share on, a word translates a part of a source too.
    pub partial_share: f32,
    /// In nats. Where the grammar allows several wordings of a fix, one must be so much likelier than the others.
    pub least_lead_of_fix: f32,
    /// A sentence of more tokens is not searched again for a doubtful word. That takes long, and seldom helps there.
    pub longest_to_reword: usize,
    /// A sentence of fewer tokens is searched again, and not cut.
    pub shortest_to_cut: usize,
    /// From this many tokens on, any space will do for a cut.
    pub shortest_to_cut_anywhere: usize,
}

impl Default for Review {
    fn default() -> Self {
        Self {
            least_coverage: 0.25,
            long_sentence: 35,
            least_attention: 0.25,
            least_tie: 0.1,
            least_evasion_cost: 3.0,
            least_guess_cost: 1.0,
            credited_share: 0.1,
            own_word_share: 0.5,
            partial_share: 0.25,
            least_lead_of_fix: 2.3,
            longest_to_reword: 20,
            shortest_to_cut: 20,
            shortest_to_cut_anywhere: 48,
        }
    }
}
