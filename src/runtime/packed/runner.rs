//! Encodes and steps.

use super::graphs::Graphs;
use super::workspace::{Workspace, push_padded};
use crate::model::Dimensions;
use crate::runtime::backend::{Backend, Context};
use crate::runtime::call::Call;
use crate::runtime::state::{Source, State, TARGET_CELLS_PER_SOURCE_CELL};
use crate::search::{Rows, Scores};
use crate::subwords::Token;

/// Sentences are encoded together up to this many tokens, which keeps activations in the CPU's cache.
const ENCODER_ROWS: usize = 128;

/// One thread's use of the graphs.
pub struct Runner<'a> {
    graphs: &'a Graphs,
    workspace: Workspace,
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        let empty = Workspace::new(self.graphs.size, self.graphs.caches);
        self.graphs.idle.lock().push(std::mem::replace(&mut self.workspace, empty));
    }
}

impl<'a> Runner<'a> {
    pub fn new(graphs: &'a Graphs, eams: usize) -> Self {
        let idle = graphs.idle.lock().pop();
        let mut workspace = idle.unwrap_or_else(|| Workspace::new(graphs.size, graphs.caches));
        workspace.eam_keys.resize(eams.max(workspace.eam_keys.len()), Vec::new());
        Self { graphs, workspace }
    }

    fn fill_inputs(&mut self, rows: &Rows<State>) {
        let inputs = &mut self.workspace.inputs;
        let width = rows.iter().map(|row| row.state.last().position as usize + 1).max().unwrap_or(0);
        let source_width = rows.iter().map(|row| row.state.source.cells.len()).max().unwrap_or(0);
        let asked_width = rows.iter().map(|row| row.asked.len()).fold(1, usize::max);
        let size = self.graphs.size;
        inputs.reset(width);
        for row in rows.iter() {
            let (last, source) = (row.state.last(), &row.state.source);
            inputs.push(last.token, last.position, last.cell);
            push_padded(&mut inputs.source_cells, &source.cells, source_width);
            // With a lexical shortlist they are among the candidates.
            let (copied, most) = match self.graphs.lexical_shortlist {
                None => (copies(size, source), source_width),
                Some(_) => (&[][..], 1),
            };
            push_padded(&mut inputs.source_tokens, bytemuck::cast_slice(copied), most);
            push_padded(&mut inputs.asked, bytemuck::cast_slice(row.asked), asked_width);
            inputs.word_end.push(f32::from(row.word_end));
        }
        if self.graphs.is_recurrent {
            inputs.push_chains(rows)
        } else {
            inputs.push_lineages(rows)
        }
        if let Some(shortlist) = self.graphs.lexical_shortlist.as_ref().filter(|_| rows.top() > 0) {
            let candidates = |source: &Source| match source.is_unlisted.get() {
                true => shortlist.every_token(),
                false => shortlist.candidates_and(&source.tokens, copies(size, source)),
            };
            let sources = rows.iter().map(|row| &row.state.source);
            let lists =
                Vec::from_iter(sources.map(|source| source.candidates.get_or_init(|| candidates(source))));
            let longest = lists.iter().map(|list| list.len()).fold(1, usize::max);
            lists
                .iter()
                .for_each(|list| push_padded(&mut inputs.candidates, bytemuck::cast_slice(list), longest));
        }
    }

    fn encode_together(&mut self, context: &mut Context, states: &[State]) -> ort::Result<()> {
        let (graphs, Workspace { source: cache, eam_keys, inputs, .. }) = (self.graphs, &mut self.workspace);
        let width = states.iter().map(|state| state.source.tokens.len()).max().unwrap_or(0);
        inputs.reset(width);
        for State { source, .. } in states {
            let own_rows = Vec::from_iter((inputs.tokens.len() as i32..).take(source.tokens.len()));
            for (position, (&token, &cell)) in source.tokens.iter().zip(&source.cells).enumerate() {
                inputs.push(token, position as i32, cell);
                push_padded(&mut inputs.cells, &own_rows, width);
            }
        }
        cache.reserve(context.source_cells.extent());
        let mut call = Call::new(&graphs.encoder);
        inputs.bind(&mut call)?;
        cache.bind(&mut call)?;
        let encoded = call.want_on_host("encoded")?;
        let results = call.run()?;
        let encoded = results.host(encoded)?;
        if !context.focus.tapped_layers.is_empty() {
            context.tapped[0].extend_from_slice(encoded);
        }
        let width = graphs.size.attention_width();
        for ((_, eam), cache) in context.focus.eams().zip(eam_keys) {
            cache.resize(cache.len().max(context.source_cells.extent() * width), 0.0);
            for (&cell, keys) in inputs.new_cells.iter().zip(eam.keys(encoded)?.chunks(width)) {
                cache[cell as usize * width..][..width].copy_from_slice(keys);
            }
        }
        Ok(())
    }
}

/// The source's tokens that the decoder may write, whatever a shortlist says.
fn copies(size: Dimensions, source: &Source) -> &[Token] {
    if size.source_vocabulary.is_none() { &source.tokens } else { &[] }
}

impl Backend for Runner<'_> {
    fn encode(&mut self, context: &mut Context, states: &[State]) -> ort::Result<()> {
        crate::runs::up_to(ENCODER_ROWS, states, |state| state.source.tokens.len())
            .try_for_each(|together| self.encode_together(context, together))
    }

    fn step(&mut self, context: &mut Context, rows: &Rows<State>, scores: &mut Scores) -> ort::Result<()> {
        self.fill_inputs(rows);
        let (graphs, Workspace { source, target, inputs, eam_keys }) = (self.graphs, &mut self.workspace);
        let (size, focus) = (graphs.size, &context.focus);
        // Growing a cache copies it, so it starts with what such sources will need.
        target.reserve(
            context.target_cells.extent().max(TARGET_CELLS_PER_SOURCE_CELL * context.source_cells.extent()),
        );
        let top = rows.top().min(size.vocabulary);
        let count = [top as i64];

        let mut call =
            Call::new(if top > 0 { &graphs.decoder } else { graphs.decoder_up_to(focus.last_layer())? });
        inputs.bind(&mut call)?;
        source.bind(&mut call)?;
        target.bind(&mut call)?;
        call.input("count", [1], &count)?;
        let mut want = |names: Vec<String>| {
            names.iter().map(|name| call.want_on_host(name)).collect::<ort::Result<Vec<_>>>()
        };
        let picks = want(if top > 0 { graphs.picks.to_vec() } else { Vec::new() })?;
        let heads = Vec::from_iter(context.head_mix.iter().enumerate().filter(|(_, share)| **share != 0.0));
        let layer_of = |place: usize| place / size.heads % size.decoder_layers;
        let attention =
            want(heads.iter().map(|&(place, _)| format!("attention.{}", layer_of(place))).collect())?;
        let taps = focus.tapped_layers.iter().map(|layer| format!("states.{layer}"));
        let tapped = want(taps.chain(focus.taps_hidden.then(|| "hidden".to_owned())).collect())?;
        let queries = want(focus.eams().map(|(_, eam)| format!("states.{}", eam.layer())).collect())?;
        let results = call.run()?;

        let (mixes, width) = (focus.aligners.len().max(1), inputs.source_cells.len() / rows.len());
        scores.reset(rows.len(), mixes);
        scores.alignments.resize(rows.len() * mixes * width, 0.0);
        for ((place, share), claim) in heads.into_iter().zip(attention) {
            let mixed = scores.alignments.chunks_mut(width).skip(place / (size.decoder_layers * size.heads));
            let weights = results.host::<f32>(claim)?[place % size.heads..].iter().step_by(size.heads);
            mixed.step_by(mixes).flatten().zip(weights).for_each(|(mixed, weight)| *mixed += share * weight);
        }
        for (((nth, eam), states), keys) in focus.eams().zip(queries).zip(eam_keys) {
            scores.set_alignments(nth, &eam.align(results.host(states)?, keys, &inputs.source_cells)?);
        }
        if let [top_scores, top_tokens, asked_scores] = picks[..] {
            scores.top_scores.extend_from_slice(results.host(top_scores)?);
            scores.top_tokens.extend_from_slice(bytemuck::cast_slice(results.host::<i32>(top_tokens)?));
            scores.asked_scores.extend_from_slice(results.host(asked_scores)?);
            scores.asked_tokens.extend_from_slice(bytemuck::cast_slice(&inputs.asked));
        }
        context.tapped =
            tapped.into_iter().map(|claim| Ok(results.host(claim)?.to_vec())).collect::<ort::Result<_>>()?;
        Ok(())
    }
}
