//! Encodes and steps.

use std::collections::BTreeMap;

use ndarray::ArrayView1;
use ort::Result;

use super::graphs::{Graphs, states_of};
use super::store::{Store, shaped};
use crate::runtime::backend::{Backend, Context};
use crate::runtime::call::Call;
use crate::runtime::cpu::kernels::log_sum_exp;
use crate::runtime::state::{State, lineage};
use crate::search::{Rows, Scores};
use crate::subwords::Token;

/// Sentences are encoded together up to this many tokens.
const ENCODER_ROWS: usize = 512;
const ENCODED: &str = "encoder_hidden_states";

/// A `[sequences, length]` table of each sequence's `value`s, padded with zeros.
fn padded(sequences: &[&[Token]], length: usize, value: impl Fn(Token) -> i64) -> Vec<i64> {
    let row = |tokens: &&[Token]| {
        Vec::from_iter((0..length).map(|nth| tokens.get(nth).map_or(0, |&token| value(token))))
    };
    sequences.iter().flat_map(row).collect()
}

/// What a step gives for one row.
#[derive(Clone, Default)]
struct Outcome {
    log_probabilities: Vec<f32>,
    /// `[mixes, source]`
    alignments: Vec<f32>,
    /// For each layer that is tapped or has an EAM.
    states: Vec<Vec<f32>>,
}

pub struct Runner<'a> {
    graphs: &'a Graphs,
    /// The encoder's output, then the cross-attention keys and values that the decoder reads.
    source: Vec<Store>,
    target: Vec<Store>,
    eam_keys: Vec<Store>,
}

impl<'a> Runner<'a> {
    pub fn new(graphs: &'a Graphs, eams: usize) -> Self {
        let size = graphs.size;
        let read = Store::layers(size, "encoder").filter(|store| graphs.decoder.has_input(&store.input));
        Self {
            graphs,
            source: [Store::new(ENCODED, "last_hidden_state", 1, size.width)]
                .into_iter()
                .chain(read)
                .collect(),
            target: Store::layers(size, "decoder").collect(),
            eam_keys: (0..eams).map(|_| Store::new("keys", "keys", 1, size.attention_width())).collect(),
        }
    }

    /// Runs states that have read equally many tokens. Alignments are padded to `width`.
    fn run(
        &mut self,
        context: &Context,
        states: &[&State],
        layers: &[usize],
        width: usize,
    ) -> Result<Vec<Outcome>> {
        let (size, batch, past) = (self.graphs.size, states.len(), states[0].last().position as usize);
        let sources = Vec::from_iter(states.iter().map(|state| &state.source.cells[..]));
        let length = sources.iter().map(|cells| cells.len()).max().unwrap_or(0);
        let mut lineages = Vec::from_iter(
            states.iter().map(|state| Vec::from_iter(lineage(state.last()).map(|node| node.cell))),
        );
        lineages.iter_mut().for_each(|cells| cells.reverse());
        let (earlier, latest): (Vec<_>, Vec<_>) = lineages.iter().map(|cells| cells.split_at(past)).unzip();
        let tokens = Vec::from_iter(states.iter().map(|state| i64::from(state.last().token)));
        let mask =
            padded(&Vec::from_iter(states.iter().map(|state| &state.source.tokens[..])), length, |_| 1);
        let read = self.source.iter().filter(|store| self.graphs.decoder.has_input(&store.input));
        let read = read.map(|store| (store, length, store.gather(length, &sources)));
        let gathered = Vec::from_iter(
            read.chain(self.target.iter().map(|store| (store, past, store.gather(past, &earlier)))),
        );

        let mut call = Call::new(&self.graphs.decoder);
        call.input("input_ids", [batch, 1], &tokens)?;
        call.input("encoder_attention_mask", [batch, length], &mask)?;
        for (store, length, values) in &gathered {
            match &*store.input {
                ENCODED => call.input(ENCODED, [batch, *length, store.width], values)?,
                name => call.input(name, [batch, store.heads, *length, store.width], values)?,
            }
        }
        let attention =
            Vec::from_iter((0..size.decoder_layers).map(|layer| format!("cross_attentions.{layer}")));
        let hidden = Vec::from_iter(layers.iter().map(|&layer| states_of(layer)));
        let names = self
            .target
            .iter()
            .map(|store| &*store.output)
            .chain(["logits"])
            .chain(attention.iter().chain(&hidden).map(String::as_str));
        let claims = names.map(|name| call.want_on_host(name)).collect::<Result<Vec<_>>>()?;
        let results = call.run()?;
        let mut outputs = claims.into_iter().map(|claim| results.host::<f32>(claim));
        let mut next = || outputs.next().expect("each output was claimed");

        for store in &mut self.target {
            store.write(next()?, past + 1, past, &latest)?;
        }
        let logits = shaped("logits", next()?, [batch, 1, 1, size.vocabulary])?;
        let all_heads = size.decoder_layers * size.heads;
        let mut outcomes = Vec::from_iter(logits.rows().into_iter().map(|logits| Outcome {
            log_probabilities: log_softmax(logits),
            alignments: vec![0.0; context.head_mix.len() / all_heads * width],
            states: Vec::new(),
        }));
        for (layer, name) in attention.iter().enumerate() {
            for (nth, weights) in
                shaped(name, next()?, [batch, size.heads, 1, length])?.rows().into_iter().enumerate()
            {
                let shares =
                    context.head_mix[layer * size.heads + nth % size.heads..].iter().step_by(all_heads);
                for (mixed, share) in outcomes[nth / size.heads].alignments.chunks_mut(width).zip(shares) {
                    mixed.iter_mut().zip(weights).for_each(|(mixed, weight)| *mixed += share * weight);
                }
            }
        }
        for name in &hidden {
            for (outcome, state) in
                outcomes.iter_mut().zip(shaped(name, next()?, [batch, 1, 1, size.width])?.rows())
            {
                // A model that normalises before its blocks lets the residual stream grow without bound.
                let scale = (state.dot(&state) / size.width as f32 + 1e-6).sqrt();
                outcome.states.push((&state / scale).to_vec());
            }
        }
        Ok(outcomes)
    }
}

fn log_softmax(logits: ArrayView1<f32>) -> Vec<f32> {
    let mut scores = logits.to_vec();
    let normaliser = log_sum_exp(&scores);
    scores.iter_mut().for_each(|score| *score -= normaliser);
    scores
}

impl Runner<'_> {
    fn encode_together(&mut self, context: &mut Context, states: &[State]) -> Result<()> {
        let (tokens, cells): (Vec<_>, Vec<_>) =
            states.iter().map(|state| (&state.source.tokens[..], &state.source.cells[..])).unzip();
        let length = cells.iter().map(|cells| cells.len()).max().unwrap_or(0);
        let (ids, mask) = (padded(&tokens, length, i64::from), padded(&tokens, length, |_| 1));
        let mut call = Call::new(&self.graphs.encoder);
        call.input("input_ids", [states.len(), length], &ids)?;
        call.input("attention_mask", [states.len(), length], &mask)?;
        let claims =
            self.source.iter().map(|store| call.want_on_host(&store.output)).collect::<Result<Vec<_>>>()?;
        let results = call.run()?;
        for (store, claim) in self.source.iter_mut().zip(claims) {
            store.write(results.host(claim)?, length, 0, &cells)?;
        }

        let cells = cells.concat();
        let encoded = self.source[0].gather(cells.len(), &[&cells]);
        for ((_, eam), store) in context.focus.eams().zip(&mut self.eam_keys) {
            store.write(&eam.keys(&encoded)?, cells.len(), 0, &[&cells])?;
        }
        if !context.focus.tapped_layers.is_empty() {
            context.tapped[0].extend(encoded);
        }
        Ok(())
    }
}

impl Backend for Runner<'_> {
    fn encode(&mut self, context: &mut Context, states: &[State]) -> Result<()> {
        crate::runs::up_to(ENCODER_ROWS, states, |state| state.source.tokens.len())
            .try_for_each(|together| self.encode_together(context, together))
    }

    fn step(&mut self, context: &mut Context, rows: &Rows<State>, scores: &mut Scores) -> Result<()> {
        let (focus, queries) = (&context.focus, Vec::from_iter(rows.iter()));
        let layers = Vec::from_iter(
            focus.tapped_layers.iter().copied().chain(focus.eams().map(|(_, eam)| eam.layer())),
        );
        let width = queries.iter().map(|row| row.state.source.cells.len()).max().unwrap_or(0);
        // A row may follow another of the same step, so the shortest go first.
        let mut by_position = BTreeMap::<_, Vec<usize>>::new();
        queries
            .iter()
            .enumerate()
            .for_each(|(nth, row)| by_position.entry(row.state.last().position).or_default().push(nth));
        let mut outcomes = vec![Outcome::default(); queries.len()];
        for group in by_position.into_values() {
            let states = Vec::from_iter(group.iter().map(|&nth| queries[nth].state));
            group
                .iter()
                .zip(self.run(context, &states, &layers, width)?)
                .for_each(|(&nth, outcome)| outcomes[nth] = outcome);
        }

        scores.reset(queries.len(), focus.aligners.len().max(1));
        let asked_width = queries.iter().map(|row| row.asked.len()).max().unwrap_or(0);
        let mut cells = Vec::new();
        for (row, outcome) in queries.iter().zip(&outcomes) {
            let allowed = |token: Token| !(row.word_end && self.graphs.joins[token as usize]);
            scores.push_best(&outcome.log_probabilities, rows.top(), allowed);
            scores.push_asked(&outcome.log_probabilities, row.asked, asked_width);
            scores.alignments.extend(&outcome.alignments);
            cells.extend((0..width).map(|nth| row.state.source.cells.get(nth).copied().unwrap_or(-1)));
        }
        let mut states = (0..layers.len())
            .map(|nth| Vec::from_iter(outcomes.iter().flat_map(|outcome| &outcome.states[nth]).copied()));
        context.tapped = states.by_ref().take(focus.tapped_layers.len()).collect();
        for (((nth, eam), states), keys) in focus.eams().zip(states).zip(&self.eam_keys) {
            scores.set_alignments(nth, &eam.align(&states, &keys.values, &cells)?);
        }
        Ok(())
    }
}
