//! The Transformer as the search sees it: a tree of decoder states over shared caches.

use std::iter::{repeat_n, successors};
use std::rc::Rc;

use super::cache::{Cache, Cells};
use super::engine::{EamGraphs, Engine};
use super::failed;
use super::tensor::Tensor;
use crate::Result;
use crate::model::{Dimensions, Head};
use crate::search::{Model, Rows, Scores, Token};

/// Sentences are encoded together up to this many tokens, which keeps activations in the CPU's cache.
const ENCODER_ROWS: usize = 512;
const PADDING: i32 = -1;

/// Where an alignment row comes from.
#[derive(Clone)]
pub enum Aligner<'a> {
    /// The mean of some cross-attention heads.
    Heads(Vec<Head>),
    Eam(&'a EamGraphs),
}

/// What each step returns besides scores.
#[derive(Clone, Default)]
pub struct Focus<'a> {
    aligners: Vec<Aligner<'a>>,
    taps_hidden: bool,
    tapped_layers: Vec<usize>,
}

impl<'a> Focus<'a> {
    /// One alignment row for each aligner, in this order.
    pub fn on(aligners: impl IntoIterator<Item = Aligner<'a>>) -> Self {
        Self { aligners: aligners.into_iter().collect(), ..Self::default() }
    }

    /// Also the output layer's input, as [`Decoder::tapped`].
    pub fn with_hidden(self) -> Self {
        Self { taps_hidden: true, ..self }
    }

    /// Also what an EAM is trained on, as [`Decoder::tapped`]: the encoder's output after `encode`, and
    /// these layers' cross-attention inputs after `step`. The focus must have no EAM.
    pub fn with_features(self, layers: impl Into<Vec<usize>>) -> Self {
        Self { tapped_layers: layers.into(), ..self }
    }

    fn eams(&self) -> impl Iterator<Item = &'a EamGraphs> {
        self.aligners
            .iter()
            .filter_map(|aligner| if let Aligner::Eam(eam) = aligner { Some(*eam) } else { None })
    }

    fn last_layer(&self) -> usize {
        let of_aligners = self.aligners.iter().map(|aligner| match aligner {
            Aligner::Heads(heads) => heads.iter().map(|head| head.0).max().unwrap_or(0),
            Aligner::Eam(eam) => eam.layer,
        });
        of_aligners.chain(self.tapped_layers.iter().copied()).max().unwrap_or(0)
    }

    /// A row of head weights for each aligner (of zeros for an EAM), and at least one row.
    fn head_mix(&self, size: Dimensions) -> Vec<f32> {
        let all_heads = size.decoder_layers * size.heads;
        let mut mix = vec![0.0; self.aligners.len().max(1) * all_heads];
        for (row, aligner) in mix.chunks_mut(all_heads).zip(&self.aligners) {
            if let Aligner::Heads(heads) = aligner {
                heads
                    .iter()
                    .for_each(|(layer, head)| row[layer * size.heads + head] = 1.0 / heads.len() as f32);
            }
        }
        mix
    }
}

/// A sentence and the target tokens read so far. Its cells are free again once nothing descends from it.
#[derive(Clone)]
pub struct State {
    source: Rc<Source>,
    last: Option<Rc<Node>>,
}

struct Source {
    tokens: Vec<Token>,
    cells: Vec<i32>,
    owner: Cells,
}

struct Node {
    token: Token,
    position: i32,
    cell: i32,
    parent: Option<Rc<Node>>,
    owner: Cells,
}

impl Drop for Source {
    fn drop(&mut self) {
        self.owner.give_back(self.cells.iter().rev().copied());
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.owner.give_back([self.cell]);
        // A loop, because recursion as deep as a sentence could overflow a host's small stack.
        let mut parent = self.parent.take();
        while let Some(mut only_ours) = parent.and_then(Rc::into_inner) {
            parent = only_ours.parent.take();
        }
    }
}

/// The memory of one thread's call, kept for the next.
pub(super) struct Workspace {
    source: Cache,
    target: Cache,
    eam_keys: Vec<Cache>,
    inputs: Inputs,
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

/// One thread's use of an [`Engine`].
pub struct Decoder<'a> {
    engine: &'a Engine,
    focus: Focus<'a>,
    head_mix: Vec<f32>,
    workspace: Workspace,
    source_cells: Cells,
    target_cells: Cells,
    tapped: Vec<Vec<f32>>,
}

impl Drop for Decoder<'_> {
    fn drop(&mut self) {
        self.engine
            .idle
            .lock()
            .push(std::mem::replace(&mut self.workspace, Workspace::new(self.engine.size)));
    }
}

impl<'a> Decoder<'a> {
    pub fn new(engine: &'a Engine, focus: Focus<'a>) -> Self {
        let size = engine.size;
        let mut workspace = engine.idle.lock().pop().unwrap_or_else(|| Workspace::new(size));
        while workspace.eam_keys.len() < focus.eams().count() {
            workspace.eam_keys.push(Cache::new(["keys".to_owned()], size.heads * size.head_width));
        }
        let (source_cells, target_cells) = Default::default();
        Self {
            engine,
            head_mix: focus.head_mix(size),
            focus,
            workspace,
            source_cells,
            target_cells,
            tapped: Vec::new(),
        }
    }

    /// The rows that the focus asked for, from the last call.
    pub fn tapped(&self, nth: usize) -> &[f32] {
        &self.tapped[nth]
    }

    fn encode_together(&mut self, states: &[State]) -> ort::Result<()> {
        let (engine, Workspace { source: cache, eam_keys, inputs, .. }) = (self.engine, &mut self.workspace);
        let width = states.iter().map(|state| state.source.tokens.len()).max().unwrap_or(0);
        inputs.reset(width);
        for State { source, .. } in states {
            let own_rows = Vec::from_iter((inputs.tokens.len() as i32..).take(source.tokens.len()));
            for (position, (&token, &cell)) in source.tokens.iter().zip(&source.cells).enumerate() {
                inputs.push(token, position as i32, cell);
                push_padded(&mut inputs.cells, &own_rows, width);
            }
        }
        cache.reserve(&engine.cache_graphs, self.source_cells.extent())?;
        let mut call = engine.encoder.call()?;
        inputs.bind(&mut call)?;
        cache.bind(&mut call)?;
        if !self.focus.tapped_layers.is_empty() {
            let encoded = call.to_host("encoded")?;
            self.tapped[0].extend_from_slice(call.run()?.host(encoded)?);
            return Ok(());
        }
        let encoded = call.to_device("encoded")?;
        let encoded = call.run()?.keep(encoded);
        for (eam, cache) in self.focus.eams().zip(eam_keys) {
            let mut call = eam.keys.call()?;
            call.tensor("encoded", &encoded)?;
            let keys = call.to_device("keys")?;
            let keys = call.run()?.keep(keys);
            cache.reserve(&engine.cache_graphs, self.source_cells.extent())?;
            cache.store(&engine.cache_graphs, &inputs.new_cells, &keys)?;
        }
        Ok(())
    }

    fn fill_inputs(&mut self, rows: &Rows<State>) {
        fn node(state: &State) -> &Node {
            state.last.as_deref().expect("a row has read a token")
        }
        let inputs = &mut self.workspace.inputs;
        let width = rows.iter().map(|row| node(row.state).position as usize + 1).max().unwrap_or(0);
        let source_width = rows.iter().map(|row| row.state.source.cells.len()).max().unwrap_or(0);
        let asked_width = rows.iter().map(|row| row.asked.len()).fold(1, usize::max);
        inputs.reset(width);
        for row in rows.iter() {
            let (last, source) = (node(row.state), &row.state.source);
            inputs.push(last.token, last.position, last.cell);
            let start = inputs.cells.len();
            inputs.cells.resize(start + width, PADDING);
            for ancestor in successors(Some(last), |node| node.parent.as_deref()) {
                inputs.cells[start + ancestor.position as usize] = ancestor.cell;
            }
            push_padded(&mut inputs.source_cells, &source.cells, source_width);
            push_padded(&mut inputs.source_tokens, bytemuck::cast_slice(&source.tokens), source_width);
            push_padded(&mut inputs.asked, bytemuck::cast_slice(row.asked), asked_width);
            inputs.word_end.push(f32::from(row.word_end));
        }
    }

    fn run_step(&mut self, rows: &Rows<State>, scores: &mut Scores) -> ort::Result<()> {
        self.fill_inputs(rows);
        let (engine, Workspace { source, target, inputs, .. }) = (self.engine, &mut self.workspace);
        target.reserve(&engine.cache_graphs, self.target_cells.extent())?;
        let top = rows.top().min(engine.size.vocabulary);
        let last_layer = if top > 0 { engine.size.decoder_layers - 1 } else { self.focus.last_layer() };
        let mixes = self.focus.aligners.len().max(1);
        let count = [top as i64];

        let mut call = if top > 0 { &engine.decoder } else { engine.decoder_up_to(last_layer)? }.call()?;
        inputs.bind(&mut call)?;
        source.bind(&mut call)?;
        target.bind(&mut call)?;
        call.input("head_mix", [mixes, self.head_mix.len() / mixes], &self.head_mix)?;
        call.input("count", [1], &count)?;
        let picks = engine
            .picks
            .iter()
            .filter(|_| top > 0)
            .map(|name| call.to_host(name))
            .collect::<ort::Result<Vec<_>>>()?;
        let alignment = call.to_host(&format!("alignment.{last_layer}"))?;
        let taps = self.focus.tapped_layers.iter().map(|layer| format!("states.{layer}"));
        let taps = Vec::from_iter(taps.chain(self.focus.taps_hidden.then(|| "hidden".to_owned())));
        let tapped = taps.iter().map(|name| call.to_host(name)).collect::<ort::Result<Vec<_>>>()?;
        let queries = self
            .focus
            .eams()
            .map(|eam| call.to_device(&format!("states.{}", eam.layer)))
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
        self.tapped =
            tapped.into_iter().map(|claim| Ok(results.host(claim)?.to_vec())).collect::<ort::Result<_>>()?;
        let queries = Vec::from_iter(queries.into_iter().map(|claim| results.device(claim)));
        self.run_eams(&queries, scores)
    }

    /// Fills in the EAMs' alignment rows.
    fn run_eams(&mut self, queries: &[&Tensor], scores: &mut Scores) -> ort::Result<()> {
        let Workspace { eam_keys, inputs, .. } = &mut self.workspace;
        let mixes = self.focus.aligners.len();
        let eams = self.focus.aligners.iter().enumerate().filter_map(|(nth, aligner)| match aligner {
            Aligner::Eam(eam) => Some((nth, eam)),
            Aligner::Heads(_) => None,
        });
        for (((nth, eam), states), keys) in eams.zip(queries).zip(eam_keys) {
            let mut call = eam.attention.call()?;
            call.tensor("states", states)?;
            inputs.bind(&mut call)?;
            keys.bind(&mut call)?;
            let alignment = call.to_host("alignment")?;
            let results = call.run()?;
            let width = inputs.source_cells.len() / inputs.tokens.len();
            let slots = scores.alignments.chunks_mut(width).skip(nth).step_by(mixes);
            slots
                .zip(results.host(alignment)?.chunks(width))
                .for_each(|(slot, row)| slot.copy_from_slice(row));
        }
        Ok(())
    }
}

impl Model for Decoder<'_> {
    type State = State;

    fn encode(&mut self, sources: &[&[Token]]) -> Result<Vec<State>> {
        let root = |tokens: &&[Token]| {
            let cells = tokens.iter().map(|_| self.source_cells.take()).collect();
            State {
                source: Rc::new(Source { tokens: tokens.to_vec(), cells, owner: self.source_cells.clone() }),
                last: None,
            }
        };
        let roots: Vec<State> = sources.iter().map(root).collect();
        self.tapped = vec![Vec::new()];
        let mut rest = &roots[..];
        while !rest.is_empty() {
            let mut rows = 0;
            let fitting = rest.iter().take_while(|root| {
                rows += root.source.tokens.len();
                rows <= ENCODER_ROWS
            });
            let together;
            (together, rest) = rest.split_at(fitting.count().max(1));
            self.encode_together(together).map_err(failed)?;
        }
        Ok(roots)
    }

    fn extend(&mut self, state: &State, token: Token) -> State {
        let position = state.last.as_ref().map_or(0, |parent| parent.position + 1);
        let (cell, owner) = (self.target_cells.take(), self.target_cells.clone());
        let node = Node { token, position, cell, parent: state.last.clone(), owner };
        State { source: state.source.clone(), last: Some(Rc::new(node)) }
    }

    fn step(&mut self, rows: &Rows<State>, scores: &mut Scores) -> Result<()> {
        self.run_step(rows, scores).map_err(failed)
    }
}
