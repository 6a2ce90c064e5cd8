//! Runs the graphs that `export` builds, with their caches bound in place on the device.

use std::iter::repeat_n;
use std::sync::Arc;

use once_cell::sync::OnceCell;
use parking_lot::Mutex;

use super::cache::{Cache, CacheGraphs};
use super::decoder::{Backend, Context};
use super::failed;
use super::session::{Load, Session, Setup};
use super::state::State;
use super::tensor::Tensor;
use super::weights::Weights;
use crate::model::{self, Dimensions, Folder, onnx};
use crate::search::{Rows, Scores, Token};
use crate::{Error, Precision, Result};

const PADDING: i32 = -1;
/// A beam shares most of its cells, and ends up with about so many.
const TARGET_CELLS_PER_SOURCE_CELL: usize = 2;

pub struct Graphs {
    /// Caches between calls. First, so that they are dropped before the sessions that allocated them.
    idle: Mutex<Vec<Workspace>>,
    caches: CacheGraphs,
    encoder: Session,
    decoder: Session,
    /// The names of the best scores, their tokens and the asked scores.
    picks: [String; 3],
    /// The decoder up to each layer, without the output layer, loaded on first use.
    lower_decoders: Vec<OnceCell<Session>>,
    decoder_graph: onnx::Model,
    setup: Setup,
    size: Dimensions,
}

impl Graphs {
    pub fn load(setup: &Setup, folder: &Folder, precision: Precision, exact: bool) -> Result<Self> {
        folder.verify(model::weights_file(precision))?;
        let path = folder.path.join(model::weights_file(precision));
        let weights = (precision == Precision::Int8).then(|| Weights::map(&path).map(Arc::new)).transpose();
        let setup =
            &Setup { weights: weights.map_err(|cause| Error::io("read", &path, cause))?, ..setup.clone() };
        let encoder = folder.read_graph(&model::graph_file("encoder", precision))?;
        let decoder = folder.read_graph(&model::graph_file("decoder", precision))?;
        let size = folder.manifest.dimensions;
        let has_shortlist = decoder.graph.output.iter().any(|output| output.name == "shortlisted_top_scores");
        let prefix = if has_shortlist && !exact { "shortlisted_" } else { "" };
        let picks = ["top_scores", "top_tokens", "asked_scores"].map(|name| format!("{prefix}{name}"));
        let mut outputs = layer_outputs(size.decoder_layers - 1);
        outputs.extend(picks.iter().cloned().chain(["hidden".to_owned()]));
        Ok(Self {
            idle: Mutex::default(),
            caches: CacheGraphs::new(setup).map_err(failed)?,
            decoder: Session::new(setup, decoder.part(&[], &outputs), Load::Heavy).map_err(failed)?,
            encoder: Session::new(setup, encoder, Load::Heavy).map_err(failed)?,
            picks,
            lower_decoders: (0..size.decoder_layers).map(|_| OnceCell::new()).collect(),
            decoder_graph: decoder,
            setup: setup.clone(),
            size,
        })
    }

    fn decoder_up_to(&self, layer: usize) -> ort::Result<&Session> {
        self.lower_decoders[layer].get_or_try_init(|| {
            Session::new(&self.setup, self.decoder_graph.part(&[], &layer_outputs(layer)), Load::Heavy)
        })
    }
}

fn layer_outputs(last: usize) -> Vec<String> {
    let each = (0..=last).flat_map(|layer| [format!("new_target_cache.{layer}"), format!("states.{layer}")]);
    each.chain([format!("alignment.{last}")]).collect()
}

/// The memory of one thread's call, kept for the next.
struct Workspace {
    source: Cache,
    target: Cache,
    eam_keys: Vec<Cache>,
    inputs: Inputs,
}

impl Workspace {
    fn new(size: Dimensions) -> Self {
        let cache = |name| {
            Cache::new(
                (0..size.decoder_layers).map(|nth| format!("{name}.{nth}")),
                2 * size.heads * size.head_width,
            )
        };
        Self {
            source: cache("source_cache"),
            target: cache("target_cache"),
            eam_keys: Vec::new(),
            inputs: Inputs::default(),
        }
    }
}

#[derive(Default)]
struct Inputs {
    tokens: Vec<i32>,
    positions: Vec<i32>,
    cell_positions: Vec<i32>,
    new_cells: Vec<i64>,
    cells: Vec<i32>,
    source_cells: Vec<i32>,
    source_tokens: Vec<i32>,
    asked: Vec<i32>,
    word_end: Vec<f32>,
}

impl Inputs {
    /// Empties the buffers, for rows that attend to at most `width` cells.
    fn reset(&mut self, width: usize) {
        let Self {
            tokens,
            positions,
            cell_positions,
            new_cells,
            cells,
            source_cells,
            source_tokens,
            asked,
            word_end,
        } = self;
        [tokens, positions, cell_positions, cells, source_cells, source_tokens, asked]
            .into_iter()
            .for_each(Vec::clear);
        new_cells.clear();
        word_end.clear();
        self.cell_positions.extend(0..width as i32);
    }

    fn push(&mut self, token: Token, position: i32, cell: i32) {
        self.tokens.push(token as i32);
        self.positions.push(position);
        self.new_cells.push(cell.into());
    }

    fn bind<'a>(&'a self, call: &mut super::session::Call<'a>) -> ort::Result<()> {
        let rows = self.tokens.len();
        call.input("tokens", [rows], &self.tokens)?;
        call.input("cell_positions", [self.cell_positions.len()], &self.cell_positions)?;
        call.input("new_cells", [rows, 1], &self.new_cells)?;
        call.input("word_end", [rows, 1], &self.word_end)?;
        let tables = [
            ("positions", &self.positions),
            ("cells", &self.cells),
            ("source_cells", &self.source_cells),
            ("source_tokens", &self.source_tokens),
            ("asked", &self.asked),
        ];
        tables.into_iter().try_for_each(|(name, table)| call.input(name, [rows, table.len() / rows], table))
    }
}

fn push_padded(table: &mut Vec<i32>, row: &[i32], width: usize) {
    table.extend_from_slice(row);
    table.extend(repeat_n(PADDING, width - row.len()));
}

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
