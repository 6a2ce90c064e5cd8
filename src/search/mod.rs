//! Beam search with terms, on token ids and numbers only.
//!
//! This is Figure 1 of Chen et al. (AAAI 2021). In each step of [`search`] the [`Model`] gives scores and
//! alignments (the Aligner), the [`editor`] says what may follow each hypothesis, a [`policy`] scores
//! those moves, and [`selection`] keeps the best.

mod beam;
mod editor;
mod forbidden;
pub mod hosted;
mod lookahead;
mod model;
mod policy;
mod selection;
mod task;
#[cfg(test)]
mod tests;

mod vocabulary;

use self::beam::Beam;
pub use self::forbidden::Forbidden;
pub use self::lookahead::push_forced;
pub use self::model::{Model, Row, Rows, Scores, Token};
pub use self::policy::Method;
pub use self::task::{
    Candidate, Constraint, MAX_CANDIDATES, MAX_CONSTRAINTS, Output, Placement, Prefix, Spelling, Task,
};
pub use self::vocabulary::{UNKNOWN_TEXT, Vocabulary};
use crate::Result;
use crate::model::eam::Side;

#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Method,
    pub beam: usize,
    pub n_best: usize,
    /// Whether to drop hopeless hypotheses and stop early.
    pub prune: bool,
    pub batch_size: usize,
    /// A batch takes no more sentences once it has so many source tokens, which bounds its memory.
    pub batch_tokens: usize,
    /// The token that the decoder reads first.
    pub start: Token,
}

/// Translates `tasks`, some at a time, and hands each one's outcome to `done` with its label.
///
/// A finished sentence leaves the batch at once, and others take its place. No result depends on which
/// sentences shared a step. Before each step, a task whose `check` fails is given up.
pub fn search<'a, M: Model, Label>(
    model: &mut M,
    vocabulary: &'a Vocabulary,
    settings: &'a Settings,
    tasks: impl Iterator<Item = (Label, Task)>,
    check: impl Fn(&Label) -> Result<()>,
    mut done: impl FnMut(Label, Result<Vec<Output>>),
) -> Result<()> {
    let mut tasks = tasks.fuse();
    let (mut labels, mut beams) = (Vec::new(), Vec::<Beam<M::State>>::new());
    // Twice the beam, as any hypothesis may end, and some to spare for tokens that the Editor refuses.
    let mut rows = Rows::scored(2 * settings.beam + 6);
    let (mut scores, mut asked, mut moves) = (Scores::default(), Vec::new(), Vec::new());
    loop {
        for nth in (0..beams.len()).rev() {
            if let Err(reason) = check(&labels[nth]) {
                beams.swap_remove(nth);
                done(labels.swap_remove(nth), Err(reason));
            }
        }
        // Refilling a quarter at a time reads the encoder's weights less often.
        let vacant = settings.batch_size - beams.len();
        let mut tokens: usize = beams.iter().map(|beam| beam.task.source.len()).sum();
        if vacant >= settings.batch_size.div_ceil(4) && 4 * tokens <= 3 * settings.batch_tokens {
            let admit = || {
                let next = (tokens < settings.batch_tokens).then(|| tasks.next())??;
                tokens += next.1.source.len();
                Some(next)
            };
            let (new_labels, new): (Vec<_>, Vec<_>) = std::iter::from_fn(admit).take(vacant).unzip();
            let roots = model.encode(&Vec::from_iter(new.iter().map(|task| &task.source[..])))?;
            labels.extend(new_labels);
            beams.extend(new.into_iter().zip(roots).map(|(task, root)| {
                Beam::new(task, vocabulary, settings, model.extend(&root, settings.start))
            }));
        }
        if beams.is_empty() {
            return Ok(());
        }

        beams.iter_mut().for_each(|beam| beam.ask(&mut rows, &mut asked));
        model.step(&rows, &mut scores)?;
        rows.clear();
        beams.iter_mut().for_each(|beam| beam.propose(&scores, &mut moves));
        if settings.method.sides() == [Side::Input] {
            lookahead::revise_by_input(model, &mut beams, settings.beam, &mut scores)?;
        }
        for nth in (0..beams.len()).rev() {
            if settings.method.is_from_paper() {
                lookahead::choose_candidates(model, &mut beams[nth], &mut scores)?;
            }
            beams[nth].advance(model);
            if beams[nth].is_done() {
                done(labels.swap_remove(nth), beams.swap_remove(nth).into_outputs());
            }
        }
    }
}
