//! How closely a model is made to follow the fuzzy matches of a translation memory.

use serde::{Deserialize, Serialize};

pub const PIECE_FEATURES: usize = 59;
const HIDDEN: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Following {
    /// Below this, and without a near match, the memory is about something else. Examples would then take time, and
    /// cost t5-small 0.2 BLEU on news.
    pub least_familiarity: f32,
    /// A piece that completes no n-gram is a candidate only if its alignment has this much in common with the step's.
    pub least_overlap: f32,
    /// How much of a term a piece may pass over.
    pub most_skipped: f32,
    /// After the best match, an example is read only if its similarity and its novelty come to this much.
    pub least_worth: f32,
    /// A word is not rewarded if it is likelier than this to translate source words that the sentence lacks.
    pub most_change: f32,
    /// It is all the same, if this share of the units with one of the sentence's new words have it.
    pub least_support: f32,
    /// From this much of the same, the model chooses the article before it.
    pub agreeing_change: f32,
    /// From this much of the EAM's weight on a term and the words before it, the next token may have to agree with it.
    pub agreeing_weight: f32,
    /// What the logarithm of a reward gains for a team's own word, as far as its usage passes the least.
    pub usage_weight: f32,
    pub least_usage: f32,
    /// The gain ends where the model gives this probability to forms of that word, and to articles and prepositions.
    pub most_known: f32,
    /// What the logarithm of a reward loses in an example that is doubted: for each nat of its fall, and for a changed
    /// word.
    pub fall_weight: f32,
    pub change_weight: f32,
    /// A match that is less like the sentence is not followed too closely.
    pub least_similarity: f32,
    /// By how many nats the sentence must beat a contrast that cannot mean the same. Synonyms score about 0, and a word
    /// that has been translated 3 or more.
    pub least_gain: f32,
    /// For a memory's ETM, a word with less of its alignments on the text translates none of it.
    pub least_link: f32,
    /// It gives each piece its reward: a row for each feature, then the hidden layer's biases, its weights in the
    /// output, and the output's bias. `make memories DATA=FOLDER FLAGS=fit` writes the default, which is fitted with
    /// t5-small and Firefox's Portuguese model on other programs' catalogues than those that are measured.
    pub perceptron: Vec<[f32; HIDDEN]>,
}

impl Default for Following {
    fn default() -> Self {
        let row = |line: &str| {
            let mut numbers = line.split(' ').map(|number| number.parse().expect("the weights are numbers"));
            std::array::from_fn(|_| numbers.next().unwrap_or_default())
        };
        Self {
            least_familiarity: 0.35,
            least_overlap: 0.15,
            most_skipped: 0.3,
            least_worth: 0.5,
            most_change: 0.75,
            least_support: 0.3,
            agreeing_change: 0.5,
            agreeing_weight: 0.2,
            usage_weight: 3.0,
            least_usage: 0.3,
            most_known: 0.3,
            fall_weight: 1.5,
            change_weight: 3.0,
            least_similarity: 0.5,
            least_gain: 1.5,
            least_link: 0.3,
            perceptron: include_str!("../../../assets/profiles/pieces.txt").lines().map(row).collect(),
        }
    }
}
