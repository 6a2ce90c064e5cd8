//! A trained model and the scores of whole sentence pairs.

use std::fmt;
use std::ops::{Add, AddAssign};
use std::path::Path;
use std::sync::Arc;

use super::direction::{Batch, Direction};
use super::file::{Reader, corrupt};
use super::tokens::{Links, Pair, TokenPair, Tokenization};
use super::vocabulary::Vocabulary;
use crate::Result;

/// The four features, as natural logarithms. Higher is better.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// The inverse model, p(source | target), walking along the target.
    pub eitm: f64,
    /// The direct model, p(target | source), walking along the target.
    pub edtm: f64,
    /// The inverse model with the languages swapped.
    pub eitm_reverse: f64,
    /// The direct model with the languages swapped.
    pub edtm_reverse: f64,
}

impl Scores {
    pub(super) fn new([eitm, edtm]: [f64; 2], [eitm_reverse, edtm_reverse]: [f64; 2]) -> Self {
        Self { eitm, edtm, eitm_reverse, edtm_reverse }
    }

    /// `eitm`, `edtm`, `eitm_reverse` and `edtm_reverse`, in this order.
    pub fn to_array(self) -> [f64; 4] {
        [self.eitm, self.edtm, self.eitm_reverse, self.edtm_reverse]
    }
}

impl Add for Scores {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(
            [self.eitm + other.eitm, self.edtm + other.edtm],
            [self.eitm_reverse + other.eitm_reverse, self.edtm_reverse + other.edtm_reverse],
        )
    }
}

impl AddAssign for Scores {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// EiTM and EdTM in both directions. Immutable, shared by threads and cheap to clone.
#[derive(Clone)]
pub struct Etm(pub(super) Arc<Parts>);

pub(super) struct Parts {
    pub tokenization: Tokenization,
    pub source: Vocabulary,
    pub target: Vocabulary,
    pub forward: Direction,
    pub reverse: Direction,
    /// Tells this model's phrases from another's.
    pub checksum: u32,
}

impl Parts {
    fn read(mut reader: Reader) -> Result<Self> {
        reader.header()?;
        let code: u32 = reader.value()?;
        let tokenization =
            [Tokenization::WhiteSpace, Tokenization::Raw].into_iter().find(|&t| t as u32 == code);
        Ok(Self {
            tokenization: tokenization.ok_or_else(corrupt)?,
            source: Vocabulary::read(&mut reader)?,
            target: Vocabulary::read(&mut reader)?,
            forward: Direction::read(&mut reader)?,
            reverse: Direction::read(&mut reader)?,
            checksum: reader.finish()?,
        })
    }

    pub fn pair(&self, source: &str, target: &str, links: Links) -> Result<Pair> {
        let TokenPair { source, target, links } = TokenPair::new(source, target, links, self.tokenization)?;
        Ok(Pair { source: self.source.ids(&source.hashes), target: self.target.ids(&target.hashes), links })
    }
}

impl Etm {
    /// Maps a file written by `termweave etm train` and verifies its checksum.
    ///
    /// While the model is open its file may be replaced or deleted, but not changed in place.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let parts = Parts::read(Reader::map(path)?).map_err(|error| error.at(path.display()))?;
        Ok(Self(Arc::new(parts)))
    }

    /// Scores a whole sentence pair. `links` pair white-space words, counted from 0, source first.
    pub fn score(&self, source: &str, target: &str, links: &[(usize, usize)]) -> Result<Scores> {
        self.score_linked(source, target, Links::Words(links))
    }

    pub(super) fn score_linked(&self, source: &str, target: &str, links: Links) -> Result<Scores> {
        let pair = self.0.pair(source, target, links)?;
        let [forward, reverse] = [(&self.0.forward, pair.forward()), (&self.0.reverse, pair.reverse())]
            .map(|(direction, walk)| direction.score(&walk.deleted, |batch| walk.sentence(batch)).0);
        Ok(Scores::new(forward, reverse))
    }
}

/// Scores a corpus in batches, which is faster than [`Etm::score`] on unrelated sentences.
pub struct CorpusScorer<'a> {
    model: &'a Parts,
    waiting: Vec<Pair>,
    waiting_links: usize,
    batch: Batch,
    scores: Vec<Scores>,
}

impl<'a> CorpusScorer<'a> {
    const LINKS_OF_A_BATCH: usize = 1 << 16;

    pub fn new(etm: &'a Etm) -> Self {
        Self {
            model: &etm.0,
            waiting: Vec::new(),
            waiting_links: 0,
            batch: Batch::default(),
            scores: Vec::new(),
        }
    }

    pub fn add(&mut self, source: &str, target: &str, links: &[(usize, usize)]) -> Result<()> {
        let pair = self.model.pair(source, target, Links::Words(links))?;
        self.waiting_links += pair.links.len() + 1;
        self.waiting.push(pair);
        if self.waiting_links >= Self::LINKS_OF_A_BATCH {
            self.flush();
        }
        Ok(())
    }

    /// The scores of all pairs, in the order in which they were added.
    pub fn finish(mut self) -> Vec<Scores> {
        self.flush();
        self.scores
    }

    fn flush(&mut self) {
        let forward =
            self.model.forward.score_sentences(self.waiting.iter().map(Pair::forward), &mut self.batch);
        let reverse =
            self.model.reverse.score_sentences(self.waiting.iter().map(Pair::reverse), &mut self.batch);
        self.scores
            .extend(forward.into_iter().zip(reverse).map(|(forward, reverse)| Scores::new(forward, reverse)));
        self.waiting.clear();
        self.waiting_links = 0;
    }
}

impl fmt::Debug for Etm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Etm").field("checksum", &self.0.checksum).finish_non_exhaustive()
    }
}
