//! The one loop: from attempts to outcomes, and from their findings to further attempts, within a budget.
//!
//! Each sentence goes through rounds of its own: its next attempts are searched when all of its last have ended. So
//! its result depends on no other sentence, and waits for none.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::attempt::Attempt;
use super::finish::finish;
use super::outcome::{Outcome, Rendered};
use super::plan::Plan;
use super::retry::Retry;
use super::runner::Runner;
use super::searching::decode::{Hypotheses, decode};
use super::searching::queue::Job;
use crate::Result;
use crate::log::{LogLevel, is_debugging, log};

/// The most searches for one sentence, those of its parts included.
pub const BUDGET: usize = 12;

/// The outcome of an attempt, and what the remedies would try next.
type Searched<'a> = Result<(Outcome, Option<Retry<'a>>)>;

/// The translations of each sentence of each plan, best first.
pub fn translate<'a>(
    runner: &impl Runner,
    plans: impl Iterator<Item = &'a Plan<'a>>,
) -> Vec<Result<Vec<Rendered>>> {
    let attempts = plans.flat_map(|plan| plan.sentences.iter().map(|own| Attempt::first(plan, own)));
    let first =
        Vec::from_iter(attempts.zip(0..).map(|(attempt, sentence)| Job { attempt, ticket: [sentence, 0] }));
    let to_search = first.iter().map(|job| &job.attempt).filter(|attempt| attempt.sentence.stored.is_none());
    let different = FxHashMap::from_iter(to_search.map(|attempt| (attempt.source(), attempt.tokens)));
    runner.expect(different.values().sum());

    let courses = Vec::from_iter(first.iter().map(|job| Mutex::new(Course::new(&job.attempt))));
    let conclude = |Job { attempt, ticket }: Job<'a, Ticket>, found: Result<Option<Hypotheses>>| {
        let searched = found.map(|hypotheses| {
            let outcome = finish(runner, &attempt, hypotheses);
            let retry = Retry::after(&attempt, &outcome);
            (outcome, retry)
        });
        courses[ticket[0]].lock().record(ticket, attempt, searched)
    };
    decode(runner, first, &conclude);
    let outcomes = courses.into_iter().map(|course| course.into_inner().outcome);
    outcomes.map(|outcome| Ok(outcome.expect("each attempt has been concluded")?.ranked)).collect()
}

/// The number of a sentence, and the place of an attempt in its round.
type Ticket = [usize; 2];

/// The searches that a sentence has left. Each open attempt has set aside all that its terms may yet need, so the
/// guarantee of terms never waits on it.
struct Budget(usize);

impl Budget {
    /// Takes back what an attempt has set aside and not used, and pays for the retry if it can.
    fn grants(&mut self, searched: &Attempt, retry: Option<&Retry>) -> bool {
        self.0 += searched.most_searches() - 1;
        let cost = retry.iter().flat_map(|retry| &retry.attempts).map(Attempt::most_searches).sum();
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}

/// The searches of one sentence.
struct Course<'a> {
    budget: Budget,
    /// Each attempt of the rounds that have ended, with its retry if that was granted.
    rounds: Vec<Vec<(Attempt<'a>, Searched<'a>)>>,
    /// Those of this round, as far as they have ended.
    open: Vec<Option<(Attempt<'a>, Searched<'a>)>>,
    outcome: Option<Result<Outcome>>,
}

impl<'a> Course<'a> {
    fn new(first: &Attempt) -> Self {
        Self {
            budget: Budget(BUDGET - first.most_searches()),
            rounds: Vec::new(),
            open: vec![None],
            outcome: None,
        }
    }

    /// Returns the next round, if this search has ended one.
    fn record(
        &mut self,
        [sentence, place]: Ticket,
        attempt: Attempt<'a>,
        searched: Searched<'a>,
    ) -> Vec<Job<'a, Ticket>> {
        self.open[place] = Some((attempt, searched));
        if self.open.iter().any(Option::is_none) {
            return Vec::new();
        }
        let (mut round, mut next) = (Vec::from_iter(self.open.drain(..).flatten()), Vec::new());
        for (attempt, searched) in &mut round {
            let wanted = searched.as_ref().ok().and_then(|(_, retry)| retry.as_ref());
            let is_granted = self.budget.grants(attempt, wanted);
            if is_debugging() {
                let (number, source, found) =
                    (self.rounds.len() + 1, attempt.source(), trace(searched, is_granted));
                log(
                    LogLevel::Info,
                    &format!("sentence {}, round {number}: {source:?} {found}", sentence + 1),
                );
            }
            if let Ok((_, retry)) = searched {
                retry.take_if(|_| !is_granted);
                next.extend(retry.iter().flat_map(|retry| retry.attempts.iter().cloned()));
            }
        }
        self.rounds.push(round);
        self.open.resize_with(next.len(), || None);
        if next.is_empty() {
            self.settle();
        }
        next.into_iter().zip(0..).map(|(attempt, place)| Job { attempt, ticket: [sentence, place] }).collect()
    }

    /// From the last round back, chooses between each attempt's outcome and the best that its retry has led to.
    fn settle(&mut self) {
        let (plan, mut later) = (self.rounds[0][0].0.plan, Vec::new());
        while let Some(round) = self.rounds.pop() {
            let (mut outcomes, mut of_retries) = (Vec::new(), later.into_iter());
            for (attempt, searched) in round {
                outcomes.push(match searched {
                    Ok((outcome, Some(retry))) => {
                        let theirs = of_retries.by_ref().take(retry.attempts.len()).collect();
                        plan.monitor.check().and(retry.choose(&attempt, outcome, theirs))
                    }
                    alone => alone.map(|(outcome, _)| outcome),
                });
            }
            later = outcomes;
        }
        self.outcome = later.pop();
        if matches!(self.outcome, Some(Ok(_))) {
            plan.monitor.sentence_done(plan.sentences.len());
        }
    }
}

fn trace(searched: &Searched, is_granted: bool) -> String {
    let (Rendered { text, findings, confidence, .. }, retry) = match searched {
        Ok((outcome, retry)) => (outcome.best(), retry),
        Err(error) => return format!("failed: {error}"),
    };
    let codes = Vec::from_iter(findings.iter().map(|finding| finding.code.name())).join(", ");
    let next = retry.as_ref().map_or("nothing".to_owned(), |retry| retry.remedies.join(", "));
    let refusal = if is_granted { "" } else { ", but the budget is spent" };
    format!("gave {text:?} with confidence {confidence:.2} and findings [{codes}]; next: {next}{refusal}")
}
