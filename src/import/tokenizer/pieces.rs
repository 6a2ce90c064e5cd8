//! What the readers of both tokenizer formats share.

use rustc_hash::FxHashMap;
use tokenizers::PreTokenizerWrapper;
use tokenizers::pre_tokenizers::metaspace::{Metaspace, PrependScheme};
use tokenizers::pre_tokenizers::sequence::Sequence;
use tokenizers::pre_tokenizers::whitespace::WhitespaceSplit;

use crate::Result;
use crate::error::error;
use crate::subwords::{Token, WORD_MARK};

/// Splits at white space and marks the start of each word, as SentencePiece does.
pub fn words() -> PreTokenizerWrapper {
    Sequence::new(vec![WhitespaceSplit.into(), Metaspace::new(WORD_MARK, PrependScheme::Always, true).into()])
        .into()
}

/// Pieces in the order of their tokens. A gap becomes a token without text.
pub fn in_order(numbers: &FxHashMap<String, Token>, size: usize) -> Result<Vec<(Box<str>, Option<f64>)>> {
    let mut pieces = vec![(Box::from(""), None); size];
    for (piece, &token) in numbers {
        let place = pieces.get_mut(token as usize);
        place.ok_or_else(|| too_many(token as usize + 1, size))?.0 = piece.as_str().into();
    }
    Ok(pieces)
}

pub fn too_many(tokens: usize, size: usize) -> crate::Error {
    error!(InvalidData, "the tokenizer has {tokens} tokens or more, but the model only {size}")
}
