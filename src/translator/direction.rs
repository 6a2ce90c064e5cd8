//! All that the stages need of a model, short of running it.

use std::sync::Arc;

use crate::Result;
use crate::align::forced::{Forced, frame};
use crate::model::profile::Profile;
use crate::model::{Manifest, Pair, Tokenizers};
use crate::subwords::{Subwords, Token};

/// No token is longer than this, so longer text need not be tokenised to know that it must be cut.
pub const MAX_BYTES_PER_TOKEN: usize = 32;

/// A model's tokenizers, profile, prompt and limit for one pair of languages.
#[derive(Clone, Copy)]
pub struct Direction<'a> {
    /// Its place in the manifest.
    pub index: usize,
    pub pair: &'a Pair,
    pub profile: &'a Arc<Profile>,
    pub reader: &'a Subwords,
    pub writer: &'a Subwords,
    /// EOS.
    pub end: Token,
    /// The most tokens that one side may have.
    pub positions: usize,
    /// The most source tokens that are translated in one piece.
    pub longest_source: usize,
    /// Whether the reader is another model's, which translates into English first.
    pub is_relayed: bool,
}

impl<'a> Direction<'a> {
    pub fn find(
        manifest: &'a Manifest,
        tokenizers: &'a Tokenizers,
        profile: &'a Arc<Profile>,
        from: &str,
        to: &str,
    ) -> Result<Self> {
        let index = manifest.find_pair(from, to)?;
        Ok(Self {
            index,
            pair: &manifest.pairs[index],
            profile,
            reader: &tokenizers.source,
            writer: &tokenizers.target,
            end: manifest.tokens.end,
            positions: manifest.dimensions.positions,
            longest_source: manifest.longest_source().min(profile.search.longest_source),
            is_relayed: false,
        })
    }

    /// The text that some of the decoder's tokens spell.
    pub fn spell(&self, tokens: &[Token]) -> String {
        String::from_utf8_lossy(&self.writer.vocabulary().spell(tokens)).into_owned()
    }

    /// A text and its translation, to be decoded by force.
    pub fn forced(&self, source: &[Token], target: &[Token]) -> Forced {
        let (source, text) = frame(self.pair, source, self.end);
        Forced { source, text, start: self.pair.start, target: [target, &[self.end]].concat() }
    }
}
