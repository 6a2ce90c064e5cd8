//! What the rewards of pieces are fitted to: their evidence at each token of a given translation.

use std::time::Instant;

use super::adaptation::{adapt, words_of_sentence};
use super::guidance::guidance;
use super::recall::{lifted_pair, recall};
use crate::request::Monitor;
use crate::search::pieces::RIVALS;
use crate::search::{Model, Rows, Scores, Written};
use crate::translator::attempt::Attempt;
use crate::translator::loaded::LoadedModel;
use crate::translator::plan::build::plan;
use crate::translator::runner::Runner;
use crate::translator::searching::reading::read;
use crate::{Memory, Method, Request, Result};

/// For each token a row with the model's score of it and the number of candidates. Then a row for each candidate,
/// with 1 if it is that token, and its evidence.
pub fn piece_evidence(model: &LoadedModel, request: &Request, translation: &str) -> Result<Vec<Vec<f32>>> {
    let direction = model.direction(&request.from, &request.to)?;
    let plan =
        plan(request, None, direction, &model.lexicons, Monitor::new(&request.control, Instant::now()))?;
    let plan = recall(plan, &Memory::snapshot(&request.memories))?;
    let given = lifted_pair(&plan, &request.text, translation)
        .map(|pair| pair.sentences([plan.source_language, plan.target_language]));
    let mut decoder = model.decoder(direction, Method::None.needs().foreseeing())?;
    let (mut table, mut scores) = (Vec::new(), Scores::default());
    for (sentence, given) in plan
        .sentences
        .iter()
        .zip(given.iter().flatten())
        .filter(|(sentence, given)| plan.source(sentence) == given.source)
    {
        let attempt = &Attempt::first(&plan, sentence);
        let Some(pieces) = guidance(&mut decoder, attempt)?.pieces else { continue };
        let reading = read(attempt)?;
        let mut given = adapt(attempt, &words_of_sentence(attempt, &reading), given)?;
        given.source = reading.encoded;
        let mut forced = given.forced(&plan);
        let lead_in = attempt.lead_in().map_or(&[][..], |lead_in| {
            forced.source.splice(forced.text.start..forced.text.start, lead_in.source.iter().copied());
            &lead_in.target
        });
        forced.target.splice(..0, lead_in.iter().copied());
        if forced.target.len() >= direction.positions {
            continue;
        }
        let (mut state, mut rows) = (decoder.encode(&[&forced.source])?.remove(0), Rows::scored(RIVALS));
        for (&read, &token) in [forced.start].iter().chain(&forced.target).zip(&forced.target) {
            state = decoder.extend(&state, read);
            rows.push(state.clone(), pieces.tokens().iter().copied().chain([token]), false);
        }
        decoder.step(&rows, &mut scores)?;
        let mut written = Vec::new();
        for (position, &token) in forced.target.iter().enumerate().skip(lead_in.len()) {
            let (row, mut candidates) = (scores.row(position), Vec::new());
            written.extend(position.checked_sub(1).filter(|&last| last >= lead_in.len()).map(|last| {
                Written {
                    token: forced.target[last],
                    foreseen: scores.row(last).foreseen(),
                    attention: row.attention(),
                }
            }));
            pieces.for_each_candidate(&model.profile.memory, &written, row, |own, evidence| {
                candidates.push([&[f32::from(own == token)], &evidence.features[..]].concat())
            });
            table.push(vec![row.score(token), candidates.len() as f32]);
            table.extend(candidates);
        }
    }
    Ok(table)
}
