//! The models as a stateful feature function of a phrase-based decoder.

use super::events::{History, Link, Walk};
use super::model::{Etm, Scores};
use super::tokens::{Links, Tokens};
use super::vocabulary::{BOS, WordId};
use crate::Result;
use crate::error::{ensure, error};

/// What a hypothesis must remember: its latest linked target word and that word's source positions.
///
/// Hypotheses of one sentence with equal states score all continuations alike, and may be recombined.
/// The default is the state before the first phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    word: WordId,
    first: u32,
    /// Bit `n` stands for position `first + n`. None is set at the start of the sentence.
    positions: u64,
}

impl State {
    /// The state after `history`, whose positions are counted from `offset`.
    fn after(history: History, offset: usize) -> Result<Self> {
        let (Some(first), false) = (history.links.first(), history.word == BOS) else {
            return Ok(Self::default());
        };
        let mut positions = 0;
        for link in history.links {
            let bit = 1_u64.checked_shl((link.position - first.position) as u32);
            positions |= bit.ok_or_else(|| {
                error!(
                    LimitExceeded,
                    "the links of a phrase's last linked word span more than 64 source words"
                )
            })?;
        }
        Ok(Self { word: history.word, first: (first.position + offset as i32) as u32, positions })
    }

    /// The state as plain numbers, for the C ABI.
    pub(crate) fn to_bits(self) -> [u64; 2] {
        [u64::from(self.word) << 32 | u64::from(self.first), self.positions]
    }

    pub(crate) fn from_bits([head, positions]: [u64; 2]) -> Self {
        Self { word: (head >> 32) as u32, first: head as u32, positions }
    }
}

/// A phrase pair with its links, prepared once and used in any sentence.
#[derive(Clone, Debug)]
pub struct Phrase {
    model: u32,
    walk: Walk,
    estimate: Scores,
}

impl Phrase {
    /// The scores of the phrase without any context, for future costs. The two reverse scores are exact.
    pub fn estimate(&self) -> Scores {
        self.estimate
    }
}

/// A source sentence that is being translated phrase by phrase.
#[derive(Clone, Debug)]
pub struct Sentence {
    etm: Etm,
    source: Vec<WordId>,
    word_starts: Vec<usize>,
}

impl Etm {
    /// Prepares a phrase pair. `links` count from the start of each side, source first.
    pub fn phrase(&self, source: &str, target: &str, links: &[(usize, usize)]) -> Result<Phrase> {
        let pair = self.0.pair(source, target, Links::Words(links))?;
        let (walk, swapped) = (pair.forward(), pair.reverse());
        let (forward, last) =
            self.0.forward.score(&walk.deleted, |batch| walk.words(History::UNKNOWN, batch));
        // Refused here, so that no search fails half-way.
        State::after(last, 0)?;
        let (reverse, _) =
            self.0.reverse.score(&swapped.deleted, |batch| swapped.words(History::UNKNOWN, batch));
        Ok(Phrase { model: self.0.checksum, walk, estimate: Scores::new(forward, reverse) })
    }

    /// Prepares a source sentence for decoding.
    pub fn sentence(&self, source: &str) -> Result<Sentence> {
        let Tokens { hashes, word_starts, .. } = Tokens::new(source, self.0.tokenization)?;
        Ok(Sentence { etm: self.clone(), source: self.0.source.ids(&hashes), word_starts })
    }
}

impl Sentence {
    /// Scores `phrase` as the next one after `state`, its source side standing at white-space word `start`.
    pub fn extend(&self, state: State, phrase: &Phrase, start: usize) -> Result<(Scores, State)> {
        let Phrase { model, walk, estimate } = phrase;
        ensure!(*model == self.etm.0.checksum, InvalidArgument, "the phrase was prepared by another ETM");
        let offset =
            self.word_starts.get(start).filter(|&&offset| self.source[offset..].starts_with(&walk.source));
        let &offset = offset.ok_or_else(|| {
            error!(InvalidArgument, "the phrase's source side does not stand at word {start} of the sentence")
        })?;
        self.with_history(state, offset, |history| {
            let (forward, last) = self.etm.0.forward.score(&walk.deleted, |batch| walk.words(history, batch));
            Ok((
                Scores::new(forward, [estimate.eitm_reverse, estimate.edtm_reverse]),
                State::after(last, offset)?,
            ))
        })
    }

    /// Scores the end of the sentence. Add it once, when a hypothesis covers the whole source.
    pub fn finish(&self, state: State) -> Result<Scores> {
        self.with_history(state, 0, |history| {
            let (forward, ()) = self.etm.0.forward.score(&[], |batch| history.end(self.source.len(), batch));
            Ok(Scores::new(forward, [0.0; 2]))
        })
    }

    /// Unpacks `state`, with its positions counted from `offset`.
    fn with_history<T>(
        &self,
        state: State,
        offset: usize,
        score: impl FnOnce(History) -> Result<T>,
    ) -> Result<T> {
        let mut links = [Link { position: -1 - offset as i32, word: BOS }; u64::BITS as usize];
        if state.positions == 0 {
            return score(History { word: BOS, links: &links[..1] });
        }
        let links = &mut links[..state.positions.count_ones() as usize];
        let mut left = state.positions;
        for link in links.iter_mut() {
            let position = (state.first as usize).saturating_add(left.trailing_zeros() as usize);
            ensure!(position < self.source.len(), InvalidArgument, "the state belongs to another sentence");
            *link = Link { position: position as i32 - offset as i32, word: self.source[position] };
            left &= left - 1;
        }
        score(History { word: state.word, links })
    }
}
