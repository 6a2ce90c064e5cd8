//! The Editor: which tokens may follow a hypothesis, and where each leaves it.
//!
//! This file holds what is true for every method: a term is written whole, as a word of its own and
//! once; nothing is written that a scorer rules out; the prefix is followed. A method decides among these moves.

use super::model::Row;
use super::progress::{Move, OpenTerm, Progress, Separator};
use super::task::{Candidate, Constraint, Placement, Task};
use crate::subwords::{Edge, Ending, Spelling, Token, TokenGrammar, Vocabulary};
use crate::text::words::joins_latin;

/// A term that ends in one of these needs no space after it.
const LEADS_INTO_WORD: [char; 9] = ['-', '\'', '’', '(', '[', '/', '<', '„', '¿'];

/// Whether a term that starts here has a space before it, and how likely it is that any word starts here.
#[derive(Clone, Copy)]
pub struct Opening {
    pub spaced: bool,
    pub probability: f32,
}

#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub task: &'a Task,
    pub vocabulary: &'a Vocabulary,
    pub grammar: &'a TokenGrammar<'a>,
    /// A bit for each required constraint.
    required: u128,
}

/// One hypothesis in one step: all that a method needs to score its moves.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub editor: Editor<'a>,
    pub progress: &'a Progress,
    pub row: Row<'a>,
}

fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

fn is_foreign(term: &str) -> bool {
    Edge::last(term) != Edge::Word || term.ends_with(joins_latin)
}

impl<'a> Editor<'a> {
    pub fn new(task: &'a Task, grammar: &'a TokenGrammar<'a>) -> Self {
        let required =
            task.constraints.iter().rev().fold(0, |bits, term| bits << 1 | u128::from(term.required));
        Self { task, vocabulary: grammar.vocabulary, grammar, required }
    }

    pub fn start(self) -> Progress {
        let Task { prefix, scorers, .. } = self.task;
        Progress {
            met: 0,
            open: None,
            length: 0,
            ends_in_own_word: false,
            after_term: None,
            word_start: None,
            ends_in_compound_hyphen: false,
            edge: Edge::last(&prefix.text),
            must_end_word: prefix.ends_in_term && Edge::last(&prefix.text) == Edge::Word,
            is_term_foreign: is_foreign(&prefix.text),
            proclitic: None,
            owed_bytes: 0,
            has_words: prefix.text.chars().any(char::is_alphanumeric),
            scored: scorers.read(scorers.start(), prefix.text.as_bytes()).unwrap_or(scorers.start()),
            prefix_written: 0,
            node: self.task.lattice.as_ref().map_or(0, |lattice| lattice.start),
        }
    }

    /// The constraints that a hypothesis has written or begun.
    pub fn met(self, progress: &Progress) -> impl Iterator<Item = usize> + use<> {
        let met = progress.met;
        (0..self.task.constraints.len()).filter(move |constraint| met >> constraint & 1 == 1)
    }

    /// The constraints that a hypothesis has not begun.
    pub fn unmet(self, progress: &Progress) -> impl Iterator<Item = usize> + use<> {
        let met = progress.met;
        (0..self.task.constraints.len()).filter(move |constraint| met >> constraint & 1 == 0)
    }

    /// A bit for each required constraint that a hypothesis has not begun.
    pub fn missing(self, progress: &Progress) -> u128 {
        self.required & !progress.met
    }

    pub fn constraint(self, open: OpenTerm) -> &'a Constraint {
        &self.task.constraints[usize::from(open.constraint)]
    }

    pub fn is_at_limit(self, progress: &Progress) -> bool {
        progress.length as usize >= self.task.length_limit
    }

    /// Whether a scorer forbids the last word to end here, so that only a longer word can save the hypothesis.
    pub fn needs_longer_word(self, progress: &Progress) -> bool {
        progress.open.is_none() && self.task.scorers.read(progress.scored, b" ").is_none()
    }

    /// The next token of the prefix's whole words.
    pub fn prefix_token(self, progress: &Progress) -> Option<Token> {
        self.task.prefix.tokens.get(progress.length as usize).copied()
    }

    /// The part of the prefix's rest that is still to be written.
    pub fn pending(self, progress: &Progress) -> &'a [u8] {
        &self.task.prefix.rest.as_bytes()[progress.prefix_written as usize..]
    }

    /// The state after some text, if the prefix and the scorers allow it.
    fn after_text(self, progress: &Progress, text: &[u8], last: Edge) -> Option<Progress> {
        let pending = self.pending(progress);
        let shared = pending.len().min(text.len());
        (pending[..shared] == text[..shared]).then_some(())?;
        let scored = self.task.scorers.read(progress.scored, text)?;
        Some(Progress {
            scored,
            edge: last,
            must_end_word: false,
            proclitic: None,
            owed_bytes: 0,
            prefix_written: progress.prefix_written + shared as u32,
            ..*progress
        })
    }

    fn is_reserved(self, progress: &Progress, text: &[u8]) -> bool {
        let at_start = if progress.has_words { &[][..] } else { &self.task.reserved_at_start };
        let is_any = !self.task.reserved.is_empty() || !at_start.is_empty();
        is_any
            && String::from_utf8_lossy(text)
                .contains(|c| self.task.reserved.contains(&c) || at_start.contains(&c))
    }

    /// The state after a token of the model's own choosing, if it is allowed. No term may be open.
    pub fn after_own_token(self, progress: &Progress, token: Token) -> Option<Progress> {
        let vocabulary = self.vocabulary;
        let is_pending = !self.pending(progress).is_empty();
        let after_term = match progress.after_term.filter(|_| !progress.ends_in_own_word) {
            Some(_) if vocabulary.is_hyphen(token) => Some(Separator::Hyphen),
            after_term => {
                after_term.filter(|_| !vocabulary.is_punctuation(token) && token != vocabulary.end())
            }
        };
        let progress = Progress {
            length: progress.length + 1,
            ends_in_own_word: false,
            ends_in_compound_hyphen: false,
            after_term,
            ..*progress
        };
        if token == vocabulary.end() {
            return (progress.length > 1 && !is_pending && !self.needs_longer_word(&progress))
                .then_some(progress);
        }
        let text = vocabulary.text(token);
        let grows_term = progress.must_end_word
            && vocabulary.joins(token)
            && !self.grammar.may_be_enclitic(token, progress.is_term_foreign);
        if text.is_empty()
            || (grows_term && !is_pending)
            || (!is_pending && self.is_reserved(&progress, text))
            || (is_pending && !self.task.prefix.rest_is_spellable)
        {
            return None;
        }
        let is_in_character = progress.owed_bytes > 0 && vocabulary.is_later_byte(token);
        let last = if is_in_character { progress.edge } else { vocabulary.last(token) };
        let has_letters = if is_in_character { last != Edge::Mark } else { vocabulary.has_letters(token) };
        let after = self.after_text(&progress, text, last)?;
        let follows_proclitics_only =
            progress.proclitic.is_some() || progress.edge != Edge::Word || !vocabulary.joins(token);
        let word_start = match vocabulary.first(token) {
            _ if !has_letters => progress.word_start.filter(|_| !vocabulary.is_punctuation(token)),
            Edge::Word if progress.edge == Edge::Word || is_in_character => progress.word_start,
            _ => Some(token),
        };
        Some(Progress {
            word_start,
            proclitic: (follows_proclitics_only && self.grammar.is_proclitic(token)).then_some(token),
            owed_bytes: vocabulary.owed_bytes(progress.owed_bytes, token),
            ends_in_own_word: has_letters,
            has_words: after.has_words || has_letters,
            ..after
        })
    }

    /// The hyphen between two parts of a compound, if it is allowed. No term may be open.
    pub fn compound_hyphen(self, progress: &Progress) -> Option<(Token, Progress)> {
        let token = self.vocabulary.hyphen().filter(|_| self.pending(progress).is_empty())?;
        Some((token, Progress { ends_in_compound_hyphen: true, ..self.after_own_token(progress, token)? }))
    }

    /// How a constraint would begin here, judging by the words that the model would begin.
    pub fn opening(self, progress: &Progress, constraint: usize, row: Row) -> Opening {
        if let Some(&next) = self.pending(progress).first() {
            return Opening { spaced: next == b' ', probability: 1.0 };
        }
        if progress.owed_bytes > 0 {
            return Opening { spaced: true, probability: 0.0 };
        }
        let constraint = &self.task.constraints[constraint];
        let text = &constraint.candidates[0].plain.text;
        let is_in_word = progress.edge == Edge::Word;
        if progress.ends_in_compound_hyphen || constraint.attached && is_in_word {
            return Opening { spaced: false, probability: 1.0 };
        }
        let may_join =
            !is_in_word || constraint.candidates[0].in_compound.is_some() || self.may_host(progress, text);
        // What the best tokens leave over is mostly rare words, with a space if the script has them.
        let (mut spaced, mut glued, mut left_over) =
            (0.0, 0.0, if progress.must_end_word { 0.0 } else { 1.0_f32 });
        for (token, probability) in row.top().map(|(token, score)| (token, score.exp())) {
            left_over -= probability;
            match self.vocabulary.first(token) {
                _ if token == self.vocabulary.end() || self.vocabulary.is_punctuation(token) => {}
                Edge::Space => spaced += probability,
                Edge::Word if !may_join => {}
                _ => glued += probability,
            }
        }
        let sides = [progress.edge, Edge::first(text)];
        let is_unspaced = match self.grammar.has_spaces() {
            true => sides[0] != Edge::Word && sides[1] == Edge::Unspaced,
            false => sides.contains(&Edge::Unspaced),
        };
        *if is_unspaced { &mut glued } else { &mut spaced } += left_over.max(0.0);
        // The model's own word may be a Latin one, whose space the term must not get.
        if sides == [Edge::Unspaced; 2] && !self.grammar.has_spaces() {
            return Opening { spaced: false, probability: spaced + glued };
        }
        let is_spaced = progress.length == 0 || (progress.edge != Edge::Space && spaced >= glued);
        Opening { spaced: is_spaced, probability: if is_spaced { spaced } else { glued } }
    }

    /// Whether the last word is a proclitic that this text may be written on to.
    fn may_host(self, progress: &Progress, text: &str) -> bool {
        progress.proclitic.is_some_and(|token| self.grammar.is_proclitic_of(token, text))
    }

    fn spelling(self, progress: &Progress, candidate: &'a Candidate, spaced: bool) -> &'a Spelling {
        let in_compound = candidate.in_compound.as_ref().filter(|_| !spaced && progress.edge == Edge::Word);
        in_compound
            .or(candidate.capitalised.as_ref().filter(|_| !progress.has_words))
            .unwrap_or(&candidate.plain)
    }

    fn tokens(self, progress: &Progress, candidate: &'a Candidate, spaced: bool) -> &'a [Token] {
        let spelling = self.spelling(progress, candidate, spaced);
        if spaced { &spelling.spaced } else { &spelling.glued }
    }

    fn candidates(self, constraint: impl Into<usize>) -> &'a [Candidate] {
        &self.task.constraints[constraint.into()].candidates
    }

    /// Each candidate of the open term that is still possible, with all of its tokens.
    pub fn live(self, progress: &Progress) -> impl Iterator<Item = (usize, &'a [Token])> + use<'a> {
        let progress = *progress;
        progress.open.into_iter().flat_map(move |open| {
            bits(open.candidates).map(move |nth| {
                (nth, self.tokens(&progress, &self.candidates(open.constraint)[nth], open.spaced))
            })
        })
    }

    /// The state after a whole term, if it may stand here.
    fn after_whole_term(
        self,
        progress: &Progress,
        candidate: &'a Candidate,
        spaced: bool,
    ) -> Option<Progress> {
        let (text, stands_alone) =
            (&self.spelling(progress, candidate, spaced).text, candidate.in_compound.is_none());
        let joins_last_word =
            progress.edge == Edge::Word && Edge::first(text) == Edge::Word && !self.may_host(progress, text);
        let before = match spaced {
            true => self.after_text(progress, b" ", Edge::Space)?,
            false if joins_last_word && (stands_alone || progress.must_end_word) => return None,
            false => *progress,
        };
        let after = self.after_text(&before, text.as_bytes(), Edge::last(text))?;
        let after = Progress {
            open: None,
            // The model has not read the term's true last character, and may take it for the start of a word.
            must_end_word: stands_alone && !text.ends_with(LEADS_INTO_WORD),
            is_term_foreign: is_foreign(text),
            has_words: true,
            ..after
        };
        let is_glued_to = after.must_end_word
            && after.edge == Edge::Word
            && !self.grammar.has_clitics()
            && Edge::first(&String::from_utf8_lossy(self.pending(&after))) == Edge::Word;
        (!is_glued_to && !self.needs_longer_word(&after)).then_some(after)
    }

    /// Opens a term with none of its tokens written yet, if any candidate may stand here.
    pub fn open(self, progress: &Progress, constraint: usize, spaced: bool) -> Option<Progress> {
        if self.task.constraints[constraint].follows.is_some_and(|earlier| progress.met >> earlier & 1 == 0) {
            return None;
        }
        let with = |spaced| {
            let fitting = self
                .candidates(constraint)
                .iter()
                .enumerate()
                .filter(|(_, candidate)| self.after_whole_term(progress, candidate, spaced).is_some());
            let candidates = fitting.map(|(bit, _)| 1 << bit).sum();
            (candidates != 0).then_some(OpenTerm {
                constraint: constraint as u8,
                candidates,
                written: 0,
                is_imposed: true,
                has_unwritten_ending: false,
                spaced,
            })
        };
        let open = with(spaced).or_else(|| with(true))?;
        Some(Progress { open: Some(open), met: progress.met | 1 << constraint, ..*progress })
    }

    /// Each token that goes on with the open term.
    pub fn continuations(self, progress: &Progress) -> impl Iterator<Item = (Token, Progress)> + use<'a> {
        let progress = *progress;
        let mut left =
            progress.open.filter(|open| !open.has_unwritten_ending).map_or(0, |open| open.candidates);
        self.live(&progress).filter_map(move |(candidate, tokens)| {
            let open = progress.open.filter(|_| left >> candidate & 1 == 1)?;
            let token = tokens.get(open.written as usize)?;
            let agreeing =
                self.live(&progress).filter(|(_, tokens)| tokens.get(open.written as usize) == Some(token));
            let candidates: u64 = agreeing.map(|(candidate, _)| 1 << candidate).sum();
            left &= !candidates;
            let word_start = tokens[..=open.written as usize]
                .iter()
                .copied()
                .find(|&token| self.vocabulary.has_letters(token));
            let open = Some(OpenTerm { candidates, written: open.written + 1, ..open });
            Some((
                *token,
                Progress {
                    open,
                    word_start,
                    length: progress.length + 1,
                    ends_in_own_word: false,
                    ends_in_compound_hyphen: false,
                    after_term: Some(Separator::Space),
                    ..progress
                },
            ))
        })
    }

    /// Each ending that the model may read after a whole term, although it is not written.
    pub fn unwritten_endings(
        self,
        progress: &Progress,
    ) -> impl Iterator<Item = (Ending, Progress)> + use<'a> {
        let may_follow = |open: &OpenTerm| {
            self.constraint(*open).may_omit_ending
                && !open.has_unwritten_ending
                && self.continuations(progress).next().is_none()
                && self.pending(progress).is_empty()
                && !self.is_at_limit(progress)
        };
        let after = progress.open.filter(may_follow).map(|open| Progress {
            open: Some(OpenTerm { has_unwritten_ending: true, ..open }),
            length: progress.length + 1,
            ..*progress
        });
        after
            .into_iter()
            .flat_map(move |after| self.grammar.case_endings().iter().map(move |&ending| (ending, after)))
    }

    /// The open term, if all tokens of one of its candidates have been written.
    fn completed(self, progress: &Progress) -> Option<(OpenTerm, usize)> {
        let open = progress.open?;
        let (candidate, _) = self.live(progress).find(|(_, tokens)| tokens.len() == open.written as usize)?;
        Some((open, candidate))
    }

    /// The state with no term open, unless one is half written.
    pub fn closed(self, progress: &Progress) -> Option<Progress> {
        if progress.open.is_none() {
            return Some(*progress);
        }
        let (open, candidate) = self.completed(progress)?;
        self.after_whole_term(progress, &self.candidates(open.constraint)[candidate], open.spaced)
    }

    /// The state as if the half-written term had been the model's own words.
    pub fn abandoned(self, progress: &Progress) -> Option<Progress> {
        let (open, (_, tokens)) = (progress.open?, self.live(progress).next()?);
        let (met, length) = (progress.met & !(1 << open.constraint), progress.length - open.written);
        let before = Progress { open: None, met, length, ..*progress };
        tokens[..open.written as usize]
            .iter()
            .try_fold(before, |progress, &token| self.after_own_token(&progress, token))
    }

    /// The term that ended between two successive states.
    pub fn placed(self, before: &Progress, after: &Progress) -> Option<Placement> {
        let (open, candidate) = self.completed(before)?;
        let text = &self.spelling(before, &self.candidates(open.constraint)[candidate], open.spaced).text;
        let (constraint, end) = (open.constraint.into(), before.length as usize);
        let goes_on = after.open.is_some_and(|next| next.constraint == open.constraint);
        let tokens = end - open.written as usize - usize::from(open.has_unwritten_ending)..end;
        (!goes_on).then(|| Placement {
            constraint,
            candidate,
            tokens,
            text: text.to_owned(),
            spaced: open.spaced,
        })
    }

    /// Lists the tokens whose scores any method may need. Returns whether the next token must end a word.
    pub fn ask(self, progress: &Progress, asked: &mut Vec<Token>) -> bool {
        if let Some(token) = self.prefix_token(progress) {
            asked.push(token);
            return false;
        }
        if let Some(lattice) = &self.task.lattice {
            asked.extend(lattice.steps(progress.node).iter().map(|step| step.token));
            asked.sort_unstable();
            asked.dedup();
            return false;
        }
        asked.extend(self.continuations(progress).map(|(token, _)| token));
        let Some(closed) = self.closed(progress) else { return false };
        asked.extend([self.vocabulary.end()].into_iter().chain(self.vocabulary.space()));
        asked.extend(self.unwritten_endings(progress).map(|(ending, _)| ending.token));
        for candidate in self.unmet(&closed).flat_map(|constraint| self.candidates(constraint)) {
            asked.extend([true, false].map(|spaced| self.tokens(&closed, candidate, spaced)[0]));
        }
        if !self.pending(&closed).is_empty() {
            asked.extend(
                self.vocabulary.tokens().filter(|&token| self.after_own_token(&closed, token).is_some()),
            );
        }
        asked.sort_unstable();
        asked.dedup();
        closed.must_end_word && !self.grammar.has_clitics()
    }
}

impl<'a> Context<'a> {
    /// The only move, while the prefix's whole words last.
    pub fn prefix_move(self) -> Option<Move> {
        let token = self.editor.prefix_token(self.progress)?;
        let progress = Progress { length: self.progress.length + 1, ..*self.progress };
        Some(Move { token, gain: self.row.score(token), progress })
    }

    /// The moves that go on with the term that is open in `from`, at the model's scores plus `bonus`.
    pub fn term_moves(self, from: &Progress, bonus: f32) -> impl Iterator<Item = Move> + use<'a> {
        let scored = move |(token, progress)| Move { token, gain: self.row.score(token) + bonus, progress };
        self.editor.continuations(from).map(scored)
    }

    /// Appends the model's own choices, at its own scores. `from` has no open term.
    pub fn own_moves(self, from: &Progress, may_end: bool, moves: &mut Vec<Move>) {
        let Self { editor, row, .. } = self;
        let (end, before) = (editor.vocabulary.end(), moves.len());
        let allowed = |(token, gain): (Token, f32)| {
            let progress = editor.after_own_token(from, token).filter(|_| may_end || token != end)?;
            Some(Move { token, gain, progress })
        };
        if editor.is_at_limit(from) {
            moves.extend(allowed((end, row.score(end))));
        }
        if moves.len() == before && editor.pending(from).is_empty() {
            moves.extend(row.top().filter_map(allowed));
        }
        // The asked tokens hold all that agree with the prefix, and a way out where the best are all forbidden.
        if moves[before..].iter().all(|offered| editor.needs_longer_word(&offered.progress)) {
            moves.truncate(before);
            moves.extend(row.asked().filter_map(allowed));
        }
    }
}
