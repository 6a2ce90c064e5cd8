//! The scorer for forbidden words. They are found in the text that the tokens spell.

use std::any::Any;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::contiguous::NFA;
use once_cell::sync::OnceCell;

use super::scorer::{Scorer, ScorerState};
use crate::Result;
use crate::error::{ensure, error};
use crate::language::letters::unified;
use crate::text::words::{SOFT_HYPHEN, joins};

/// Marks a word boundary in the stream that the automaton reads. No UTF-8 text holds this byte.
const BOUNDARY: u8 = 0xFF;

/// Words and phrases that must not appear as whole words, in any letter case.
#[derive(Debug)]
pub struct Bans {
    patterns: Vec<Vec<u8>>,
    automaton: NFA,
    start: Position,
    /// What a match costs, in nats.
    cost: f32,
}

/// How far some text has got into a forbidden word. It fits a [`ScorerState`].
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    state: StateID,
    at_boundary: bool,
    /// The start of a character whose other bytes are in the next token. No such byte is zero.
    partial: [u8; 3],
}

impl From<Position> for ScorerState {
    fn from(Position { state, at_boundary, partial: [a, b, c] }: Position) -> Self {
        Self::from(state.as_u32()) << 32 | Self::from(u32::from_le_bytes([a, b, c, at_boundary.into()]))
    }
}

impl From<ScorerState> for Position {
    fn from(packed: ScorerState) -> Self {
        let [a, b, c, at_boundary] = (packed as u32).to_le_bytes();
        Self {
            state: StateID::new_unchecked((packed >> 32) as usize),
            at_boundary: at_boundary != 0,
            partial: [a, b, c],
        }
    }
}

/// Emits a character as the automaton reads it: case folded, with a boundary at each end of a word.
fn fold(c: char, at_boundary: &mut bool, mut emit: impl FnMut(u8)) {
    if c == SOFT_HYPHEN {
        return;
    }
    if !joins(c) && !*at_boundary {
        emit(BOUNDARY);
    }
    *at_boundary = !joins(c);
    if !c.is_whitespace() {
        // Through upper case, so that `ß` equals `SS` and the two sigmas are one.
        for folded in c.to_uppercase().flat_map(char::to_lowercase).map(unified) {
            folded.encode_utf8(&mut [0; 4]).bytes().for_each(&mut emit);
        }
        if *at_boundary {
            emit(BOUNDARY);
        }
    }
}

/// The text as the automaton reads it at the start of a word.
fn folded(text: impl IntoIterator<Item = char>) -> Vec<u8> {
    let (mut pattern, mut at_boundary) = (vec![BOUNDARY], true);
    text.into_iter().for_each(|c| fold(c, &mut at_boundary, |byte| pattern.push(byte)));
    pattern
}

impl Bans {
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let patterns = words.into_iter().map(|word| folded(word.as_ref().chars().chain([' '])));
        Self::of_patterns(patterns.collect(), f32::INFINITY)
    }

    /// Discourages the words that begin in one of these ways, by so many nats.
    pub fn avoiding_beginnings(beginnings: &[String], cost: f32) -> Result<Self> {
        Self::of_patterns(beginnings.iter().map(|own| folded(own.chars())).collect(), cost)
    }

    fn of_patterns(patterns: Vec<Vec<u8>>, cost: f32) -> Result<Self> {
        ensure!(patterns.iter().all(|own| own.len() > 1), InvalidArgument, "a forbidden word is empty");
        // Most requests forbid nothing, and even that automaton takes longer to build than a step of the search.
        static EMPTY: OnceCell<NFA> = OnceCell::new();
        let build = || NFA::new(&patterns);
        let automaton = if patterns.is_empty() { EMPTY.get_or_try_init(build).cloned() } else { build() }
            .map_err(|cause| error!(LimitExceeded, "too many forbidden words: {cause}"))?;
        let root = automaton.start_state(Anchored::No).map_err(|cause| error!(Internal, "{cause}"))?;
        let state = automaton.next_state(Anchored::No, root, BOUNDARY);
        Ok(Self {
            patterns,
            automaton,
            start: Position { state, at_boundary: true, ..Position::default() },
            cost,
        })
    }

    /// Whether `word` has at least so many of the first letters of a forbidden word, and half of them.
    pub fn has_word_that_begins_like(&self, word: &str, fewest_letters: usize) -> bool {
        let letters =
            |bytes: &[u8]| bytes.utf8_chunks().map(|run| run.valid().chars().count()).sum::<usize>();
        let own = folded(word.chars());
        self.patterns.iter().any(|pattern| {
            let shared = letters(&own[..own.iter().zip(pattern).take_while(|(a, b)| a == b).count()]);
            shared >= fewest_letters && 2 * shared >= letters(pattern)
        })
    }

    /// Whether more text completes a forbidden word, and the position after it.
    fn read(&self, mut position: Position, text: &[u8]) -> (bool, Position) {
        if self.automaton.patterns_len() == 0 {
            return (false, position);
        }
        let mut found = false;
        for &byte in text {
            let [a, b, c] = std::mem::take(&mut position.partial);
            let mut bytes = [a, b, c, 0];
            let length = bytes.iter().take_while(|&&byte| byte != 0).count();
            bytes[length] = byte;
            let c = match str::from_utf8(&bytes[..=length]) {
                Err(invalid) if invalid.error_len().is_none() => {
                    position.partial = [bytes[0], bytes[1], bytes[2]];
                    continue;
                }
                whole => {
                    whole.ok().and_then(|whole| whole.chars().next()).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
            };
            fold(c, &mut position.at_boundary, |byte| {
                position.state = self.automaton.next_state(Anchored::No, position.state, byte);
                found |= self.automaton.is_match(position.state);
            });
        }
        (found, position)
    }

    /// Whether a whole text is free of forbidden words.
    pub fn allows(&self, text: &str) -> bool {
        let (found, position) = self.read(self.start, text.as_bytes());
        !found && !self.read(position, b" ").0
    }
}

impl Scorer for Bans {
    fn is_same(&self, other: &dyn Any) -> bool {
        other
            .downcast_ref::<Self>()
            .is_some_and(|other| other.patterns == self.patterns && other.cost == self.cost)
    }

    fn start(&self) -> ScorerState {
        self.start.into()
    }

    fn score(&self, state: ScorerState, text: &[u8]) -> (f32, ScorerState) {
        let (found, position) = self.read(state.into(), text);
        (if found { -self.cost } else { 0.0 }, position.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_are_found_in_any_case() {
        let forbidden = Bans::new(["Straße", "C++", "red tape", "設定"]).unwrap();
        for text in ["die STRASSE.", "(straße)", "Haupt-Straße", "in c++", "Red  Tape", "を設定する"] {
            assert!(!forbidden.allows(text), "{text}");
        }
        for text in ["Hauptstraße", "Straßen", "C und C+", "red tapes", "red, tape", "設計"] {
            assert!(forbidden.allows(text), "{text}");
        }
    }

    #[test]
    fn a_word_may_begin_like_a_forbidden_one() {
        let forbidden = Bans::new(["Streik", "Waffenstillstand", "grève"]).unwrap();
        let is_alike = |word| forbidden.has_word_that_begins_like(word, 3);
        assert_eq!(["Streiz", "streikk", "Waffenstillschwung"].map(is_alike), [true; 3]);
        assert_eq!(["Stau", "Warnstreik", "Waffe", "grêle"].map(is_alike), [false; 4]);
    }

    #[test]
    fn an_avoided_beginning_has_a_finite_cost_once() {
        let avoided = Bans::avoiding_beginnings(&["str".to_owned()], 12.0).unwrap();
        let (cost, state) = avoided.score(avoided.start(), b" der Stre");
        assert_eq!([cost, avoided.score(state, b"ik in Australien").0], [-12.0, 0.0]);
    }

    #[test]
    fn a_soft_hyphen_hides_no_word_and_is_none() {
        assert!(!Bans::new(["Dachbau"]).unwrap().allows("der Dach\u{AD}bau\u{AD}."));
        assert!(Bans::new(["\u{AD}"]).unwrap_err().to_string().contains("empty"));
    }

    #[test]
    fn a_character_may_be_split_between_tokens() {
        let forbidden = Bans::new(["Öl"]).unwrap();
        let state = "öl".bytes().fold(forbidden.start(), |state, byte| forbidden.score(state, &[byte]).1);
        assert_eq!([b" ", b"e"].map(|next| forbidden.score(state, next).0), [f32::NEG_INFINITY, 0.0]);
    }
}
