//! Forbidden words, found in the text that the tokens spell, so that no tokenisation slips past.

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::contiguous::NFA;

use crate::Result;
use crate::error::{ensure, error};
use crate::text::words::{SOFT_HYPHEN, joins};

/// Marks a word boundary in the stream that the automaton reads. No UTF-8 text holds this byte.
const BOUNDARY: u8 = 0xFF;

/// Words and phrases that must not appear as whole words, in any letter case.
#[derive(Debug)]
pub struct Forbidden {
    automaton: NFA,
    start: Watch,
}

/// How far some text has got into a forbidden word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watch {
    state: StateID,
    at_boundary: bool,
    /// The start of a character whose other bytes are in the next token.
    partial: [u8; 4],
    partial_length: u8,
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
        for folded in c.to_uppercase().flat_map(char::to_lowercase) {
            folded.encode_utf8(&mut [0; 4]).bytes().for_each(&mut emit);
        }
        if *at_boundary {
            emit(BOUNDARY);
        }
    }
}

impl Forbidden {
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let patterns = words.into_iter().map(|word| {
            let (mut pattern, mut at_boundary) = (vec![BOUNDARY], true);
            word.as_ref()
                .chars()
                .chain([' '])
                .for_each(|c| fold(c, &mut at_boundary, |byte| pattern.push(byte)));
            ensure!(pattern.len() > 1, InvalidArgument, "a forbidden word is empty");
            Ok(pattern)
        });
        let patterns = patterns.collect::<Result<Vec<_>>>()?;
        let automaton =
            NFA::new(patterns).map_err(|cause| error!(LimitExceeded, "too many forbidden words: {cause}"))?;
        let root = automaton.start_state(Anchored::No).map_err(|cause| error!(Internal, "{cause}"))?;
        let state = automaton.next_state(Anchored::No, root, BOUNDARY);
        Ok(Self { automaton, start: Watch { state, at_boundary: true, ..Watch::default() } })
    }

    pub fn start(&self) -> Watch {
        self.start
    }

    /// The watch after more text, unless that completes a forbidden word.
    pub fn read(&self, mut watch: Watch, text: &[u8]) -> Option<Watch> {
        if self.automaton.patterns_len() == 0 {
            return Some(watch);
        }
        let mut found = false;
        for &byte in text {
            watch.partial[usize::from(watch.partial_length)] = byte;
            watch.partial_length += 1;
            let c = match str::from_utf8(&watch.partial[..usize::from(watch.partial_length)]) {
                Err(invalid) if invalid.error_len().is_none() => continue,
                whole => {
                    whole.ok().and_then(|whole| whole.chars().next()).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
            };
            (watch.partial, watch.partial_length) = Default::default();
            fold(c, &mut watch.at_boundary, |byte| {
                watch.state = self.automaton.next_state(Anchored::No, watch.state, byte);
                found |= self.automaton.is_match(watch.state);
            });
        }
        (!found).then_some(watch)
    }

    /// Whether the last word may end here.
    pub fn may_end(&self, watch: Watch) -> bool {
        self.read(watch, b" ").is_some()
    }

    /// Whether a whole text is free of forbidden words.
    pub fn allows(&self, text: &str) -> bool {
        self.read(self.start, text.as_bytes()).is_some_and(|watch| self.may_end(watch))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_are_found_in_any_case() {
        let forbidden = Forbidden::new(["Straße", "C++", "red tape", "設定"]).unwrap();
        for text in ["die STRASSE.", "(straße)", "Haupt-Straße", "in c++", "Red  Tape", "を設定する"] {
            assert!(!forbidden.allows(text), "{text}");
        }
        for text in ["Hauptstraße", "Straßen", "C und C+", "red tapes", "red, tape", "設計"] {
            assert!(forbidden.allows(text), "{text}");
        }
    }

    #[test]
    fn a_soft_hyphen_hides_no_word_and_is_none() {
        assert!(!Forbidden::new(["Dachbau"]).unwrap().allows("der Dach\u{AD}bau\u{AD}."));
        assert!(Forbidden::new(["\u{AD}"]).unwrap_err().to_string().contains("empty"));
    }

    #[test]
    fn a_character_may_be_split_between_tokens() {
        let forbidden = Forbidden::new(["Öl"]).unwrap();
        let watch = "öl".bytes().try_fold(forbidden.start(), |watch, byte| forbidden.read(watch, &[byte]));
        assert!(!forbidden.may_end(watch.unwrap()));
    }
}
