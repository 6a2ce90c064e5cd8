//! Encodes and steps.

use super::cache::Cache;
use super::graphs::Graphs;
use super::workspace::{PADDING, Workspace, push_padded};
use crate::runtime::backend::{Backend, Context};
use crate::runtime::state::State;
use crate::runtime::tensor::Tensor;
use crate::search::{Rows, Scores};

/// A beam shares most of its cells, and ends up with about so many.
const TARGET_CELLS_PER_SOURCE_CELL: usize = 2;

/// One thread's use of the graphs.
pub struct Runner<'a> {
    graphs: &'a Graphs,
    workspace: Workspace,
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        self.graphs
            .idle
            .lock()
            .push(std::mem::replace(&mut self.workspace, Workspace::new(self.graphs.size)));
    }
}

impl<'a> Runner<'a> {
    pub fn new(graphs: &'a Graphs, eams: usize) -> Self {
        let size = graphs.size;
        let mut workspace = graphs.idle.lock().pop().unwrap_or_else(|| Workspace::new(size));
        while workspace.eam_keys.len() < eams {
            workspace.eam_keys.push(Cache::new(["keys".to_owned()], size.heads * size.head_width));
        }
        Self { graphs, workspace }
    }

    fn fill_inputs(&mut self, rows: &Rows<State>) {
        let inputs = &mut self.workspace.inputs;
        let width = rows.iter().map(|row| row.state.last().position as usize + 1).max().unwrap_or(0);
        let source_width = rows.iter().map(|row| row.state.source.cells.len()).max().unwrap_or(0);
        let asked_width = rows.iter().map(|row| row.asked.len()).fold(1, usize::max);
        let can_copy = self.graphs.size.source_vocabulary.is_none();
        inputs.reset(width);
        for row in rows.iter() {
            let (last, source) = (row.state.last(), &row.state.source);
            inputs.push(last.token, last.position, last.cell);
            let start = inputs.cells.len();
            inputs.cells.resize(start + width, PADDING);
            for ancestor in row.state.lineage() {
                inputs.cells[start + ancestor.position as usize] = ancestor.cell;
            }
            push_padded(&mut inputs.source_cells, &source.cells, source_width);
            push_padded(
                &mut inputs.source_tokens,
                if can_copy { bytemuck::cast_slice(&source.tokens) } else { &[] },
                source_width,
            );
            push_padded(&mut inputs.asked, bytemuck::cast_slice(row.asked), asked_width);
            inputs.word_end.push(f32::from(row.word_end));
        }
    }

    /// Fills in the EAMs' alignment rows.
    fn run_eams(&mut self, context: &Context, queries: &[&Tensor], scores: &mut Scores) -> ort::Result<()> {
        let Workspace { eam_keys, inputs, .. } = &mut self.workspace;
        for (((nth, eam), states), keys) in context.focus.eams().zip(queries).zip(eam_keys) {
            let mut call = eam.attention.call()?;
            call.tensor("states", states)?;
            inputs.bind(&mut call)?;
            keys.bind(&mut call)?;
            let alignment = call.want_on_host("alignment")?;
            scores.set_alignments(nth, call.run()?.host(alignment)?);
        }
        Ok(())
    }
}

impl Backend for Runner<'_> {
    fn encode(&mut self, context: &mut Context, states: &[State]) -> ort::Result<()> {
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
        cache.reserve(&graphs.caches, context.source_cells.extent())?;
        let mut call = graphs.encoder.call()?;
        inputs.bind(&mut call)?;
        cache.bind(&mut call)?;
        if !context.focus.tapped_layers.is_empty() {
            let encoded = call.want_on_host("encoded")?;
            context.tapped[0].extend_from_slice(call.run()?.host(encoded)?);
            return Ok(());
        }
        let encoded = call.want_on_device("encoded")?;
        let encoded = call.run()?.keep(encoded);
        for ((_, eam), cache) in context.focus.eams().zip(eam_keys) {
            let mut call = eam.keys.call()?;
            call.tensor("encoded", &encoded)?;
            let keys = call.want_on_device("keys")?;
            let keys = call.run()?.keep(keys);
            cache.reserve(&graphs.caches, context.source_cells.extent())?;
            cache.store(&graphs.caches, &inputs.new_cells, &keys)?;
        }
        Ok(())
    }

    fn step(&mut self, context: &mut Context, rows: &Rows<State>, scores: &mut Scores) -> ort::Result<()> {
        self.fill_inputs(rows);
        let (graphs, Workspace { source, target, inputs, .. }) = (self.graphs, &mut self.workspace);
        // Growing a cache copies it, so it starts with what such sources will need.
        let cells =
            context.target_cells.extent().max(TARGET_CELLS_PER_SOURCE_CELL * context.source_cells.extent());
        target.reserve(&graphs.caches, cells)?;
        let top = rows.top().min(graphs.size.vocabulary);
        let last_layer = if top > 0 { graphs.size.decoder_layers - 1 } else { context.focus.last_layer() };
        let mixes = context.focus.aligners.len().max(1);
        let count = [top as i64];

        let mut call = if top > 0 { &graphs.decoder } else { graphs.decoder_up_to(last_layer)? }.call()?;
        inputs.bind(&mut call)?;
        source.bind(&mut call)?;
        target.bind(&mut call)?;
        call.input("head_mix", [mixes, context.head_mix.len() / mixes], &context.head_mix)?;
        call.input("count", [1], &count)?;
        let picks = graphs
            .picks
            .iter()
            .filter(|_| top > 0)
            .map(|name| call.want_on_host(name))
            .collect::<ort::Result<Vec<_>>>()?;
        let alignment = call.want_on_host(&format!("alignment.{last_layer}"))?;
        let taps = context.focus.tapped_layers.iter().map(|layer| format!("states.{layer}"));
        let taps = Vec::from_iter(taps.chain(context.focus.taps_hidden.then(|| "hidden".to_owned())));
        let tapped = taps.iter().map(|name| call.want_on_host(name)).collect::<ort::Result<Vec<_>>>()?;
        let queries = context
            .focus
            .eams()
            .map(|(_, eam)| call.want_on_device(&format!("states.{}", eam.layer)))
            .collect::<ort::Result<Vec<_>>>()?;
        let results = call.run()?;

        scores.reset(rows.len(), mixes);
        scores.alignments.extend_from_slice(results.host(alignment)?);
        if let Ok([top_scores, top_tokens, asked_scores]) = <[_; 3]>::try_from(picks) {
            scores.top_scores.extend_from_slice(results.host(top_scores)?);
            scores.top_tokens.extend_from_slice(bytemuck::cast_slice(results.host::<i32>(top_tokens)?));
            scores.asked_scores.extend_from_slice(results.host(asked_scores)?);
            scores.asked_tokens.extend_from_slice(bytemuck::cast_slice(&inputs.asked));
        }
        context.tapped =
            tapped.into_iter().map(|claim| Ok(results.host(claim)?.to_vec())).collect::<ort::Result<_>>()?;
        let queries = Vec::from_iter(queries.into_iter().map(|claim| results.device(claim)));
        self.run_eams(context, &queries, scores)
    }
}
