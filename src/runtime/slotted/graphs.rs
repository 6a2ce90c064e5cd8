//! The sessions and the memory that all threads share. A graph is built when it is first needed.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ort::{Error, Result};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::activity::Activity;
use super::budget::{Budget, Wishes};
use super::memory::{Buffer, Memory};
use super::region::Region;
use crate::Precision;
use crate::model::Folder;
use crate::model::families::Description;
use crate::model::onnx::DataType;
use crate::model::slotted::{Alignments, Graph, MASKED, Network, Part, Port, Role, Table, Variant};
use crate::runtime::library::failed;
use crate::runtime::session::{Session, Setup};
use crate::runtime::tensor::Tensor;

pub struct Graphs {
    loaded: Mutex<FxHashMap<Key, Arc<Loaded>>>,
    /// The weights by their names, and the tables by their names and sizes.
    uploaded: Mutex<FxHashMap<(String, usize), Buffer>>,
    caches: Buffer,
    scratch: Buffer,
    /// After all that it has allocated.
    pub memory: Memory,
    /// Held during a run, since all have the same scratch memory.
    turn: Mutex<()>,
    pub network: Network,
    pub budget: Budget,
    pub setup: Setup,
    /// Whether buffers are bound once, and on a GPU a shape that recurs is replayed as a CUDA graph.
    pub replays: bool,
    pub activity: Mutex<Activity>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stack {
    Encoder,
    Step(Variant),
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    stack: Stack,
    head_mix: Vec<u32>,
    eams: Vec<(usize, (usize, u32))>,
}

/// A graph on the device.
pub struct Loaded {
    pub session: Arc<Session>,
    pub graph: Graph,
}

impl Graphs {
    pub fn load(
        setup: &Setup,
        folder: &Folder,
        model: Description,
        (precision, replays): (Precision, bool),
        wishes: Wishes,
    ) -> crate::Result<Self> {
        let float = if precision == Precision::F16 { DataType::F16 } else { DataType::F32 };
        let (tensors, stored) = folder.weights(precision)?;
        let network = Network::new(model, tensors, stored, float)?;
        let (budget, memory) = (Budget::new(&network, wishes)?, Memory::new(setup).map_err(failed)?);
        let allocate = |values| setup.on_device(|| memory.allocate(values * float.size())).map_err(failed);
        Ok(Self {
            loaded: Mutex::default(),
            uploaded: Mutex::default(),
            caches: allocate(budget.cache_values(&network))?,
            scratch: allocate(budget.scratch_values(&network))?,
            memory,
            turn: Mutex::default(),
            network,
            budget,
            setup: setup.clone(),
            replays,
            activity: Mutex::default(),
        })
    }

    /// Does what runs a graph, which must not do this again.
    pub fn in_turn<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.setup.on_device(|| {
            let _turn = self.turn.lock();
            work()
        })
    }

    pub fn get(&self, stack: Stack, alignments: &Alignments) -> Result<Arc<Loaded>> {
        let key = Key {
            stack,
            head_mix: if stack == Stack::Encoder { &[] } else { bytemuck::cast_slice(alignments.head_mix) }
                .to_vec(),
            eams: alignments.eams.iter().map(|(row, eam)| (*row, eam.identity())).collect(),
        };
        if let Some(known) = self.loaded.lock().get(&key) {
            return Ok(known.clone());
        }
        self.setup.on_device(|| match self.loaded.lock().entry(key) {
            // Another thread was first.
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) => Ok(new.insert(Arc::new(self.build(stack, alignments)?)).clone()),
        })
    }

    fn build(&self, stack: Stack, alignments: &Alignments) -> Result<Loaded> {
        let graph = match stack {
            Stack::Encoder => self.network.encoder(&alignments.eams),
            Stack::Step(variant) => self.network.step(alignments, variant),
        };
        let graph = graph.map_err(Error::wrap)?;
        Ok(Loaded { session: Arc::new(Session::as_built(&self.setup, &graph.model, self.replays)?), graph })
    }

    /// A weight or a table, which is uploaded when it is first needed. A table is made for its `extent`.
    pub fn constant(&self, port: &Port, shape: &[usize], extent: usize) -> Result<Tensor> {
        let mut uploaded = self.uploaded.lock();
        let buffer = match uploaded.entry((port.name.clone(), extent)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.upload(port, extent)?),
        };
        // SAFETY: what was uploaded stays for as long as the graphs do.
        unsafe { self.memory.view(buffer, 0, port.kind, shape) }
    }

    fn upload(&self, port: &Port, extent: usize) -> Result<Buffer> {
        let (network, extent) = (&self.network, extent as i32);
        let pairs = |firsts| (0..firsts).flat_map(|first| (0..extent).map(move |second| (first, second)));
        let floats = match port.role {
            Role::Weight(factor) => {
                network.values(&port.name).map(|values| values.iter().map(|value| value * factor).collect())
            }
            Role::Table(Table::SourceMasks) => {
                Ok(pairs(extent + 1).map(|(length, at)| if at < length { 0.0 } else { MASKED }).collect())
            }
            Role::Table(Table::Distances) => {
                let rows = pairs(extent).map(|(query, key)| i32::from(network.encoder_bias.row(key - query)));
                return self.memory.upload(&Vec::from_iter(rows));
            }
            Role::Table(Table::HeadOffsets) => {
                let heads = 0..network.model.dimensions.heads as i32;
                return self.memory.upload(&Vec::from_iter(heads.map(|head| head * extent)));
            }
            _ => network.output_matrix(),
        };
        self.memory.upload_floats(port.kind, &floats.map_err(Error::wrap)?)
    }

    /// The caches of a region from the start of a part.
    pub fn cache(&self, region: Region, (part, nth): (Part, usize), shape: &[usize]) -> Result<Tensor> {
        let model = &self.network.model;
        let start = region.line_of(model, part, nth) * model.dimensions.attention_width();
        // SAFETY: the caches stay for as long as the graphs do.
        unsafe { self.memory.view(&self.caches, start, self.network.float, shape) }
    }

    /// The scratch memory from the value at `start` on.
    pub fn scratch(&self, start: usize, shape: &[usize]) -> Result<Tensor> {
        // SAFETY: it stays for as long as the graphs do.
        unsafe { self.memory.view(&self.scratch, start, self.network.float, shape) }
    }

    /// Fills the caches of a region with zeros.
    pub fn clear(&self, region: Region) -> Result<()> {
        let model = &self.network.model;
        let line = model.dimensions.attention_width() * self.network.float.size();
        let zeros = vec![0; region.lines(model) * line];
        self.in_turn(|| self.memory.write(&self.caches, region.first_line(model) * line, &zeros))
    }

    pub fn activity(&self) -> Activity {
        let with_runs =
            |loaded: &Arc<Loaded>| (loaded.graph.model.clone(), loaded.session.runs.load(Relaxed));
        let graphs = self.loaded.lock().values().map(with_runs).collect();
        Activity {
            bytes_held: self.memory.allocated.load(Relaxed),
            bytes_set_aside: self.budget.arena_values(&self.network) * self.network.float.size(),
            graphs,
            ..self.activity.lock().clone()
        }
    }
}
