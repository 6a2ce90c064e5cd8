//! What a decoder is asked for besides scores.

use super::eam::EamGraphs;
use crate::model::{Dimensions, Head};

/// Where an alignment row comes from.
#[derive(Clone)]
pub enum Aligner<'a> {
    /// The mean of some cross-attention heads.
    Heads(Vec<Head>),
    Eam(&'a EamGraphs),
}

/// What each step returns besides scores.
#[derive(Clone, Default)]
pub struct Focus<'a> {
    pub(super) aligners: Vec<Aligner<'a>>,
    pub(super) taps_hidden: bool,
    pub(super) tapped_layers: Vec<usize>,
}

impl<'a> Focus<'a> {
    /// One alignment row for each aligner, in this order.
    pub fn on(aligners: impl IntoIterator<Item = Aligner<'a>>) -> Self {
        Self { aligners: aligners.into_iter().collect(), ..Self::default() }
    }

    /// Also the output layer's input, as [`super::Decoder::tapped`].
    pub fn with_hidden(self) -> Self {
        Self { taps_hidden: true, ..self }
    }

    /// Also what an EAM is trained on, as [`super::Decoder::tapped`]: the encoder's output after `encode`, and
    /// these layers' cross-attention inputs after `step`. The focus must have no EAM.
    pub fn with_features(self, layers: impl Into<Vec<usize>>) -> Self {
        Self { tapped_layers: layers.into(), ..self }
    }

    /// Each EAM, with its place among the aligners.
    pub(super) fn eams(&self) -> impl Iterator<Item = (usize, &'a EamGraphs)> {
        let aligners = self.aligners.iter().enumerate();
        aligners.filter_map(
            |(nth, aligner)| if let Aligner::Eam(eam) = aligner { Some((nth, *eam)) } else { None },
        )
    }

    /// Whether it wants activations, which only training and import read.
    pub(super) fn has_taps(&self) -> bool {
        self.taps_hidden || !self.tapped_layers.is_empty()
    }

    pub(super) fn last_layer(&self) -> usize {
        let of_aligners = self.aligners.iter().map(|aligner| match aligner {
            Aligner::Heads(heads) => heads.iter().map(|head| head.0).max().unwrap_or(0),
            Aligner::Eam(eam) => eam.layer(),
        });
        of_aligners.chain(self.tapped_layers.iter().copied()).max().unwrap_or(0)
    }

    /// A row of head weights for each aligner (of zeros for an EAM), and at least one row.
    pub(super) fn head_mix(&self, size: Dimensions) -> Vec<f32> {
        let all_heads = size.decoder_layers * size.heads;
        let mut mix = vec![0.0; self.aligners.len().max(1) * all_heads];
        for (row, aligner) in mix.chunks_mut(all_heads).zip(&self.aligners) {
            if let Aligner::Heads(heads) = aligner {
                heads
                    .iter()
                    .for_each(|(layer, head)| row[layer * size.heads + head] = 1.0 / heads.len() as f32);
            }
        }
        mix
    }
}
