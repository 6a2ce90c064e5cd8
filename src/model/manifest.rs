//! `termweave.json`, which says what a model folder holds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::REMEDY;
use crate::Result;
use crate::error::{ensure, error};
use crate::search::Token;
use crate::text::language::primary;

pub const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub family: String,
    /// SHA-256 of the checkpoint's weights, which ties an EAM to its model.
    pub checkpoint: String,
    pub pairs: Vec<Pair>,
    pub tokens: SpecialTokens,
    pub dimensions: Dimensions,
    pub alignment: Heads,
    /// The checkpoint's own configuration: with the named weights, enough to rebuild the graphs.
    pub config: serde_json::Value,
    pub files: BTreeMap<String, Checksum>,
}

/// A direction that the model translates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pair {
    pub from: String,
    pub to: String,
    /// The tokens before the source text that ask for this direction.
    pub source_prefix: Vec<Token>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpecialTokens {
    pub start: Token,
    pub end: Token,
    pub unknown: Token,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dimensions {
    pub width: usize,
    pub heads: usize,
    pub head_width: usize,
    pub decoder_layers: usize,
    pub vocabulary: usize,
    /// The most tokens that one side of a sentence pair may have.
    pub positions: usize,
}

/// A cross-attention head as `(layer, head)`, counted from 0.
pub type Head = (usize, usize);

/// Where the model aligns best, as found by `align::probe`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Heads {
    /// Heads that point at the source of the token that the decoder has just read (ATT-INPUT).
    pub input: Vec<Head>,
    /// Heads that point at the source of the token that it is about to write (ATT-OUTPUT).
    pub output: Vec<Head>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    pub crc32: u32,
}

impl Manifest {
    pub fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let corrupt = |cause| error!(InvalidData, "the manifest is corrupt ({cause}); {REMEDY}");
        let Versioned { format_version } = serde_json::from_slice(json).map_err(corrupt)?;
        ensure!(
            format_version <= FORMAT_VERSION,
            NewerFormat,
            "the folder has format version {format_version}, newer than the {FORMAT_VERSION} that this \
             release reads; upgrade termweave"
        );
        let manifest: Self = serde_json::from_slice(json).map_err(corrupt)?;
        ensure!(
            manifest.is_coherent(),
            InvalidData,
            "the manifest's sizes, tokens or heads are corrupt; {REMEDY}"
        );
        Ok(manifest)
    }

    fn is_coherent(&self) -> bool {
        let Dimensions { width, heads, head_width, decoder_layers, vocabulary, positions } = self.dimensions;
        let SpecialTokens { start, end, unknown } = self.tokens;
        let prefixes = self.pairs.iter().flat_map(|pair| pair.source_prefix.iter().copied());
        let exist = |chosen: &[Head]| {
            !chosen.is_empty() && chosen.iter().all(|&(layer, head)| layer < decoder_layers && head < heads)
        };
        [heads, head_width, decoder_layers].iter().all(|size| (1..=1 << 10).contains(size))
            && [width, vocabulary, positions].iter().all(|size| (1..=1 << 22).contains(size))
            && self.pairs.iter().all(|pair| 4 * (pair.source_prefix.len() + 1) < positions)
            && prefixes.chain([start, end, unknown]).all(|token| (token as usize) < vocabulary)
            && exist(&self.alignment.input)
            && exist(&self.alignment.output)
    }

    /// The index of a direction. Case and region do not matter: `en-US` is `en`.
    pub fn find_pair(&self, from: &str, to: &str) -> Result<usize> {
        let same = |ours: &str, theirs: &str| primary(ours) == primary(theirs);
        self.pairs.iter().position(|pair| same(&pair.from, from) && same(&pair.to, to)).ok_or_else(|| {
            let offered =
                Vec::from_iter(self.pairs.iter().map(|pair| format!("{} to {}", pair.from, pair.to)));
            error!(
                Unsupported,
                "this model does not translate from `{from}` to `{to}`; it offers {}",
                offered.join(", ")
            )
        })
    }
}
