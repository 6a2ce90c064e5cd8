//! The attempts that wait for a search, in groups that can share a batch.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Method;
use crate::Request;
use crate::translator::attempt::Attempt;
use crate::translator::loaded::Pace;
use crate::translator::terms::term::SentenceTerm;

/// An attempt, with what its caller knows it by.
pub struct Job<'a, T> {
    pub attempt: Attempt<'a>,
    pub ticket: T,
}

/// Jobs that have one outline.
pub type Alike<'a, T> = Vec<Job<'a, T>>;

/// How thoroughly an attempt is searched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    pub beam: usize,
    pub n_best: usize,
    pub is_narrow: bool,
    pub is_pruned: bool,
}

impl Effort {
    pub fn of(attempt: &Attempt, pace: Pace) -> Self {
        let Request { beam, n_best, rescorer, .. } = attempt.plan.request;
        let n_best = if rescorer.is_some() { *beam.max(n_best) } else { *n_best };
        let widest = if attempt.follows_draft { attempt.profile().search.beam_after_draft } else { *beam };
        let is_limited = attempt.adjustments.most_characters.is_some();
        let beam = if is_limited { attempt.profile().search.beam_for_length } else { widest.min(*beam) };
        Self {
            beam: beam.max(n_best),
            n_best,
            is_narrow: pace.is_narrow
                && !has_memory(attempt)
                && rescorer.is_none()
                && is_unconstrained(attempt),
            is_pruned: !pace.is_exact && !attempt.adjustments.is_unpruned,
        }
    }
}

/// What attempts have in common that share a batch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group<'a> {
    direction: usize,
    to: &'a str,
    pub method: Method,
    pub has_memory: bool,
    /// None of them has a wider beam.
    pub beam: usize,
}

impl<'a> Group<'a> {
    /// If the device takes as long for a small batch as for a large one, each search `joins` those of its request.
    /// Otherwise it is with those that need as little of the model.
    fn of(attempt: &Attempt<'a>, pace: Pace, joins: bool) -> Self {
        let (Request { to, method, beam, .. }, own) = (attempt.plan.request, Effort::of(attempt, pace));
        let is_free =
            attempt.terms.iter().all(SentenceTerm::is_drafted) && method.needs().is_plain_without_terms;
        let has_memory = has_memory(attempt);
        Self {
            direction: attempt.plan.direction.index,
            to,
            method: if is_free && !joins { Method::None } else { *method },
            has_memory,
            // A memory's pieces read all the best tokens of a row, which are as many as the batch's beam asks for.
            beam: if joins && !has_memory { own.beam.max(*beam) } else { own.beam },
        }
    }
}

fn has_memory(attempt: &Attempt) -> bool {
    attempt.examples().is_some() || attempt.plan.request.memories.iter().any(|own| own.etm.is_some())
}

/// Whether the model writes a sentence freely, for the first time.
fn is_unconstrained(attempt: &Attempt) -> bool {
    attempt.terms.iter().all(SentenceTerm::is_drafted)
        && attempt.prefix().is_empty()
        && attempt.adjustments.are_none()
        && attempt.plan.request.forbidden.is_empty()
        && !attempt.plan.is_interface
}

/// An attempt's length, text, prefix and terms. Those that have them in common mostly have the same task. The longest
/// come first: like lengths end together, and the short ones at the end leave no thread waiting.
type Outline<'a> = (Reverse<usize>, [&'a str; 2], Vec<String>);

fn outline<'a>(attempt: &Attempt<'a>) -> Outline<'a> {
    let terms = attempt.terms.iter().flat_map(|term| term.forms.first()).map(|form| form.text.to_string());
    (Reverse(attempt.tokens), [attempt.source(), attempt.prefix()], terms.collect())
}

pub struct Queue<'a, T>(BTreeMap<Group<'a>, Line<'a, T>>);

struct Line<'a, T> {
    waiting: BTreeMap<Outline<'a>, Alike<'a, T>>,
    /// How many outlines it has had in all.
    arrived: usize,
}

impl<'a, T> Queue<'a, T> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn push(&mut self, job: Job<'a, T>, pace: Pace, joins: bool) {
        let group = Group::of(&job.attempt, pace, joins);
        let line = self.0.entry(group).or_insert_with(|| Line { waiting: BTreeMap::new(), arrived: 0 });
        let alike = line.waiting.entry(outline(&job.attempt)).or_default();
        line.arrived += usize::from(alike.is_empty());
        alike.push(job);
    }

    /// The next jobs of a group.
    pub fn pop(&mut self, group: &Group<'a>) -> Option<Alike<'a, T>> {
        Some(self.0.get_mut(group)?.waiting.pop_first()?.1)
    }

    /// The group in which most wait, with how many outlines it has had in all, and its next jobs. They have as many
    /// outlines as `takes` allows, given that total, how many it would be and the tokens of the first, and at least one.
    pub fn pop_fullest(
        &mut self,
        takes: impl Fn([usize; 3]) -> bool,
    ) -> Option<(Group<'a>, usize, Vec<Alike<'a, T>>)> {
        let (group, line) = self.0.iter_mut().max_by_key(|(_, line)| line.waiting.len())?;
        let ((Reverse(tokens), ..), first) = line.waiting.pop_first()?;
        let more = (2..).take_while(|&count| takes([line.arrived, count, tokens]));
        let others = more.map_while(|_| Some(line.waiting.pop_first()?.1));
        Some((*group, line.arrived, [first].into_iter().chain(others).collect()))
    }

    /// How many outlines wait.
    pub fn len(&self) -> usize {
        self.0.values().map(|line| line.waiting.len()).sum()
    }
}
