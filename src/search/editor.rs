//! The Editor: which tokens may follow a hypothesis, and where each leaves it.
//!
//! This file holds what is true for every method: a term is written whole, as a word of its own and
//! once; no forbidden word is written; the prefix is followed. [`super::policy`] decides among these moves.

use super::forbidden::Watch;
use super::vocabulary::Edge;
use super::{Candidate, Placement, Row, Spelling, Task, Token, Vocabulary};

/// All that the Editor remembers of a hypothesis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// A bit for each constraint that has been written or begun.
    pub met: u128,
    pub open: Option<Open>,
    pub length: u32,
    /// Whether the last token was a word of the model's own choosing, or part of one.
    pub wrote_freely: bool,
    /// How the last token is tied to a term, if it begins the word after one or lies between them.
    pub tie: Option<Tie>,
    /// The first token with letters of the last word or term.
    pub word: Option<Token>,
    /// Whether the last token is a hyphen where the model would have closed a compound.
    pub is_at_seam: bool,
    edge: Edge,
    /// Whether the last word is a term, and so may not grow.
    sealed: bool,
    has_words: bool,
    watch: Watch,
    /// Bytes of the prefix's rest that have been written.
    followed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    Space,
    Hyphen,
}

/// The term that is being written. `edge`, `watch` and `followed` stand still until it is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Open {
    pub constraint: u8,
    /// A bit for each candidate that agrees with the tokens so far.
    pub candidates: u64,
    pub written: u32,
    /// Whether `guided` makes up for what the model dislikes in its later tokens.
    pub is_helped: bool,
    /// Whether the model has read an ending after it that is not written.
    has_mute_ending: bool,
    spaced: bool,
}

/// A token, what it adds to the score, and the state after it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub token: Token,
    pub gain: f32,
    pub progress: Progress,
}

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
}

fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

impl<'a> Editor<'a> {
    pub fn start(self) -> Progress {
        let Task { prefix, forbidden, .. } = self.task;
        Progress {
            met: 0,
            open: None,
            length: 0,
            wrote_freely: false,
            tie: None,
            word: None,
            is_at_seam: false,
            edge: Edge::last(&prefix.text),
            sealed: prefix.ends_in_term && Edge::last(&prefix.text) == Edge::Word,
            has_words: prefix.text.chars().any(char::is_alphanumeric),
            watch: forbidden.read(forbidden.start(), prefix.text.as_bytes()).unwrap_or(forbidden.start()),
            followed: 0,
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
    pub fn owed(self, progress: &Progress) -> u128 {
        self.unmet(progress)
            .filter(|&constraint| self.task.constraints[constraint].required)
            .map(|bit| 1 << bit)
            .sum()
    }

    pub fn is_at_limit(self, progress: &Progress) -> bool {
        progress.length as usize >= self.task.length_limit
    }

    /// Whether the text ends in a forbidden word, so that only a longer word can save it.
    pub fn is_trapped(self, progress: &Progress) -> bool {
        progress.open.is_none() && !self.task.forbidden.may_end(progress.watch)
    }

    /// The next token of the prefix's whole words.
    pub fn dictated(self, progress: &Progress) -> Option<(Token, Progress)> {
        let token = *self.task.prefix.tokens.get(progress.length as usize)?;
        Some((token, Progress { length: progress.length + 1, ..*progress }))
    }

    /// The part of the prefix's rest that is still to be written.
    pub fn pending(self, progress: &Progress) -> &'a [u8] {
        &self.task.prefix.rest.as_bytes()[progress.followed as usize..]
    }

    /// The state after some text, if the prefix and the forbidden words allow it.
    fn after_text(self, progress: &Progress, text: &[u8], last: Edge) -> Option<Progress> {
        let pending = self.pending(progress);
        let shared = pending.len().min(text.len());
        (pending[..shared] == text[..shared]).then_some(())?;
        let watch = self.task.forbidden.read(progress.watch, text)?;
        Some(Progress {
            watch,
            edge: last,
            sealed: false,
            followed: progress.followed + shared as u32,
            ..*progress
        })
    }

    /// The state after a token of the model's own choosing, if it is allowed. No term may be open.
    pub fn free(self, progress: &Progress, token: Token) -> Option<Progress> {
        let vocabulary = self.vocabulary;
        let is_pending = !self.pending(progress).is_empty();
        let tie = match progress.tie.filter(|_| !progress.wrote_freely) {
            Some(_) if vocabulary.text(token) == b"-" => Some(Tie::Hyphen),
            tie => tie.filter(|_| !vocabulary.is_punctuation(token) && token != vocabulary.end()),
        };
        let progress = Progress {
            length: progress.length + 1,
            wrote_freely: false,
            is_at_seam: false,
            tie,
            ..*progress
        };
        if token == vocabulary.end() {
            return (progress.length > 1 && !is_pending && !self.is_trapped(&progress)).then_some(progress);
        }
        let text = vocabulary.text(token);
        if text.is_empty()
            || (progress.sealed && vocabulary.joins(token))
            || (is_pending && !self.task.prefix.rest_is_spellable)
        {
            return None;
        }
        let has_letters = vocabulary.has_letters(token);
        let after = self.after_text(&progress, text, vocabulary.last(token))?;
        let word = match vocabulary.first(token) {
            _ if !has_letters => progress.word.filter(|_| !vocabulary.is_punctuation(token)),
            Edge::Word if progress.edge == Edge::Word => progress.word,
            _ => Some(token),
        };
        Some(Progress { word, wrote_freely: has_letters, has_words: after.has_words || has_letters, ..after })
    }

    /// The hyphen as the seam of a compound, if it is allowed. No term may be open.
    pub fn seam(self, progress: &Progress) -> Option<(Token, Progress)> {
        let token = self.vocabulary.hyphen().filter(|_| self.pending(progress).is_empty())?;
        Some((token, Progress { is_at_seam: true, ..self.free(progress, token)? }))
    }

    /// How a constraint would begin here, judging by the words that the model would begin.
    pub fn opening(self, progress: &Progress, constraint: usize, row: Row) -> Opening {
        if let Some(&next) = self.pending(progress).first() {
            return Opening { spaced: next == b' ', probability: 1.0 };
        }
        let constraint = &self.task.constraints[constraint];
        let is_in_word = progress.edge == Edge::Word;
        if progress.is_at_seam || constraint.attached && is_in_word {
            return Opening { spaced: false, probability: 1.0 };
        }
        let may_join = !is_in_word || constraint.candidates[0].in_compound.is_some();
        // What the best tokens leave over is mostly rare words, with a space if the script has them.
        let (mut spaced, mut glued, mut left_over) = (0.0, 0.0, if progress.sealed { 0.0 } else { 1.0_f32 });
        for (token, probability) in row.top().map(|(token, score)| (token, score.exp())) {
            left_over -= probability;
            match self.vocabulary.first(token) {
                _ if token == self.vocabulary.end() || self.vocabulary.is_punctuation(token) => {}
                Edge::Space => spaced += probability,
                Edge::Word if !may_join => {}
                _ => glued += probability,
            }
        }
        let is_unspaced = progress.edge != Edge::Word
            && Edge::first(&constraint.candidates[0].plain.text) == Edge::Unspaced;
        *if is_unspaced { &mut glued } else { &mut spaced } += left_over.max(0.0);
        let is_spaced = progress.length == 0 || (progress.edge != Edge::Space && spaced >= glued);
        Opening { spaced: is_spaced, probability: if is_spaced { spaced } else { glued } }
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
    fn after_term(self, progress: &Progress, candidate: &'a Candidate, spaced: bool) -> Option<Progress> {
        let (text, stands_alone) =
            (&self.spelling(progress, candidate, spaced).text, candidate.in_compound.is_none());
        let joins_last_word = progress.edge == Edge::Word && Edge::first(text) == Edge::Word;
        let before = match spaced {
            true => self.after_text(progress, b" ", Edge::Space)?,
            false if joins_last_word && (stands_alone || progress.sealed) => return None,
            false => *progress,
        };
        let after = self.after_text(&before, text.as_bytes(), Edge::last(text))?;
        let after = Progress {
            open: None,
            sealed: stands_alone && after.edge == Edge::Word,
            has_words: true,
            ..after
        };
        let is_glued_to =
            after.sealed && Edge::first(&String::from_utf8_lossy(self.pending(&after))) == Edge::Word;
        (!is_glued_to && !self.is_trapped(&after)).then_some(after)
    }

    /// Opens a term with none of its tokens written yet, if any candidate may stand here.
    pub fn open(self, progress: &Progress, constraint: usize, spaced: bool) -> Option<Progress> {
        let with = |spaced| {
            let fitting = self
                .candidates(constraint)
                .iter()
                .enumerate()
                .filter(|(_, candidate)| self.after_term(progress, candidate, spaced).is_some());
            let candidates = fitting.map(|(bit, _)| 1 << bit).sum();
            (candidates != 0).then_some(Open {
                constraint: constraint as u8,
                candidates,
                written: 0,
                is_helped: true,
                has_mute_ending: false,
                spaced,
            })
        };
        let open = with(spaced).or_else(|| with(true))?;
        Some(Progress { open: Some(open), met: progress.met | 1 << constraint, ..*progress })
    }

    /// Each token that goes on with the open term.
    pub fn continuations(self, progress: &Progress) -> impl Iterator<Item = (Token, Progress)> + use<'a> {
        let progress = *progress;
        let mut left = progress.open.filter(|open| !open.has_mute_ending).map_or(0, |open| open.candidates);
        self.live(&progress).filter_map(move |(candidate, tokens)| {
            let open = progress.open.filter(|_| left >> candidate & 1 == 1)?;
            let token = tokens.get(open.written as usize)?;
            let agreeing =
                self.live(&progress).filter(|(_, tokens)| tokens.get(open.written as usize) == Some(token));
            let candidates: u64 = agreeing.map(|(candidate, _)| 1 << candidate).sum();
            left &= !candidates;
            let word = tokens[..=open.written as usize]
                .iter()
                .copied()
                .find(|&token| self.vocabulary.has_letters(token));
            let open = Some(Open { candidates, written: open.written + 1, ..open });
            Some((
                *token,
                Progress {
                    open,
                    word,
                    length: progress.length + 1,
                    wrote_freely: false,
                    is_at_seam: false,
                    tie: Some(Tie::Space),
                    ..progress
                },
            ))
        })
    }

    /// Each ending that the model may read after a whole term, although it is not written.
    pub fn mute_endings(self, progress: &Progress) -> impl Iterator<Item = (Token, Progress)> + use<'a> {
        let may_follow = |open: &Open| {
            self.task.constraints[usize::from(open.constraint)].mutes_endings
                && !open.has_mute_ending
                && self.continuations(progress).next().is_none()
                && self.pending(progress).is_empty()
                && !self.is_at_limit(progress)
        };
        let after = progress.open.filter(may_follow).map(|open| Progress {
            open: Some(Open { has_mute_ending: true, ..open }),
            length: progress.length + 1,
            ..*progress
        });
        after
            .into_iter()
            .flat_map(move |after| self.vocabulary.endings().iter().map(move |&token| (token, after)))
    }

    /// The open term, if all tokens of one of its candidates have been written.
    fn completed(self, progress: &Progress) -> Option<(Open, usize)> {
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
        self.after_term(progress, &self.candidates(open.constraint)[candidate], open.spaced)
    }

    /// The state as if the half-written term had been the model's own words.
    pub fn abandoned(self, progress: &Progress) -> Option<Progress> {
        let (open, (_, tokens)) = (progress.open?, self.live(progress).next()?);
        let (met, length) = (progress.met & !(1 << open.constraint), progress.length - open.written);
        let before = Progress { open: None, met, length, ..*progress };
        tokens[..open.written as usize]
            .iter()
            .try_fold(before, |progress, &token| self.free(&progress, token))
    }

    /// The term that ended between two successive states.
    pub fn placed(self, before: &Progress, after: &Progress) -> Option<Placement> {
        let (open, candidate) = self.completed(before)?;
        let text = &self.spelling(before, &self.candidates(open.constraint)[candidate], open.spaced).text;
        let (constraint, end) = (open.constraint.into(), before.length as usize);
        let goes_on = after.open.is_some_and(|next| next.constraint == open.constraint);
        let tokens = end - open.written as usize - usize::from(open.has_mute_ending)..end;
        (!goes_on).then(|| Placement {
            constraint,
            candidate,
            tokens,
            text: text.to_owned(),
            spaced: open.spaced,
        })
    }

    /// Lists the tokens whose scores any policy may need. Returns whether the next token must end a word.
    pub fn ask(self, progress: &Progress, asked: &mut Vec<Token>) -> bool {
        if let Some((token, _)) = self.dictated(progress) {
            asked.push(token);
            return false;
        }
        asked.extend(self.continuations(progress).map(|(token, _)| token));
        let Some(closed) = self.closed(progress) else { return false };
        asked.extend([self.vocabulary.end()].into_iter().chain(self.vocabulary.space()));
        asked.extend(self.mute_endings(progress).map(|(token, _)| token));
        for candidate in self.unmet(&closed).flat_map(|constraint| self.candidates(constraint)) {
            asked.extend([true, false].map(|spaced| self.tokens(&closed, candidate, spaced)[0]));
        }
        if !self.pending(&closed).is_empty() {
            asked.extend(self.vocabulary.tokens().filter(|&token| self.free(&closed, token).is_some()));
        }
        asked.sort_unstable();
        asked.dedup();
        closed.sealed
    }
}
