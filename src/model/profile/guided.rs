//! Every number of `guided`, by its file in `search/methods/guided/`. The tests there show what goes wrong without each.

use serde::{Deserialize, Serialize};

/// Costs, penalties and margins are in nats. An alignment is a probability, summed over source tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    // alignment.rs
    /// How many source tokens before a term lead up to it: its article and perhaps an adjective.
    pub approach: usize,
    /// The alignment on a missing term and its approach from which the term is near.
    pub near_alignment: f32,
    /// The least alignment at which a word counts as the term, and not as the translation of something else.
    pub credited_alignment: f32,
    /// A word with less attention on the text than this translates little, so its shares are not scaled up.
    pub least_attention: f32,

    // free_pass.rs
    pub has_free_pass: bool,
    /// The share of a word's attention on a term's source at which the free pass has lost that term.
    pub lost_term_share: f32,
    /// The alignment on the first term's approach, or anything after it, at which the free pass has reached the terms.
    pub reached_alignment: f32,

    // substitution.rs
    /// How much the model's own opinion of a term's tokens counts, where the term is required and has one target.
    pub trust_in_required: f32,
    /// The same where the model is to choose among candidates.
    pub trust_among_candidates: f32,
    /// The same for a preferred term.
    pub trust_in_preferred: f32,
    /// How much the alignment counts where the model would write the term by itself.
    pub alignment_of_own_choice: f32,
    /// What a preferred term gains over the same word as the model's own.
    pub preference: f32,

    // over_translation.rs
    /// How many times over the model's own words lose the chance that they translate a missing term.
    pub own_word_discount: f32,
    /// For a word of the model's own that has translated a term's source and nothing else.
    pub over_translation_penalty: f32,
    /// The same for the word after a term.
    pub over_translation_penalty_after_term: f32,
    /// The share of a word's attention on a term's source up to which it pays none of that.
    pub over_translation_threshold: f32,

    // agreement.rs
    /// How much is charged of what a term's token fits worse than in a rival hypothesis.
    pub rival_fit: f32,
    /// The least alignment at which a term's start is one that rivals are measured against.
    pub rival_alignment: f32,
    /// How much is forgiven of what another form is behind the model's choice. More unsettles right articles.
    pub other_form_relief: f32,
    /// For an ending that the model reads and the text leaves out.
    pub unwritten_ending_cost: f32,
    /// The same for one that may make a plural, which the verb would then follow.
    pub unwritten_plural_cost: f32,

    // compounds.rs
    /// The least chance of a compound at which its hyphen is offered.
    pub least_compound_chance: f32,
    /// For a word that is hung on a term and translates none of its neighbours.
    pub spurious_compound_penalty: f32,
    /// How many source tokens after a term the rest of its compound may lie.
    pub compound_reach: usize,
    /// How much of the chance of a hyphen after a term is handed to punctuation too.
    pub punctuation_boost: f32,

    // selection.rs
    /// How far behind the leader a hypothesis may be. It is wider than plain search's, as penalties come a step late.
    pub margin: f32,
    /// The same where the order may yet turn.
    pub wide_margin: f32,
    /// How many times its places the beam has near a term.
    pub near_beam_factor: usize,
    /// Whether a hypothesis that misses fewer terms than all better ones stays in the beam.
    pub reserves_place: bool,
    /// Whether hypotheses with the same tokens share one place.
    pub merges_readings: bool,

    // revising.rs
    /// For giving a term's gender to a word that need not agree with it. A nat more or less does harm with both test models.
    pub revision_cost: f32,
    /// For changing the preposition after a term, and the words in its case.
    pub link_cost: f32,

    // backtracking.rs and notes.rs
    pub backtracks: bool,
    /// Whether what the terms cost is divided by the source's length, and not the translation's.
    pub resists_padding: bool,
}

impl Default for Weights {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl Weights {
    /// Chosen with t5-small on newstest2013, newsdev2016, the news text that trained the EAMs, and MuCoW lines outside the
    /// test sample.
    pub const NEUTRAL: Self = Self {
        approach: 2,
        near_alignment: 0.4,
        credited_alignment: 0.1,
        least_attention: 0.5,

        has_free_pass: true,
        lost_term_share: 0.7,
        reached_alignment: 0.2,

        trust_in_required: 0.1,
        trust_among_candidates: 0.5,
        trust_in_preferred: 0.7,
        alignment_of_own_choice: 0.1,
        preference: 0.25,

        own_word_discount: 1.0,
        over_translation_penalty: 4.0,
        over_translation_penalty_after_term: 10.0,
        over_translation_threshold: 0.4,

        rival_fit: 0.5,
        rival_alignment: 0.2,
        other_form_relief: 0.3,
        unwritten_ending_cost: 0.7,
        unwritten_plural_cost: 3.0,

        least_compound_chance: 0.01,
        spurious_compound_penalty: 4.0,
        compound_reach: 4,
        punctuation_boost: 1.0,

        margin: 4.0,
        wide_margin: 7.0,
        near_beam_factor: 2,
        reserves_place: true,
        merges_readings: true,

        revision_cost: 0.0,
        link_cost: 1.0,

        backtracks: true,
        resists_padding: true,
    };
}
