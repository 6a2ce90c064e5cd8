//! Reads the codes of one layer, from left to right.

use std::cell::Cell;
use std::ops::Range;

use super::code::{Code, Kind, Tally};
use super::notation::{Cursor, Notation, Reader, Shape, Token};
use crate::text::interrupt::Interrupt;

/// The codes of some notations, in order and without overlap. Only one whose bytes `fit` counts.
pub(super) fn scan(
    text: &str,
    notations: &[&Notation],
    fits: &dyn Fn(&Range<usize>) -> bool,
    interrupt: &Interrupt,
) -> Vec<Code> {
    let (mut is_sign, mut known) = ([false; 256], Vec::new());
    for notation in notations {
        match notation.reader {
            Reader::AtSigns(signs, _) => signs.iter().for_each(|&sign| is_sign[usize::from(sign)] = true),
            Reader::Whole(read) => known = read(text),
        }
    }
    known.reverse();
    let mut scanner = Scanner { at: 0, ahead: known, codes: Vec::new() };
    let taken = Cell::new(0);
    while interrupt.allows_step() {
        let end = scanner.ahead.last().map_or(text.len(), |code| code.span.start);
        let rest = &text.as_bytes()[scanner.at..end];
        let Some(offset) = rest.iter().position(|&byte| is_sign[usize::from(byte)]) else {
            let Some(next) = scanner.ahead.pop() else { break };
            scanner.push(next);
            continue;
        };
        let at = scanner.at + offset;
        let cursor =
            Cursor::new(&text[..end], scanner.codes.last().map_or(0, |last| last.span.end), at, &taken);
        let mut tokens =
            notations.iter().filter_map(|notation| Some(placed(notation.read(&cursor)?, at, notation)));
        let is_whole = |token: &Token| match &token.shape {
            Shape::Pair { closing, .. } => fits(&token.code.span) && fits(closing),
            _ => fits(&token.code.span),
        };
        match tokens.find(is_whole) {
            Some(token) => scanner.take(token),
            None => scanner.at = at + 1,
        }
    }
    scanner.codes
}

fn placed(mut token: Token, at: usize, notation: &Notation) -> Token {
    let shift = |span: &mut Range<usize>| *span = at + span.start..at + span.end;
    shift(&mut token.code.span);
    if let Shape::Pair { closing, .. } = &mut token.shape {
        shift(closing);
    }
    token.code.layer = notation.layer;
    token
}

struct Scanner {
    at: usize,
    /// The codes that are known to come, the next one last. No other reaches across them.
    ahead: Vec<Code>,
    codes: Vec<Code>,
}

impl Scanner {
    fn push(&mut self, code: Code) {
        self.at = code.span.end;
        self.codes.push(code);
    }

    fn take(&mut self, Token { code, shape }: Token) {
        match shape {
            Shape::Text => self.at = code.span.end,
            Shape::Single => self.push(code),
            Shape::Pair { closing, nests } => {
                // Neither half is read without the other, so the opening counts for both.
                let closing = Code { span: closing, kind: Kind::Close, tally: Tally::Never, ..code.clone() };
                self.push(code);
                if nests { self.ahead.push(closing) } else { self.push(closing) }
            }
        }
    }
}
