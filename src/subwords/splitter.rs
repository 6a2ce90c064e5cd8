//! Splits one word into pieces, by whichever algorithm the tokenizer has.

use tokenizers::Model;
use tokenizers::models::bpe::{BPE, Vocab};

use super::definition::Definition;
use super::unigram::Unigram;
use super::vocabulary::Token;
use crate::Result;
use crate::error::error;

pub enum Splitter {
    Unigram(Unigram),
    Bpe(Box<BPE>),
}

impl Splitter {
    pub fn new(Definition { pieces, merges, unknown, .. }: Definition) -> Result<Self> {
        let Some(merges) = merges else { return Ok(Self::Unigram(Unigram::new(pieces, unknown))) };
        let piece =
            |token: Token| pieces.get(token as usize).map(|(piece, _)| piece.to_string()).unwrap_or_default();
        let vocabulary = Vocab::from_iter((0..pieces.len() as Token).map(|token| (piece(token), token)));
        let pairs = merges.iter().map(|&(left, right)| (piece(left), piece(right)));
        // A merge may have made what is now a control token.
        let pairs =
            pairs.filter(|(left, right)| vocabulary.contains_key(&format!("{left}{right}"))).collect();
        let built = BPE::builder()
            .vocab_and_merges(vocabulary, pairs)
            .unk_token(piece(unknown))
            .fuse_unk(true)
            .byte_fallback(true)
            // Its cache lives in thread-local storage, which outlasts a model that the host has freed.
            .cache_capacity(0)
            .build();
        Ok(Self::Bpe(Box::new(
            built.map_err(|cause| error!(InvalidData, "the tokenizer is corrupt: {cause}"))?,
        )))
    }

    pub fn split(&self, word: &str) -> tokenizers::Result<Vec<tokenizers::Token>> {
        match self {
            Self::Unigram(unigram) => Ok(unigram.split(word)),
            Self::Bpe(bpe) => bpe.tokenize(word),
        }
    }
}
