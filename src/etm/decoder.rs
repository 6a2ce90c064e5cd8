//! The models as a stateful feature function of a phrase-based decoder.

use smallvec::SmallVec;

use super::events::{History, Link};
use super::model::{Etm, Parts, Scores};
use super::opening::{Opening, cached};
use super::tokens::{Links, Tokens};
use super::vocabulary::{BOS, EOS, WordId};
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
    /// The state after `history`, with the same positions.
    fn after(history: History) -> Result<Self> {
        let first = history.links[0];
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
        Ok(Self { word: history.word, first: first.position as u32, positions })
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
    source: SmallVec<[WordId; 4]>,
    opening: Opening,
    /// The forward scores of all that is not in the opening.
    inner: [f64; 2],
    /// The state after the phrase at the start of a sentence. A phrase without links leaves none.
    leaves: Option<State>,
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
    end: Opening,
}

impl Etm {
    /// Prepares a phrase pair. `links` count from the start of each side, source first.
    pub fn phrase(&self, source: &str, target: &str, links: &[(usize, usize)]) -> Result<Phrase> {
        let pair = self.0.pair(source, target, Links::Words(links))?;
        let (walk, swapped) = (pair.forward(), pair.reverse());
        let &Parts { ref forward, ref reverse, checksum: model, .. } = &*self.0;
        let mut words = walk.words();
        let opening = Opening::take(model, &mut words);
        let (alone, ()) = forward.score(&[], |batch| opening.emit(History::UNKNOWN, batch));
        let (inner, last) =
            forward.score(&walk.deleted, |batch| Some(opening.history()?.words(words, batch)));
        let leaves = last.map(State::after).transpose()?;
        let (reverse, _) =
            reverse.score(&swapped.deleted, |batch| History::UNKNOWN.words(swapped.words(), batch));
        let estimate = Scores::new(sum(alone, inner), reverse);
        Ok(Phrase { model, source: pair.source[..].into(), opening, inner, leaves, estimate })
    }

    /// Prepares a source sentence for decoding.
    pub fn sentence(&self, source: &str) -> Result<Sentence> {
        let Tokens { hashes, word_starts, .. } = Tokens::new(source, self.0.tokenization)?;
        let link = [Link { position: 0, word: EOS }];
        let end = Opening::take(self.0.checksum, &mut [(EOS, &link[..])].into_iter());
        Ok(Sentence { etm: self.clone(), source: self.0.source.ids(&hashes), word_starts, end })
    }
}

impl Sentence {
    /// Scores `phrase` as the next one after `state`, its source side standing at white-space word `start`.
    pub fn extend(&self, state: State, phrase: &Phrase, start: usize) -> Result<(Scores, State)> {
        let Phrase { model, source, opening, inner, leaves, estimate } = phrase;
        ensure!(*model == self.etm.0.checksum, InvalidArgument, "the phrase was prepared by another ETM");
        let offset = self
            .word_starts
            .get(start)
            .filter(|&&offset| self.source[offset..].iter().take(source.len()).eq(source));
        let &offset = offset.ok_or_else(|| {
            error!(InvalidArgument, "the phrase's source side does not stand at word {start} of the sentence")
        })?;
        let joined = self.join(state, opening, offset)?;
        Ok((
            Scores::new(sum(joined, *inner), [estimate.eitm_reverse, estimate.edtm_reverse]),
            leaves.map_or(state, |left| State { first: left.first + offset as u32, ..left }),
        ))
    }

    /// Scores the end of the sentence. Add it once, when a hypothesis covers the whole source.
    pub fn finish(&self, state: State) -> Result<Scores> {
        Ok(Scores::new(self.join(state, &self.end, self.source.len())?, [0.0; 2]))
    }

    /// The scores of `opening` after `state`, with its links counted from `offset`.
    fn join(&self, state: State, opening: &Opening, offset: usize) -> Result<[f64; 2]> {
        let end = u64::from(state.first) + u64::from(u64::BITS - state.positions.leading_zeros());
        ensure!(end <= self.source.len() as u64, InvalidArgument, "the state belongs to another sentence");
        let word = if state.positions == 0 { BOS } else { state.word };
        Ok(cached(opening.key(word, self.links(state, offset)), || {
            let mut links = [Link { position: 0, word: BOS }; u64::BITS as usize];
            let count = self.links(state, offset).zip(&mut links).map(|(link, place)| *place = link).count();
            let history = History { word, links: &links[..count] };
            self.etm.0.forward.score(&[], |batch| opening.emit(history, batch)).0
        }))
    }

    /// The links of the state's word, with their positions counted from `offset`.
    fn links(&self, state: State, offset: usize) -> impl Iterator<Item = Link> {
        let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1)).filter(|&left| left != 0);
        std::iter::successors(Some(state.positions), without_lowest).map(move |bits| {
            if bits == 0 {
                return Link { position: -1 - offset as i32, word: BOS };
            }
            let position = (state.first + bits.trailing_zeros()) as usize;
            Link { position: position as i32 - offset as i32, word: self.source[position] }
        })
    }
}

fn sum(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
