//! The factors of EiTM and EdTM (Guta et al. 2015). Training counts what scoring looks up, so both
//! take their events from here.
//!
//! ```text
//! EiTM p(f|e) = Π Li(f | e, c, f', e') · Ai(c | e, f', e') · Π Di(unlinked f)
//! EdTM p(e|f) = Π Ld(e | f, c, e', f') · Ad(c | f, f', e') · Π Dd(unlinked f)
//! ```

use super::vocabulary::{BOS, EMPTY, EOS, UNKNOWN, WordId};

/// The class of a step between two source positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Stay,
    Forward,
    FarForward,
    Back,
    FarBack,
    Insert,
    Next,
    Gap,
    /// Not a class: no context holds it, so a lookup backs off at this field.
    Unknown,
}

impl Jump {
    pub const CLASSES: usize = Self::Unknown as usize;

    fn between(previous: &Link, link: &Link) -> Self {
        if previous.position == NOWHERE {
            return Self::Unknown;
        }
        match link.position - previous.position {
            0 => Self::Stay,
            1 => Self::Forward,
            2.. => Self::FarForward,
            -1 => Self::Back,
            ..=-2 => Self::FarBack,
        }
    }

    fn within(previous: &Link, link: &Link) -> Self {
        if link.position - previous.position == 1 { Self::Next } else { Self::Gap }
    }
}

/// One of the four conditional distributions of a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distribution {
    InverseLexicon,
    InverseAlignment,
    DirectLexicon,
    DirectAlignment,
}

impl Distribution {
    pub const ALL: [Self; 4] =
        [Self::InverseLexicon, Self::InverseAlignment, Self::DirectLexicon, Self::DirectAlignment];

    pub fn predicts_jumps(self) -> bool {
        matches!(self, Self::InverseAlignment | Self::DirectAlignment)
    }

    /// The number of context fields.
    pub fn depth(self) -> usize {
        if self.predicts_jumps() { 3 } else { 4 }
    }
}

/// An outcome and its context, the field that is dropped last coming first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Event {
    pub outcome: u32,
    pub context: [u32; 4],
}

impl Event {
    fn lexical(outcome: WordId, given: WordId, jump: Jump, earlier: [WordId; 2]) -> Self {
        Self { outcome, context: [given, jump as u32, earlier[0], earlier[1]] }
    }

    fn jump(jump: Jump, given: WordId, earlier: [WordId; 2]) -> Self {
        Self { outcome: jump as u32, context: [given, earlier[0], earlier[1], 0] }
    }
}

/// Receives the factors of a product.
pub trait Factors {
    /// One factor: the mean of the probabilities of `terms`.
    fn mean(&mut self, distribution: Distribution, terms: impl Iterator<Item = Event>);
}

/// The source end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// Counted from the start of the sentence or phrase at hand, so a history's may be negative.
    pub position: i32,
    pub word: WordId,
}

const NOWHERE: i32 = i32::MIN;

/// The latest linked target word, with its links in ascending order.
#[derive(Clone, Copy, Debug)]
pub struct History<'a> {
    pub word: WordId,
    pub links: &'a [Link],
}

impl<'a> History<'a> {
    pub const START: Self = Self { word: BOS, links: &[Link { position: -1, word: BOS }] };
    /// What a phrase has before it when it is scored alone.
    pub const UNKNOWN: Self = Self { word: UNKNOWN, links: &[Link { position: NOWHERE, word: UNKNOWN }] };

    /// Emits the factors of the sentence's end.
    pub fn end(self, source_length: usize, factors: &mut impl Factors) {
        self.linked_word(EOS, &[Link { position: source_length as i32, word: EOS }], factors);
    }

    /// Emits the factors of the next target word.
    pub fn word(self, word: WordId, links: &[Link], factors: &mut impl Factors) {
        if links.is_empty() {
            self.unlinked_word(word, factors)
        } else {
            self.linked_word(word, links, factors)
        }
    }

    /// Emits the factors of the next target words, and returns the history after the last.
    pub fn words<'b: 'a>(
        mut self,
        words: impl Iterator<Item = (WordId, &'b [Link])>,
        factors: &mut impl Factors,
    ) -> Self {
        for (word, links) in words {
            self.word(word, links, factors);
            if !links.is_empty() {
                self = Self { word, links };
            }
        }
        self
    }

    fn unlinked_word(self, word: WordId, factors: &mut impl Factors) {
        let before = || self.links.iter().map(|previous| previous.word);
        let jumps = before().map(|source| Event::jump(Jump::Insert, word, [source, self.word]));
        factors.mean(Distribution::InverseAlignment, jumps);
        let words = before().map(|source| Event::lexical(word, EMPTY, Jump::Insert, [self.word, source]));
        factors.mean(Distribution::DirectLexicon, words);
    }

    fn linked_word(self, word: WordId, links: &[Link], factors: &mut impl Factors) {
        for (index, link) in links.iter().enumerate() {
            let first = index == 0;
            let before = if first { self } else { History { word, links: &links[..index] } };
            let steps = || {
                before.links.iter().map(move |previous| {
                    let jump =
                        if first { Jump::between(previous, link) } else { Jump::within(previous, link) };
                    (jump, previous.word)
                })
            };
            let words = steps().map(|(c, source)| Event::lexical(link.word, word, c, [source, before.word]));
            factors.mean(Distribution::InverseLexicon, words);
            if before.links[0].position != NOWHERE {
                let jumps = steps().map(|(c, source)| Event::jump(c, word, [source, before.word]));
                factors.mean(Distribution::InverseAlignment, jumps);
                let jumps = steps().map(|(c, source)| Event::jump(c, link.word, [source, self.word]));
                factors.mean(Distribution::DirectAlignment, jumps);
            }
        }
        let words = self.links.iter().flat_map(|previous| {
            links.iter().map(move |link| {
                Event::lexical(word, link.word, Jump::between(previous, link), [self.word, previous.word])
            })
        });
        factors.mean(Distribution::DirectLexicon, words);
    }
}

/// A sentence or phrase pair, laid out for a walk along its target side.
#[derive(Clone, Debug)]
pub struct Walk {
    pub source: Vec<WordId>,
    /// The source words without a link, which the deletion models score.
    pub deleted: Vec<WordId>,
    /// Each target word, and where its links end in `links`.
    target: Vec<(WordId, u32)>,
    links: Vec<Link>,
}

impl Walk {
    /// `links` are distinct (source, target) positions within the two sides, in ascending order of
    /// source position for each target word.
    pub fn new(
        source: &[WordId],
        target: &[WordId],
        links: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Self {
        let mut target: Vec<_> = target.iter().map(|&word| (word, 0)).collect();
        links.clone().for_each(|(_, i)| target[i as usize].1 += 1);
        let mut total = 0;
        for (_, count) in &mut target {
            total += std::mem::replace(count, total);
        }
        let mut grouped = vec![Link { position: 0, word: EMPTY }; total as usize];
        let mut deleted = source.to_vec();
        for (j, i) in links {
            let end = &mut target[i as usize].1;
            grouped[*end as usize] = Link { position: j as i32, word: source[j as usize] };
            *end += 1;
            deleted[j as usize] = EMPTY;
        }
        deleted.retain(|&word| word != EMPTY);
        Self { source: source.to_vec(), deleted, target, links: grouped }
    }

    /// Each target word with its links.
    pub fn words(&self) -> impl Iterator<Item = (WordId, &[Link])> + Clone {
        self.target.iter().scan(0, |start, &(word, end)| {
            Some((word, &self.links[std::mem::replace(start, end as usize)..end as usize]))
        })
    }

    /// Emits the factors of the pair as a whole sentence.
    pub fn sentence(&self, factors: &mut impl Factors) {
        History::START.words(self.words(), factors).end(self.source.len(), factors);
    }
}

#[cfg(test)]
mod tests;
