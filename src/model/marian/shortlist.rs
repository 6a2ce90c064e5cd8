//! Marian's lexical shortlist: for each source token, the target tokens that may translate it.
//!
//! The file has six u64 (a magic number, a checksum, the count of tokens that are always listed, the length of the
//! longest list, and the counts of what follows), a u64 offset for each source token and one more, and u32 tokens.

use std::ops::Range;

use memmap2::Mmap;

use crate::Result;
use crate::error::{ensure, error};
use crate::subwords::Token;

const MAGIC: u64 = 0xF11A_48D5_0134_17F5;
const HEADER: usize = 6;

pub struct LexicalShortlist<Bytes = Mmap> {
    file: Bytes,
    /// So many of the first tokens, which are the commonest, are always listed.
    common: usize,
    /// Where the offsets end, and the tokens begin.
    tokens_start: usize,
    vocabulary: usize,
}

impl<Bytes: AsRef<[u8]>> LexicalShortlist<Bytes> {
    /// Checks the file against a model with so many source and target tokens. Others that it lists are passed over.
    pub fn new(file: Bytes, [source_tokens, vocabulary]: [usize; 2]) -> Result<Self> {
        let bytes = file.as_ref();
        let words = bytes.as_chunks().0;
        let header = words.first_chunk::<HEADER>().map(|header| header.map(u64::from_le_bytes));
        let Some([MAGIC, _, common, _, offsets, tokens]) = header else {
            return Err(error!(InvalidData, "it is truncated, or no binary shortlist of Marian's"));
        };
        let tokens_start = 8 * (HEADER as u128 + u128::from(offsets));
        ensure!(
            tokens_start + 4 * u128::from(tokens) == bytes.len() as u128,
            InvalidData,
            "the shortlist is truncated or corrupt: it does not have the length that it states"
        );
        let offsets = words[HEADER..][..offsets as usize].iter().copied().map(u64::from_le_bytes);
        ensure!(
            offsets.clone().chain([tokens]).is_sorted(),
            InvalidData,
            "the shortlist is corrupt: its offsets are out of order"
        );
        ensure!(
            offsets.len() <= source_tokens + 1,
            InvalidData,
            "the shortlist is that of a model with more tokens"
        );
        let common = common.min(vocabulary as u64) as usize;
        Ok(Self { file, common, tokens_start: tokens_start as usize, vocabulary })
    }

    /// The target tokens for a sentence, in order.
    pub fn candidates(&self, source: &[Token]) -> Vec<Token> {
        self.candidates_and(source, &[])
    }

    /// The same with some tokens more.
    pub fn candidates_and(&self, source: &[Token], more: &[Token]) -> Vec<Token> {
        let lists = self.file.as_ref()[self.tokens_start..].as_chunks().0;
        let listed = source.iter().filter_map(|&token| lists.get(self.list_of(token)?)).flatten();
        let listed = listed
            .copied()
            .map(Token::from_le_bytes)
            .chain(more.iter().copied())
            .filter(|&own| (own as usize) < self.vocabulary);
        // A bit for each token puts them in order, and far sooner than sorting would.
        let mut marks = vec![0_u64; self.vocabulary.div_ceil(64)];
        (0..self.common as Token)
            .chain(listed)
            .for_each(|token| marks[token as usize / 64] |= 1 << (token % 64));
        let mut candidates = Vec::with_capacity(marks.iter().map(|bits| bits.count_ones() as usize).sum());
        for (nth, mut bits) in (0..).zip(marks) {
            while bits != 0 {
                candidates.push(64 * nth + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        candidates
    }

    pub fn every_token(&self) -> Vec<Token> {
        (0..self.vocabulary as Token).collect()
    }

    fn list_of(&self, token: Token) -> Option<Range<usize>> {
        let offsets = &self.file.as_ref()[8 * HEADER..self.tokens_start].as_chunks().0;
        let [start, end] = offsets.get(token as usize..)?.first_chunk()?.map(u64::from_le_bytes);
        Some(start as usize..end as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortlist(offsets: &[u64], tokens: &[u32]) -> Result<LexicalShortlist<Vec<u8>>> {
        let header = [MAGIC, 0, 2, 3, offsets.len() as u64, tokens.len() as u64];
        let words = header.iter().chain(offsets).flat_map(|word| word.to_le_bytes());
        LexicalShortlist::new(
            words.chain(tokens.iter().flat_map(|token| token.to_le_bytes())).collect(),
            [4, 10],
        )
    }

    #[test]
    fn a_sentence_gets_the_common_tokens_and_the_lists_of_its_own() {
        let lists = shortlist(&[0, 2, 2, 5], &[7, 1, 9, 7, 10]).unwrap();
        assert_eq!(lists.candidates(&[0]), [0, 1, 7]);
        assert_eq!(lists.candidates(&[3, 2, 1, 0]), [0, 1, 7, 9]);
        for offsets in [&[0, 2, 1][..], &[0, 3], &[0; 6]] {
            assert!(shortlist(offsets, &[5, 6]).is_err(), "{offsets:?}");
        }
    }
}
