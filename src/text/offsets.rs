//! Carries byte ranges between a plain text and the marked-up text that it stands for.

use std::ops::Range;

const PLAIN: usize = 0;
const MARKED: usize = 1;

/// Pieces of text in both forms, in order. What lies between the pieces is on one side only.
#[derive(Clone, Debug, Default)]
pub struct OffsetMap {
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
struct Piece {
    sides: [Range<usize>; 2],
    /// The bytes are the same on both sides. Otherwise the piece maps only as a whole.
    copied: bool,
}

impl OffsetMap {
    /// `text` with some ranges, which are in order, replaced. The result is the map's plain side.
    pub(crate) fn replacing(text: &str, replacements: &[(Range<usize>, String)]) -> (String, Self) {
        let (mut replaced, mut map, mut read) = (String::new(), Self::default(), 0);
        for (range, new) in replacements.iter().chain([&(text.len()..text.len(), String::new())]) {
            for (own, piece, is_copy) in
                [(read..range.start, &text[read..range.start], true), (range.clone(), new, false)]
            {
                // What is inserted stands for nothing in the text.
                if !own.is_empty() {
                    map.push(replaced.len()..replaced.len() + piece.len(), own, is_copy);
                }
                replaced += piece;
            }
            read = range.end;
        }
        (replaced, map)
    }

    pub(crate) fn push(&mut self, plain: Range<usize>, marked: Range<usize>, copied: bool) {
        match self.pieces.last_mut() {
            _ if plain.is_empty() => {}
            Some(Piece { sides, copied: true })
                if copied && sides[PLAIN].end == plain.start && sides[MARKED].end == marked.start =>
            {
                (sides[PLAIN].end, sides[MARKED].end) = (plain.end, marked.end);
            }
            _ => self.pieces.push(Piece { sides: [plain, marked], copied }),
        }
    }

    /// The map after some plain bytes have been replaced by so many others.
    pub(crate) fn spliced(&self, replaced: Range<usize>, length: usize) -> Self {
        let mut map = Self::default();
        let copy = |map: &mut Self, within: Range<usize>, to: usize| {
            for Piece { sides: [plain, _], copied } in &self.pieces {
                let own = plain.start.max(within.start)..plain.end.min(within.end);
                if !own.is_empty() {
                    map.push(
                        own.start - within.start + to..own.end - within.start + to,
                        self.to_marked(own),
                        *copied,
                    );
                }
            }
        };
        copy(&mut map, 0..replaced.start, 0);
        map.push(replaced.start..replaced.start + length, self.to_marked(replaced.clone()), false);
        copy(&mut map, replaced.end..usize::MAX, replaced.start + length);
        map
    }

    /// Forgets the plain bytes from `length` on, all of which are in the last piece.
    pub(super) fn truncate(&mut self, length: usize) {
        self.pieces.pop_if(|piece| piece.sides[PLAIN].start >= length);
        if let Some(Piece { sides, copied: true }) = self.pieces.last_mut() {
            let excess = sides[PLAIN].end.saturating_sub(length);
            sides.iter_mut().for_each(|side| side.end -= excess);
        }
    }

    /// Where these bytes of the plain text stand in the marked-up one, without the tags around them.
    pub fn to_marked(&self, plain: Range<usize>) -> Range<usize> {
        self.carry(plain, PLAIN, MARKED)
    }

    /// Where these bytes of the marked-up text stand in the plain one. Tags alone give an empty range.
    pub fn to_plain(&self, marked: Range<usize>) -> Range<usize> {
        self.carry(marked, MARKED, PLAIN)
    }

    fn carry(&self, range: Range<usize>, from: usize, to: usize) -> Range<usize> {
        let first = self.pieces.partition_point(|piece| piece.sides[from].end <= range.start);
        let after_last = self.pieces.partition_point(|piece| piece.sides[from].start < range.end);
        let start = match self.pieces.get(first) {
            Some(Piece { sides, copied: true }) => {
                sides[to].start + range.start.saturating_sub(sides[from].start)
            }
            Some(piece) => piece.sides[to].start,
            None => self.pieces.last().map_or(0, |piece| piece.sides[to].end),
        };
        if range.is_empty() || after_last <= first {
            return start..start;
        }
        let Piece { sides, copied } = &self.pieces[after_last - 1];
        start..sides[to].end - if *copied { sides[from].end.saturating_sub(range.end) } else { 0 }
    }
}
