//! The Transformer as the search sees it, whoever built its graphs.

use super::backend::{Backend, Context};
use super::engine::{Engine, Graphs};
use super::focus::Focus;
use super::library::failed;
use super::state::State;
use super::{foreign, tuned};
use crate::Result;
use crate::search::{Model, Rows, Scores};
use crate::subwords::Token;

/// Sentences are encoded together up to this many tokens, which keeps activations in the CPU's cache.
const ENCODER_ROWS: usize = 512;

/// One thread's use of an [`Engine`].
pub struct Decoder<'a> {
    backend: Box<dyn Backend + 'a>,
    context: Context<'a>,
    lead: Option<Token>,
}

impl<'a> Decoder<'a> {
    pub fn new(engine: &'a Engine, focus: Focus<'a>) -> Self {
        let eams = focus.eams().count();
        let backend: Box<dyn Backend> = match &engine.graphs {
            Graphs::Tuned(graphs) => Box::new(tuned::Runner::new(graphs, eams)),
            Graphs::Foreign(graphs) => Box::new(foreign::Runner::new(graphs, eams)),
        };
        let (source_cells, target_cells, tapped) = Default::default();
        let context =
            Context { head_mix: focus.head_mix(engine.size), focus, source_cells, target_cells, tapped };
        Self { backend, context, lead: engine.lead }
    }

    /// The rows that the focus asked for, from the last call.
    pub fn tapped(&self, nth: usize) -> &[f32] {
        &self.context.tapped[nth]
    }

    /// The states after the token that precedes a forced one.
    fn read_lead(&mut self, roots: &[State], lead: Token) -> Result<Vec<State>> {
        let states = Vec::from_iter(roots.iter().map(|root| self.extend(root, lead)));
        let mut rows = Rows::scored(1);
        states.iter().for_each(|state| rows.push(state.clone(), [], false));
        let encoded = std::mem::take(&mut self.context.tapped);
        self.step(&rows, &mut Scores::default())?;
        self.context.tapped = encoded;
        Ok(states)
    }
}

impl Model for Decoder<'_> {
    type State = State;

    fn encode(&mut self, sources: &[&[Token]]) -> Result<Vec<State>> {
        let roots =
            Vec::from_iter(sources.iter().map(|tokens| State::root(tokens, &self.context.source_cells)));
        self.context.tapped = vec![Vec::new()];
        for together in crate::runs::up_to(ENCODER_ROWS, &roots, |root| root.source.tokens.len()) {
            self.backend.encode(&mut self.context, together).map_err(failed)?;
        }
        match self.lead {
            Some(lead) if !roots.is_empty() => self.read_lead(&roots, lead),
            _ => Ok(roots),
        }
    }

    fn extend(&mut self, state: &State, token: Token) -> State {
        state.child(token, &self.context.target_cells)
    }

    fn step(&mut self, rows: &Rows<State>, scores: &mut Scores) -> Result<()> {
        self.backend.step(&mut self.context, rows, scores).map_err(failed)
    }
}
