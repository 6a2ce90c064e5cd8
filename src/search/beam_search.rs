//! The one loop of all methods.

use super::beam::{Beam, Settings};
use super::model::{Model, Rows, Scores, push_forced};
use super::policy::Policy;
use super::task::{Output, Task};
use crate::Result;
use crate::subwords::{Token, TokenGrammar};

/// Prefixes are read together up to this many tokens, which bounds the memory of their step.
const PREFIX_ROWS: usize = 160;

/// Where a search gets its sentences, and leaves their outcomes.
pub trait Work {
    /// Tells the sentences apart.
    type Label;

    /// The next sentence. It is asked again after it has given `None`.
    fn next(&mut self) -> Option<(Self::Label, Task)>;

    /// What a sentence is searched with, in a batch that has the settings `shared`. Its beam is no wider.
    fn settings(&self, _label: &Self::Label, shared: &Settings) -> Settings {
        shared.clone()
    }

    /// Asked before each step. An error gives the sentence up.
    fn check(&self, label: &Self::Label) -> Result<()>;

    fn done(&mut self, label: Self::Label, outcome: Result<Vec<Output>>);
}

/// Translates all sentences of `work`, some at a time, each under a policy from `new_policy`.
///
/// A finished sentence leaves the batch at once, and others take its place. No result depends on which
/// sentences shared a step.
pub fn run<M: Model, P: Policy<M::State>>(
    model: &mut M,
    grammar: &TokenGrammar,
    settings: &Settings,
    work: &mut impl Work,
    new_policy: impl Fn() -> P,
) -> Result<()> {
    let (mut labels, mut beams) = (Vec::new(), Vec::<Beam<M::State, P::Notes>>::new());
    let mut policies = Vec::<P>::new();
    let (mut rows, mut scores) = (Rows::scored(settings.top()), Scores::default());
    loop {
        for nth in (0..beams.len()).rev() {
            if let Err(reason) = work.check(&labels[nth]) {
                policies.swap_remove(nth);
                beams.swap_remove(nth);
                work.done(labels.swap_remove(nth), Err(reason));
            }
        }
        let (new_labels, tasks): (Vec<_>, Vec<_>) =
            admit(work, settings, beams.iter().map(|beam| &beam.task)).into_iter().unzip();
        labels.extend(new_labels);
        let roots = model.encode(&Vec::from_iter(tasks.iter().map(|task| &task.source[..])))?;
        // After a prefix the words take other forms and places than the source suggests.
        for (_, root) in tasks.iter().zip(&roots).filter(|(task, _)| !task.prefix.text.is_empty()) {
            model.lift_shortlist(root);
        }
        let running = beams.len();
        let mut states = Vec::from_iter(roots.iter().map(|root| model.extend(root, settings.start)));
        read_lead_ins(model, &tasks, &mut states, &mut rows, &mut scores)?;
        for (task, state) in tasks.into_iter().zip(states) {
            let mut beam = Beam::new(task, grammar, &work.settings(&labels[beams.len()], settings), state);
            let mut policy = new_policy();
            policy.begin(&mut beam);
            beams.push(beam);
            policies.push(policy);
        }
        read_prefixes(model, &mut beams[running..], &mut policies[running..], &mut rows, &mut scores)?;
        if beams.is_empty() {
            return Ok(());
        }

        beams.iter_mut().for_each(|beam| beam.ask(&mut rows));
        model.step(&rows, &mut scores)?;
        rows.clear();
        beams.iter().for_each(|beam| beam.add_pieces(&mut scores));
        policies.iter_mut().zip(&mut beams).for_each(|(policy, beam)| policy.propose(beam, &scores));
        P::look_ahead(model, &mut beams, &mut scores)?;
        for nth in (0..beams.len()).rev() {
            advance(&mut beams[nth], &mut policies[nth], |state, token| model.extend(state, token));
            if beams[nth].is_done() {
                policies.swap_remove(nth);
                work.done(labels.swap_remove(nth), beams.swap_remove(nth).into_outputs());
            }
        }
    }
}

fn advance<S: Clone, P: Policy<S>>(
    beam: &mut Beam<S, P::Notes>,
    policy: &mut P,
    extend: impl FnMut(&S, Token) -> S,
) {
    policy.select(beam);
    beam.advance(extend, |parent, extension| policy.take_notes(parent, extension));
    policy.end_step(beam);
}

/// Moves the state of each task past its lead-in.
fn read_lead_ins<M: Model>(
    model: &mut M,
    tasks: &[Task],
    states: &mut [M::State],
    rows: &mut Rows<M::State>,
    scores: &mut Scores,
) -> Result<()> {
    let lead_ins = tasks.iter().map(|task| &task.lead_in[..]).enumerate();
    let lead_ins = Vec::from_iter(lead_ins.filter(|(_, tokens)| !tokens.is_empty()));
    for together in crate::runs::up_to(PREFIX_ROWS, &lead_ins, |(_, tokens)| tokens.len()) {
        let mut last_rows = Vec::new();
        for &(nth, tokens) in together {
            push_forced(model, rows, states[nth].clone(), tokens);
            last_rows.push(rows.len() - 1);
        }
        model.step(rows, scores)?;
        let read = Vec::from_iter(rows.iter().map(|row| row.state));
        for (&(nth, tokens), row) in together.iter().zip(last_rows) {
            states[nth] = model.extend(read[row], tokens[tokens.len() - 1]);
        }
        rows.clear();
    }
    Ok(())
}

/// Takes new beams through the dictated tokens of their prefixes, of which the model reads all in one step.
fn read_prefixes<M: Model, P: Policy<M::State>>(
    model: &mut M,
    beams: &mut [Beam<M::State, P::Notes>],
    policies: &mut [P],
    rows: &mut Rows<M::State>,
    scores: &mut Scores,
) -> Result<()> {
    let dictated = beams.iter().map(|beam| beam.task.prefix.tokens.len()).enumerate();
    let dictated = Vec::from_iter(dictated.filter(|&(_, tokens)| tokens > 0));
    for together in crate::runs::up_to(PREFIX_ROWS, &dictated, |&(_, tokens)| tokens) {
        for &(nth, _) in together {
            push_forced(model, rows, beams[nth].live[0].state.clone(), &beams[nth].task.prefix.tokens);
        }
        model.step(rows, scores)?;
        let (states, mut row) = (Vec::from_iter(rows.iter().map(|row| row.state)), 0);
        for &(nth, tokens) in together {
            for left in (0..tokens).rev() {
                beams[nth].use_row(row);
                row += 1;
                policies[nth].propose(&mut beams[nth], scores);
                advance(&mut beams[nth], &mut policies[nth], |state, token| {
                    if left > 0 { states[row].clone() } else { model.extend(state, token) }
                });
            }
        }
        rows.clear();
    }
    Ok(())
}

/// The sentences that join a batch. Refilling a quarter at a time reads the encoder's weights less often.
fn admit<'a, W: Work>(
    work: &mut W,
    settings: &Settings,
    running: impl ExactSizeIterator<Item = &'a Task>,
) -> Vec<(W::Label, Task)> {
    let vacant = settings.batch_size - running.len();
    let mut tokens: usize = running.map(|task| task.source.len()).sum();
    if vacant < settings.batch_size.div_ceil(4) || 4 * tokens > 3 * settings.batch_tokens {
        return Vec::new();
    }
    let next = || {
        let next = (tokens < settings.batch_tokens).then(|| work.next())??;
        tokens += next.1.source.len();
        Some(next)
    };
    std::iter::from_fn(next).take(vacant).collect()
}
