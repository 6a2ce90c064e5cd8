//! The second decoder pass that some of the paper's methods make before the beam is chosen.

use super::beam::Beam;
use super::editor::Editor;
use super::policy::paper;
use super::selection::Offer;
use super::{Model, Rows, Scores, Token};
use crate::Result;

/// ATT-INPUT and EAM-INPUT: reads each hypothesis's best `k` tokens to see what they are aligned to.
pub fn revise_by_input<M: Model>(
    model: &mut M,
    beams: &mut [Beam<M::State>],
    k: usize,
    scores: &mut Scores,
) -> Result<()> {
    let (mut rows, mut probed) = (Rows::aligned(), Vec::new());
    for (nth, beam) in beams.iter_mut().enumerate() {
        let editor = Editor { task: &beam.task, vocabulary: beam.vocabulary };
        let mut offered = vec![0; beam.live.len()];
        beam.offers.sort_by(|a, b| b.score.total_cmp(&a.score));
        beam.offers.retain(|offer| {
            offered[offer.parent] += usize::from(
                offer.step.token != editor.vocabulary.end() && !editor.is_trapped(&offer.step.progress),
            );
            offered[offer.parent] <= k
        });
        for (index, Offer { parent, step, .. }) in beam.offers.iter().enumerate() {
            let parent = &beam.live[*parent];
            let is_free = step.progress.open.is_none() && editor.dictated(&parent.progress).is_none();
            if is_free
                && step.token != editor.vocabulary.end()
                && editor.unmet(&step.progress).next().is_some()
            {
                rows.push(model.extend(&parent.state, step.token), [], false);
                probed.push((nth, index));
            }
        }
    }
    if !rows.is_empty() {
        model.step(&rows, scores)?;
    }
    for (row, (nth, index)) in probed.into_iter().enumerate() {
        let Beam { task, vocabulary, live, offers, .. } = &mut beams[nth];
        let Offer { parent, step, .. } = &mut offers[index];
        *step = paper::revise(
            Editor { task, vocabulary },
            &live[*parent].progress,
            *step,
            scores.row(row).alignment(0),
        )
        .unwrap_or(*step);
    }
    Ok(())
}

/// One-to-many constraints: of a term that has just fired, keeps the candidate with the best mean score.
pub fn choose_candidates<M: Model>(
    model: &mut M,
    beam: &mut Beam<M::State>,
    scores: &mut Scores,
) -> Result<()> {
    let editor = Editor { task: &beam.task, vocabulary: beam.vocabulary };
    for offer in &mut beam.offers {
        let mut rows = Rows::scored(1);
        for (tokens, _) in paper::choices(editor, offer.step) {
            push_forced(model, &mut rows, beam.live[offer.parent].state.clone(), tokens);
        }
        if rows.is_empty() {
            continue;
        }
        model.step(&rows, scores)?;
        let mut row_numbers = 0..;
        let means = paper::choices(editor, offer.step).map(|(tokens, choice)| {
            let sum: f32 =
                tokens.iter().zip(&mut row_numbers).map(|(&token, row)| scores.row(row).score(token)).sum();
            (sum / tokens.len() as f32, choice)
        });
        offer.step = means
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map_or(offer.step, |best| best.1);
    }
    Ok(())
}

/// Adds a row for each of `tokens` that asks for its score after `state` and the tokens before it.
pub fn push_forced<M: Model>(
    model: &mut M,
    rows: &mut Rows<M::State>,
    mut state: M::State,
    tokens: &[Token],
) {
    for (nth, &token) in tokens.iter().enumerate() {
        if nth > 0 {
            state = model.extend(&state, tokens[nth - 1]);
        }
        rows.push(state.clone(), [token], false);
    }
}
