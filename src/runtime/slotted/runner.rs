//! Shares a step's rows out between racks, and has each do its part.

use ort::{Error, Result};

use super::activity::Activity;
use super::budget::Room;
use super::encoding::encode;
use super::graphs::Graphs;
use super::moving::Mover;
use super::pass::Passes;
use super::pool::Pool;
use super::rack::{Agenda, Rack};
use super::reading::{Buffers, Reader, make_room};
use super::region::MOST_EAMS;
use super::slots::Asking;
use crate::model::slotted::Alignments;
use crate::runtime::backend::{Backend, Context};
use crate::runtime::state::State;
use crate::search::{Rows, Scores};

/// What all threads share.
pub struct Shared {
    /// First, so that they are dropped before the memory that they came from.
    passes: Passes,
    mover: Mover,
    pool: Pool,
    graphs: Graphs,
}

impl Shared {
    pub fn new(graphs: Graphs) -> Result<Self> {
        let (mover, pool) = (Mover::new(&graphs)?, Pool::new(graphs.budget.largest));
        Ok(Self { passes: Passes::default(), mover, pool, graphs })
    }

    pub fn room(&self) -> Room {
        self.graphs.budget.room
    }

    pub fn activity(&self) -> Activity {
        self.graphs.activity()
    }
}

/// One thread's use of the graphs.
pub struct Runner<'a> {
    shared: &'a Shared,
    /// Mostly one. A sentence that would make all slots of a rack too long goes to the next.
    racks: Vec<Rack<'a>>,
    buffers: Buffers,
}

impl<'a> Runner<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self {
            shared,
            racks: vec![Rack::new(&shared.graphs, shared.graphs.budget.rack_capacity(0))],
            buffers: Buffers::default(),
        }
    }

    /// The rows of each rack. A new sentence tries the first.
    fn route<'r>(&mut self, rows: &'r Rows<State>) -> Vec<Vec<Asking<'r>>> {
        let mut is_first = true;
        self.racks.retain_mut(|rack| rack.slots.sweep() | std::mem::take(&mut is_first));
        let mut routed = vec![Vec::new(); self.racks.len()];
        for (row, query) in rows.iter().enumerate() {
            let later =
                self.racks[1..].iter().position(|rack| rack.slots.slot_of(&query.state.source).is_some());
            routed[later.map_or(0, |nth| nth + 1)].push((row, query.state));
        }
        routed
    }

    /// Returns the rows that the rack has no room for.
    fn run_rack<'r>(
        &mut self,
        nth: usize,
        alignments: &Alignments,
        (rows, own): (&Rows<State>, &[Asking<'r>]),
        scores: &mut Scores,
    ) -> Result<Vec<Asking<'r>>> {
        let (Shared { passes, mover, pool, graphs }, rack) = (self.shared, &mut self.racks[nth]);
        let Agenda { region, moved, work, refused } = rack.begin(graphs, pool, own)?;
        moved.map_or(Ok(()), |moved| mover.run(graphs, region, alignments.eams.len(), &moved))?;
        let reader = Reader { graphs, passes, alignments, region, slots: &rack.slots };
        encode(&reader, work.iter().filter(|work| !work.is_encoded).map(|work| work.source))?;
        reader.read(&work, rows, scores, &mut self.buffers)?;
        Ok(refused)
    }
}

impl Backend for Runner<'_> {
    /// A sentence is encoded when a step first needs it, and its slot is known.
    fn encode(&mut self, _: &mut Context, _: &[State]) -> Result<()> {
        Ok(())
    }

    fn step(&mut self, context: &mut Context, rows: &Rows<State>, scores: &mut Scores) -> Result<()> {
        let eams = Vec::from_iter(context.focus.eams().map(|(row, eam)| (row, &eam.eam)));
        if eams.len() > MOST_EAMS {
            return Err(Error::new(format!("the GPU aligns with at most {MOST_EAMS} EAMs at once")));
        }
        let (alignments, graphs) = (Alignments { head_mix: &context.head_mix, eams }, &self.shared.graphs);
        graphs.activity.lock().steps += 1;
        make_room(
            scores,
            rows,
            graphs.network.model.dimensions.vocabulary,
            context.focus.aligners.len().max(1),
        );

        let (mut routed, mut refused, mut nth) = (self.route(rows).into_iter(), Vec::new(), 0);
        while routed.len() > 0 || !refused.is_empty() {
            let own = [routed.next().unwrap_or_default(), std::mem::take(&mut refused)].concat();
            self.racks.resize_with(self.racks.len().max(nth + 1), || {
                Rack::new(graphs, graphs.budget.rack_capacity(nth))
            });
            if !own.is_empty() {
                let outcome = self.run_rack(nth, &alignments, (rows, &own), scores);
                self.racks[nth].end(graphs, outcome.is_err());
                refused = outcome?;
            }
            nth += 1;
        }
        Ok(())
    }
}
